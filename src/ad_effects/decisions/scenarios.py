"""What-if histories: each candidate next creative's worth, as in the paper's Tables 11 to 13."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
from numpy.polynomial import chebyshev

from ad_effects.adstock.wearout import AdParameters, impression_effect
from ad_effects.decisions.exposure import Exposure, Impressions
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.sample import Sample, summary

WEEKS_COUNTED = 5
"""The next impression's week and the four after it."""
_CURVE_NODES = chebyshev.chebpts1(9)


def parse_history(history: str, creative_ids: Sequence[str]) -> list[list[int]]:
    """Each week's creatives, as positions. `GG,,G A` is two of G, a week's pause, then G and A.

    Commas part weeks, and spaces or `+` part impressions. Ids of one character may run together.
    """
    position = {creative_id: i for i, creative_id in enumerate(creative_ids)}

    def read(text: str, *splitters: str) -> list[int]:
        if not text or text in position:
            return [position[text]] if text else []
        if splitters:
            parts = re.split(splitters[0], text)
            return [found for part in parts for found in read(part.strip(), *splitters[1:])]
        if not set(text) <= position.keys():
            raise ValueError(f"The campaign has no creative {text}.")
        return [position[letter] for letter in text]

    return [read(week.strip(), r"\+", r"\s+") for week in history.split(",") if history.strip()]


def what_ifs(lineup: Lineup, sample: Sample, histories: Sequence[str]) -> pd.DataFrame:
    """By history and next creative, shown at the start of the week after the history.

    Outcomes are those of the campaign's average user. A history that cannot be read gets one row,
    with the reason as its status.
    """
    weeks, tables = {}, []
    for history in histories:
        try:
            weeks[history] = parse_history(history, lineup.creative_ids)
        except ValueError as error:
            tables.append(pd.DataFrame({"history": [history], "status": str(error)}))

    def stocks(history: str) -> np.ndarray:
        """By scoring draw: the stock after each creative, and last after none."""
        stock, effects = _next_impression(sample.scoring.ads, weeks[history])
        return np.column_stack([stock[:, None] + effects, stock])

    curve = _ResponseCurve(sample, map(stocks, weeks))
    for history in weeks:
        effects = _next_impression(lineup.ads, weeks[history])[1]
        is_best = effects == effects.max(axis=1, keepdims=True)
        columns = summary(effects, "expected_effect", "effect_")
        columns["prob_best"] = (is_best / is_best.sum(axis=1, keepdims=True)).mean(axis=0)
        for outcome, totals in zip(sample.outcomes, curve.totals(stocks(history)), strict=False):
            columns |= summary(totals[:, :-1], outcome)
            columns[f"{outcome}_without"] = totals[:, -1].mean()
        labels = {"history": history, "creative_id": lineup.creative_ids, "status": "ok"}
        tables.append(pd.DataFrame(labels | columns))
    return pd.concat(tables)


def _next_impression(ads: AdParameters, weeks: list[list[int]]) -> tuple[np.ndarray, np.ndarray]:
    """By draw, the stock left in the week after a history, and each creative's effect then."""
    creative = np.array([c for week in weeks for c in week], int)
    week = np.array([i for i, week in enumerate(weeks) for _ in week], int)
    past = Impressions.of(np.zeros_like(week), creative, week, 0.0)
    now = Exposure.at(len(weeks), past.counts(1), ads.creative_effect.shape[1])
    ads = AdParameters(*(values.reshape(len(values), -1) for values in ads))
    effects = impression_effect(ads, ads.creative_effect[:, past.creative], *past[4:])
    stock = (effects * ads.carryover ** (len(weeks) - past.week)).sum(axis=1)
    return stock, impression_effect(
        ads, ads.creative_effect, now.campaign_seen, now.campaign_gap, now.seen, now.gap
    )


class _ResponseCurve:
    """The average user's outcomes as a smooth function of the stock, one for each draw.

    It spares a pass over all users for every scenario and creative.
    """

    def __init__(self, sample: Sample, stocks: Iterable[np.ndarray]) -> None:
        ends = (np.quantile(stock, [0, 1], axis=1).T for stock in stocks)
        every = np.column_stack([np.tile([0.0, 1.0], (len(sample.people), 1)), *ends])
        self.middle = (every.max(axis=1) + every.min(axis=1)) / 2
        self.reach = every.max(axis=1) - self.middle
        self.kept = sample.scoring.ads.carryover ** np.arange(WEEKS_COUNTED)[:, None]
        nodes = self.middle[:, None] + self.reach[:, None] * _CURVE_NODES
        weekly = [
            p.weekly(at[:, None]).sum(axis=2) for p, at in zip(sample.people, nodes, strict=True)
        ]
        logs = np.log(np.transpose(weekly) / sample.weights.sum() + 1e-300)
        flat = chebyshev.chebfit(_CURVE_NODES, logs.reshape(len(logs), -1), len(logs) - 1)
        self.coefficients = flat.reshape(logs.shape)

    def totals(self, stock: np.ndarray) -> np.ndarray:
        """From stocks by (draw, option) to total outcomes by (outcome, draw, option)."""
        scaled = (stock.T[:, None, None, :] * self.kept[:, None] - self.middle) / self.reach
        weekly = np.exp(chebyshev.chebval(scaled, self.coefficients, tensor=False))
        return weekly.sum(axis=1).transpose(1, 2, 0)
