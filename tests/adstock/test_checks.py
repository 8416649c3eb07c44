"""Every check, tripped and passed."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from truth import logs_of, true_posterior, world

from ad_effects.adstock.analysis.predictions import check_predictions, predict
from ad_effects.adstock.assess import assess_campaign
from ad_effects.adstock.checks import verdict
from ad_effects.adstock.checks.churn import check_id_loss
from ad_effects.adstock.checks.computation import (
    check_convergence,
    check_divergences,
    check_emulation,
    check_integration,
)
from ad_effects.adstock.checks.delivery import check_creative_assignment, check_retargeting
from ad_effects.adstock.checks.learning import check_fading, check_learning
from ad_effects.adstock.histories import build_histories
from ad_effects.adstock.id_loss import measure_id_loss
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.settings import FitSettings, Priors, Sampler
from ad_effects.adstock.summary import summarise
from ad_effects.errors import InputError


@pytest.mark.parametrize(
    ("stuck", "draws", "expected"), [(0, 1000, "pass"), (0, 60, "review"), (1, 1000, "fail")]
)
def test_convergence(stuck, draws, expected):
    rng = np.random.default_rng(0)
    chains = rng.normal(size=(4, draws)) + stuck * np.arange(4)[:, None]
    posterior = Posterior({"carryover": chains, "log_ad_rate": rng.normal(size=(4, draws))}, {})
    assert verdict(check_convergence(summarise(posterior))) == expected


def test_chains_that_never_moved_have_not_converged():
    still = Posterior({"carryover": np.ones((4, 100)), "log_ad_rate": np.ones((4, 100))}, {})
    assert verdict(check_convergence(summarise(still))) == "fail"


def test_divergences():
    assert [check_divergences(x).status for x in (0, 0.03, 0.3)] == ["pass", "review", "fail"]


def test_emulation_error():
    assert [check_emulation(x).status for x in (0.8, 2.5, np.inf)] == ["pass", "review", "fail"]


def test_integration_error_is_strictest_on_the_ad_parameters():
    def status(ads, others):
        return verdict(check_integration({"carryover": ads, "user_sd": others}))

    assert [status(0.05, 0.6), status(0.4, 0), status(0.7, 0)] == ["pass", "review", "fail"]
    assert status(0, 4) == "fail"


def test_a_campaign_with_no_visits_fails_without_a_fit():
    logs = logs_of(world(), users=50)
    sections = assess_campaign(replace(logs, visits=logs.visits[:0]), FitSettings())
    assert (set(sections), sections["fit"].verdict.item()) == ({"fit", "checks"}, "fail")
    assert "no visits" in sections["checks"].message.item()


@pytest.mark.parametrize(
    "behaviour",
    [
        {"retargeted_ads_per_week": 3, "retargeting_days": 2},
        {"retargeted_ads_per_week": 0.5},
        {"retargeting_multiplier": 2, "retargeting_days": 999},
    ],
)
def test_retargeting_fails_weekly_timing_only(behaviour):
    logs = logs_of(world(**behaviour))
    assert check_retargeting(logs, "weekly").status == "fail"
    noted = check_retargeting(logs, "event")
    assert noted.status == "pass"
    assert "retargeted" in noted.message


@pytest.mark.parametrize("timing", ["event", "weekly"])
@pytest.mark.parametrize("strength", [0, 1.5])
def test_neither_activity_nor_real_effects_nor_bursts_look_like_retargeting(timing, strength):
    simulated = replace(
        world(strength, return_effect=0.5), timing=timing, impression_days=(0, 6, 0, 0, 1, 0, 0)
    )
    assert check_retargeting(logs_of(simulated, users=10_000), "weekly").status == "pass"


@pytest.mark.parametrize(
    ("behaviour", "counted"),
    [({}, True), ({"retargeting_multiplier": 4}, True), ({"retargeted_ads_per_week": 3}, False)],
)
def test_ads_after_a_visit_inform_the_ad_rate_only_when_in_proportion(behaviour, counted):
    bands = build_histories(logs_of(world(**behaviour), users=6000), "event").ad_bands
    assert ("days 03 to 07" in bands) == counted
    assert "days 14 to 30" in bands


def test_creative_assignment():
    assert check_creative_assignment(logs_of(world(repeat_share=0.5))).status == "pass"
    check = check_creative_assignment(logs_of(world(visitor_creative=1)))
    assert check.status == "review"
    assert check.message.startswith("Creative B")


def test_id_loss():
    lasting, fleeting = (
        check_id_loss(measure_id_loss(logs_of(world(cookie_loss_per_week=x), 10_000)), "event")
        for x in (0, 0.08)
    )
    assert lasting.status == "pass"
    assert (fleeting.status, fleeting.value) == ("review", pytest.approx(0.08, abs=0.02))


def test_learning_names_what_the_data_left_at_the_prior():
    logs, rng = logs_of(world(), users=200), np.random.default_rng(0)
    logs = replace(
        logs, creative_ids=[*"ABCZ"], impressions=logs.impressions[logs.impressions.day // 7 != 3]
    )
    spreads = {"carryover": 0.2, "creative_retention": 1.5}
    draws = {name: 1 / (1 + np.exp(rng.normal(0, sd, (1, 999)))) for name, sd in spreads.items()}
    checks = pd.DataFrame(check_learning(Posterior(draws, {}), Priors(), logs)).set_index("subject")
    assert checks.status["carryover"] == "pass"
    assert set(checks.status[["creative_retention", "creative Z", "ad rate"]]) == {"review"}
    assert "week 4" in checks.message["ad rate"]


@pytest.mark.parametrize(
    ("carryover", "expected"), [(0.6, "pass"), (0.96, "review"), (0.999, "fail")]
)
def test_an_effect_must_fade_within_the_logs(carryover, expected):
    logs = logs_of(world(), users=200)
    check = check_fading(Posterior({"carryover": np.full((1, 9), carryover)}, {}), logs)
    by_week = carryover ** np.arange(50_000)
    assert check.value == pytest.approx(by_week[logs.weeks :].sum() / by_week.sum())
    assert check.status == expected


@pytest.mark.parametrize(("strength", "expected"), [(1, "pass"), (0, "review")])
def test_predictive_fit(strength, expected):
    logs = logs_of(world(), users=4000)
    posterior = true_posterior(world(strength), logs, draws=60)
    predictions = predict(logs, posterior, "event", np.random.default_rng(0))
    assert verdict(check_predictions(predictions)) == expected


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Priors.from_var({"carry": {}}), "ad_effects_priors has no carry"),
        (lambda: Priors.from_var({"carryover": {"sd": 0}}), "carryover needs .* positive"),
        (lambda: Priors.from_var({"carryover": 0.5}), "carryover must be a mapping"),
        (lambda: Sampler.from_var({"draws": "many"}), "draws must be a whole number"),
        (lambda: Sampler.from_var({"nodes": 20}), "power of 2"),
        (lambda: FitSettings(timing="daily"), "event or weekly"),
    ],
)
def test_bad_settings_are_named(make, message):
    with pytest.raises(InputError, match=message):
        make()
