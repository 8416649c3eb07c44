"""Bad input stops the build with a message that names it, and the last good tables stay."""

import sys

import duckdb
import pandas as pd
import pytest
from reference_panels import generate_logs

from ad_effects import __version__
from ad_effects.settings import read_settings

LOGS = generate_logs(seed=3, campaigns=1)
IMPRESSIONS, VISITS = LOGS["impressions"], LOGS["visits"]
RESULTS = ["user_weeks", "user_creative_weeks", "campaigns"]
KNOWN_CREATIVES = {"type": "expect_column_values_to_be_in_set", "column": "creative_id"}


@pytest.fixture(scope="module")
def built(new_warehouse):
    """A good build with expectations of the user's own, and what it left in the tables."""
    warehouse = new_warehouse().build(
        LOGS,
        expectations={
            "impressions": [
                KNOWN_CREATIVES | {"value_set": ["10", "2", "b", "A"]},
                KNOWN_CREATIVES | {"value_set": ["2", "b", "A"], "severity": "review"},
            ],
        },
    )
    return warehouse, {name: warehouse.table(name) for name in [*RESULTS, "data_quality"]}


@pytest.fixture
def fails(built):
    warehouse, before = built

    def run(inputs, **settings):
        message = warehouse.error(inputs, command="run", **settings)
        for name in RESULTS:
            pd.testing.assert_frame_equal(warehouse.table(name), before[name])
        return message

    return run


def test_own_expectations_run_on_the_inputs(built):
    results = built[1]["data_quality"].set_index(["input", "expectation"])
    name = "expect_column_values_to_be_in_set(creative_id)"
    assert results.status["impressions", name] == "pass"
    assert results.status["impressions", f"{name} 2"] == "review"
    assert results.observed["impressions", f"{name} 2"] == (IMPRESSIONS.creative_id == "10").sum()


def test_the_package_and_the_library_have_one_version(built):
    with duckdb.connect(built[0].path) as connection:
        assert read_settings(connection.table("ad_effects__settings"))["version"] == __version__


def test_half_of_a_pair(fails):
    assert "impressions is given without visits" in fails({"impressions": IMPRESSIONS})


def test_a_missing_column(fails):
    message = fails(LOGS | {"impressions": IMPRESSIONS.drop(columns="creative_id")})
    assert "impressions has no column creative_id" in message


def test_every_fault_in_the_data_is_named_at_once(fails):
    times = IMPRESSIONS.event_at.astype(str).mask(IMPRESSIONS.index == 4, "03/04/2026")
    message = fails(
        {
            "impressions": IMPRESSIONS.assign(event_at=times),
            "visits": VISITS.assign(user_id="site-" + VISITS.user_id),
            "conversions": VISITS.assign(user_id=2.0**60),
            "creatives": pd.DataFrame({"creative_id": "A", "cpm": [1, 2], "max_share": 25}),
            "users": VISITS.head(0),
        },
        expectations={
            "impressions": [KNOWN_CREATIVES | {"value_set": ["2", "b", "A"]}],
            "visits": [{"type": "expect_column_values_to_not_be_null", "column": "no_such"}],
        },
    )
    said = dict.fromkeys(["impressions", "visits", "conversions", "creatives", "users"], "")
    for line in message.splitlines():
        said[line.split(":")[0]] += line
    assert "event_at = 03/04/2026" in said["impressions"]
    assert "ad_effects_date_format" in said["impressions"]
    assert "unexpected, such as 10" in said["impressions"]
    assert "user ids do not match" in said["visits"]
    assert "could not run" in said["visits"]
    assert "loses digits" in said["conversions"]
    assert "contradicts" in said["creatives"]
    assert "max_share outside" in said["creatives"]
    assert "is empty" in said["users"]


def test_limits_and_a_model_selected_without_the_gate(fails):
    crowded = IMPRESSIONS.sample(3000, replace=True, random_state=0)
    inputs = LOGS | {"impressions": crowded.assign(creative_id=range(3000))}
    settings = {"python_models": False, "start_date": "2001-01-01"}
    message = fails(inputs, **settings)
    assert "Creatives in the largest campaign: 3000. The limit is 2000." in message
    assert "The limit is 520." in message
    assert fails(inputs, select="ad_effects__campaign_impressions+", **settings) == message


def test_a_bad_setting(fails):
    assert "Mars/Olympus, which is no time zone" in fails(LOGS, time_zone="Mars/Olympus")


def test_a_missing_or_mismatched_library(fails, monkeypatch):
    monkeypatch.setattr("ad_effects.__version__", "0.0.1")
    message = fails(LOGS, select="ad_effects__input_expectations")
    assert "its Python library is 0.0.1. Run: pip install" in message
    monkeypatch.setitem(sys.modules, "ad_effects.quality", None)
    message = fails(LOGS, select="ad_effects__input_expectations")
    assert "needs its Python library" in message
