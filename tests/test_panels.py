import pandas as pd
import pytest
from reference_panels import generate_logs, panels

PANELS = "+ad_effects__user_weeks +ad_effects__user_creative_weeks"


def assert_same_rows(actual, expected):
    def tidy(table):
        table = table[expected.columns].astype({"weeks_since_last_impression": float})
        return table.sort_values(list(expected.columns), ignore_index=True)

    pd.testing.assert_frame_equal(tidy(actual), tidy(expected), check_dtype=False)


@pytest.mark.parametrize(
    ("time_zone", "week_start", "weekday"),
    [("UTC", "monday", 0), ("America/New_York", "sunday", 6)],
)
def test_panels_equal_plain_pandas(warehouse, time_zone, week_start, weekday):
    logs = generate_logs(seed=weekday)
    shuffled = {name: rows.sample(frac=1, random_state=1) for name, rows in logs.items()}
    zoned = shuffled["visits"].event_at.dt.tz_localize("UTC").dt.tz_convert("Asia/Kolkata")
    shuffled["visits"] = shuffled["visits"].assign(event_at=zoned)
    warehouse.build(
        shuffled, select=PANELS, time_zone=time_zone, week_start=week_start, python_models=False
    )

    user_weeks, creative_weeks = panels(logs, time_zone, weekday)
    assert_same_rows(warehouse.table("user_weeks"), user_weeks)
    assert_same_rows(warehouse.table("user_creative_weeks"), creative_weeks)

    used = warehouse.table("input_rows").query("outcome == 'used'").set_index("input").row_count
    assert used["impressions"] == creative_weeks.impressions.sum()
    assert used["visits"] == user_weeks.visits.sum()
    assert used["conversions"] == user_weeks.conversions.sum()
