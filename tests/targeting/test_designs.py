"""From logs to cells."""

import pandas as pd
import pytest
import targeting_cases as cases
from pytest import approx


def test_cells_follow_the_rules_user_by_user(rows, reference):
    for (design, segment), users in reference.items():
        by_cell = users.groupby(["saw_ad", "is_targeted"])
        for outcome in ["click", "search", "order"]:
            cells = rows("did_cells", design, target_segment=segment, outcome=outcome)
            assert list(cells.users) == list(by_cell.size())
            assert list(cells.responders) == list(by_cell[outcome].sum())
        assert list(cells.value_per_user) == approx(list(by_cell.order_value.mean()))
        assert list(cells.impressions_per_user[2:]) == approx(list(by_cell.impressions.mean()[2:]))


def test_counts_give_the_estimates_of_the_rows_behind_them(rows):
    from_rows = rows("did_estimates", "split", target_segment="auto", outcome="search")
    from_counts = rows("did_estimates", "split_as_counts")
    pd.testing.assert_frame_equal(
        *(table.loc[:, "link":].reset_index(drop=True) for table in (from_rows, from_counts))
    )


def test_only_listed_comparisons_are_estimated(rows):
    listed = rows("did_estimates", "split")[["ad_arm", "target_segment"]].drop_duplicates()
    assert listed.values.tolist() == [["ad", "auto"], ["ad", "auto_intent"], ["control", "rival"]]


def table(text):
    header, *lines = (line.split(",") for line in text.split())
    return pd.DataFrame(lines, columns=header)


@pytest.fixture(scope="module")
def edges(new_warehouse):
    experiments = [
        cases.comparison("week", window_minutes=7 * 1440),
        cases.comparison("untimed", window_minutes=10),
    ]
    exposures = """
        experiment_id,user_id,arm,event_at
        week,007,ad,2026-03-01T15:00:00
        week,7,ad,2026-03-01T15:00:00
        week,same_day,control,2026-03-01T15:00:00
        week,just_ended,control,2026-03-04T04:00:00
        week,still_open,control,2026-03-04T04:00:01
        week,both,ad,2026-03-01T15:00:00
        week,both,control,2026-03-02T15:00:00
        week,timeless,ad,
        week,elsewhere,other_arm,2026-03-01T15:00:00
        week,unknown,ad,2026-03-01T15:00:00
        week,ancient,ad,1970-01-01T00:00:00
        week,,ad,2026-03-01T15:00:00
        nowhere,7,ad,2026-03-01T15:00:00
        untimed,7,ad,
        untimed,007,control,
    """
    outcomes = """
        user_id,outcome,event_at,experiment_id
        007,visit,2026-03-02T00:00:00,
        7,visit,2026-03-02T00:00:00,untimed
        same_day,visit,2026-03-01,
        just_ended,visit,2026-03-10T20:00:00,
        7,visit,2099-01-01T00:00:00,
    """
    inputs = {
        "experiments": pd.DataFrame([*experiments, experiments[0]]),
        "exposures": table(exposures),
        "segments": table("user_id,segment 007,auto 007,auto"),
        "outcomes": table(outcomes),
    }
    options = {
        "select": "+ad_effects__did_cells +ad_effects__did_estimates",
        "python_models": False,
    }
    return new_warehouse().build(inputs, time_zone="America/New_York", **options), inputs


def test_every_row_is_used_or_set_aside_for_a_reason(edges):
    counts = edges[0].table("input_rows").set_index(["input", "outcome"]).row_count
    assert counts["exposures"].to_dict() == {
        "used": 6,
        "in_both_arms": 2,
        "window_not_ended": 1,
        "no_exposure_time": 1,
        "unlisted_arm": 1,
        "unlisted_experiment": 1,
        "placeholder_user": 1,
        "outlying_date": 1,
        "missing_id": 1,
    }
    assert counts["experiments"].to_dict() == {"used": 2, "duplicate": 1}
    assert counts["outcomes"].to_dict() == {"used": 4, "outlying_date": 1}


def test_outcomes_count_by_time_date_and_experiment(edges):
    cells = edges[0].table("did_cells").query("users > 0")
    columns = ["experiment_id", "saw_ad", "is_targeted", "users", "responders"]
    assert cells[columns].values.tolist() == [
        ["untimed", False, True, 1, 1],
        ["untimed", True, False, 1, 1],
        ["week", False, False, 2, 2],
        ["week", True, False, 1, 0],
        ["week", True, True, 1, 1],
    ]


def test_a_new_holdout_builds_and_says_it_is_waiting(warehouse):
    inputs = {
        "experiments": pd.DataFrame([cases.comparison("new", window_minutes=7 * 1440)]),
        "exposures": table(
            "experiment_id,user_id,arm,event_at "
            "new,a,ad,2026-03-01T23:59:59 new,b,ad,2026-03-02T00:00:00"
        ),
        "segments": table("user_id,segment a,auto"),
    }
    warehouse.build(inputs, as_of="2026-03-02")
    counts = warehouse.table("input_rows").set_index(["input", "outcome"]).row_count
    assert counts["exposures"].to_dict() == {"after_as_of": 1, "window_not_ended": 1}
    checks = warehouse.table("checks").set_index("check_name")
    assert "window that ends after the data does" in checks.message["users_set_aside"]
    assert warehouse.table("did_verdicts").empty
    assert set(warehouse.table("ctr_model").status) == {"too_few_campaigns"}


def test_bad_inputs_are_all_named_and_replace_nothing(edges):
    warehouse, inputs = edges
    good = warehouse.table("did_estimates")
    experiments = [
        cases.comparison("twice"),
        cases.comparison("twice", cpm=2),
        cases.comparison("a", design="geo"),
        cases.comparison("week", window_minutes=10),
        cases.comparison("week", target_segment="pets"),
        cases.comparison("b", control_arm="ad", control_segment="auto", ad_share=50),
        cases.comparison("c", window_minutes=1e30, cpm=0),
        cases.comparison("d", control_arm=None),
    ]
    counts = cases.counted("week", [(5, 4), (1, 4), (1, 4), (1, 4)])["cell_counts"]
    message = warehouse.error(
        inputs
        | {
            "experiments": pd.DataFrame(experiments),
            "exposures": inputs["exposures"].assign(impressions=-1),
            "outcomes": pd.DataFrame({"user_id": "7", "outcome": range(10_001)}),
            "cell_counts": pd.concat([counts, counts[:1]]),
        },
        command="run",
        python_models=False,
    )
    for expected in [
        "one comparison with different settings: 2, such as twice / ad / auto",
        "unknown design: 1, such as geo",
        "differ in design or window_minutes: 1, such as week",
        "ad_arm is also the control_arm",
        "target_segment is also the control_segment",
        "Write 90% as 0.9",
        "window_minutes is not between",
        "targeted_cpm is not above zero",
        "lack an experiment_id, ad_arm, control_arm or target_segment: 1, such as d",
        "negative number of impressions",
        "more responders than users",
        "repeat a cell",
        "also has exposures",
        "The limit is 10,000",
    ]:
        assert expected in message
    pd.testing.assert_frame_equal(warehouse.table("did_estimates"), good)
