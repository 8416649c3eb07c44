"""Passes over every block of histories: for the likelihood, and for each user's posterior."""

import numpy as np

from ad_effects.adstock.histories import Events
from ad_effects.adstock.kernel import layout as at
from ad_effects.adstock.kernel.following import differentiate_following, follow
from ad_effects.adstock.kernel.gaussian import differentiate_nodes, place_nodes
from ad_effects.adstock.kernel.integrand import integrate
from ad_effects.adstock.kernel.lanes import WIDTH, rows
from ad_effects.adstock.kernel.layout import Block, Inputs, Rule, compiled, inlined
from ad_effects.adstock.kernel.stock import (
    Tables,
    differentiate_clock,
    load_lane,
    unload_lane,
)


@inlined
def _solve_block(
    block: Block,
    number: int,
    events: Events,
    rule: Rule,
    inputs: Inputs,
    tables: Tables,
    stocks: np.ndarray,
    log_likelihoods: np.ndarray,
) -> tuple[int, int]:
    """Integrate one block, and return the most stretches and visits among its histories."""
    stretches = visits = 0
    for lane in range(WIDTH):
        history = rule.members[number, lane]
        if history < 0:
            continue
        own, following = events.histories[history], events.histories[history + 1]
        stretches = max(stretches, int(np.int64(following.stretches - own.stretches)))
        visits = max(visits, int(np.int64(following.visits - own.visits)))
    for s in range(stretches):
        rows(block.stock)[s] = rows(block.exposure)[s] = 0
    for v in range(visits):
        rows(block.visit_sign)[v] = 0
    for lane in range(WIDTH):
        history = rule.members[number, lane]
        if history >= 0:
            log_likelihoods[history] = load_lane(
                block, np.uint64(lane), events, history, inputs, tables, stocks[lane]
            )
    curvature, pull = rows(rule.curvature[number]), rows(rule.pull[number])
    nodes = rule.nodes[rule.node_offsets[number] : rule.node_offsets[number + 1]]
    if rule.follows[number]:
        for i in range(25):
            rows(block.curvature)[i], rows(block.pull)[i // 5] = curvature[i], pull[i // 5]
        curvature = rows(block.curvature)
        follow(block, inputs, stretches)
    else:
        place_nodes(block, curvature, pull, inputs.user_mean, inputs.user_precision)
    integrate(block, nodes, curvature, inputs, tables.never, stretches, visits)
    return stretches, visits


@compiled
def differentiate(
    events: Events,
    rule: Rule,
    inputs: Inputs,
    tables: Tables,
    weights: np.ndarray,
    logged_users: float,
    log_normaliser: float,
    block: Block,
    stocks: np.ndarray,
    log_likelihoods: np.ndarray,
    d_inputs: Inputs,
    d_tables: Tables,
) -> float:
    """Fill in each history's log likelihood, and add the gradient of their weighted sum.

    The last history is the empty one. The truncation correction, `logged_users` times
    -log(1 - its likelihood), has the gradient of so many more users with that history. The return
    value is the total weight with those users, for the caller's gradient of `log_normaliser`.
    """
    total_weight = 0.0
    for number in range(len(rule.members)):
        sizes = _solve_block(block, number, events, rule, inputs, tables, stocks, log_likelihoods)
        differentiate_nodes(block, inputs.user_precision)
        if rule.follows[number]:
            differentiate_following(block, inputs.user_mean, sizes[0], sizes[1])
        for lane in range(WIDTH):
            history = rule.members[number, lane]
            if history < 0:
                continue
            log_likelihoods[history] += block.results[at.LOG_LIKELIHOOD, lane] + log_normaliser
            weight = weights[history]
            if history == len(weights) - 1:
                weight += logged_users / np.expm1(-log_likelihoods[history])
            total_weight += weight
            for i in range(5):
                d_inputs.user_mean[i] += weight * block.d_mean[i, lane]
            for i in range(25):
                d_inputs.user_precision[i] += weight * block.d_precision[i, lane]
            unload_lane(
                block,
                np.uint64(lane),
                events,
                history,
                inputs,
                tables,
                stocks[lane],
                weight,
                d_inputs,
                d_tables,
                stocks[WIDTH],
            )
    differentiate_clock(tables.ad_clock, d_tables.ad_clock, d_inputs.log_ad_rate)
    differentiate_clock(tables.visit_clock, d_tables.visit_clock, d_inputs.log_visit_rate)
    return total_weight


@compiled
def summarise_users(
    events: Events,
    rule: Rule,
    inputs: Inputs,
    tables: Tables,
    block: Block,
    stocks: np.ndarray,
    log_likelihoods: np.ndarray,
    uniforms: np.ndarray,
    draws: np.ndarray,
    means: np.ndarray,
    scores: np.ndarray,
    curvatures: np.ndarray,
) -> None:
    """For each history: a draw of its effects, their mean, and its likelihood's slope and bend.

    All start at zero. With no rows in `scores`, the last two are left out.
    """
    for number in range(len(rule.members)):
        stretches, visits = _solve_block(
            block, number, events, rule, inputs, tables, stocks, log_likelihoods
        )
        nodes = rule.nodes[rule.node_offsets[number] : rule.node_offsets[number + 1]]
        for lane in range(WIDTH):
            h = rule.members[number, lane]
            if h >= 0:
                _weigh_nodes(block, lane, nodes, inputs.user_mean, uniforms[h], draws[h], means[h])
            if h >= 0 and len(scores):
                _measure_bend(block, lane, stretches, visits, means[h], scores[h], curvatures[h])


@inlined
def _weigh_nodes(
    block: Block,
    lane: int,
    nodes: np.ndarray,
    population_mean: np.ndarray,
    uniform: float,
    draw: np.ndarray,
    mean: np.ndarray,
) -> None:
    values, top, total = block.at_nodes, -np.inf, 0.0
    for node in range(len(nodes)):
        top = max(top, values[4 * node, lane])
    for node in range(len(nodes)):
        values[4 * node + 1, lane] *= np.exp(values[4 * node, lane] - top)
        total += values[4 * node + 1, lane]
    picked = 0
    for node in range(len(nodes)):
        weight = values[4 * node + 1, lane] / total
        for j in range(5):
            mean[j] += weight * nodes[node, j, lane]
        picked = node if uniform >= 0 else picked
        uniform -= weight
    for i in range(4, -1, -1):
        average = draw[i] = population_mean[i] + block.centre[i, lane]
        for j in range(i + 1):
            average += block.spread[5 * i + j, lane] * mean[j]
            draw[i] += block.spread[5 * i + j, lane] * nodes[picked, j, lane]
        mean[i] = average
    draw[at.CHANCE_TO_VISIT] = values[4 * picked + 2, lane]
    draw[at.CHANCE_TO_CONVERT] = values[4 * picked + 3, lane]


@inlined
def _measure_bend(
    block: Block,
    lane: int,
    stretches: int,
    visits: int,
    mean: np.ndarray,
    score: np.ndarray,
    curvature: np.ndarray,
) -> None:
    """Poisson and logistic regression's score and information, averaged over the posterior."""
    ads = -block.totals[at.WATCHED, lane] * block.results[at.D_WATCHED, lane]
    score[at.AD_RATE], curvature[0, 0] = block.totals[at.ADS, lane] - ads, ads
    score[at.VISIT_RATE] = block.totals[at.VISITS, lane]
    score[at.VISIT_SLOPE] = block.totals[at.STOCK_AT_VISITS, lane]
    for s in range(stretches):
        expected = -block.exposure[s, lane] * block.d_exposure[s, lane]
        _add_point(score, curvature, at.VISIT_RATE, block.stock[s, lane], -expected, expected)
    for v in range(visits):
        stock = block.visit_stock[v, lane]
        logit = mean[at.CONVERSION] + mean[at.CONVERSION_SLOPE] * stock + block.visit_shift[v, lane]
        information = abs(block.visit_sign[v, lane]) / (2 + 2 * np.cosh(logit))
        information *= block.results[at.CAN_CONVERT, lane]
        _add_point(
            score, curvature, at.CONVERSION, stock, block.d_visit_shift[v, lane], information
        )


@inlined
def _add_point(
    score: np.ndarray, curvature: np.ndarray, first: int, stock: float, slope: float, bend: float
) -> None:
    for i in range(2):
        score[first + i] += slope * stock**i
        for j in range(2):
            curvature[first + i, first + j] += bend * stock ** (i + j)
