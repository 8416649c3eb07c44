import numpy as np
import pytest
from decision_cases import (
    fake_lineup,
    fake_sample,
    outcomes_by_week,
    random_histories,
    stock_by_week,
    world_with,
)

from ad_effects.decisions.break_evens import break_even_effects
from ad_effects.decisions.caps import Values, frequency_tables

HISTORIES = random_histories(60, 3, 3, most=10)
VALUES = Values(visit=0.1, conversion=2.0)


def sample_at(cpm, **options):
    lineup = fake_lineup(world_with([0.5, 0.3, 0.2]), noise=0, draws=2, cpm=cpm)
    return fake_sample(lineup, HISTORIES, **options)


def total_value(sample, histories):
    ads, [people] = sample.scoring.point(0), sample.people
    stocks = [stock_by_week(ads, history, 25) for history in histories]
    return VALUES.of(*sum(outcomes_by_week(people, *user).sum(1) for user in enumerate(stocks)))


def whole_campaign(table):
    return table[(table.period == "campaign") & table.creative_id.isna()]


def test_the_cap_is_the_best_of_all_caps_tried_one_by_one():
    sample = sample_at(cpm=70)
    values, caps = map(whole_campaign, frequency_tables(sample, VALUES))
    capped = [[history[:cap] for history in HISTORIES] for cap in range(11)]
    worth = np.array([total_value(sample, histories) for histories in capped])
    spend = np.array([0.07 * sum(map(len, histories)) for histories in capped])
    values = values.sort_values("frequency")
    np.testing.assert_allclose(values.value * values.impressions, np.diff(worth), rtol=1e-4)

    [row], best = caps.itertuples(), (worth - spend).argmax()
    assert 0 < best < 10
    assert (row.status, row.cap) == ("cap", best)
    assert row.spend_saved == pytest.approx(spend[-1] - spend[best])
    assert row.net_saving == pytest.approx(row.spend_saved - worth[-1] + worth[best], rel=1e-3)


def test_every_period_and_creative_counts_its_own_impressions():
    values, _ = frequency_tables(sample_at(cpm=4, weights=np.full(60, 2.0)), VALUES)
    seconds = values[values.frequency == 2].fillna({"creative_id": "any"})
    seconds = seconds.set_index(["period", "creative_id"]).impressions / 2
    weeks = [[c for w, c in history if w == week] for history in HISTORIES for week in range(3)]
    assert seconds["week", "any"] == sum(len(week) >= 2 for week in weeks)
    assert seconds["week", "B"] == sum(week.count(1) >= 2 for week in weeks)
    assert seconds["campaign", "B"] == sum(sum(c == 1 for _, c in h) >= 2 for h in HISTORIES)


@pytest.mark.parametrize(
    ("cpm", "values", "status", "cap"),
    [
        (0.001, VALUES, "no_cap_needed", None),
        (5000, VALUES, "cap", 0),
        (np.nan, VALUES, "no_price", None),
        (4, Values(np.nan, np.nan), "no_value", None),
    ],
)
def test_a_cap_is_given_only_when_one_would_pay(cpm, values, status, cap):
    worths, caps = frequency_tables(sample_at(cpm), values)
    assert set(caps.status) == {status}
    assert set(caps.reindex(columns=["cap"]).cap.dropna()) == {cap} - {None}
    assert (worths.visits > 0).all()
    assert worths.prob_pays.isna().all() == (status in ("no_price", "no_value"))


@pytest.mark.parametrize("cpm", [0.5, 20, 300])
def test_an_impression_with_the_break_even_effect_is_worth_its_price(cpm):
    sample, groups = sample_at(cpm), np.arange(60) % 2
    table = break_even_effects(sample, groups, 3, VALUES).query("activity_group == 1")
    ads, [people], added = sample.scoring.point(0), sample.people, []
    for user in np.flatnonzero(groups):
        stock = stock_by_week(ads, HISTORIES[user], 30)[3:]
        more = stock + table.break_even_effect.iloc[0] * ads.carryover ** np.arange(27)
        gain = outcomes_by_week(people, user, more) - outcomes_by_week(people, user, stock)
        added.append(VALUES.of(*gain.sum(axis=1)))
    assert np.mean(added) == pytest.approx(cpm / 1000, rel=0.03)
