"""Times whole builds of simulated campaigns, against one DuckDB group-by over the same file.

Each runs in a process of its own, with default settings. After `dbt build`, a day is added to the
logs and the users are rescored from the stored fit.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import duckdb
from suite_data import LOGS, Shape, write_logs

from ad_effects.project import project_dir

SHAPES = {
    "6k": Shape(6_000, visitors=0.4),
    "100k": Shape(100_000),
    "1M": Shape(1_000_000),
    "10M": Shape(10_000_000),
    "creatives": Shape(6_000, visitors=0.4, creatives=200),
    "weeks": Shape(6_000, visitors=0.4, weeks=104),
    "campaigns": Shape(6_000, visitors=0.4, campaigns=20),
    "rare": Shape(100_000, visitors=0.005),
}
RESCORE = ["--select", "+ad_effects__audiences", "--exclude", "tag:ad_effects_fit"]
GROUP_BY = """
import sys, duckdb
duckdb.connect(sys.argv[1], config={"memory_limit": "6GB"}).execute(
    "create table panel as select user_id, creative_id, date_trunc('week', event_at), count(*) "
    "from read_parquet(?) group by all", [sys.argv[2]])
"""
LIBRARY = """
import sys, pandas
from ad_effects.adstock.fit import fit_campaign
from ad_effects.adstock.logs import CampaignLogs
fit_campaign(CampaignLogs.from_tables(*map(pandas.read_parquet, sys.argv[1:])))
"""


def timed(label: str, *arguments: object, baseline=None, **environment) -> float:
    """Run Python with these arguments, and print its wall time and peak memory."""
    started = time.perf_counter()
    with tempfile.TemporaryFile("w+") as output:
        command = [sys.executable, *map(str, arguments)]
        process = subprocess.Popen(command, stdout=output, env=os.environ | environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        if status:
            output.seek(0)
            sys.exit(output.read()[-3000:])
    peak = usage.ru_maxrss / (2**30 if sys.platform == "darwin" else 2**20)
    ratio = f"{seconds / baseline[0]:8.2f}x the {baseline[1]}" if baseline else ""
    print(f"  {label:<26}{seconds:7.1f} s{peak:6.1f} GB{ratio}", flush=True)
    return seconds


def time_dbt(label: str, folder: Path, logs: str, selection: list[str], baseline) -> float:
    for name in LOGS:
        (folder / f"{name}.parquet").unlink(missing_ok=True)
        (folder / f"{name}.parquet").symlink_to(folder / logs / f"{name}.parquet")
    inputs = {f"ad_effects_{name}": f"read_parquet('{folder / name}.parquet')" for name in LOGS}
    seconds = timed(
        label,
        *("-m", "dbt.cli.main", "build", *selection, "--vars", json.dumps(inputs)),
        *("--project-dir", project_dir(), "--profiles-dir", project_dir()),
        *("--target-path", folder / "target", "--log-path", folder / "target"),
        baseline=baseline,
        AD_EFFECTS_DATABASE=str(folder / "ad_effects.duckdb"),
        PYTHONWARNINGS="ignore::RuntimeWarning:runpy",
    )
    results = json.loads((folder / "target" / "run_results.json").read_text())["results"]
    models = Counter({x["unique_id"].split("__")[-1]: x["execution_time"] for x in results})
    print("    " + ", ".join(f"{name} {taken:.0f}" for name, taken in models.most_common(12)))
    return seconds


def describe_fit(database: Path, shape: Shape) -> None:
    with duckdb.connect(database, read_only=True) as connection:
        [(users, visitors, impressions)] = connection.sql("""
            select count(*), avg((visits > 0)::int), sum(impressions)
            from ad_effects__campaign_users""").fetchall()
        fits = connection.sql("select verdict, method, draws from ad_effects__fits").fetchall()
        [(effect, sd)] = connection.sql("""
            select avg(effect), stddev(effect)
            from (
                select avg(value) filter (parameter = 'campaign_effect')
                    + avg(value) filter (parameter = 'creative_effect') as effect
                from ad_effects__draws group by campaign_id, chain, draw
            )""").fetchall()
    print(f"    {users:,} users, {visitors:.1%} visiting, {impressions:,} impressions")
    print(f"    Fits: {dict(Counter(fits))}")
    error = effect - shape.first_effect
    print(f"    A first impression's effect is off by {error:+.3f} (sd {sd:.3f})")


def run(folder: Path, shape: Shape, through: list[str]) -> None:
    files = [folder / "before" / f"{name}.parquet" for name in LOGS]
    if not files[-1].exists():
        with ProcessPoolExecutor(1, get_context("spawn")) as alone:
            alone.submit(write_logs, folder, shape).result()
    for old in folder.glob("*.duckdb"):
        old.unlink()
    group_by = timed("one group-by", "-c", GROUP_BY, folder / "baseline.duckdb", files[0])
    baseline = group_by, "group-by"
    if "dbt" in through:
        full = time_dbt("dbt build", folder, "before", [], baseline), "full build"
        describe_fit(folder / "ad_effects.duckdb", shape)
        time_dbt("a day more, rescored", folder, "all", RESCORE, full)
    if "command" in through:
        command = "-m", "ad_effects", "build", folder / "before", "--out", folder / "out"
        timed("ad-effects build", *command, baseline=baseline)
    if "library" in through and shape.campaigns == 1 and shape.users <= 100_000:
        timed("fit_campaign, on all users", "-c", LIBRARY, *files, baseline=baseline)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    interfaces = ["dbt", "command", "library"]
    parser.add_argument("shapes", nargs="*", default=SHAPES, help=f"of: {', '.join(SHAPES)}")
    parser.add_argument("--through", nargs="*", choices=interfaces, default=interfaces)
    parser.add_argument("--keep", type=Path, help="a folder to keep the data in, for the next run")
    options = parser.parse_args()
    for name in options.shapes:
        print(f"{name}: {SHAPES[name]}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            run((options.keep or Path(scratch)).resolve() / name, SHAPES[name], options.through)


if __name__ == "__main__":
    main()
