"""From impressions to the stock (equation 1), and from the stock to outcomes (9 and 10).

Everything here is for one posterior draw. Outcomes are arrays whose first axis is `OUTCOMES`.
"""

from typing import NamedTuple, Self

import numpy as np
from numba import njit

from ad_effects.adstock.wearout import AdParameters, impression_effect
from ad_effects.decisions.exposure import Impressions

OUTCOMES = ("visits", "conversions")
_POWERS = np.arange(1, 6)
_NODES = (1 - np.cos(np.pi * _POWERS / len(_POWERS))) / 2
_WEIGHTS_FROM_SUMS = np.linalg.inv(_NODES ** _POWERS[:, None])
_MOST_CARRYOVER = 0.999


class People(NamedTuple):
    """How each user responds to the stock."""

    visit_rate: np.ndarray
    """Weekly visits with no stock, of all the users that this one stands for."""
    visit_sensitivity: np.ndarray
    logit_conversion_rate: np.ndarray
    conversion_sensitivity: np.ndarray
    can_convert: np.ndarray
    most_stock: float = np.inf
    """Stock above this adds nothing."""

    def take(self, users: np.ndarray) -> Self:
        by_user = zip(self._fields[:-1], self[:-1], strict=True)
        return self._replace(**{name: values[users] for name, values in by_user})

    def weekly(self, stock: np.ndarray | float) -> np.ndarray:
        """Expected outcomes in a week at this stock."""
        stock = np.minimum(stock, self.most_stock)
        visits = self.visit_rate * np.exp(self.visit_sensitivity * stock)
        odds_against = np.exp(-self.logit_conversion_rate - self.conversion_sensitivity * stock)
        return np.array([visits, visits * self.can_convert / (1 + odds_against)])

    def afterwards(self, stock: np.ndarray, carryover: float) -> np.ndarray:
        """What this week's stock adds in all later weeks together."""
        kept, weights = later_weeks(carryover)
        total = -weights.sum() * self.weekly(0.0)
        for share, weight in zip(kept, weights, strict=True):
            total += weight * self.weekly(share * stock)
        return total

    def gain(
        self, before: np.ndarray, effect: np.ndarray, elapsed: np.ndarray | float, carryover: float
    ) -> np.ndarray:
        """All that an impression adds, this week and later, if none follows it."""
        after = before + effect
        total = (1 - elapsed) * (self.weekly(after) - self.weekly(before))
        for share, weight in zip(*later_weeks(carryover), strict=True):
            total += weight * (self.weekly(share * after) - self.weekly(share * before))
        return total


def later_weeks(carryover: float) -> tuple[np.ndarray, np.ndarray]:
    """Five shares of a stock, with weights, that stand for all the later weeks in which it fades.

    The sum of h(carryover ** k) over k >= 1 is exact for a quintic h with h(0) = 0, so its cost
    does not grow with the time that the stock lasts.
    """
    sums = 1 / (1 - min(carryover, _MOST_CARRYOVER) ** _POWERS)
    return carryover * _NODES, _WEIGHTS_FROM_SUMS @ sums


@njit(cache=True, nogil=True)
def effects_of(impressions: Impressions, ads: AdParameters) -> np.ndarray:
    effects = np.empty(len(impressions.user))
    for row, creative in enumerate(impressions.creative):
        effects[row] = impression_effect(
            ads,
            ads.creative_effect[creative],
            impressions.campaign_seen[row],
            impressions.campaign_gap[row],
            impressions.creative_seen[row],
            impressions.creative_gap[row],
        )
    return effects


def stock_in(
    week: int, impressions: Impressions, effects: np.ndarray, carryover: float, users: int
) -> np.ndarray:
    """Each user's stock at the end of `week`, which no impression may come after."""
    age = week - impressions.week
    kept = carryover ** np.arange(age.max(initial=0) + 1)
    return np.bincount(impressions.user, effects * kept[age], users).astype(float)


@njit(cache=True, nogil=True)
def stock_before(impressions: Impressions, effects: np.ndarray, carryover: float) -> np.ndarray:
    """The stock that each impression found."""
    stock = np.zeros(len(effects))
    for row in range(1, len(effects)):
        if impressions.user[row] == impressions.user[row - 1]:
            weeks = impressions.week[row] - impressions.week[row - 1]
            stock[row] = (stock[row - 1] + effects[row - 1]) * carryover**weeks
    return stock


def forecast(
    people: People,
    stock: np.ndarray,
    coming: Impressions,
    ads: AdParameters,
    weeks: range,
) -> tuple[np.ndarray, np.ndarray]:
    """Total outcomes in each of `weeks`, and each user's stock at the end of the last.

    `stock` is what the first week starts with, and `coming` lies within the weeks.
    """
    effects, totals = effects_of(coming, ads), []
    for week in weeks:
        if week > weeks[0]:
            stock = stock * ads.carryover
        is_now = coming.week == week
        shown, effect = coming.where(is_now), effects[is_now]
        before = stock[shown.user] + stock_before(shown, effect, ads.carryover)
        reached = people.take(shown.user)
        rise = reached.weekly(before + effect) - reached.weekly(before)
        totals.append(people.weekly(stock).sum(axis=1) + rise @ (1 - shown.elapsed))
        stock = stock + np.bincount(shown.user, effect, len(stock))
    return np.stack(totals, axis=1), stock
