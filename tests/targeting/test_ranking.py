"""Ranking every segment."""

import numpy as np
from pytest import approx
from scipy import stats
from statsmodels.stats.multitest import multipletests

from ad_effects.targeting.shrinkage import NormalMixtures, shrink


def test_unlisted_segments_are_ranked_and_only_the_real_one_is_found(rows, row):
    ranking = rows("segment_ranking", "spring").sort_values("rank")
    assert len(ranking) == 9
    assert list(ranking.finding) == ["better than the rest"] + 8 * ["no clear difference"]
    assert list(ranking.q_value) == approx(list(multipletests(ranking.p_value, method="fdr_bh")[1]))

    best = ranking.iloc[0]
    listed = row("did_estimates", "spring", link="identity", term="effect_targeted")
    assert (best.segment, best.effect) == ("runners", approx(listed.estimate))
    assert best.q025 < 0.13 < best.q975
    assert ranking.shrunk_effect[1:].std() < ranking.effect[1:].std() / 2


def test_a_segment_with_an_empty_cell_is_named_and_not_ranked(rows):
    found = rows("segment_ranking", "empty")
    assert list(found.status) == ["empty_cell"]
    assert found["rank"].isna().all()


def test_a_large_real_winner_usually_beats_199_small_lucky_ones():
    rng = np.random.default_rng(0)
    sds, truth = np.r_[0.1, rng.uniform(0.1, 1, 199)], np.r_[0.8, np.zeros(199)]
    estimates = rng.normal(truth, sds, (50, 200))
    shrunk = np.array([shrink(draw, sds**2).mean() for draw in estimates])
    assert np.mean(estimates.argmax(axis=1) == 0) < 0.05
    assert np.mean(shrunk.argmax(axis=1) == 0) > 0.75
    assert shrunk[:, 0].mean() == approx(0.8, rel=0.1)


def test_shrinkage_learns_a_normal_prior():
    estimates = np.random.default_rng(0).normal(0, np.sqrt(2), 5000)
    posterior = shrink(estimates, np.ones(5000))
    assert np.polyfit(estimates, posterior.mean(), 1)[0] == approx(0.5, abs=0.04)


def test_mixture_quantiles_invert_the_distribution():
    weights, means, sds = np.array([[[0.3, 0.7]], [[-1, 2]], [[0.5, 2]]])
    (quantile,) = NormalMixtures(weights, means, sds**2).quantile(0.025)
    assert (weights * stats.norm.cdf(quantile, means, sds)).sum() == approx(0.025)
