"""Fake posteriors, and plain loops to check the decisions against."""

import numpy as np
import pandas as pd

from ad_effects.adstock.design import PAIRS
from ad_effects.adstock.kernel.layout import USER_EFFECTS
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.timing import DAY, RECENCY_EDGES
from ad_effects.decisions.exposure import Counts, Impressions
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.response import People
from ad_effects.decisions.sample import Sample
from ad_effects.simulation import World

_EDGES = np.array([0, *RECENCY_EDGES.values()]) / DAY
MIDDLE_DAYS = (_EDGES[1:] + _EDGES[:-1]) / 2
"""Of each band of time since the last visit."""


def fake_posterior(world=None, *, noise=0.1, draws=100, seed=0):
    """A world's truth, with its ad parameters scattered."""
    world, rng = world or World(), np.random.default_rng(seed)
    means, sds = world.user_means, world.user_sds
    truth = world.ads._asdict() | {
        "creative_effect_mean": np.mean(world.ads.creative_effect),
        "creative_effect_sd": 0.2,
        "log_ad_rate": means[0],
        "log_visit_rate": means[1],
        "logit_conversion_rate": means[2],
        "conversion_sensitivity": means[4],
        "user_sd": [sds[i] for i in (0, 1, 3, 2, 4)],
        "user_partial_correlation": [world.activity_correlation] + [0] * (len(PAIRS) - 1),
        "recency_effect": world.behaviour.return_effect
        * np.exp(-MIDDLE_DAYS / world.behaviour.return_days),
        "never_exposed_share": world.never_exposed_share,
        "never_visit_share": world.never_visit_share,
        "never_convert_share": world.never_convert_share,
    }
    labels = {
        "creative_effect": world.creative_ids,
        "recency_effect": list(RECENCY_EDGES),
        "user_sd": [f"{i + 1} {name}" for i, name in enumerate(USER_EFFECTS)],
        "user_partial_correlation": [
            f"{i + 1} {USER_EFFECTS[i]}, {j + 1} {USER_EFFECTS[j]}" for i, j in PAIRS
        ],
    }
    for process in ("impression", "visit", "conversion"):
        truth[f"{process}_week_effect"] = getattr(world, f"{process}_weeks")[: world.weeks]
        labels[f"{process}_week_effect"] = [f"week {w + 1:03}" for w in range(world.weeks)]
    values = {k: np.full((2, draws // 2, *np.shape(v)), v, float) for k, v in truth.items()}
    for name in world.ads._fields:
        scatter = noise * rng.standard_normal(values[name].shape)
        if name.endswith("effect"):
            values[name] += scatter
        else:
            values[name] **= np.exp(scatter)
    return Posterior(values, labels)


def world_with(effects, **ads):
    """The default world, with these creative effects and other ad parameters."""
    changed = World().ads._replace(creative_effect=tuple(effects), **ads)
    return World(ads=changed, rotation=[1] * len(effects))


def fake_lineup(world=None, *, weekly_value=np.nan, noise=0.1, draws=100, seed=0, **columns):
    posterior = fake_posterior(world, noise=noise, draws=draws, seed=seed)
    creatives = pd.DataFrame({"creative_id": posterior.creative_ids, **columns})
    return Lineup.build(posterior, creatives, weekly_value=weekly_value)


def random_histories(users, creatives, weeks, seed=0, most=8):
    """For each user, a list of (week, creative) in order. Some are empty."""
    rng = np.random.default_rng(seed)
    return [
        sorted(zip(rng.integers(weeks, size=n), rng.integers(creatives, size=n), strict=True))
        for n in rng.integers(most + 1, size=users)
    ]


def as_counts(histories):
    rows = [(user, c, week, 1) for user, history in enumerate(histories) for week, c in history]
    return Counts(*np.array(rows, int).reshape(-1, 4).T, len(histories))


def effect_after(ads, history, week, creative):
    """Equations 2 and 3 as the paper writes them, for one draw or for all."""

    def left(retention, restoration, weeks):
        pause = week - max(weeks, default=week)
        worn = 1 - retention ** len(weeks)
        return 1 - worn + worn * restoration * pause / (1 + restoration * pause)

    every, own = [w for w, _ in history], [w for w, c in history if c == creative]
    campaign = ads.campaign_effect * left(ads.campaign_retention, ads.campaign_restoration, every)
    fresh = left(ads.creative_retention, ads.creative_restoration, own)
    return campaign + np.asarray(ads.creative_effect)[..., creative] * fresh


def stock_by_week(ads, history, weeks):
    """Equation 1, for one draw."""
    stocks, stock = [], 0.0
    for week in range(weeks):
        stock *= ads.carryover
        for i, (when, creative) in enumerate(history):
            if when == week:
                stock += effect_after(ads, history[:i], week, creative)
        stocks.append(stock)
    return np.array(stocks)


def fake_sample(lineup, histories, *, elapsed=0.0, weights=None):
    """Users who differ from each other, and are the same in every draw."""
    users, rng = len(histories), np.random.default_rng(0)
    weights = np.ones(users) if weights is None else weights
    impressions = Impressions.of(*as_counts(histories)[:3], elapsed)
    people = People(
        weights * rng.lognormal(-2, 0.5, users),
        *rng.normal([1, -1, 0.2], 0.2, (users, 3)).T,
        rng.random(users),
    )
    half = lineup.draws // 2
    return Sample(
        impressions=impressions,
        in_window=np.ones(len(impressions.user), bool),
        cost=lineup.price[impressions.creative],
        weights=weights,
        choosing=lineup.with_draws(np.arange(half)),
        scoring=lineup.with_draws(np.arange(half, 2 * half)),
        people=[people] * half,
        last_week=int(impressions.week.max()),
        has_conversions=True,
    )


def outcomes_by_week(people, user, stocks):
    """Equations 9 and 10: (visits, conversions) by week."""
    visits = people.visit_rate[user] * np.exp(people.visit_sensitivity[user] * stocks)
    odds = np.exp(people.logit_conversion_rate[user] + people.conversion_sensitivity[user] * stocks)
    return np.array([visits, visits * people.can_convert[user] * odds / (1 + odds)])
