"""What a user's nth impression is worth against its price, and where to stop."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ad_effects.decisions.effects import distinct
from ad_effects.decisions.exposure import Impressions
from ad_effects.decisions.response import effects_of, stock_before
from ad_effects.decisions.sample import Sample, summary
from ad_effects.threads import in_threads

PERIODS = ("campaign", "week")
LAST_FREQUENCY = 200
"""Its row stands for all later impressions too."""


class Values(NamedTuple):
    """What an outcome is worth in money. NaN where nobody has said."""

    visit: float
    conversion: float

    def of(self, visits: np.ndarray, conversions: np.ndarray) -> np.ndarray:
        visit, conversion = self if np.isnan(self).all() else np.nan_to_num(self)
        return visit * visits + conversion * conversions


def frequency_tables(sample: Sample, values: Values) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The worth of each nth impression, and the caps: by period and creative (null for any).

    An impression is worth what it adds to those before it. The worths past n then sum to exactly
    what a cap of n for the whole campaign would have lost.
    """
    impressions, lineup = sample.impressions, sample.scoring
    window = impressions.where(sample.in_window)
    keys = [key[:, sample.in_window].ravel() for key in _frequencies(impressions)]
    group, (period, creative, frequency) = distinct(*keys)

    def totals(by_impression: np.ndarray) -> np.ndarray:
        return np.bincount(group, np.tile(by_impression, 2 * len(PERIODS)))

    def gains_under(draw: int) -> list[np.ndarray]:
        ads = lineup.point(draw)
        effects = effects_of(impressions, ads)
        before = stock_before(impressions, effects, ads.carryover)
        gain = (
            sample.people[draw]
            .take(window.user)
            .gain(
                before[sample.in_window], effects[sample.in_window], window.elapsed, ads.carryover
            )
        )
        return [totals(outcome) for outcome in gain]

    gains = np.swapaxes(in_threads(gains_under, range(len(sample.people))), 0, 1)
    weights = sample.weights[window.user]
    served, spend = totals(weights), totals(weights * sample.cost[sample.in_window])
    worth = values.of(*gains)
    ids = np.array([None, *lineup.creative_ids], object)
    rows = pd.DataFrame(
        {"period": np.take(PERIODS, period), "creative_id": ids[creative], "frequency": frequency}
        | {"impressions": served, "cost": spend / served}
        | summary(gains[0] / served, "visits")
        | (summary(gains[1] / served, "conversions") if sample.has_conversions else {})
        | summary(worth / served, "value")
    )
    rows["prob_pays"] = np.where(np.isnan(worth - spend).any(0), np.nan, (worth > spend).mean(0))

    caps = []
    for (name, creative_id), scope in rows.groupby(["period", "creative_id"], dropna=False):
        at = scope.sort_values("frequency").index.to_numpy()
        cap = _best_cap(frequency[at], served[at], spend[at], worth[:, at], gains[0][:, at])
        caps.append({"period": name, "creative_id": creative_id} | cap)
    return rows, pd.DataFrame(caps)


def _frequencies(impressions: Impressions) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Four rows of each impression's period, creative (0 for any, else from 1) and number."""
    _, user_week = np.unique(np.stack(impressions[:3:2]), axis=1, return_inverse=True)
    weekly = Impressions.of(user_week, *impressions[1:4])
    earlier = [
        n for count in (impressions, weekly) for n in (count.campaign_seen, count.creative_seen)
    ]
    period, per_creative = np.indices((len(PERIODS), 2)).reshape(2, -1, 1)
    frequency = np.minimum(np.stack(earlier) + 1, LAST_FREQUENCY)
    return (
        np.broadcast_to(period, frequency.shape),
        per_creative * (impressions.creative + 1),
        frequency,
    )


def _best_cap(
    frequency: np.ndarray,
    served: np.ndarray,
    spend: np.ndarray,
    worth: np.ndarray,
    visits: np.ndarray,
) -> dict[str, object]:
    """From totals in order of frequency; `worth` and `visits` have draws on their first axis."""
    if np.isnan(spend).any():
        return {"status": "no_price"}
    if np.isnan(worth).any():
        return {"status": "no_value"}
    # Entry k is what it saves to cut the impressions from row k on. The last cuts none.
    savings = np.append(np.cumsum((spend - worth.mean(axis=0))[::-1])[::-1], 0)
    first_cut = len(frequency) - savings[::-1].argmax()
    net = (spend - worth)[:, first_cut:].sum(axis=1)
    is_capped = first_cut < len(frequency)
    return {
        "status": "cap" if is_capped else "no_cap_needed",
        "cap": frequency[first_cut] - 1 if is_capped else np.nan,
        "impressions_saved": served[first_cut:].sum(),
        "spend_saved": spend[first_cut:].sum(),
        "share_saved": served[first_cut:].sum() / served.sum(),
        **summary(visits[:, first_cut:].sum(axis=1), "visits_lost"),
        **summary(net, "net_saving"),
        "prob_saving": (net > 0).mean() if is_capped else np.nan,
    }
