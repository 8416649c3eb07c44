"""The points at which each history's likelihood is averaged over its user effects."""

import numpy as np
from scipy.special import log_softmax, ndtri
from scipy.stats import qmc

from ad_effects.adstock.histories import Histories
from ad_effects.adstock.kernel.lanes import WIDTH
from ad_effects.adstock.kernel.layout import Rule

_MOST_NODES = 128
"""As a multiple of the fewest."""
_FOLLOWED_FROM = 3, 40
"""The fewest visits, and visits times impressions, of a history whose nodes follow the stock."""
_WIDENING = np.array([1.15, 1.1, 1, 1, 1])
"""A Poisson rate's posterior has a long left tail, which the nodes must reach."""


def new_rule(histories: Histories, nodes: int, dtype: np.dtype, rng: np.random.Generator) -> Rule:
    """Group similar histories into blocks, and give every history nodes of its own.

    Independent errors cancel over users. Users who share a history share its error, so it gets
    more nodes; the empty one's error counts once for every user.
    """
    copies = histories.copies.astype(float)
    copies[-1] = copies.sum() if histories.is_truncated else 1
    doublings = np.floor(np.log2(copies) * 0.6).astype(int)
    offsets = histories.events.histories
    visits, impressions = (np.diff(offsets[x]).astype(int) for x in ("visits", "impressions"))
    # With no visit there are no conversions either, and two dimensions fewer to integrate.
    fewest = np.where(visits > 0, nodes, nodes // 2)
    counts = np.minimum(fewest << doublings, nodes * _MOST_NODES)
    follows = (visits >= _FOLLOWED_FROM[0]) & (visits * impressions >= _FOLLOWED_FROM[1])
    order = np.lexsort((np.diff(offsets["stretches"]), visits.clip(0, 2)))
    members, points, per_block, followed = [], [], [], []
    for kind in np.unique(2 * counts + follows):
        group, size = order[(2 * counts + follows)[order] == kind], kind // 2
        members.append(np.append(np.full(-len(group) % WIDTH, -1), group).reshape(-1, WIDTH))
        points.append(_scatter(size, len(members[-1]), rng))
        per_block += [size] * len(members[-1])
        followed += [kind % 2] * len(members[-1])
    return Rule(
        members=np.concatenate(members),
        node_offsets=np.append(0, np.cumsum(per_block)),
        nodes=np.ascontiguousarray(np.concatenate(points), dtype),
        curvature=np.zeros((len(per_block), 25, WIDTH), dtype),
        pull=np.zeros((len(per_block), 5, WIDTH), dtype),
        follows=np.array(followed, bool),
    )


def _scatter(size: int, blocks: int, rng: np.random.Generator) -> np.ndarray:
    """One Sobol net, shifted at random for each lane, which keeps each estimate unbiased."""
    net = (qmc.Sobol(5, bits=30, rng=rng).random(size) * 2**30).astype(np.int64)
    shifts = rng.integers(2**30, size=(blocks, 1, 5, WIDTH))
    normal = ndtri(((net[:, :, None] ^ shifts) + 0.5) / 2**30)
    points = normal * _WIDENING[:, None]
    log_weights = log_softmax((normal**2 - points**2).sum(axis=2, keepdims=True) / 2, axis=1)
    return np.concatenate([points, log_weights], axis=2).reshape(-1, 6, WIDTH)
