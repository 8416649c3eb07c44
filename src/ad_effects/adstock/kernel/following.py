"""Stand-ins that follow the stock, for users with many visits and impressions.

Their own visit rate and sensitivity are pinned so tightly that a small change in the ads' effect
moves them out from under fixed nodes, which would hold the fit wherever the nodes were placed.
"""

from typing import Any

import numpy as np

from ad_effects.adstock.kernel import layout as at
from ad_effects.adstock.kernel.gaussian import place_nodes
from ad_effects.adstock.kernel.lanes import exp, log, maximum, rows
from ad_effects.adstock.kernel.layout import VISIT_RATE as RATE
from ad_effects.adstock.kernel.layout import VISIT_SLOPE as SLOPE
from ad_effects.adstock.kernel.layout import Block, Inputs, inlined

_NEWTON_STEPS = 6


@inlined
def _within(value: Any, limit: Any) -> Any:
    return 0 - maximum(0 - maximum(value, 0 - limit), 0 - limit)


@inlined
def follow(block: Block, inputs: Inputs, stretches: int) -> None:
    """Place the nodes, with the visits' part of the block's stand-in expanded at its mode."""
    curvature, pull, centre = rows(block.curvature), rows(block.pull), rows(block.centre)
    stock, exposure, totals = rows(block.stock), rows(block.exposure), rows(block.totals)
    visits = totals[at.VISITS]
    typical, zero = totals[at.STOCK_AT_VISITS] / visits, 0 * visits
    reach = zero + 1e-3
    for s in range(stretches):
        reach = maximum(reach, maximum(stock[s] - typical, typical - stock[s]))
    # In the log of the expected visits, and not the rate, the steps cannot overshoot far.
    log_expected, slope = log(visits), zero + inputs.user_mean[SLOPE]
    for _ in range(_NEWTON_STEPS):
        total = first = second = zero
        for s in range(stretches):
            away = stock[s] - typical
            share = exposure[s] * exp(slope * away)
            total, first, second = total + share, first + share * away, second + share * away * away
        miss, expected = first / total, exp(log_expected)
        mean, variance = typical + miss, maximum(second / total - miss * miss, 0)
        rate = log_expected - log(total) - slope * typical
        curvature[6 * RATE] = expected
        curvature[5 * RATE + SLOPE] = curvature[5 * SLOPE + RATE] = expected * mean
        curvature[6 * SLOPE] = expected * (mean * mean + variance)
        pull[RATE] = visits - expected + expected * (rate + slope * mean)
        pull[SLOPE] = pull[RATE] * mean - visits * miss + expected * variance * slope
        place_nodes(block, curvature, pull, inputs.user_mean, inputs.user_precision)
        turn = centre[SLOPE] + inputs.user_mean[SLOPE] - slope
        log_expected += _within(centre[RATE] + inputs.user_mean[RATE] - rate + turn * mean, 1)
        slope += _within(turn, 2 / reach)


@inlined
def differentiate_following(block: Block, mean: np.ndarray, stretches: int, visits: int) -> None:
    """Add what the nodes' moving with the mode does to the estimate. Their widening is left out."""
    stock, exposure, centre = rows(block.stock), rows(block.exposure), rows(block.centre)
    d_pull, results = rows(block.move), rows(block.results)
    d_rate = d_pull[RATE] - results[at.RATE_STEP]
    d_slope = d_pull[SLOPE] - results[at.SLOPE_STEP]
    rate, slope = centre[RATE] + mean[RATE], centre[SLOPE] + mean[SLOPE]
    for s in range(stretches):
        boost, along = exp(rate + slope * stock[s]), d_rate + d_slope * stock[s]
        rows(block.d_exposure)[s] -= boost * along
        rows(block.d_stock)[s] -= exposure[s] * boost * (slope * along + d_slope)
    for v in range(visits):
        rows(block.d_visit_stock)[v] += d_slope
