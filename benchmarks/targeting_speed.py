"""Times the targeting half on a simulated split, against a statsmodels GLM on its user rows.

The build is timed whole, from Parquet to every table, with dbt's start-up and the quality gate.
The GLM is given its rows ready made, and fits one link of one comparison.
"""

import argparse
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import duckdb
import numpy as np

from ad_effects.project import run_dbt

INPUTS = ["experiments", "exposures", "segments", "outcomes"]


def write_inputs(folder: Path, exposures: int, segments: int) -> None:
    """A tenth of the exposures are second ones. A user is in two segments and 5% respond."""
    users = exposures * 9 // 10
    user_id = "printf('%016x', hash(i))"
    start = "timestamp '2026-03-02' + to_seconds((hash(i, 'time') % 86400)::bigint)"
    queries = {
        "experiments": f"""
            select 'front_page' as experiment_id, 'ad' as ad_arm, 'other' as control_arm,
                'segment_' || i as target_segment, 'split' as design, 10 as window_minutes,
                0.5 as ad_share, 1 as cpm, 3 as targeted_cpm
            from range({segments}) as t(i)""",
        "exposures": f"""
            select 'front_page' as experiment_id, {user_id} as user_id,
                if(hash(row, 'arm') % 1000 < 500, 'ad', 'other') as arm,
                {start} + to_minutes(5 * (row // {users})) as event_at,
                hash(hash(row), 'click') % 500 = 0 as clicked
            from (select row, row % {users} as i from range({exposures}) as t(row))""",
        "segments": f"""
            select {user_id} as user_id, 'segment_' || hash(hash(row)) % {segments} as segment
            from (select row, row % {users} as i from range({2 * users}) as t(row))""",
        "outcomes": f"""
            select {user_id} as user_id, 'search' as outcome,
                {start} + to_seconds((hash(hash(i), 'delay') % 1200)::bigint - 300) as event_at
            from range(0, {users}, 10) as t(i)""",
    }
    with duckdb.connect() as connection, duckdb.connect(folder / "ad_effects.duckdb") as warehouse:
        connection.execute("set enable_progress_bar = false")
        for name, query in queries.items():
            connection.execute(f"copy ({query}) to '{folder / name}.parquet'")
            warehouse.execute(f"create view {name} as from '{folder / name}.parquet'")


def clocks() -> np.ndarray:
    return np.array([time.perf_counter(), time.process_time()])


def time_build(folder: Path) -> tuple[np.ndarray, float]:
    """Wall and CPU seconds, and peak memory in GB."""
    started = clocks()
    variables = {f"ad_effects_{name}": name for name in INPUTS}
    run = run_dbt(["build"], database=folder / "ad_effects.duckdb", variables=variables)
    if not run.success:
        raise RuntimeError("\n".join(run.errors))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return clocks() - started, peak / (1e9 if sys.platform == "darwin" else 1e9 / 1024)


def time_glm(folder: Path) -> tuple[np.ndarray, float]:
    """Wall and CPU seconds for one comparison, and how far its estimate is from the build's."""
    import statsmodels.api as sm

    with duckdb.connect(folder / "ad_effects.duckdb") as connection:
        connection.execute("set enable_progress_bar = false")
        rows = connection.sql("""
            select 1 as constant, arm = 'ad' as ad,
                user_id in (select user_id from segments where segment = 'segment_0') as targeted,
                user_id in (
                    select user_id from ad_effects__experiment_responses
                    where outcome = 'search' and responded = 1) as searched
            from ad_effects__experiment_users""").df()
        [(ours,)] = connection.sql("""
            select estimate from ad_effects__did_estimates
            where (target_segment, outcome, link, term)
                = ('segment_0', 'search', 'logit', 'targeting_effect')""").fetchall()
    rows["ad_and_targeted"] = rows["ad"] & rows["targeted"]
    searched, design = rows.pop("searched").to_numpy(float), rows.to_numpy(float)
    started = clocks()
    fit = sm.GLM(searched, design, family=sm.families.Binomial()).fit()
    return clocks() - started, abs(fit.params[3] - ours)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exposures", type=int, default=20_000_000)
    parser.add_argument("--segments", type=int, default=50)
    options = parser.parse_args()
    # A process for each step, so that the peak memory is the build's alone.
    steps = ProcessPoolExecutor(1, mp_context=get_context("spawn"), max_tasks_per_child=1)
    with tempfile.TemporaryDirectory() as name, steps:
        folder = Path(name)
        steps.submit(write_inputs, folder, options.exposures, options.segments).result()
        seconds, peak = steps.submit(time_build, folder).result()
        glm_seconds, gap = steps.submit(time_glm, folder).result()
    baseline = glm_seconds * options.segments
    print(f"{options.exposures:,} exposures, {options.segments} segments, peak {peak:.1f} GB")
    print(f"{'':16}{'wall':>8}{'CPU':>8}")
    for label, (wall, cpu) in {
        "dbt build, s": seconds,
        "statsmodels, s": baseline,
        "ratio": baseline / seconds,
    }.items():
        print(f"{label:16}{wall:8.1f}{cpu:8.1f}")
    print(f"The two estimates of the timed comparison differ by {gap:.0e}.")


if __name__ == "__main__":
    main()
