import numpy as np
import pandas as pd
import pytest
from decision_cases import (
    as_counts,
    effect_after,
    fake_lineup,
    fake_posterior,
    random_histories,
    world_with,
)
from scipy import sparse
from scipy.optimize import linprog

from ad_effects.adstock.posterior import Posterior
from ad_effects.decisions.exposure import Exposure
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.recommend import CPM, INACTIVE, MAX_SHARE, recommend, share_keeper

NOW = 5


def scored(lineup, histories, *, batches=1):
    keeper, creatives = share_keeper(lineup, len(histories), 0), len(lineup.creative_ids)
    size = -(-len(histories) // batches)
    parts = [as_counts(histories[i : i + size]) for i in range(0, len(histories), size)]
    results = [recommend(lineup, Exposure.at(NOW, part, creatives), keeper) for part in parts]
    return pd.concat([pd.DataFrame(result._asdict()) for result in results], ignore_index=True)


def effects_by_draw(lineup, histories):
    creatives = range(len(lineup.creative_ids))
    return np.array([[effect_after(lineup.ads, h, NOW, c) for c in creatives] for h in histories])


@pytest.mark.parametrize("draws", [2, 64, 130])
def test_every_column_equals_a_plain_pass_over_the_draws(draws):
    lineup, histories = fake_lineup(draws=draws), random_histories(200, 9, NOW + 1, most=20)
    effects, result = effects_by_draw(lineup, histories), scored(lineup, histories)
    best, second = np.argsort(-effects.mean(axis=2), axis=1).T[:2]
    own, rival = effects[range(200), best], effects[range(200), second]
    assert list(result.creative) == list(best)
    assert list(result.runner_up) == list(second)
    np.testing.assert_allclose(result.expected_effect, own.mean(axis=1))
    np.testing.assert_allclose(result.prob_best, (effects.argmax(axis=1) == best[:, None]).mean(1))
    beats = (own > rival).mean(axis=1)
    assert list(result.is_close_call) == list((beats > 0.1) & (beats < 0.9))
    assert (result.limited_by == -1).all()


def test_an_inactive_creative_is_never_named_but_still_wears_the_campaign():
    lineup = fake_lineup(world_with([0.9, 0.5, 0.1]), noise=0, is_active=[False, True, True])
    result = scored(lineup, [[], [(4, 0)] * 6])
    assert list(result.creative) == [1, 1]
    assert list(result.runner_up) == [2, 2]
    assert list(result.prob_best) == [1, 1]
    assert list(result.limited_by) == [INACTIVE, -1]
    assert result.expected_effect[1] < result.expected_effect[0] - 0.5


def test_with_nothing_active_no_creative_is_named():
    [row] = scored(fake_lineup(is_active=False), [[(0, 1)]]).itertuples()
    assert (row.creative, row.runner_up, row.limited_by) == (-1, -1, INACTIVE)
    assert np.isnan([row.expected_effect, row.prob_best]).all()


def test_identical_creatives_share_the_chance_and_are_a_close_call():
    [row] = scored(fake_lineup(world_with([0.5, 0.5]), noise=0), [[]]).itertuples()
    assert (row.creative, row.prob_best, row.is_close_call) == (0, 0.5, True)


def test_a_creative_with_no_draws_gets_the_population_whatever_else_is_listed():
    posterior = fake_posterior(world_with([0.2, 0.6]), draws=4000)
    few, more = (
        Lineup.build(posterior, pd.DataFrame({"creative_id": ids})).ads.creative_effect[:, -1]
        for ids in (["new", "A"], ["A", "B", "C", "new"])
    )
    np.testing.assert_array_equal(few, more)
    assert (few.mean(), few.std()) == pytest.approx((0.4, 0.2), abs=0.015)


def test_a_fit_of_one_creative_has_the_campaign_level_alone():
    draws = {k: v for k, v in fake_posterior(noise=0).draws.items() if "creative" not in k}
    alone, joined = (
        scored(Lineup.build(Posterior(draws, {}), pd.DataFrame({"creative_id": ids})), [[]])
        for ids in (["A"], ["A", "new"])
    )
    assert alone.iloc[0].tolist() == [0, pytest.approx(0.747), 1, -1, False, -1]
    assert joined.is_close_call[0]


@pytest.mark.parametrize(
    ("weekly_value", "creative", "limited_by"), [(0.01, 1, CPM), (10, 0, -1), (np.nan, 0, -1)]
)
def test_a_dearer_creative_must_earn_its_price(weekly_value, creative, limited_by):
    lineup = fake_lineup(world_with([0.6, 0.4]), noise=0, cpm=[40, 4], weekly_value=weekly_value)
    [row] = scored(lineup, [[]]).itertuples()
    assert (row.creative, row.limited_by) == (creative, limited_by)
    assert row.expected_effect == pytest.approx(0.747 + [0.6, 0.4][creative])


@pytest.mark.parametrize(
    "max_share", [[0.2, 1, 1, 1], [0.1, 0.15, 1, 1], [0.25] * 4, [0, 0.3, 0.3, 1]]
)
def test_max_share_holds_and_loses_almost_nothing_to_a_linear_program(max_share):
    users, lineup = 1200, fake_lineup(world_with([0.8, 0.7, 0.4, 0.3]), max_share=max_share)
    histories = random_histories(users, 4, NOW + 1, most=4)
    result, effects = scored(lineup, histories), effects_by_draw(lineup, histories).mean(axis=2)
    assert (np.bincount(result.creative, minlength=4) <= np.multiply(max_share, users)).all()
    optimum = linprog(
        -effects.ravel(),
        A_ub=sparse.kron(np.ones((1, users)), sparse.eye(4)),
        b_ub=np.multiply(max_share, users),
        A_eq=sparse.kron(sparse.eye(users), np.ones((1, 4))),
        b_eq=np.ones(users),
    )
    assert result.expected_effect.sum() > -0.998 * optimum.fun
    assert list(result.limited_by == MAX_SHARE) == list(result.creative != effects.argmax(axis=1))


def test_max_share_holds_over_batches_and_splits_users_who_are_alike():
    lineup = fake_lineup(world_with([0.9, 0.5, 0.1]), max_share=[1 / 3] * 3)
    result = scored(lineup, [[]] * 1000, batches=7)
    assert sorted(np.bincount(result.creative)) == [333, 333, 334]


def test_shares_that_add_up_to_less_than_one_leave_users_unserved():
    result = scored(fake_lineup(world_with([0.9, 0.5]), max_share=[0.3, 0.2]), [[]] * 100)
    assert result.creative.value_counts().to_dict() == {-1: 50, 0: 30, 1: 20}
    assert (result.limited_by[result.creative < 0] == MAX_SHARE).all()
