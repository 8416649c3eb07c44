"""The visits, conversions and value that the ads caused.

A visit at stock A would have happened anyway with chance exp(-sensitivity * A). Summing the rest
over the visits that did happen cannot exceed them, which keeps heavy users from dominating.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numba import njit

from ad_effects.adstock.analysis.intervals import intervals
from ad_effects.adstock.analysis.replay import Replay
from ad_effects.adstock.histories import Events
from ad_effects.adstock.kernel import layout as at
from ad_effects.adstock.kernel.layout import Inputs
from ad_effects.adstock.timing import DAY, RECENCY_EDGES
from ad_effects.adstock.users import UserModel


class WithoutAds(NamedTuple):
    """By visit, under one draw."""

    stock: np.ndarray
    visit_chance: np.ndarray
    """That the visit would have happened with no stock, and the same visits before it."""
    conversion_ratio: np.ndarray
    """Its chance of converting with no stock, over that with."""


class Counterfactual:
    def __init__(self, users: UserModel) -> None:
        self.replay = Replay(users.histories)
        self.edges = np.array([RECENCY_EDGES[x] / DAY for x in users.histories.recency_labels])

    def direct(self, inputs: Inputs, effects: np.ndarray, stocks: np.ndarray) -> WithoutAds:
        visits = self.replay.visits
        stock = self.replay.stock_at(visits, inputs, stocks)
        chances = [
            self.replay.conversion_chance(visits, inputs, effects, x) for x in (0 * stock, stock)
        ]
        visit_chance = np.exp(-effects[visits.user, at.VISIT_SLOPE] * stock)
        return WithoutAds(stock, visit_chance, chances[0] / chances[1].clip(1e-300))

    def total(self, inputs: Inputs, direct: np.ndarray, barred: np.ndarray) -> np.ndarray:
        """The chance of each visit with no ads ever, and so no returns from visits they caused.

        A visit that would happen counts `1 - barred` for what follows it: with `barred` marking
        the responses, the result is the chance of being the user's first.
        """
        return _survive(self.replay.events, self.edges, np.exp(inputs.log_recency), direct, barred)


def incrementality(users: UserModel, rng: np.random.Generator) -> pd.DataFrame:
    """By outcome, `scope` and label: the outcomes caused, as a share of those observed.

    The scopes `total`, `creative` and `week` hold the direct effect; `with_returns` adds the
    return visits that follow. Creatives share a visit in proportion to their parts of its stock.
    """
    counterfactual, logs = Counterfactual(users), users.logs
    replay, events = counterfactual.replay, users.histories.events
    visits, log = replay.visits, logs.visits.iloc[events.visits["row"]]
    weight, converted = logs.user_weights[visits.user], log.converted.to_numpy(float)
    amounts = {"visits": weight, "conversions": weight * converted}
    if "value" in log:
        amounts["value"] = weight * converted * log.value.fillna(0).to_numpy(float)
    shares = {outcome: x / x.sum() for outcome, x in amounts.items() if x.sum() > 0}
    creative, gap = events.impressions["creative"], events.impressions["gap"]
    follows_another = np.diff(users.histories.owners("impressions"), prepend=-1) == 0

    def attribute(inputs: Inputs, effects: np.ndarray) -> np.ndarray:
        stocks = replay.stocks(inputs)
        kept = inputs.decay[gap] * follows_another
        added = stocks[:-1] - kept * np.roll(stocks, 1)[:-1]
        direct = counterfactual.direct(inputs, effects, stocks)
        total = counterfactual.total(inputs, direct.visit_chance, np.zeros(len(log)))
        by_outcome = []
        for outcome, share in shares.items():
            ratio = 1 if outcome == "visits" else direct.conversion_ratio
            caused = share * (1 - direct.visit_chance * ratio)
            per_stock = np.divide(caused, direct.stock, out=0 * caused, where=direct.stock != 0)
            per_stock *= inputs.decay[visits.rows["gap"]]
            credit = np.bincount(visits.last_impression + 1, per_stock, len(stocks))[1:]
            by_creative = np.bincount(
                creative, added * _carry_back(credit, kept), len(logs.creative_ids)
            )
            by_week = np.bincount(visits.week, caused, logs.weeks)
            overall = [caused.sum(), share @ (1 - total * ratio)]
            by_outcome.append(np.concatenate([overall, by_creative, by_week]))
        return np.array(by_outcome)

    draws = dict(zip(shares, users.each_draw(attribute, rng).swapaxes(0, 1), strict=True))
    keys: list[tuple] = [("total", None, None), ("with_returns", None, None)]
    keys += [("creative", creative_id, None) for creative_id in logs.creative_ids]
    keys += [("week", None, week) for week in range(1, logs.weeks + 1)]
    index = pd.DataFrame(keys, columns=["scope", "label", "step"])
    return pd.concat(index.assign(outcome=outcome, **intervals(x)) for outcome, x in draws.items())


@njit(cache=True, nogil=True)
def _carry_back(credit: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """Pass each impression's credit on to the one before, for the share of its stock still kept."""
    for row in range(len(credit) - 1, 0, -1):
        credit[row - 1] += credit[row] * kept[row]
    return credit


@njit(cache=True, nogil=True)
def _survive(
    events: Events, edges: np.ndarray, recency: np.ndarray, direct: np.ndarray, barred: np.ndarray
) -> np.ndarray:
    """Follow, along each history, the chance that each earlier visit is the latest to survive."""
    survives, latest = np.zeros(len(direct)), np.zeros(len(direct))
    for history in range(len(events.histories) - 1):
        oldest = np.int64(events.histories[history].visits)
        none_recent = 1.0
        for v in range(oldest, np.int64(events.histories[history + 1].visits)):
            visit = events.visits[v]
            chance = direct[v] / recency[visit.recency]
            survives[v] = none_recent * chance
            none_recent *= 1 - chance
            for earlier in range(oldest, v):
                since = visit.time - events.visits[earlier].over_at
                # A visit of the same day, with no time, cannot have led to this one.
                band = np.searchsorted(edges, since) if since > 0 else visit.recency
                moved = latest[earlier] * chance * recency[band]
                survives[v] += moved
                latest[earlier] -= moved
                if band == len(edges) and since > 0 and earlier == oldest:
                    none_recent += latest[earlier]
                    oldest += 1
            latest[v] = survives[v] * (1 - barred[v])
    return survives
