from itertools import product

import numpy as np
import pytest
from decision_cases import as_counts, effect_after, fake_lineup, random_histories, world_with

from ad_effects.decisions.exposure import Exposure
from ad_effects.decisions.plans import Planner
from ad_effects.decisions.recommend import recommend
from ad_effects.decisions.response import later_weeks

NOW = 3


def random_lineup(seed, creatives, mean):
    rng = np.random.default_rng(seed)
    world = world_with(
        rng.normal(mean, 0.3, creatives),
        carryover=rng.uniform(0.05, 0.8),
        creative_retention=rng.uniform(0.1, 0.95),
        creative_restoration=rng.lognormal(-1, 1),
    )
    return fake_lineup(world, draws=6, seed=seed)


def worth(lineup, history, plan, week_of_step):
    """Visits per unit of base rate above the baseline, from now until the stock is gone."""
    shown = history + [(NOW + week, c) for week, c in zip(week_of_step, plan, strict=True)]
    weeks, stock = np.arange(NOW, NOW + 80), 0.0
    for i, (week, creative) in enumerate(shown):
        effect = effect_after(lineup.ads, shown[:i], week, creative).mean()
        stock += effect * (weeks >= week) * lineup.ads.carryover.mean() ** (weeks - week).clip(0)
    return np.expm1(stock).sum()


@pytest.mark.parametrize("mean", [0.5, 0.0, -0.5])
@pytest.mark.parametrize(
    ("creatives", "weeks", "per_week"), [(3, 4, 1), (7, 2, 1), (3, 2, 2), (4, 1, 3)]
)
def test_plans_equal_exhaustive_search(mean, creatives, weeks, per_week):
    for seed in range(4):
        lineup = random_lineup(seed, creatives, mean)
        histories = random_histories(4, creatives, NOW + 1, seed, most=4)
        planner = Planner(lineup, users=4, weeks=weeks, per_week=per_week)
        plans, steps = planner.plan(as_counts(histories), NOW), planner.week_of_step
        assert plans.is_exact.all()
        for history, plan in zip(histories, plans.creative, strict=True):
            every = product(range(creatives), repeat=len(steps))
            best = max(worth(lineup, history, other, steps) for other in every)
            assert worth(lineup, history, plan, steps) == pytest.approx(best, rel=1e-6)


@pytest.mark.parametrize(("weeks", "is_exact"), [(4, True), (12, False)])
def test_plans_are_never_worse_than_greedy_even_when_the_search_is_cut_short(weeks, is_exact):
    lineup, histories = fake_lineup(draws=6), random_histories(40, 9, NOW + 1)
    plans, greedy = (
        Planner(lineup, users=40, weeks=weeks, **options).plan(as_counts(histories), NOW)
        for options in ({}, {"most_nodes": 0})
    )
    gains = [
        worth(lineup, history, plan, range(weeks)) - worth(lineup, history, other, range(weeks))
        for history, plan, other in zip(histories, plans.creative, greedy.creative, strict=True)
    ]
    assert min(gains) >= 0
    assert max(gains) > 0
    assert plans.is_exact.all() == is_exact


def test_greedy_starts_with_the_next_creative_and_steps_wear_each_other():
    lineup, histories = fake_lineup(), random_histories(30, 9, NOW + 1)
    plans = Planner(lineup, users=30, per_week=2, most_nodes=0).plan(as_counts(histories), NOW)
    best = recommend(lineup, Exposure.at(NOW, as_counts(histories), 9))
    assert list(plans.creative[:, 0]) == list(best.creative)
    for history, plan, effects in zip(histories, *plans[:2], strict=True):
        shown = [(NOW + step // 2, creative) for step, creative in enumerate(plan)]
        plain = [effect_after(lineup.ads, history + shown[:i], *shown[i]).mean() for i in range(8)]
        np.testing.assert_allclose(effects, plain)


def test_every_step_respects_inactive_creatives_and_max_share():
    lineup = fake_lineup(
        world_with([1.0, 0.9, 0.3, 0.2]), is_active=[False, *[True] * 3], max_share=[1, 0.1, 1, 1]
    )
    planner = Planner(lineup, users=205)
    batches = [as_counts(random_histories(users, 4, NOW)) for users in (100, 105)]
    plans = np.vstack([planner.plan(batch, NOW).creative for batch in batches])
    assert plans.min() == 1
    assert (plans == 1).sum(axis=0).tolist() == [20] * 4


def test_with_nothing_active_every_step_is_empty():
    plans = Planner(fake_lineup(is_active=False), users=1).plan(as_counts([[]]), NOW)
    assert (plans.creative == -1).all()
    assert np.isnan(plans.expected_effect).all()


@pytest.mark.parametrize("mean", [0.4, 0.0, -0.4])
def test_two_hundred_creatives_that_are_alike_are_still_searched_in_full(mean):
    lineup = fake_lineup(world_with([mean] * 200))
    plans = Planner(lineup, users=50).plan(as_counts(random_histories(50, 200, NOW)), NOW)
    assert plans.is_exact.all()


@pytest.mark.parametrize("carryover", [0, 0.1, 0.5, 0.95])
@pytest.mark.parametrize("stock", [-2, 0.01, 3])
def test_five_shares_stand_for_all_later_weeks(carryover, stock):
    shares, weights = later_weeks(carryover)
    plain = np.expm1(stock * carryover ** np.arange(1, 1000)).sum()
    assert weights @ np.expm1(stock * shares) == pytest.approx(plain, rel=2e-3)
