"""Equations 4 to 6 and 8 to 10 at each node, summed over the nodes, for a block of histories."""

from typing import Any

import numpy as np

from ad_effects.adstock.kernel import layout as at
from ad_effects.adstock.kernel.lanes import exp, log, maximum, rows, zeros
from ad_effects.adstock.kernel.layout import Block, Inputs, inlined


@inlined
def _zero_inflate(log_chance: Any, has_none: Any, never: float) -> tuple[Any, Any, Any]:
    """The likelihood as a log part and a bounded factor, and the chance of not being a never."""
    could = (1 - has_none) + has_none * exp(log_chance) * (1 - never)
    factor = could + has_none * never
    return (1 - has_none) * log_chance, factor, could / factor


@inlined
def integrate(
    block: Block,
    nodes: np.ndarray,
    curvature: Any,
    inputs: Inputs,
    never: np.ndarray,
    stretches: int,
    visits: int,
) -> None:
    """Add the nodes' mean weight to the log likelihood, and fill in the gradients.

    A node's weight is the likelihood there over the Gaussian stand-in. Sums are kept relative
    to the largest weight so far, so one pass is enough.
    """
    totals, results, points = rows(block.totals), rows(block.results), rows(nodes)
    centre, spread, at_nodes = rows(block.centre), rows(block.spread), rows(block.at_nodes)
    stock, exposure, boost = rows(block.stock), rows(block.exposure), rows(block.boost)
    d_stock, d_exposure = rows(block.d_stock), rows(block.d_exposure)
    visit_stock, shift = rows(block.visit_stock), rows(block.visit_shift)
    sign, surprise = rows(block.visit_sign), rows(block.surprise)
    d_visit_stock, d_shift = rows(block.d_visit_stock), rows(block.d_visit_shift)
    middle, slope, step = zeros(points, 5), zeros(points, 5), zeros(points, 5)
    effect, score, sums = zeros(points, 5), zeros(points, 5), zeros(points, 7)
    d_centre, d_spread, bend = zeros(points, 5), zeros(points, 25), zeros(points, 5)
    for i in range(5):
        middle[i] = centre[i] + inputs.user_mean[i]
        for j in range(5):
            slope[i] += centre[j] * inputs.user_precision[5 * i + j]
    for s in range(stretches):
        d_stock[s] = d_exposure[s] = 0
    for v in range(visits):
        d_visit_stock[v] = d_shift[v] = 0
    zero = sums[0]
    top, total_weight = zero - 1e30, zero

    for node in range(len(nodes)):
        for i in range(5):
            step[i] = 0
            for j in range(5):
                if j <= i:
                    step[i] += spread[5 * i + j] * points[6 * node + j]
            effect[i] = middle[i] + step[i]
        log_weight = points[6 * node + 5]
        for i in range(5):
            bend[i] = 0
            for j in range(5):
                if (i + 1) // 2 == (j + 1) // 2:  # The stand-in ties only a rate to its slope.
                    bend[i] += curvature[5 * i + j] * step[j]
            log_weight += step[i] * (bend[i] * 0.5 - slope[i])

        ad_rate = exp(effect[at.AD_RATE])
        ads = ad_rate * totals[at.WATCHED]
        ad_part, ad_factor, can_see = _zero_inflate(0 - ads, totals[at.NO_ADS], never[0])
        log_weight += ad_part + totals[at.ADS] * effect[at.AD_RATE]
        score[at.AD_RATE] = totals[at.ADS] - can_see * ads

        visit_slope, expected, expected_stock = effect[at.VISIT_SLOPE], zero, zero
        for s in range(stretches):
            boost[s] = exp(visit_slope * stock[s] + effect[at.VISIT_RATE])
            expected += boost[s] * exposure[s]
            expected_stock += boost[s] * exposure[s] * stock[s]
        part, visit_factor, can_visit = _zero_inflate(0 - expected, totals[at.NO_VISITS], never[1])
        log_weight += part + totals[at.VISITS] * effect[at.VISIT_RATE]
        log_weight += totals[at.STOCK_AT_VISITS] * visit_slope
        score[at.VISIT_RATE] = totals[at.VISITS] - can_visit * expected
        score[at.VISIT_SLOPE] = totals[at.STOCK_AT_VISITS] - can_visit * expected_stock

        conversion_slope, log_chance = effect[at.CONVERSION_SLOPE], zero
        factor, can_convert = ad_factor * visit_factor, zero + (1 - never[2])
        score[at.CONVERSION] = score[at.CONVERSION_SLOPE] = 0
        if visits:
            for v in range(visits):
                logit = effect[at.CONVERSION] + conversion_slope * visit_stock[v] + shift[v]
                odds_against = exp(0 - sign[v] * logit) * (sign[v] * sign[v])
                log_chance -= log(1 + odds_against)
                surprise[v] = sign[v] * odds_against / (1 + odds_against)
                score[at.CONVERSION] += surprise[v]
                score[at.CONVERSION_SLOPE] += surprise[v] * visit_stock[v]
            part, mix, can_convert = _zero_inflate(log_chance, totals[at.NO_CONVERSIONS], never[2])
            log_weight += part
            factor *= mix
            score[at.CONVERSION] *= can_convert
            score[at.CONVERSION_SLOPE] *= can_convert

        new_top = maximum(top, log_weight)
        keep, weight = exp(top - new_top), exp(log_weight - new_top) * factor
        top, total_weight = new_top, total_weight * keep + weight
        at_nodes[4 * node], at_nodes[4 * node + 1] = log_weight, factor
        at_nodes[4 * node + 2], at_nodes[4 * node + 3] = can_visit, can_convert
        sums[at.D_WATCHED] = sums[at.D_WATCHED] * keep - weight * can_see * ad_rate
        sums[at.CAN_SEE_ADS] = sums[at.CAN_SEE_ADS] * keep + weight * can_see
        sums[at.CAN_VISIT] = sums[at.CAN_VISIT] * keep + weight * can_visit
        sums[at.CAN_CONVERT] = sums[at.CAN_CONVERT] * keep + weight * can_convert
        sums[at.RATE_STEP] = sums[at.RATE_STEP] * keep + weight * step[at.VISIT_RATE]
        sums[at.SLOPE_STEP] = sums[at.SLOPE_STEP] * keep + weight * step[at.VISIT_SLOPE]
        for i in range(5):
            residual = weight * (score[i] - slope[i] + bend[i])
            d_centre[i] = d_centre[i] * keep + residual
            for j in range(5):
                if j <= i:
                    moved = residual * points[6 * node + j]
                    d_spread[5 * i + j] = d_spread[5 * i + j] * keep + moved
        visiting, converting = weight * can_visit, weight * can_convert
        for s in range(stretches):
            d_exposure[s] = d_exposure[s] * keep - visiting * boost[s]
            d_stock[s] = d_stock[s] * keep - visiting * visit_slope * boost[s]
        for v in range(visits):
            d_shift[v] = d_shift[v] * keep + converting * surprise[v]
            moved = weight * visit_slope + converting * conversion_slope * surprise[v]
            d_visit_stock[v] = d_visit_stock[v] * keep + moved

    share = 1 / total_weight
    results[at.LOG_LIKELIHOOD] += top + log(total_weight)
    for i in range(1, 7):
        results[i] = sums[i] * share
    for i in range(5):
        rows(block.d_centre)[i] = d_centre[i] * share
    for i in range(25):
        rows(block.d_spread)[i] = d_spread[i] * share
    for s in range(stretches):
        d_exposure[s] *= share
        d_stock[s] *= share * exposure[s]
    for v in range(visits):
        d_shift[v] *= share
        d_visit_stock[v] *= share
