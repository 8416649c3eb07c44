"""When each user id came and went, where ids do not last.

A lost id's ads and visits stop together, so a recent ad would seem to bring visits when it only
shows that the id is alive. Each id's first and last day are therefore drawn from a model of its
silences, and the fit counts only the time between them. As in Pareto/NBD, ids die at a steady
rate and have Poisson events until then; here their rates lie on a grid with free weights.
"""

from itertools import product

import numpy as np
import pandas as pd
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_array

from ad_effects.adstock.logs import CampaignLogs

_MOST_PERIODS, _ROUNDS = 100, 12
_BAND_DAYS = np.array([0, 1, 3, 7, 14, 30, 60, 1e9])
_RECENT_BANDS = 5
"""So soon after a visit ads have a rate of their own, since a retargeter may have found the id."""
_GRID = np.array(
    list(product([1e-3, *2.2 ** np.arange(-2, 5)], [1e-3, 0.3, 1, 3], 2.8 ** np.arange(-2, 3.5)))
)
"""Rates of ordinary ads, of recent visitors' ads and of visits, as multiples of the average."""


class Lifetimes:
    """Fits the model by stochastic EM, in periods of whole days. Arrays are by id and period."""

    def __init__(self, logs: CampaignLogs) -> None:
        self.first_day = np.floor(logs.observed_from)
        days = np.ceil(logs.observed_to) - self.first_day
        self.days = np.ceil(days / _MOST_PERIODS)
        self.periods = periods = np.arange(np.ceil(days / self.days), dtype=int)

        def tally(log: pd.DataFrame) -> np.ndarray:
            period = ((log.day - self.first_day) // self.days).clip(0).astype(int)
            shape = len(logs.user_weights), len(periods)
            return csr_array((np.ones(len(log), np.float32), (log.user, period)), shape).toarray()

        ads, visits = tally(logs.impressions), tally(logs.visits)
        self.is_seen = (ads + visits).any(axis=1)
        ads, visits, self.weights = (x[self.is_seen] for x in (ads, visits, logs.user_weights))
        latest = np.maximum.accumulate(np.where(visits > 0, periods, -np.inf), axis=1)
        ad_band, visit_band = (
            _BAND_DAYS.searchsorted(self.days * (periods - visited))
            for visited in (latest, np.insert(latest[:, :-1], 0, -np.inf, axis=1))
        )
        self.streams = [
            _Stream(counts * applies, band, applies, self.weights)
            for counts, band, applies in (
                (ads, ad_band, ad_band >= _RECENT_BANDS),
                (ads, ad_band, ad_band < _RECENT_BANDS),
                (visits, visit_band, visit_band >= 0),
            )
        ]
        is_active = ads + visits > 0
        self.first = is_active.argmax(axis=1, keepdims=True)
        self.last = periods[-1] - is_active[:, ::-1].argmax(axis=1, keepdims=True)
        self.born, self.lost = 0 * self.first, 0 * self.last + periods[-1]
        self.rates, self.shares = np.ones((len(ads), 3)), np.ones(len(_GRID))
        self.rng = np.random.default_rng(0)

    def draw(self, weekly_loss: float) -> np.ndarray:
        """By user, the days from and to which the id existed. NaN with no event to go by."""
        for _ in range(_ROUNDS):
            self._redraw(weekly_loss)
        lifetimes = np.full((len(self.is_seen), 2), np.nan)
        lifetimes[self.is_seen] = self.first_day + self.days * np.hstack([self.born, self.lost + 1])
        return lifetimes

    def estimate_loss(self, weekly_loss: float) -> float:
        """From each id's first event on, so that ids which never showed up do not matter."""

        def deviance(loss: float, by_end: np.ndarray) -> float:
            waited = self._hazard(loss) * self.first[:, 0]
            return -self.weights @ (np.log(by_end @ self._ending(loss) + 1e-300) + waited)

        for _ in range(2 * _ROUNDS):
            given = {"args": (self._redraw(weekly_loss),), "options": {"xatol": weekly_loss / 100}}
            bounds = weekly_loss / 2, min(1.5 * weekly_loss, 0.99)
            weekly_loss = minimize_scalar(deviance, bounds=bounds, **given).x
        return float(weekly_loss)

    def _hazard(self, weekly_loss: float) -> float:
        return -np.log1p(-weekly_loss) * self.days / 7

    def _ending(self, weekly_loss: float) -> np.ndarray:
        """The chance that a life begun in the first period ends in each, or outlasts them."""
        return -np.diff(np.exp(-self._hazard(weekly_loss) * self.periods), append=0)

    def _redraw(self, weekly_loss: float) -> np.ndarray:
        """One round. Returns the chance of each id's last silence, had it ended in each period."""
        periods, ending = self.periods, self._ending(weekly_loss)
        is_alive = (periods >= self.born) & (periods <= self.lost)
        exposures = [x.refit(is_alive, self.rates[:, i]) for i, x in enumerate(self.streams)]
        lived = np.column_stack([(exposure * is_alive).sum(axis=1) for exposure in exposures])
        events = np.column_stack([stream.events for stream in self.streams])
        by_class = events @ np.log(_GRID.T) - lived @ _GRID.T
        by_class = np.exp(by_class - by_class.max(axis=1, keepdims=True))
        logged = self._chance_logged(ending)
        for _ in range(4):
            self.shares *= self.weights / (by_class @ self.shares) @ by_class / logged
            self.shares = self.shares / self.shares.sum() + 1e-12
        self.rates = _GRID[self._pick(by_class * self.shares)[:, 0]]

        expected = sum(self.rates[:, [i]] * exposure for i, exposure in enumerate(exposures))
        after, before = periods >= self.last, periods <= self.first
        by_end = np.exp(-np.cumsum(expected * (periods > self.last), axis=1)) * after
        by_start = np.exp(-np.cumsum((expected * (periods < self.first))[:, ::-1], axis=1))[:, ::-1]
        self.lost = self._pick(by_end * ending)
        self.born = self._pick(by_start * before * ending[::-1])
        return by_end

    def _chance_logged(self, ending: np.ndarray) -> np.ndarray:
        """By class, over all lives. An id's first event is an ordinary ad or a visit."""
        lives = np.triu(np.outer(ending[::-1] / ending[-1], ending))
        rates = _GRID[:, [0, 2]] @ [self.streams[i].before_any_visit for i in (0, 2)]
        upto = rates.cumsum(axis=1)
        expected = (upto[:, None, :] - (upto - rates)[:, :, None]).clip(0)
        return (-np.expm1(-expected) * lives).sum(axis=(1, 2)) / lives.sum()

    def _pick(self, odds: np.ndarray) -> np.ndarray:
        """A column for each row."""
        upto = odds.cumsum(axis=1)
        return (upto > self.rng.random((len(odds), 1)) * upto[:, -1:]).argmax(1, keepdims=True)


class _Stream:
    """One kind of event: an id's own rate, times a factor for the period and one for the band."""

    def __init__(
        self, counts: np.ndarray, band: np.ndarray, applies: np.ndarray, weights: np.ndarray
    ) -> None:
        self.band, self.applies, self.weights = band, applies, weights
        self.events, self.period_events = counts.sum(axis=1), weights @ counts
        self.band_events = self._by_band(weights[:, None] * counts)
        self.bands = np.ones(len(_BAND_DAYS) + 1)

    def refit(self, is_alive: np.ndarray, rates: np.ndarray) -> np.ndarray:
        """The events expected at a rate of 1."""
        own = (self.weights * rates)[:, None] * (is_alive & self.applies)
        by_period = self.period_events / ((own * self.bands[self.band]).sum(axis=0) + 1e-9)
        self.bands = self.band_events / (self._by_band(own * by_period) + 1e-9)
        self.before_any_visit = by_period * self.bands[-1]
        return self.applies * self.bands[self.band] * by_period

    def _by_band(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.band.ravel(), values.ravel(), len(_BAND_DAYS) + 1)
