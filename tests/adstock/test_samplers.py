"""The tape against finite differences, and the samplers against posteriors that are known."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from truth import logs_of, world

from ad_effects.adstock import nuts
from ad_effects.adstock.fit import fit_campaign
from ad_effects.adstock.guided import GuidedSampler
from ad_effects.adstock.laplace import Gaussian
from ad_effects.adstock.settings import FitSettings, Sampler
from ad_effects.adstock.summary import summarise
from ad_effects.adstock.tape import jacobian, record, replay


def test_a_tape_gives_the_values_and_slopes_of_its_function():
    def function(x):
        mixed = np.exp(x[0] * x[1:]) / (2 - np.tanh(x[2])) - np.log1p(x[1] ** 2) + 0 * x[0]
        return np.array([*mixed, np.log(np.sqrt(x @ x)), 3 / x[0] ** 1.5, -x[1], 7.0])

    tape, point = record(function, 3), np.array([0.7, -1.3, 0.4])
    values, slopes = replay(tape, point)
    np.testing.assert_allclose(values, function(point), rtol=1e-14)
    numeric = [(function(point + h) - function(point - h)) / 2e-6 for h in 1e-6 * np.eye(3)]
    np.testing.assert_allclose(jacobian(tape, slopes, 3), np.transpose(numeric), atol=1e-8)


def skewed_banana(x):
    """exp(x0) is gamma with shape 3, and x1 is normal around x0 squared."""
    miss = x[1] - x[0] ** 2
    gradient = np.array([3 - np.exp(x[0]) + 2 * x[0] * miss, -miss])
    return 3 * x[0] - np.exp(x[0]) - miss**2 / 2, gradient


def test_a_guide_that_cannot_fit_still_gives_the_right_draws():
    gaussian_only = record(lambda x: np.array([-(x @ x) / 50, *x]), 2)
    start = Gaussian(np.ones(2), np.eye(2))
    sampler = GuidedSampler(skewed_banana, gaussian_only, start, Sampler(chains=2), seed=0)
    first, second = sampler.sample(2500).free[:, ::4].reshape(-1, 2).T
    assert stats.kstest(np.exp(first), stats.gamma(3).cdf).pvalue > 0.01
    assert stats.kstest(second - first**2, "norm").pvalue > 0.01
    assert stats.kstest(first, stats.norm(first.mean(), first.std()).cdf).pvalue < 0.01


@pytest.fixture(scope="module")
def fit():
    return fit_campaign(logs_of(world(), users=500), FitSettings(sampler=Sampler(max_draws=0)))


def test_guided_draws_agree_with_nuts(fit):
    problem = fit.problem
    settings = replace(problem.settings.sampler, chains=2, draws=400, target_accept=0.8)
    chains = nuts.sample(problem.density, problem.approximate(), settings, 0, problem.cost)
    theirs, ours = summarise(problem.publish(chains.free)).dropna(subset="r_hat"), fit.parameters
    ours = ours.loc[theirs.index]
    error = theirs.sd * np.sqrt(1 / theirs.ess_bulk + 1 / ours.ess_bulk)
    assert fit.method == "guided hmc"
    assert (abs(ours["mean"] - theirs["mean"]) < 4 * error).all()
    assert np.median(ours.sd / theirs.sd) == pytest.approx(1, abs=0.05)


def test_nuts_takes_over_from_chains_that_fail_their_checks():
    too_short = Sampler(chains=2, tune=10, draws=10, max_draws=20)
    assert (
        fit_campaign(logs_of(world(), users=100), FitSettings(sampler=too_short)).method == "nuts"
    )
