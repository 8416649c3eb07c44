"""The short cuts for large campaigns, on small ones that can also be fitted exactly."""

import numpy as np
import pytest
from test_samplers import skewed_banana
from truth import logs_of, world

from ad_effects.adstock import fit as fitting
from ad_effects.adstock import problem
from ad_effects.adstock.checks.computation import check_emulation
from ad_effects.adstock.emulated import Emulator
from ad_effects.adstock.laplace import Gaussian
from ad_effects.adstock.posterior import AD_PARAMETERS
from ad_effects.adstock.settings import FitSettings, Sampler
from ad_effects.adstock.tape import record

ONE_RUN = FitSettings(sampler=Sampler(max_draws=0))


@pytest.fixture(scope="module")
def logs():
    return logs_of(world(), users=4000)


def test_emulated_draws_agree_with_exact_ones(logs, monkeypatch):
    exact = fitting.fit_campaign(logs, ONE_RUN)
    monkeypatch.setattr(fitting, "_EMULATED_FROM", 0)
    monkeypatch.setattr(problem, "_PILOT_USERS", 600)
    quick = fitting.fit_campaign(logs, ONE_RUN)
    assert (exact.method, quick.method) == ("guided hmc", "emulated")
    assert quick.gradients < exact.gradients / 4
    ours, theirs = (
        x.parameters[x.parameters.parameter.isin(AD_PARAMETERS)] for x in (quick, exact)
    )
    assert (abs(ours["mean"] - theirs["mean"]) < 0.3 * theirs.sd).all()
    widths = (ours.q975 - ours.q025) / (theirs.q975 - theirs.q025)
    assert widths.between(0.8, 1.25).all(), widths


def test_a_guide_that_cannot_fit_is_found_out():
    def status(density):
        gaussian_only = record(lambda x: np.array([-(x @ x) / 50, *x]), 100)
        emulator = Emulator(density, gaussian_only, Gaussian(np.ones(100), np.eye(100)), 4, seed=0)
        return check_emulation(emulator.misfit).status

    def bananas(x):
        values, gradients = skewed_banana(x.reshape(2, -1))
        return values.sum(), gradients.ravel()

    assert status(lambda x: (-(x @ x) / 2, -x)) == "pass"
    assert status(bananas) == "fail"


def test_a_failed_emulation_gives_way_to_exact_draws(monkeypatch):
    monkeypatch.setattr(fitting, "_EMULATED_FROM", 0)
    monkeypatch.setattr(fitting, "check_emulation", lambda _: check_emulation(np.inf))
    fit = fitting.fit_campaign(logs_of(world(), users=500), ONE_RUN)
    assert fit.method == "guided hmc"
    assert "emulation_error" not in {check.check_name for check in fit.checks}


def test_the_integration_correction_invents_no_mode_at_a_bound(logs):
    likelihood = (fitted := problem.Problem(logs, ONE_RUN)).likelihood
    mode = fitted.approximate().mean

    def correction(shift):
        point = mode.copy()
        point[fitted.population.places["user_rate_sd"]] -= shift
        return likelihood(point)[0] - likelihood.evaluate(point, likelihood.kernel)[0]

    assert abs(correction(6) - correction(3)) < 0.01 * abs(correction(3))


def test_a_thinned_log_keeps_its_totals(logs):
    sample, kept = logs.thinned(1000)
    assert len(sample.user_weights) == kept.sum() == pytest.approx(1000, abs=1)
    assert sample.user_weights.sum() == pytest.approx(len(logs.user_weights), rel=0.01)
    for name in ("impressions", "visits"):
        total = sample.user_weights[getattr(sample, name).user].sum()
        assert total == pytest.approx(len(getattr(logs, name)), rel=0.05)
    assert logs.thinned(4000)[1].all()
