"""What each way of choosing creatives is worth: the paper's Tables 14 and 15, and plans' gain."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from numba import njit

from ad_effects.adstock.wearout import AdParameters, freshness
from ad_effects.decisions.effects import States, mean_creative_effect
from ad_effects.decisions.exposure import Exposure, Impressions
from ad_effects.decisions.plans import MOST_NODES, Planner
from ad_effects.decisions.response import effects_of, forecast, stock_before, stock_in
from ad_effects.decisions.sample import Sample, gain_summary
from ad_effects.threads import in_threads

WEEKS_COUNTED = 4
_CURSE_DRAWS = 16
_GOLDEN_RATIO = (1 + 5**0.5) / 2
_EXTRAPOLATION = 1.0
"""How far past the highest stock in the logs a policy gets credit. Visits grow exponentially with
the stock, so many fresh creatives for one heavy user would otherwise promise millions."""


def replay(sample: Sample) -> dict[str, np.ndarray]:
    """By policy, the creative for each of the last week's impressions; -1 for none."""
    lineup, impressions = sample.choosing, sample.impressions
    past = impressions.where(impressions.week < sample.last_week)
    shown = impressions.where(impressions.week == sample.last_week)
    exposure = Exposure.at(sample.last_week, past.counts(sample.users), len(lineup.creative_ids))
    states = States.of(exposure)
    servable = np.flatnonzero(lineup.can_serve)
    best = servable[lineup.ads.creative_effect.mean(axis=0)[servable].argmax()]
    return {
        "observed": shown.creative,
        "best_creative": np.full(len(shown.user), best),
        # Rows run user by user, so this also takes each user through the creatives in turn.
        "even_rotation": np.resize(servable, len(shown.user)),
        "recommended": _choose_in_turn(
            lineup.ads,
            shown.user,
            sample.weights,
            exposure.seen,
            mean_creative_effect(lineup.ads, *states[1:])[states.of_user],
            lineup.surcharge,
            lineup.max_share * lineup.can_serve,
        ),
    }


@njit(cache=True)
def _choose_in_turn(
    ads: AdParameters,
    users: np.ndarray,
    weights: np.ndarray,
    seen: np.ndarray,
    effect: np.ndarray,
    surcharge: np.ndarray,
    max_share: np.ndarray,
) -> np.ndarray:
    """The best creative still under its share, each impression wearing out the next."""
    chosen, served, total = np.full(len(users), -1), np.zeros(len(max_share)), 0.0
    for row, user in enumerate(users):
        total += weights[user]
        best, most = -1, -np.inf
        for creative, share in enumerate(max_share):
            score = effect[user, creative] - surcharge[creative]
            if served[creative] < share * total and score > most:
                best, most = creative, score
        if best >= 0:
            chosen[row] = best
            served[best] += weights[user]
            seen[user, best] += 1
            mean = 0.0
            for draw, retention in enumerate(ads.creative_retention):
                left = freshness(retention, ads.creative_restoration[draw], seen[user, best], 0)
                mean += ads.creative_effect[draw, best] * left
            effect[user, best] = mean / len(ads.carryover)
    return chosen


