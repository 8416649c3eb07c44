"""The fit inside dbt: several small campaigns, each awkward in its own way."""

import shutil

import numpy as np
import pandas as pd
import pytest
from three_campaigns import SETTINGS

from ad_effects.adstock.storage import SCHEMA


@pytest.fixture(scope="module")
def inputs(three_campaigns):
    return three_campaigns.inputs


@pytest.fixture(scope="module")
def built(new_warehouse, three_campaigns):
    """A copy, because the last test builds again."""
    warehouse = new_warehouse()
    shutil.copy(three_campaigns.path, warehouse.path)
    warehouse.message = "\n".join(three_campaigns.result.errors)
    return warehouse


def sampled(table):
    return table[table.campaign_id == "sampled"]


def test_a_failed_fit_ends_the_build_and_publishes_only_diagnostics(built):
    assert built.message.startswith("The fit of campaign retargeted failed")
    assert "ad_effects_timing" in built.message
    fits = built.table("fits").set_index("campaign_id")
    assert list(fits.index[fits.verdict == "fail"]) == ["retargeted"]
    for table in ("parameters", "draws", "predictions", "model_comparison"):
        assert set(built.table(table).campaign_id) == set(fits.index)
    for table in ("next_creative", "incrementality", "weekly_incrementality", "response_curves"):
        assert set(built.table(table).campaign_id) == {"lone", "sampled"}
    assert (
        built.table("creative_scorecard")
        .query("campaign_id == 'retargeted'")
        .effect_q50.isna()
        .all()
    )


def test_a_large_campaign_is_fitted_on_a_sample_that_stands_for_it(built):
    [fit] = sampled(built.table("fits")).itertuples()
    assert (fit.users, fit.users_fitted) == (1500, 600)
    assert sampled(built.table("fit_users")).weight.sum() == pytest.approx(1500)


def test_effects_follow_their_labels(built):
    card = sampled(built.table("creative_scorecard")).set_index("creative_id")
    assert card.effect_q50["10"] > card.effect_q50["2"] > card.effect_q50["O'Brien; --"]
    assert (card.effect_q975 - card.effect_q025).idxmax() == "new"
    assert card.share_next.sum() == pytest.approx(1)


def test_one_creative_and_no_conversions_are_named(built):
    checks = built.table("checks").query(
        "campaign_id == 'lone' and check_name == 'learnt_from_data'"
    )
    messages = checks.set_index("subject").message
    assert "only one creative" in messages["creative_retention"]
    assert "no conversions" in messages["conversion_sensitivity"]


def test_a_holdout_is_found_and_its_control_arm_is_counted_once(built, inputs):
    fits = built.table("fits").set_index("campaign_id")
    assert fits.calibrated_to.dropna().to_dict() == {"lone": "h"}
    in_control = inputs["exposures"].query("arm == 'none'").user_id.isin(inputs["visits"].user_id)
    assert fits.users_fitted["lone"] == 500 - in_control.sum()


def test_incrementality_reconciles_with_the_logs(built, inputs):
    shown, visits = sampled(inputs["impressions"]), sampled(inputs["visits"])
    rows, weeks = (
        sampled(built.table(name)).query("outcome == 'visits'")
        for name in ("incrementality", "weekly_incrementality")
    )
    [total], creatives = (
        rows[rows.creative_id.isna()].itertuples(),
        rows.dropna(subset="creative_id"),
    )
    assert total.observed == weeks.observed.sum() == len(visits)
    assert creatives["mean"].sum() == pytest.approx(total.mean) == weeks["mean"].sum()
    assert total.cost_per_outcome_q50 == pytest.approx(len(shown) * 0.005 / total.q50)
    touches = pd.merge_asof(
        *(x.sort_values("event_at") for x in (visits, shown)), on="event_at", by="user_id"
    )
    credited = creatives.set_index("creative_id").last_touch
    assert credited.to_dict() == touches.creative_id.value_counts().to_dict() | {"new": 0}


def test_descriptive_marts_match_pandas(built, inputs):
    shown = sampled(inputs["impressions"])
    reach = sampled(built.table("creative_reach")).set_index("creative_id").reach
    assert reach.to_dict() == shown.groupby("creative_id").user_id.nunique().to_dict() | {"new": 0}
    per_user = sampled(inputs["visits"]).user_id.value_counts().clip(upper=6)
    counts = (
        sampled(built.table("event_counts")).query("event == 'visits'").set_index("events_per_user")
    )
    assert counts.users.to_dict() == per_user.value_counts().to_dict() | {0: 1500 - len(per_user)}
    mix = sampled(built.table("creative_mix")).query(
        "outcome == 'visits' and outcomes_per_user == 1"
    )
    expected = shown[shown.user_id.map(per_user) == 1].creative_id.value_counts(normalize=True)
    np.testing.assert_allclose(mix.share, expected[mix.creative_id])


def test_expectations_run_on_the_outputs(built):
    status = built.table("data_quality").set_index(["input", "expectation"]).status
    assert status["ad_effects__fits", "expect_table_row_count_to_equal"] == "pass"
    assert status["ad_effects__next_creative", "chances_are_shares"] == "pass"


def test_only_a_changed_campaign_is_fitted_again(built, inputs):
    before = built.table("fits").set_index("campaign_id")
    changed = {name: rows.sample(frac=1, random_state=0) for name, rows in inputs.items()}
    changed["visits"] = changed["visits"].query("visit_id != 'v7' or campaign_id != 'lone'")
    result = built.run(changed, select="+ad_effects__fits ad_effects__fit_history", **SETTINGS)
    # The decisions were not selected, so they still come from the old fit.
    assert result.failed_nodes == ["ad_effects__tables_share_one_fit"]
    after = built.table("fits").set_index("campaign_id")
    assert after.fit_id["lone"] != before.fit_id["lone"]
    pd.testing.assert_frame_equal(after.drop("lone"), before.drop("lone"))
    history = built.table("fit_history").query("parameter == 'carryover'")
    assert sorted(history.fit_id) == sorted({*before.fit_id, *after.fit_id})


def test_format_1_keeps_its_columns():
    """Stored fits must open in later releases: columns may be added, never changed or dropped."""
    columns = {
        "string": """campaign_id fit_id section timing method verdict calibrated_to parameter label
            check_name subject status message outcome scope model""",
        "int64": "format_version users_fitted chains draws nodes gradients chain draw step",
        "double": """cpu_seconds value observed mean sd q025 q50 q975 r_hat ess_bulk log_evidence
            log_score log_score_se log_score_gain log_score_gain_se""",
    }
    for kind, names in columns.items():
        assert {str(SCHEMA.field(name).type) for name in names.split()} == {kind}
