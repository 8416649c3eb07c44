"""Builds a `Sample` from a campaign's logs, with each user's effects from their own posterior."""

from dataclasses import replace

import numpy as np
import pandas as pd
from duckdb import DuckDBPyRelation

from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.timing import WEEK, Timeline, Timing, place_events
from ad_effects.adstock.users import USER_DRAWS, UserModel
from ad_effects.adstock.warehouse import read_logs
from ad_effects.decisions.exposure import Impressions
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.response import People
from ad_effects.decisions.sample import Sample
from ad_effects.decisions.stored import Campaign
from ad_effects.threads import in_threads

_MOST_IMPRESSIONS = 100_000


def read_sample(campaign: Campaign, **log_tables: DuckDBPyRelation) -> tuple[Sample, pd.Index]:
    """With the ids of its users. `log_tables` are what `read_logs` takes."""
    logs, user_ids = read_logs(campaign.campaign_id, **log_tables)
    logs, kept = thin(logs, campaign.seed)
    lineup, timing = campaign.lineup, campaign.timing
    return draw_sample(logs, campaign.posterior, lineup, timing, seed=campaign.seed), user_ids[kept]


def thin(logs: CampaignLogs, seed: int) -> tuple[CampaignLogs, np.ndarray]:
    """Few enough users to follow each impression under every draw, and which users they are.

    A user's chance of being kept rises with their visits, which is where the value lies.
    """
    users = len(logs.user_weights)
    impressions = np.bincount(logs.impressions.user, minlength=users)
    if impressions.sum() <= _MOST_IMPRESSIONS:
        return logs, np.ones(users, bool)
    visits = np.bincount(logs.visits.user, minlength=users)
    size = logs.user_weights * np.sqrt(
        visits + np.average(visits, weights=logs.user_weights) + 1e-9
    )
    chance = np.minimum(size * _MOST_IMPRESSIONS / (size @ impressions), 1)
    keep = np.random.default_rng(seed).random(users) < chance
    return replace(logs, user_weights=logs.user_weights / chance).select(keep), keep


def draw_sample(
    logs: CampaignLogs,
    posterior: Posterior,
    lineup: Lineup,
    timing: Timing,
    *,
    seed: int = 0,
    draws: int = USER_DRAWS,
) -> Sample:
    """`lineup` is made from `posterior`, and has the creatives of `logs` in the same order."""
    timeline = place_events(logs, timing)
    shown = timeline.impressions
    elapsed = shown.time.to_numpy() / WEEK - shown.week.to_numpy()
    impressions = Impressions.of(shown.user, shown.creative, shown.week, elapsed)
    in_window = shown.in_window.to_numpy() & (impressions.week < logs.weeks)
    last_week = _last_week(impressions.week[in_window], logs)

    # Halves, not alternate draws: a chain's neighbouring draws share their noise.
    half = len(posterior) // 2
    scoring = np.unique(np.linspace(half, len(posterior) - 1, draws).round().astype(int))
    model = UserModel(logs, posterior, timing)
    recency = _recency_shares(timeline, len(logs.user_weights))

    def shift(name: str, draw: int) -> float:
        """From the window's last week to the replayed one."""
        if name not in posterior.draws:
            return 0.0
        weeks = posterior[name][draw].take([logs.weeks - 1, last_week], mode="clip")
        return weeks[1] - weeks[0]

    def people(draw: int) -> People:
        user = model.draw(draw, np.random.default_rng([seed, draw]))
        rate = np.exp(user.log_visit_rate + shift("visit_week_effect", draw)) * user.can_visit
        if "recency_effect" in posterior.draws:
            fitted = dict(
                zip(
                    posterior.labels["recency_effect"],
                    posterior["recency_effect"][draw],
                    strict=True,
                )
            )
            rate *= 1 + recency @ np.expm1([fitted.get(x, 0) for x in timeline.recency_edges])
        return People(
            visit_rate=rate * logs.user_weights,
            visit_sensitivity=user.visit_sensitivity.copy(),
            logit_conversion_rate=user.logit_conversion_rate
            + shift("conversion_week_effect", draw),
            conversion_sensitivity=user.conversion_sensitivity.copy(),
            can_convert=user.can_convert,
        )

    return Sample(
        impressions=impressions,
        in_window=in_window,
        cost=_costs(logs, impressions, lineup),
        weights=logs.user_weights,
        choosing=lineup.with_draws(np.arange(max(half, 1))),
        scoring=lineup.with_draws(scoring),
        people=in_threads(people, scoring),
        last_week=last_week,
        has_conversions="logit_conversion_rate" in posterior.draws,
    )


def _last_week(weeks: np.ndarray, logs: CampaignLogs) -> int:
    """The last week with an impression, passing over one that is not yet whole if it can."""
    whole = weeks[7 * (weeks + 1) <= logs.observed_to]
    return int((whole if len(whole) else weeks).max(initial=0))


def _recency_shares(timeline: Timeline, users: int) -> np.ndarray:
    """By user, the share of the window spent in each band of time since their last visit."""
    visits = timeline.visits
    until = visits.groupby("user").over_at.shift(-1, fill_value=timeline.end)
    edges = np.array([0, *timeline.recency_edges.values()])
    in_band = np.diff(np.minimum((until - visits.over_at).to_numpy()[:, None], edges))
    shares = np.zeros((users, len(edges) - 1))
    np.add.at(shares, visits.user.to_numpy(), in_band / (timeline.end - timeline.start))
    return shares


def _costs(logs: CampaignLogs, impressions: Impressions, lineup: Lineup) -> np.ndarray:
    """Each impression's logged cost, else its creative's price."""
    price = lineup.price[impressions.creative]
    if "cost" not in logs.impressions:
        return price
    # A user's impressions of one creative come in the same order under either timing.
    logged = logs.impressions.sort_values(["user", "creative", "day", "cost"]).cost
    cost = np.empty(len(price))
    cost[np.lexsort((impressions.creative, impressions.user))] = logged.to_numpy(float)
    return np.where(np.isnan(cost), price, cost)
