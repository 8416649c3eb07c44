from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from decision_cases import (
    as_counts,
    effect_after,
    fake_lineup,
    fake_posterior,
    fake_sample,
    outcomes_by_week,
    random_histories,
    stock_by_week,
    world_with,
)

from ad_effects.adstock.logs import CampaignLogs
from ad_effects.decisions import draw_sample as drawing
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.plans import Planner
from ad_effects.decisions.policies import compare_policies, plan_gains, policy_mix, replay
from ad_effects.simulation import Behaviour, World, simulate_campaign

LAST = 3
HISTORIES = random_histories(30, 9, LAST + 1, most=12)


def with_last_week(creatives):
    served = iter(creatives)
    return [[(w, next(served) if w == LAST else c) for w, c in history] for history in HISTORIES]


def row(table, policy, outcome="visits"):
    totals = table[table.weeks_ahead.isna()]
    return totals.set_index(["policy", "outcome"]).loc[policy, outcome]


def test_the_recommended_policy_is_greedy_with_wearout_inside_the_week():
    sample = fake_sample(fake_lineup(), HISTORIES)
    for history in with_last_week(replay(sample)["recommended"]):
        for i, (week, creative) in enumerate(history):
            effects = [effect_after(sample.choosing.ads, history[:i], week, c) for c in range(9)]
            assert week < LAST or creative == np.mean(effects, axis=1).argmax()


@pytest.mark.parametrize("elapsed", [0.0, 0.25])
def test_expected_outcomes_equal_a_plain_walk_through_the_weeks(elapsed):
    sample = fake_sample(fake_lineup(draws=4), HISTORIES, elapsed=elapsed)
    choices = replay(sample)
    table = compare_policies(sample, choices)
    for policy, creatives in choices.items():
        plain = np.zeros((2, 4))
        for draw, people in enumerate(sample.people):
            ads = sample.scoring.point(draw)
            for user, history in enumerate(with_last_week(creatives)):
                if history and history[-1][0] == LAST:
                    after = stock_by_week(ads, history, LAST + 4)
                    plain += (1 - elapsed) * outcomes_by_week(people, user, after[LAST:])
                    before = ads.carryover * after[LAST - 1 : -1]
                    plain += elapsed * outcomes_by_week(people, user, before)
        ours = (table.expected + table.winners_curse)[table.policy == policy]
        ours = ours.to_numpy().reshape(2, 5)
        np.testing.assert_allclose(ours, np.column_stack([plain, plain.sum(axis=1)]) / 2)


def test_the_mix_keeps_the_impressions_and_heeds_the_constraints():
    limits = {"is_active": [False, True, True, True], "max_share": [1, 0.2, 1, 1], "cpm": 5}
    lineup = fake_lineup(world_with([1.0, 0.9, 0.3, 0.2]), **limits)
    sample = fake_sample(lineup, random_histories(400, 4, 2), weights=np.full(400, 3.0))
    mix = policy_mix(sample, replay(sample)).set_index(["policy", "creative_id"])
    served = 3 * (sample.impressions.week == 1).sum()
    assert mix.groupby("policy").impressions.sum().tolist() == [served] * 4
    assert mix.spend.sum() == pytest.approx(4 * served * 0.005)
    assert mix.share["best_creative"].tolist() == [0, 1, 0, 0]
    assert mix.share["even_rotation"].tolist() == pytest.approx([0, *[1 / 3] * 3], abs=0.002)
    assert mix.share["recommended"].tolist()[:2] == pytest.approx([0, 0.2], abs=0.002)


def test_identical_creatives_that_do_not_wear_out_gain_nothing():
    world = world_with([0.2] * 9, creative_retention=1.0)
    exact, noisy = (fake_sample(fake_lineup(world, noise=n), HISTORIES) for n in (0, 0.05))
    np.testing.assert_allclose(compare_policies(exact, replay(exact)).gain, 0, atol=1e-9)
    gain = row(compare_policies(noisy, replay(noisy)), "recommended")
    assert gain.gain_q025 < 0 < gain.gain_q975


def test_differences_no_larger_than_their_error_claim_no_gain():
    """Draws of identical creatives, as a flat prior would leave them around noisy estimates."""
    estimates = np.random.default_rng(0).normal(0.1, 0.04, (12, 9))
    rows = []
    for seed, effects in enumerate(estimates):
        world = world_with(effects, creative_retention=1.0)
        sample = fake_sample(fake_lineup(world, noise=0.04, draws=60, seed=seed), HISTORIES)
        rows.append(row(compare_policies(sample, replay(sample)), "best_creative"))
    table = pd.DataFrame(rows)
    assert (table.gain_q025 < 0).sum() >= 11
    flattered = (table.gain + table.winners_curse).mean()
    assert 0.2 * flattered < table.winners_curse.mean() < 0.6 * flattered


