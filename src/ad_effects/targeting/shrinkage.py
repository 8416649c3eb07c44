"""Adaptive shrinkage: many noisy estimates pulled towards zero by a learnt prior.

The prior is a mixture of normals of many widths, so one real winner among 200 blanks keeps most of
its estimate, which a single normal prior would flatten along with the rest.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtr, softmax

Floats = NDArray[np.float64]

WIDTHS = 16
EM_STEPS = 200
BISECTIONS = 40


@dataclass(frozen=True)
class NormalMixtures:
    """One mixture per row, with its components in the columns."""

    weights: Floats
    means: Floats
    variances: Floats

    def mean(self) -> Floats:
        return (self.weights * self.means).sum(axis=1)

    def plus_normal(self, mean: float, variance: float) -> "NormalMixtures":
        return NormalMixtures(self.weights, self.means + mean, self.variances + variance)

    def quantile(self, probability: float) -> Floats:
        sds = np.sqrt(self.variances)
        low, high = (self.means - 8 * sds).min(axis=1), (self.means + 8 * sds).max(axis=1)
        for _ in range(BISECTIONS):
            middle = (low + high) / 2
            below = (self.weights * ndtr((middle[:, None] - self.means) / sds)).sum(axis=1)
            is_short = below < probability
            low, high = np.where(is_short, middle, low), np.where(is_short, high, middle)
        return (low + high) / 2


def shrink(estimates: Floats, variances: Floats) -> NormalMixtures:
    """The posterior of each true value, given all the estimates and their sampling variances."""
    narrowest = np.sqrt(variances.min()) / 10
    widest = 2 * max(np.abs(estimates).max(), np.sqrt(np.median(variances)))
    prior_variances = np.geomspace(narrowest, widest, WIDTHS) ** 2
    totals = variances[:, None] + prior_variances
    likelihood = softmax(-(estimates[:, None] ** 2 / totals + np.log(totals)) / 2, axis=1)

    prior = np.full(WIDTHS, 1 / WIDTHS)
    for _ in range(EM_STEPS):
        weights = likelihood * prior
        weights /= weights.sum(axis=1, keepdims=True)
        # Four imagined estimates, spread evenly, keep a few real ones from ruling out a width.
        prior = (weights.sum(axis=0) + 0.25) / (len(estimates) + 0.25 * WIDTHS)

    kept = prior_variances / totals
    return NormalMixtures(weights, kept * estimates[:, None], kept * variances[:, None])
