"""Thompson sampling: serve each creative about as often as it may be the best."""

import numpy as np
import pandas as pd

from ad_effects.adstock.wearout import freshness
from ad_effects.decisions.exposure import Exposure
from ad_effects.decisions.lineup import Lineup

_SIMULATED_CELLS = 2_000_000
_LEAST_SIMULATED_IMPRESSIONS = 10_000


def scores_by_draw(
    lineup: Lineup, draws: np.ndarray, seen: np.ndarray, gap: np.ndarray
) -> np.ndarray:
    """What each creative is chosen by, with row i of `seen` and `gap` under draw `draws[i]`."""
    ads = lineup.ads
    wear = ads.creative_retention[draws, None], ads.creative_restoration[draws, None]
    scores = ads.creative_effect[draws] * freshness(*wear, seen, gap) - lineup.surcharge
    return np.where(lineup.can_serve, scores, -np.inf)


def with_floor(chance_best: np.ndarray, can_serve: np.ndarray, floor_share: float) -> np.ndarray:
    """Weights that spread `floor_share` of impressions evenly, and the rest by the chances."""
    return (1 - floor_share) * chance_best + floor_share * can_serve / can_serve.sum()


def serving_weights(
    lineup: Lineup, exposure: Exposure, reach: np.ndarray, *, floor_share: float, seed: int
) -> pd.DataFrame:
    """One rotation for everyone, by creative. `reach` is how often ads find each user."""
    rng = np.random.default_rng(seed)
    creatives = len(lineup.creative_ids)
    size = max(_SIMULATED_CELLS // creatives, _LEAST_SIMULATED_IMPRESSIONS)
    users = rng.choice(len(reach), size, p=reach / reach.sum())
    draws = np.arange(size) * lineup.draws // size
    scores = scores_by_draw(lineup, draws, exposure.seen[users], exposure.gap[users])
    is_best = scores == scores.max(axis=1, keepdims=True)
    chance_best = (is_best / is_best.sum(axis=1, keepdims=True)).mean(axis=0)

    wanted = with_floor(chance_best, lineup.can_serve, floor_share)
    floor = np.minimum(
        with_floor(np.zeros(creatives), lineup.can_serve, floor_share), lineup.max_share
    )
    weight = _within_shares(wanted, lineup.max_share * lineup.can_serve)
    limits = {
        "inactive": ~lineup.is_active,
        "max_share": (lineup.max_share < 1) & np.isclose(weight, lineup.max_share),
        "floor": chance_best < floor,
    }
    return pd.DataFrame(
        {
            "creative_id": lineup.creative_ids,
            "weight": weight,
            "prob_best": chance_best,
            "floor": floor,
        }
    ).assign(limited_by=np.array([*limits, None])[np.select(list(limits.values()), [0, 1, 2], 3)])


def _within_shares(weights: np.ndarray, max_share: np.ndarray) -> np.ndarray:
    """Cuts weights to their limits, and shares the excess among the rest in proportion."""
    is_full = max_share == 0
    while not is_full.all():
        # With no floor, the creatives left may all have had no chance.
        free = np.where(is_full, 0, weights + 1e-12)
        weights = np.where(is_full, max_share, free / free.sum() * (1 - max_share[is_full].sum()))
        if (weights <= max_share).all():
            return weights
        is_full = is_full | (weights > max_share)
    return max_share