def test_a_choice_gets_no_credit_for_the_noise_in_its_own_draws():
    posterior = fake_posterior(world_with([0.3] * 9, creative_retention=1.0), noise=0, draws=4)
    posterior.draws["creative_effect"][0, :, 4] += 1
    logs = simulated_logs(World(weeks=10), users=200)[1]
    sample = drawing.draw_sample(logs, posterior, Lineup.build(posterior), "event")
    choices = replay(sample)
    assert set(choices["recommended"]) == {4}
    assert row(compare_policies(sample, choices), "recommended").gain == pytest.approx(0, abs=1e-9)


def test_many_fresh_creatives_for_a_heavy_user_get_no_credit_far_past_the_logs():
    lineup = fake_lineup(world_with([0.5] * 60), noise=0, draws=2)
    history = [(0, 0)] * 50
    sample = fake_sample(lineup, [history])
    table = compare_policies(sample, replay(sample)).query("policy == 'recommended'")
    highest = stock_by_week(lineup.point(0), history, 1)
    [most], _ = outcomes_by_week(sample.people[0], 0, highest + 1)
    assert table.expected.iloc[0] == pytest.approx(most)


def test_the_gain_of_plans_counts_the_carryover_past_the_horizon():
    sample = fake_sample(fake_lineup(noise=0, draws=2), HISTORIES)
    ads, [people], totals = sample.scoring.point(0), sample.people, []
    for options in ({}, {"most_nodes": 0}):
        plans = Planner(sample.choosing, users=30, **options).plan(as_counts(HISTORIES), LAST)
        shown = [h + list(enumerate(p, LAST)) for h, p in zip(HISTORIES, plans[0], strict=True)]
        stocks = [stock_by_week(ads, history, 50)[LAST:] for history in shown]
        totals.append(sum(outcomes_by_week(people, *user).sum(1) for user in enumerate(stocks)))
    table = plan_gains(sample, LAST, weeks=4, per_week=1)
    np.testing.assert_allclose(table.gain, totals[0] - totals[1], rtol=1e-4)
    assert (table.gain > 0).all()


def simulated_logs(world, users):
    campaign = simulate_campaign(world, users=users)
    tables = campaign.impressions, campaign.visits, campaign.conversions
    return campaign, CampaignLogs.from_tables(*tables)


@pytest.mark.parametrize("return_effect", [0.0, 1.0])
def test_under_the_observed_rotation_the_visits_that_happened_are_predicted(return_effect):
    how = Behaviour(return_effect=return_effect, return_days=3)
    world = World(weeks=4, user_means=(-0.5, -1.5, 0, 1, 0.1), user_sds=(0.3, 0.3, 1, 0.1, 0.2))
    world = replace(world, ads=world.ads._replace(creative_effect=[0.1] * 9), behaviour=how)
    world = replace(world, visit_weeks=(0, 0, 0, 0), impression_weeks=(0, 0, 0, 0))
    logs, posterior = simulated_logs(world, users=6000)[1], fake_posterior(world, noise=0, draws=8)
    sample = drawing.draw_sample(logs, posterior, Lineup.build(posterior), "event")
    table = compare_policies(sample, replay(sample)).query("policy == 'observed'")
    reached = logs.impressions.user[logs.impressions.day >= 21]
    visits = logs.visits[(logs.visits.day >= 21) & logs.visits.user.isin(reached)]
    predicted = table.query("weeks_ahead == 0").expected.tolist()
    assert predicted == pytest.approx([len(visits), visits.converted.sum()], rel=0.12)


def test_thinning_a_heavy_log_keeps_its_totals(monkeypatch):
    logs = simulated_logs(World(), users=5000)[1]
    monkeypatch.setattr(drawing, "_MOST_IMPRESSIONS", 8000)
    thinned, _ = drawing.thin(logs, seed=0)
    assert len(thinned.impressions) < 9000
    totals = [thinned.user_weights[log.user].sum() for log in (thinned.impressions, thinned.visits)]
    assert totals == pytest.approx([len(logs.impressions), len(logs.visits)], rel=0.1)
