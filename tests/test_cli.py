import runpy
import subprocess
import sys
from pathlib import Path

import pytest
from reference_panels import generate_logs

from ad_effects.cli import main

ROOT = Path(__file__).parents[1]
SQL_ONLY = "python_models: false"


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "O'Brien's {{ data }}"
    folder.mkdir()
    logs = generate_logs(seed=2, campaigns=1)
    logs["impressions"].to_parquet(folder / "impressions.parquet")
    logs["visits"].to_csv(folder / "visits.csv", sep=";", date_format="%d%m%Y %H:%M", index=False)
    return folder


def test_build(data, warehouse, capsys):
    variables = f"{{{SQL_ONLY}, date_format: {{visits: '%d%m%Y %H:%M'}}}}"
    assert main(["build", str(data), "--out", str(warehouse.path.parent), "--vars", variables]) == 0
    assert str(warehouse.path) in capsys.readouterr().out
    logs = generate_logs(seed=2, campaigns=1)
    assert warehouse.table("user_creative_weeks").impressions.sum() == len(logs["impressions"])
    assert warehouse.table("user_weeks").visits.sum() > 0


def test_a_database_open_elsewhere(data, warehouse, capsys):
    warehouse.query("select 1")
    hold = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", hold, warehouse.path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdout.readline()
        status = main(["build", str(data), "--out", str(warehouse.path.parent)])
        other.communicate(b"\n")
    assert status == 1
    assert "is open in another program" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("variables", "message"),
    [
        ("{ad_effects_timezone: UTC}", "Did you mean ad_effects_time_zone?"),
        ("{a: [", "not valid YAML"),
        ("missing.yml", "neither a file nor a YAML mapping"),
    ],
)
def test_bad_vars(data, capsys, variables, message):
    assert main(["check", str(data), "--vars", variables]) == 1
    assert message in capsys.readouterr().err


def test_check_reconciles_complete_journey(tmp_path, capsys):
    runpy.run_path(ROOT / "examples" / "complete_journey.py")["write_inputs"](tmp_path)
    variables = f"{{{SQL_ONLY}, time_zone: America/New_York}}"
    assert main(["check", str(tmp_path), "--vars", variables]) == 0
    said = " ".join(capsys.readouterr().out.split())
    for name, count in [("impressions", "6,589"), ("visits", "155,848"), ("conversions", "1,107")]:
        assert f"{name} {count} {count} none" in said
    assert "no visit shortly before" not in said
    assert "Does a creative wear out? Yes." in said