def policy_mix(sample: Sample, choices: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """By policy and creative, the impressions of the replayed week."""
    lineup, impressions = sample.choosing, sample.impressions
    weights = sample.weights[impressions.user[impressions.week == sample.last_week]]
    tables = []
    for policy, creative in choices.items():
        served = np.bincount(creative + 1, weights, len(lineup.creative_ids) + 1)[1:]
        columns = {"impressions": served, "share": served / weights.sum()}
        columns["spend"] = served * lineup.price
        tables.append(
            pd.DataFrame({"policy": policy, "creative_id": lineup.creative_ids} | columns)
        )
    return pd.concat(tables)


def compare_policies(sample: Sample, choices: Mapping[str, np.ndarray]) -> pd.DataFrame:
    """By policy, outcome and weeks ahead (null for all), among the users reached in the week."""
    draws, curses = _replayed(sample, choices), _winners_curses(sample)
    # The prior's shrinkage undoes all of the curse if the prior is right, and none of it if the
    # creatives are really alike. Not knowing which, the draws range from one to the other.
    surviving = ((np.arange(len(sample.people)) * _GOLDEN_RATIO + 0.5) % 1)[:, None, None]
    reached = np.unique(sample.impressions.user[sample.impressions.week == sample.last_week])
    tables = []
    for policy, outcomes in draws.items():
        # One wild draw can swamp the estimate, but luck explains no more than the gain claimed.
        claimed = np.quantile(outcomes - draws["observed"], 0.975, axis=0).clip(0)
        curse = np.minimum(surviving * np.minimum(curses.get(policy, 0), claimed), outcomes)
        ours, observed, deducted = (
            np.dstack([weekly, weekly.sum(axis=2)])
            for weekly in (outcomes - curse, draws["observed"], curse)
        )
        tables += [
            pd.DataFrame(gain_summary(ours[:, i], observed[:, i])).assign(
                policy=policy,
                outcome=outcome,
                weeks_ahead=[*range(WEEKS_COUNTED), np.nan],
                users=sample.weights[reached].sum(),
                winners_curse=deducted[:, i].mean(axis=0),
            )
            for i, outcome in enumerate(sample.outcomes)
        ]
    return pd.concat(tables)


def _winners_curses(sample: Sample) -> dict[str, np.ndarray]:
    """By policy: (outcome, week), how far choosing on noisy estimates can flatter its gain.

    This is the bootstrap's optimism, with draws for resamples: what a choice made on one draw gains
    under that draw, less what it gains under the posterior mean.
    """
    ads, chosen = sample.scoring.ads, ("best_creative", "recommended")
    means = {
        name: values.mean(axis=0, keepdims=True)
        for name, values in ads._asdict().items()
        if name.startswith("creative")
    }
    excess = []
    for draw in np.unique(np.linspace(0, len(sample.people) - 1, _CURSE_DRAWS).astype(int)):
        own = sample.scoring.with_draws(np.array([draw]))
        alone = replace(sample, choosing=own, scoring=own, people=[sample.people[draw]])
        choices = {p: c for p, c in replay(alone).items() if p in ("observed", *chosen)}
        hoped = _replayed(alone, choices)
        mean = replace(own, ads=own.ads._replace(**means))
        got = _replayed(replace(alone, scoring=mean), choices)
        excess.append([hoped[p] - got[p] - (hoped["observed"] - got["observed"]) for p in chosen])
    return dict(zip(chosen, np.mean(excess, axis=0)[:, 0].clip(0), strict=True))


def _replayed(sample: Sample, choices: Mapping[str, np.ndarray]) -> dict[str, np.ndarray]:
    """By policy: (draw, outcome, week), for the users reached in the replayed week."""
    impressions, week = sample.impressions, sample.last_week
    shown = impressions.where(impressions.week == week)
    reached = np.unique(shown.user)
    past = impressions.where((impressions.week < week) & np.isin(impressions.user, reached))
    past = past._replace(user=np.searchsorted(reached, past.user))
    user = np.searchsorted(reached, shown.user)
    schedules = {
        policy: _coming(past, user, creative, shown.week, shown.elapsed)
        for policy, creative in choices.items()
    }
    draws = _outcomes(sample, reached, past, schedules, range(week, week + WEEKS_COUNTED))
    return {policy: outcomes[..., :-1] for policy, outcomes in draws.items()}


def plan_gains(sample: Sample, week: int, *, weeks: int, per_week: int) -> pd.DataFrame:
    """By outcome, what plans from `week` on gain over greedy choices, carryover included."""
    past, users = sample.impressions, sample.users
    plans, schedules = {}, {}
    for name, most_nodes in {"plan": MOST_NODES, "greedy": 0}.items():
        planner = Planner(
            sample.choosing, users=users, weeks=weeks, per_week=per_week, most_nodes=most_nodes
        )
        creative = plans[name] = planner.plan(past.counts(users), week).creative
        user, step = np.indices(creative.shape).reshape(2, -1)
        when = week + planner.week_of_step[step]
        schedules[name] = _coming(past, user, creative.ravel(), when, np.zeros(len(user)))
    draws = _outcomes(sample, np.arange(users), past, schedules, range(week, week + weeks))
    planned, greedy = (draws[name].sum(axis=2)[:, : len(sample.outcomes)] for name in plans)
    is_changed = (plans["plan"] != plans["greedy"]).any(axis=1)
    return pd.DataFrame(gain_summary(planned, greedy)).assign(
        outcome=sample.outcomes,
        users=sample.weights.sum(),
        changed_share=np.average(is_changed, weights=sample.weights),
    )


def _coming(
    past: Impressions, user: np.ndarray, creative: np.ndarray, week: np.ndarray, elapsed: np.ndarray
) -> Impressions:
    """New impressions, with the wear that they meet after all those in `past`."""
    is_served = creative >= 0
    # Past impressions sort first, even those from later in the same week.
    earlier = (*past[:3], np.full(len(past.user), -1.0))
    added = (column[is_served] for column in (user, creative, week, elapsed))
    both = Impressions.of(*(np.concatenate(pair) for pair in zip(earlier, added, strict=True)))
    return both.where(both.elapsed >= 0)


def _outcomes(
    sample: Sample,
    users: np.ndarray,
    past: Impressions,
    schedules: Mapping[str, Impressions],
    weeks: range,
) -> dict[str, np.ndarray]:
    """By schedule: (draw, outcome, week), closed by what the stock adds after the last week."""

    def under(draw: int) -> list[np.ndarray]:
        ads = sample.scoring.point(draw)
        logged = effects_of(sample.impressions, ads)
        highest = (stock_before(sample.impressions, logged, ads.carryover) + logged).max(initial=0)
        people = sample.people[draw].take(users)._replace(most_stock=highest + _EXTRAPOLATION)
        stock = stock_in(weeks[0], past, effects_of(past, ads), ads.carryover, len(users))
        return [
            np.column_stack([weekly, people.afterwards(left, ads.carryover).sum(axis=1)])
            for weekly, left in (forecast(people, stock, x, ads, weeks) for x in schedules.values())
        ]

    draws = in_threads(under, range(len(sample.people)))
    return dict(zip(schedules, np.swapaxes(draws, 0, 1), strict=True))
