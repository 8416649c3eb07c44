"""A build killed at any step leaves every table whole, and the next build succeeds."""

import subprocess
import sys
import time

import duckdb
import pytest
from reference_panels import generate_logs

BUILD = """
import sys
from pathlib import Path
from ad_effects.project import run_dbt

def announce(event):
    if event.info.name == "SQLQuery" and "rename to" in event.data.sql:
        print("renaming", flush=True)

inputs = {f"ad_effects_{name}": f"raw.{name}" for name in ["impressions", "visits", "conversions"]}
arguments = ["run", "--exclude", "tag:ad_effects_fit+"]
run_dbt(arguments, database=Path(sys.argv[1]), variables=inputs, on_event=announce)
"""


def row_counts(path):
    with duckdb.connect(path, read_only=True) as connection:
        return {
            name: len(connection.table(name).fetchall())
            for (name,) in connection.sql("show tables").fetchall()
            if "__dbt_" not in name
        }


@pytest.mark.slow
def test_kills_around_the_swap_of_old_and_new_tables(warehouse):
    logs = generate_logs(seed=5)
    before = row_counts(warehouse.build(logs).path)
    for renames, delay in [
        (1, 0),
        (2, 0),
        (12, 0.002),
        (41, 0.01),
        (50, 0),
        (58, 0.005),
        (63, 0.03),
    ]:
        with subprocess.Popen(
            [sys.executable, "-c", BUILD, warehouse.path], stdout=subprocess.PIPE
        ) as build:
            for _ in range(renames):
                assert build.stdout.readline()
            time.sleep(delay)
            build.kill()
        after = row_counts(warehouse.path)
        # Expectations of the outputs are added to this table last.
        assert 0 < after["ad_effects__data_quality"] <= before["ad_effects__data_quality"]
        assert after | {"ad_effects__data_quality": 0} == before | {"ad_effects__data_quality": 0}
    assert row_counts(warehouse.build(logs).path) == before
