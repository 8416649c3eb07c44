"""Posterior means of equation 2 for many users, worked out once for each distinct wear."""

from typing import NamedTuple, Self

import numpy as np
from numba import njit

from ad_effects.adstock.wearout import AdParameters, freshness
from ad_effects.decisions.exposure import Exposure

_PAIRS_AT_ONCE = 64
_DECIMALS = 12
"""Equal effects must tie, wherever in a matrix product they were summed."""


def distinct(*columns: np.ndarray) -> tuple[np.ndarray, tuple[np.ndarray, ...]]:
    """Each row's number among the distinct rows, and those rows. Values are 0 or more."""
    index, count = np.zeros(len(columns[0]), np.int32), 1
    for column in columns:
        numbers = np.zeros((count, column.max(initial=0) + 1), np.int32)
        first_rows = _split(index, np.ascontiguousarray(column, np.int32), numbers)
        count = len(first_rows)
    return index, tuple(column[first_rows] for column in columns)


@njit(cache=True, nogil=True)
def _split(index: np.ndarray, column: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Renumber `index` in place to tell values of `column` apart. Returns each number's row."""
    first_rows, count = np.empty(min(len(index), numbers.size), np.int64), 0
    for row in range(len(index)):
        cell = np.uint32(index[row]), np.uint32(column[row])
        if numbers[cell] == 0:
            first_rows[count] = row
            count += 1
            numbers[cell] = count
        index[row] = numbers[cell] - 1
    return first_rows[:count]


def freshness_by_draw(
    retention: np.ndarray, restoration: np.ndarray, seen: np.ndarray, gap: np.ndarray
) -> np.ndarray:
    """By row and draw. Powers are dear, so each distinct one is taken once."""
    index, (times,) = distinct(seen)
    return freshness((retention ** times[:, None])[index], restoration, 1, gap[:, None])


def mean_campaign_effect(ads: AdParameters, seen: np.ndarray, gap: np.ndarray) -> np.ndarray:
    level = ads.campaign_effect[:, None], ads.campaign_retention, ads.campaign_restoration
    return _mean_effect(*level, *np.broadcast_arrays(0, seen, gap))


def mean_creative_effect(
    ads: AdParameters, creative: np.ndarray, seen: np.ndarray, gap: np.ndarray
) -> np.ndarray:
    level = ads.creative_effect, ads.creative_retention, ads.creative_restoration
    return _mean_effect(*level, *np.broadcast_arrays(creative, seen, gap))


def _mean_effect(
    effect: np.ndarray,
    retention: np.ndarray,
    restoration: np.ndarray,
    column: np.ndarray,
    seen: np.ndarray,
    gap: np.ndarray,
) -> np.ndarray:
    pair, (seens, gaps) = distinct(seen.ravel(), gap.ravel())
    by_seen = np.argsort(seens)
    means = np.empty((len(seens), effect.shape[1]))
    for start in range(0, len(seens), _PAIRS_AT_ONCE):
        some = by_seen[start : start + _PAIRS_AT_ONCE]
        fresh = freshness_by_draw(retention, restoration, seens[some], gaps[some])
        means[some] = fresh @ effect / len(effect)
    return means.round(_DECIMALS)[pair.reshape(seen.shape), column]


class States(NamedTuple):
    """The distinct (creative, seen, gap) among some users."""

    of_user: np.ndarray
    """By user and creative."""
    creative: np.ndarray
    seen: np.ndarray
    gap: np.ndarray

    @classmethod
    def of(cls, exposure: Exposure) -> Self:
        users, creatives = exposure.seen.shape
        creative = np.tile(np.arange(creatives, dtype=np.int32), users)
        index, (seen, gap, creative) = distinct(
            exposure.seen.ravel(), exposure.gap.ravel(), creative
        )
        return cls(index.reshape(users, creatives), creative, seen, gap)
