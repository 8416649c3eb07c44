"""Posterior means of equation 2 for many users, worked out once for each distinct wear."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from ad_effects.adstock.wearout import AdParameters, freshness
from ad_effects.decisions.exposure import Exposure

_PAIRS_AT_ONCE = 2000
_DECIMALS = 12
"""Equal effects must tie, wherever in a matrix product they were summed."""


def distinct(*columns: np.ndarray) -> tuple[np.ndarray, tuple[np.ndarray, ...]]:
    """Each row's number among the distinct rows, and those rows. Values are 0 or more."""
    sizes = [int(column.max(initial=0)) + 1 for column in columns]
    index, keys = pd.factorize(np.ravel_multi_index(columns, sizes))
    return index, np.unravel_index(keys, sizes)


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
    means = np.empty((len(seens), effect.shape[1]))
    for start in range(0, len(seens), _PAIRS_AT_ONCE):
        some = slice(start, start + _PAIRS_AT_ONCE)
        fresh = freshness(retention, restoration, seens[some, None], gaps[some, None])
        means[some] = fresh @ effect / len(effect)
    return means.round(_DECIMALS)[pair.reshape(seen.shape), column]


class States(NamedTuple):
    """The distinct (creative, seen, gap) among some users. State c is creative c, never seen."""

    of_user: np.ndarray
    """By user and creative."""
    creative: np.ndarray
    seen: np.ndarray
    gap: np.ndarray

    @classmethod
    def of(cls, exposure: Exposure) -> Self:
        users, creatives = exposure.seen.shape
        cells = np.flatnonzero(exposure.seen != 0)
        index, (creative, seen, gap) = distinct(
            cells % creatives, exposure.seen.take(cells), exposure.gap.take(cells)
        )
        unseen = np.arange(creatives, dtype=np.int32)
        of_user = np.tile(unseen, (users, 1))
        of_user.put(cells, creatives + index)
        never = np.zeros_like(unseen)
        return cls(
            of_user, np.append(unseen, creative), np.append(never, seen), np.append(never, gap)
        )
