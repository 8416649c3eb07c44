"""Incremental panels equal a full refresh, whatever changed in between."""

import pandas as pd
import pytest
from reference_panels import generate_logs

TABLES = ["campaign_impressions", "user_creative_weeks", "user_weeks"]
PANELS = {
    "select": "+ad_effects__user_weeks +ad_effects__user_creative_weeks",
    "command": "run",
    "python_models": False,
}
LOGS = generate_logs(seed=3)


def until(day):
    return {name: rows[rows.event_at < day] for name, rows in LOGS.items()}


def rewritten():
    """Late, corrected, withdrawn and repeated rows, and a user who turns out to be a bot."""
    shown = LOGS["impressions"].sort_values("event_at", ignore_index=True)
    shown.loc[40, "creative_id"] = "new"
    late = shown.query("campaign_id == 'c1'")[:1].assign(event_at=pd.Timestamp("2020-08-01"))
    bot = shown.query("user_id == '007'")[-1:]
    day = shown.event_at.dt.floor("D")
    kept = shown[(day != day[300]) & (shown.campaign_id != "c5")]
    return LOGS | {"impressions": pd.concat([kept, late, shown[500:502], *[bot] * 400])}


def assert_equal_to_a_full_refresh(warehouse, new_warehouse, logs, **settings):
    fresh = new_warehouse().build(logs, **PANELS, **settings)
    warehouse.build(logs, **PANELS, **settings)
    for name in TABLES:
        pd.testing.assert_frame_equal(warehouse.table(name), fresh.table(name))


@pytest.fixture(scope="module")
def daily(new_warehouse):
    return new_warehouse().build(until("2020-12-09"), **PANELS)


def test_three_more_weeks_rewrite_only_the_new_days(daily, new_warehouse):
    places = "select rowid, * from ad_effects__campaign_impressions"
    before = daily.query(places)
    assert_equal_to_a_full_refresh(daily, new_warehouse, until("2020-12-30"))
    after = daily.query(places)
    assert len(after) > len(before) == len(before.merge(after))


def test_a_rewritten_past(daily, new_warehouse):
    assert_equal_to_a_full_refresh(daily, new_warehouse, rewritten(), max_user_events=300)


def test_another_calendar(daily, new_warehouse):
    calendar = {"week_start": "thursday", "time_zone": "Asia/Tokyo"}
    assert_equal_to_a_full_refresh(daily, new_warehouse, LOGS, **calendar)
