"""Users' histories replayed under one draw: the stock and the rates at every moment."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numba import njit
from scipy.sparse import csr_array
from scipy.special import expit

from ad_effects.adstock.histories import Events, Histories
from ad_effects.adstock.kernel import layout as at
from ad_effects.adstock.kernel.layout import Inputs
from ad_effects.adstock.kernel.stock import accumulate, clock_spans, new_tables


class Moments(NamedTuple):
    """Stretches or visits, with what never changes from draw to draw."""

    rows: np.ndarray
    user: np.ndarray
    week: np.ndarray
    last_impression: np.ndarray
    """The position of the user's latest impression, or -1."""


class Replay:
    """`histories` are unmerged. `effects` are by user, as from `UserModel.effects`."""

    def __init__(self, histories: Histories) -> None:
        self.events = events = histories.events
        self.weeks = histories.weeks
        owner = histories.owners("stretches")
        stretches = events.stretches[owner < owner[-1]]
        owner = owner[: len(stretches)]
        is_first = np.diff(owner, prepend=-1) > 0
        self.starts = np.where(
            is_first, events.histories["start"][owner], np.roll(stretches["end"], 1)
        )
        self.stretches = self._moments(stretches, owner, self.starts)
        self.visits = self._moments(events.visits, histories.owners("visits"), events.visits["day"])

    def _moments(self, rows: np.ndarray, user: np.ndarray, day: np.ndarray) -> Moments:
        first = self.events.histories["impressions"][user].astype(int)
        last = np.where(rows["after"] > 0, first + rows["after"] - 1, -1)
        return Moments(rows, user, (day // 7).astype(int), last)

    def stocks(self, inputs: Inputs) -> np.ndarray:
        """The stock just after each impression, then a 0 for those who have seen none."""
        return _stocks(self.events, inputs)

    @staticmethod
    def stock_at(moments: Moments, inputs: Inputs, stocks: np.ndarray) -> np.ndarray:
        return stocks[moments.last_impression] * inputs.decay[moments.rows["gap"]]

    @staticmethod
    def conversion_chance(
        moments: Moments, inputs: Inputs, effects: np.ndarray, stock: np.ndarray
    ) -> np.ndarray:
        """For a user who can convert."""
        logit = effects[moments.user, at.CONVERSION]
        logit = logit + effects[moments.user, at.CONVERSION_SLOPE] * stock
        if not len(inputs.conversion_shift):
            return np.zeros(len(logit))
        return expit(logit + inputs.conversion_shift[moments.week])

    @staticmethod
    def visit_rate(
        moments: Moments, inputs: Inputs, effects: np.ndarray, stock: np.ndarray
    ) -> np.ndarray:
        """For a user who can visit, as a multiple of the day's base rate."""
        own = effects[moments.user, at.VISIT_RATE] + effects[moments.user, at.VISIT_SLOPE] * stock
        return np.exp(own + inputs.log_recency[moments.rows["recency"]])

    def base_visits(self, inputs: Inputs) -> np.ndarray:
        """The day's base rate, summed over each stretch."""
        return self._days @ new_tables(inputs).visit_clock.ravel()

    @cached_property
    def _days(self) -> csr_array:
        presence = self.events.histories["presence"][self.stretches.user]
        return clock_spans(self.starts, self.stretches.rows["end"], presence, 7 * self.weeks)

    def expected(self, inputs: Inputs, *draws: np.ndarray) -> np.ndarray:
        """The visits and the conversions expected in each stretch, over these draws of effects."""
        stretches, total = self.stretches, np.zeros((2, len(self.starts)))
        stock = self.stock_at(stretches, inputs, self.stocks(inputs))
        for effects in draws:
            visits = self.visit_rate(stretches, inputs, effects, stock)
            visits *= effects[stretches.user, at.CHANCE_TO_VISIT]
            chance = self.conversion_chance(stretches, inputs, effects, stock)
            total[0] += visits
            total[1] += visits * chance * effects[stretches.user, at.CHANCE_TO_CONVERT]
        return total * (self.base_visits(inputs) / len(draws))


@njit(cache=True, nogil=True)
def _stocks(events: Events, inputs: Inputs) -> np.ndarray:
    stocks, own = np.zeros(len(events.impressions) + 1), np.empty(len(events.impressions) + 1)
    for history in range(len(events.histories) - 1):
        accumulate(events, history, inputs, own)
        first = events.histories[history].impressions
        for row in range(first, events.histories[history + 1].impressions):
            stocks[row] = own[row - first + 1]
    return stocks
