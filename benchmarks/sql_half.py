"""Times the creative half's SQL against one DuckDB group-by over the same impressions.

The logs are random, with ten impressions a user, nine creatives, ten weeks and 13% visitors.
Times are CPU seconds, which other work on the machine disturbs least.
"""

import argparse
import resource
import tempfile
import time
from pathlib import Path
from typing import Any

import duckdb

from ad_effects.project import run_dbt

MODELS = ["campaigns", "campaign_creatives", "user_weeks", "user_creative_weeks", "log_checks"]
EVENT_AT = "timestamp '2026-01-05' + to_seconds((hash(i, 'time') % (70 * 86400))::bigint)"


def write_logs(folder: Path, impressions: int, with_ids: bool) -> dict[str, str]:
    users = impressions // 10
    visit = f"'u' || hash(i, 'visitor') % {int(0.15 * users)} as user_id, {EVENT_AT} as event_at"
    queries = {
        "impressions": f"""
            select
                'u' || hash(i, 'user') % {users} as user_id, {EVENT_AT} as event_at,
                'c' || hash(i, 'creative') % 9 as creative_id
                {", 'i' || i as impression_id" if with_ids else ""}
            from range({impressions}) as numbers(i)
        """,
        "visits": f"select {visit} from range({int(0.3 * users)}) as numbers(i)",
        "conversions": f"select {visit} from range({int(0.03 * users)}) as numbers(i)",
    }
    with duckdb.connect() as connection:
        for name, query in queries.items():
            connection.sql(query).write_parquet(str(folder / f"{name}.parquet"))
    return {f"ad_effects_{name}": f"read_parquet('{folder / name}.parquet')" for name in queries}


def time_group_by(folder: Path, impressions: str) -> float:
    start = time.process_time()
    with duckdb.connect(folder / "baseline.duckdb", config={"memory_limit": "5GB"}) as connection:
        connection.execute(f"""
            create table panel as
            select user_id, creative_id, date_trunc('week', event_at), count(*)
            from {impressions} group by all
        """)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--impressions", type=int, default=10_000_000)
    parser.add_argument("--ids", action="store_true", help="give each impression an id")
    options = parser.parse_args()
    seconds: dict[str, float] = {}

    def record(event: Any) -> None:
        if event.info.name in ("LogStartLine", "LogModelResult"):
            model = event.data.node_info.node_name
            seconds[model] = time.process_time() - seconds.get(model, 0)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        variables = write_logs(folder, options.impressions, options.ids)
        baseline = time_group_by(folder, variables["ad_effects_impressions"])
        result = run_dbt(
            ["run", "--select", *(f"+ad_effects__{model}" for model in MODELS)],
            database=folder / "ad_effects.duckdb",
            variables=variables,
            on_event=record,
        )
    if not result.success:
        raise SystemExit("\n".join(result.errors))

    total = sum(seconds.values())
    slowest = sorted(seconds.items(), key=lambda item: -item[1])[:12]
    for name, taken in [("one group-by", baseline), ("all models", total), *slowest]:
        print(f"{name:<36}{taken:>8.1f} CPU-s{taken / baseline:>7.2f}x")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20:.1f} GB")


if __name__ == "__main__":
    main()
