"""Fits of simulated campaigns against their truth."""

from dataclasses import replace

import numpy as np
import pytest
from truth import logs_of, world

from ad_effects.adstock.analysis.comparison import compare_models
from ad_effects.adstock.checks import verdict
from ad_effects.adstock.checks.computation import check_integration
from ad_effects.adstock.fit import approximate_posterior, fit_campaign
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.problem import Problem
from ad_effects.adstock.settings import FitSettings, Priors


def first_effects(posterior):
    return posterior["campaign_effect"][:, None] + posterior["creative_effect"]


def assert_near(draws, truth):
    assert (np.abs(draws.mean(axis=0) - truth) < 3 * draws.std(axis=0)).all()


def test_a_fit_recovers_the_ad_parameters():
    logs = replace(logs_of(world(), users=1200), creative_ids=[*"ABC", "new"])
    fit = fit_campaign(logs)
    assert fit.verdict != "fail"
    assert max(fit.problem.integration_errors(fit.free).values()) < 1
    for name, truth in world().ads._asdict().items():
        draws = fit.posterior[name]
        assert_near(draws[:, :3] if name == "creative_effect" else draws, truth)
    spreads = first_effects(fit.posterior).std(axis=0)
    assert spreads[:3].max() < 0.15 < spreads[3] / 2

    stored = Posterior.from_table(fit.posterior.to_table().sample(frac=1, random_state=0))
    assert stored.labels == fit.posterior.labels
    for name, draws in fit.posterior.draws.items():
        np.testing.assert_array_equal(stored.draws[name], draws)


@pytest.mark.parametrize("timing", ["event", "weekly"])
def test_recovery_tightens_with_size(timing):
    simulated, settings = replace(world(), timing=timing), FitSettings(timing=timing)
    small, large = (
        first_effects(approximate_posterior(logs_of(simulated, n, seed=n), settings))
        for n in (500, 8000)
    )
    assert_near(large, [1.1, 0.6, 0.2])
    assert (large.std(axis=0) < 0.4 * small.std(axis=0)).all()


def test_event_timing_finds_no_lift_where_weekly_timing_is_fooled():
    logs = logs_of(world(0, retargeted_ads_per_week=3, return_effect=1.0), users=8000)
    assert abs(first_effects(approximate_posterior(logs)).mean()) < 0.1
    assert first_effects(approximate_posterior(logs, FitSettings(timing="weekly"))).mean() > 0.7


def test_lost_cookies_give_no_false_lift():
    logs = logs_of(world(0, retargeted_ads_per_week=3, cookie_loss_per_week=0.06), users=12_000)
    posterior = approximate_posterior(logs)
    assert posterior["id_loss"].mean() == pytest.approx(0.06, abs=0.02)
    assert abs(first_effects(posterior).mean()) < 0.15


def test_a_stratified_sample_finds_the_truth_with_wider_intervals():
    logs = logs_of(world(), users=12_000)
    chance = np.where(np.isin(np.arange(12_000), logs.visits.user), 0.25, 0.1)
    sample = replace(logs, user_weights=1 / chance).select(
        np.random.default_rng(0).random(12_000) < chance
    )
    whole, part = (first_effects(approximate_posterior(x, draws=300)) for x in (logs, sample))
    assert_near(part, [1.1, 0.6, 0.2])
    assert (part.std(axis=0) > 1.9 * whole.std(axis=0)).all()


def test_a_prior_can_be_set():
    priors = Priors.from_var({"carryover": {"mean": -2, "sd": 0.01}})
    posterior = approximate_posterior(logs_of(world(), users=300), FitSettings(priors=priors))
    assert posterior["carryover"].mean() == pytest.approx(1 / (1 + np.exp(2)), abs=0.005)


def test_a_poor_rule_shows_as_integration_error():
    problem = Problem(logs_of(world(), users=1000), FitSettings())
    draws = problem.approximate().sample(400, np.random.default_rng(0))[None]
    problem.likelihood.kernel.rule.nodes[:, :5] *= 0.2
    assert verdict(check_integration(problem.integration_errors(draws))) == "fail"


@pytest.mark.parametrize(("strength", "preferred"), [(1, "IV"), (0, "I")])
def test_the_comparison_prefers_the_true_model(strength, preferred):
    models, errors = compare_models(logs_of(world(strength), users=4000), FitSettings())
    models = models.set_index("model")
    assert list(models.index[models.is_preferred]) == [preferred]
    assert len(errors) == 4 * 2 * 10 * 2
    if strength:
        assert models.log_score_gain["IV"] > 2 * models.log_score_gain_se["IV"]
        mape = errors.set_index(["scope", "outcome", "label", "model"]).value.sort_index()
        unexposed = mape["in_sample", "visits", "(a) no impressions"]
        assert unexposed["IV"] < unexposed["I"]
