"""The likelihood against brute force, and its gradient against finite differences."""

from dataclasses import replace

import brute_force
import numpy as np
import pandas as pd
import pytest
from numba import njit
from scipy.special import expit
from truth import logs_of, world

from ad_effects.adstock.ad_rate import BANDS
from ad_effects.adstock.design import new_design
from ad_effects.adstock.histories import build_histories
from ad_effects.adstock.kernel import lanes
from ad_effects.adstock.kernel import nodes as rules
from ad_effects.adstock.kernel.likelihood import Likelihood
from ad_effects.adstock.marginal import MarginalLikelihood
from ad_effects.adstock.population import Population, Structure
from ad_effects.adstock.settings import Priors


def prepare(
    logs, timing, structure=None, nodes=8, dtype=np.float64, bands=slice(0, 7, 2), **options
):
    """A likelihood adapted to a random point, and that point."""
    ad_bands = list(BANDS)[bands] if timing == "event" else []
    histories = build_histories(logs, timing, ad_bands=ad_bands, **options)
    population = Population(new_design(logs, histories, timing), Priors(), structure or Structure())
    free = np.append(population.prior_mean, np.zeros(histories.creatives))
    free[population.places["average_visit_rate"]] = -1.5
    free += np.random.default_rng(1).normal(0, 0.3, len(free))
    likelihood = MarginalLikelihood(population, histories, 4, seed=0)
    likelihood.kernel = Likelihood(histories, nodes=nodes, dtype=dtype)
    likelihood.kernel.adapt_roughly(likelihood.inputs(free))
    likelihood.settle_at(free)
    return likelihood, free


@pytest.fixture(scope="module")
def logs():
    return logs_of(world(return_effect=1.0), users=60)


@pytest.fixture
def fixed_nodes(monkeypatch):
    """The gradient is the estimate's exactly only where no nodes follow the stock."""
    monkeypatch.setattr(rules, "_FOLLOWED_FROM", (np.inf, np.inf))


