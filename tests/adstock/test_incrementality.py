"""What the ads caused, against the simulator's own count and against randomised holdouts."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from truth import logs_of, true_posterior, world

from ad_effects.adstock.analysis.curves import curves, standings, wear_now
from ad_effects.adstock.analysis.holdout import HoldoutModel, check_holdout
from ad_effects.adstock.analysis.incrementality import incrementality
from ad_effects.adstock.analysis.predictions import predict
from ad_effects.adstock.logs import Holdout
from ad_effects.adstock.users import UserModel
from ad_effects.simulation import simulate_campaign


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_incremental_outcomes_match_the_truth_and_add_up(rng):
    campaign = simulate_campaign(world(), users=4000)
    logs = campaign.logs()
    table = incrementality(UserModel(logs, true_posterior(world(), logs), "event"), rng)
    sums = table.groupby(["outcome", "scope"])["mean"].sum()
    for outcome, truth in [
        ("visits", campaign.incremental_visits / len(campaign.visits)),
        ("conversions", campaign.incremental_conversions / len(campaign.conversions)),
    ]:
        assert sums[outcome, "total"] == pytest.approx(truth, abs=0.01)
        np.testing.assert_allclose(sums[outcome], sums[outcome, "total"])


def test_a_creative_that_does_nothing_gets_no_credit(rng):
    simulated = replace(world(), ads=world().ads._replace(campaign_effect=0.0))
    logs = logs_of(simulated, users=500)
    table = incrementality(UserModel(logs, true_posterior(simulated, logs), "event"), rng)
    credit = table.query("outcome == 'visits' and scope == 'creative'").set_index("label")["mean"]
    assert credit["A"] > credit["B"] > 0
    assert credit["C"] == pytest.approx(0, abs=1e-12)


def test_predicted_totals_reproduce_the_observed(rng):
    logs = logs_of(world(), users=6000)
    table = predict(logs, true_posterior(world(), logs), "event", rng)
    totals = table[table.scope == "total"]
    assert list(totals.observed) == [len(logs.visits), logs.visits.converted.sum()]
    np.testing.assert_allclose(totals["mean"], totals.observed, rtol=0.03)


@pytest.fixture(scope="module")
def experiment():
    """A campaign with return visits, half of whose audience is held out. Weeks 2 to 4 count."""
    simulated = replace(world(holdout_share=0.5, return_effect=1.0, return_days=1e9), weeks=4)
    campaign = simulate_campaign(simulated, users=30_000)
    logs, people = campaign.logs(), campaign.people.set_index("user_id")
    ids = pd.concat([campaign.impressions.user_id, campaign.visits.user_id]).unique()
    is_control = people.held_out[ids].to_numpy()
    responded = np.unique(logs.visits.user[logs.visits.day.between(7, 28)])
    holdout = Holdout(
        experiment_id="test",
        outcome="visit",
        counts_conversions=False,
        ad_users=int((~people.held_out).sum()),
        ad_responders=int((~is_control[responded]).sum()),
        control_users=int(people.held_out.sum()),
        control_responders=int(is_control[responded].sum()),
        windows=np.where(is_control[:, None], np.nan, [7.0, 28.0]),
        is_control=is_control,
    )
    return simulated, logs, holdout


def users_under(experiment, strength):
    simulated, logs, _ = experiment
    believed = replace(simulated, ads=simulated.ads.scaled(strength), never_exposed_share=0.6)
    return UserModel(
        logs, true_posterior(believed, logs, draws=4, recency_effect=[1.0] * 6), "event"
    )


def test_the_total_with_returns_is_what_a_holdout_counts(experiment, rng):
    _, logs, holdout = experiment
    table = incrementality(users_under(experiment, 1), rng).query("outcome == 'visits'")
    caused = table.set_index("scope")["mean"] * len(logs.visits)
    in_control = holdout.is_control[logs.visits.user].sum()
    measured = len(logs.visits) - in_control * (1 + holdout.ad_users / holdout.control_users)
    assert caused["with_returns"] == pytest.approx(measured, rel=0.035)
    assert caused["total"] < 0.95 * measured


def test_the_true_model_agrees_with_its_holdout(experiment, rng):
    model = HoldoutModel(users_under(experiment, 1), experiment[2])
    assert check_holdout(model, rng, calibrates=False).status == "pass"


def test_an_inflated_model_is_flagged_and_calibration_mends_it(experiment, rng):
    _, logs, holdout = experiment
    inflated = users_under(experiment, 2)
    model = HoldoutModel(inflated, holdout)
    assert check_holdout(model, rng, calibrates=False).status == "review"
    mended = UserModel(logs, model.calibrate(inflated.posterior, rng), "event")
    assert check_holdout(HoldoutModel(mended, holdout), rng, calibrates=False).status == "pass"


def test_a_holdout_on_other_events_is_not_compared(experiment, rng):
    other = replace(experiment[2], ad_responders=experiment[2].ad_responders // 2)
    check = check_holdout(HoldoutModel(users_under(experiment, 1), other), rng, calibrates=False)
    assert (check.status, check.value) == ("review", None)


def test_curves_and_standings():
    logs = logs_of(world(), users=50)
    posterior = true_posterior(world(), logs)
    shares = curves(posterior).set_index(["scope", "label", "step"]).q50
    assert shares["wearout", "creative", 3] == pytest.approx(0.3**2)
    assert shares["restoration", "campaign", 2] == pytest.approx(0.7**3 + 0.6 / 1.6 * (1 - 0.7**3))
    assert shares["carryover", "campaign", 2] == pytest.approx(0.36)
    assert list(standings(posterior).query("scope == 'rank'").q50) == [1, 2, 3]
    twice = pd.DataFrame({"user": 0, "creative": 0, "day": [1.0, 30.0]})
    worn = wear_now(posterior, replace(logs, impressions=twice), week=6)
    assert worn["mean"].item() == pytest.approx((1 - 0.3**2) / (1 + 0.4 * 2))
