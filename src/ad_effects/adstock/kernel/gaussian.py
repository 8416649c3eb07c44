"""Where a history's nodes lie: the population's Gaussian times the history's stand-in.

The nodes follow the population parameters, so the likelihood's gradient passes through here too.
Matrices are 5 by 5, row by row.
"""

from typing import Any

import numpy as np

from ad_effects.adstock.kernel.lanes import log, rows, sqrt, zeros
from ad_effects.adstock.kernel.layout import LOG_LIKELIHOOD, Block, inlined


@inlined
def place_nodes(
    block: Block, curvature: Any, pull: Any, mean: np.ndarray, precision: np.ndarray
) -> None:
    """Set `centre` and `spread`, and start the log likelihood with their normalising constant."""
    centre, spread = rows(block.centre), rows(block.spread)
    factor, force, half = zeros(pull, 25), zeros(pull, 5), zeros(pull, 5)
    # Factoring from the last row up gives an upper factor, whose inverse transposed is lower.
    for j in range(4, -1, -1):
        for i in range(j, -1, -1):
            total = curvature[5 * i + j] + precision[5 * i + j]
            for k in range(j + 1, 5):
                total -= factor[5 * i + k] * factor[5 * j + k]
            if i == j:
                spread[6 * j] = 1 / sqrt(total)
            else:
                factor[5 * i + j] = total * spread[6 * j]
    for i in range(5):
        for j in range(i):
            total = factor[5 * j + i] * spread[6 * j]
            for k in range(j + 1, i):
                total += factor[5 * k + i] * spread[5 * k + j]
            spread[5 * i + j] = 0 - total * spread[6 * i]

    for i in range(5):
        force[i] = pull[i]
        for j in range(5):
            force[i] -= curvature[5 * i + j] * mean[j]
    _times_covariance(spread, force, centre)
    for i in range(5):
        for j in range(5):
            half[0] += centre[i] * centre[j] * (precision[5 * i + j] / 2)
    volume = spread[0] * spread[6] * spread[12] * spread[18] * spread[24]
    rows(block.results)[LOG_LIKELIHOOD] = log(volume) - half[0]


@inlined
def differentiate_nodes(block: Block, precision: np.ndarray) -> None:
    """Turn `d_centre` and `d_spread` into `d_mean` and `d_precision`."""
    centre, spread, d_spread = rows(block.centre), rows(block.spread), rows(block.d_spread)
    d_mean, d_precision = rows(block.d_mean), rows(block.d_precision)
    move, inner, outer = rows(block.move), zeros(centre, 25), zeros(centre, 25)
    _times_covariance(spread, rows(block.d_centre), move)
    for i in range(5):
        d_mean[i] = 0
        for j in range(5):
            d_mean[i] += (centre[j] + move[j]) * precision[5 * i + j]
        for j in range(i + 1):
            for k in range(i, 5):
                inner[5 * i + j] += spread[5 * k + i] * d_spread[5 * k + j]
        inner[6 * i] = (inner[6 * i] + 1) * 0.5
        for j in range(i + 1):
            for k in range(j, i + 1):
                outer[5 * i + j] += spread[5 * i + k] * inner[5 * k + j]
        for j in range(5):
            total = (centre[i] * -0.5 - move[i]) * centre[j]
            for k in range(min(i, j) + 1):
                total -= outer[5 * i + k] * spread[5 * j + k]
            d_precision[5 * i + j] = total


@inlined
def _times_covariance(spread: Any, vector: Any, out: Any) -> None:
    turned = zeros(vector, 5)
    for i in range(5):
        for k in range(i, 5):
            turned[i] += spread[5 * k + i] * vector[k]
        out[i] = 0
        for k in range(i + 1):
            out[i] += spread[5 * i + k] * turned[k]