def awkward(logs):
    """Bare dates, partial weeks, earlier impressions, an empty week, silent users and weights."""
    shown = logs.impressions.assign(day=logs.impressions.day // 1 - 9, is_date=True)
    return replace(
        logs,
        impressions=shown[shown.day // 7 != 2],
        visits=logs.visits.assign(day=logs.visits.day // 1, is_date=True),
        user_weights=np.linspace(1, 3, len(logs.user_weights) + 5),
        observed_from=2.0,
        observed_to=38.0,
        has_audience=True,
    ).within_window()


def one_creative_no_conversions(logs):
    return replace(
        logs,
        impressions=logs.impressions.assign(creative=0),
        visits=logs.visits.assign(converted=False),
        creative_ids=["A"],
    )


@pytest.mark.parametrize("timing", ["event", "weekly"])
@pytest.mark.parametrize(
    ("change", "structure"),
    [
        (replace, Structure()),
        (awkward, Structure()),
        (one_creative_no_conversions, Structure()),
        (replace, Structure(campaign=False, history=False)),
    ],
)
def test_gradient_matches_finite_differences(logs, timing, change, structure, fixed_nodes):
    assert_gradient(*prepare(change(logs), timing, structure))


def assert_gradient(likelihood, free):
    free = free + 0.05
    steps = 1e-5 * np.eye(len(free))
    numeric = [(likelihood(free + step)[0] - likelihood(free - step)[0]) / 2e-5 for step in steps]
    assert np.abs(numeric).max() > 1
    np.testing.assert_allclose(likelihood(free)[1], numeric, atol=1e-5, rtol=1e-6)


def test_gradient_holds_for_ids_that_come_and_go(logs, fixed_nodes):
    likelihood, free = prepare(logs, "event", id_loss=0.2)
    assert likelihood.histories.events.histories["start"].max() > 7
    assert_gradient(likelihood, free)


@pytest.fixture(scope="module")
def heavy_logs():
    return logs_of(replace(world(), user_means=(1.0, -0.5, -0.5, 1, 0.1)), users=60)


def test_heavy_users_nodes_follow_a_change_in_the_ads_effect(heavy_logs):
    likelihood, free = prepare(heavy_logs, "event", nodes=64)
    free[likelihood.population.places["creative_effect_mean"]] += 0.3
    moved, fresh = likelihood.inputs(free), Likelihood(likelihood.histories, nodes=1024, seed=5)
    fresh.adapt_roughly(moved)
    fresh.adapt(moved, rounds=20)
    assert np.diff(likelihood.histories.events.histories["visits"]).max() > 50
    assert likelihood.kernel.evaluate(moved)[0] == pytest.approx(fresh.evaluate(moved)[0], abs=1)


def test_gradient_allows_for_nodes_that_follow(heavy_logs):
    likelihood, free = prepare(heavy_logs, "event", nodes=64)
    assert likelihood.kernel.rule.follows.mean() > 0.3
    steps = 1e-5 * np.eye(len(free))
    numeric = [(likelihood(free + step)[0] - likelihood(free - step)[0]) / 2e-5 for step in steps]
    np.testing.assert_allclose(likelihood(free)[1], numeric, atol=0.1, rtol=0.005)


@pytest.mark.parametrize("timing", ["event", "weekly"])
def test_each_users_likelihood_matches_brute_force(logs, timing):
    # Many more users, reached evenly, make the delivery curve a straight line.
    crowd = np.arange(8400)
    even = pd.DataFrame(
        {"user": 60 + crowd % 200, "creative": 0, "day": crowd / 200, "is_date": False}
    )
    weights = np.append(np.ones(60), np.full(200, 1e4))
    padded = replace(logs, impressions=pd.concat([logs.impressions, even]), user_weights=weights)
    likelihood, free = prepare(padded, timing, nodes=2048, bands=slice(None), merge=False)
    ours = likelihood.kernel.evaluate(likelihood.inputs(free))[2]

    p = likelihood.population.name(free)
    given = timing == "event", logs.weeks
    logged = np.log(-np.expm1(brute_force.log_likelihood(p, [], [], *given)))
    for user in range(30):
        shown, visits = (
            sorted(log[log.user == user][["day", column]].itertuples(False, None))
            for log, column in ((logs.impressions, "creative"), (logs.visits, "converted"))
        )
        expected = brute_force.log_likelihood(p, shown, visits, *given) - logged
        assert ours[user] == pytest.approx(expected, abs=0.01)


def test_single_precision_agrees_with_double(logs):
    (single, free), (double, _) = (
        prepare(logs, "event", dtype=x) for x in (np.float32, np.float64)
    )
    assert single(free)[0] == pytest.approx(double(free)[0], abs=1e-3)
    np.testing.assert_allclose(single(free + 0.1)[1], double(free + 0.1)[1], atol=1e-3)


@pytest.mark.parametrize("timing", ["event", "weekly"])
def test_row_order_and_user_numbers_do_not_matter(logs, timing):
    renumber = np.random.default_rng(0).permutation(60)
    impressions, visits = (
        log.assign(user=renumber[log.user]).sample(frac=1, random_state=0)
        for log in (logs.impressions, logs.visits)
    )
    shuffled = replace(logs, impressions=impressions, visits=visits)
    (one, free), (other, _) = prepare(logs, timing), prepare(shuffled, timing)
    assert one(free)[0] == pytest.approx(other(free)[0], abs=1e-9)


def test_a_visit_does_not_see_an_impression_of_its_own_bare_date(logs):
    shown = pd.DataFrame({"user": [0, 1], "creative": 0, "day": [3.0, 2.0], "is_date": True})
    visits = pd.DataFrame({"user": [0, 1], "day": 3.0, "is_date": True, "converted": False})
    dated = replace(logs, impressions=shown, visits=visits, user_weights=np.ones(2))
    assert list(build_histories(dated, "event", merge=False).events.visits["after"]) == [0, 1]


def test_wild_parameters_give_no_error_and_no_nan(logs):
    likelihood, free = prepare(logs, "event", dtype=np.float32)
    for scale in (5, 50, 1000):
        value, gradient = likelihood(
            free + np.random.default_rng(scale).normal(0, scale, len(free))
        )
        assert value < likelihood(free)[0]
        assert np.isfinite(gradient).all()


@njit
def sigmoid_and_log(values):
    rows = lanes.rows(values)
    rows[1], rows[2] = 1 / (1 + lanes.exp(0 - rows[0])), lanes.log(rows[0] * rows[0])


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float32, 3e-6), (np.float64, 1e-13)])
def test_lane_functions_match_numpy(dtype, tolerance):
    values = np.zeros((3, lanes.WIDTH), dtype)
    values[0] = x = np.array([-30, -7.25, -1.5, -0.125, 0.375, 2, 11, 30])
    sigmoid_and_log(values)
    np.testing.assert_allclose(values[1:], [expit(x), np.log(x**2)], tolerance)
