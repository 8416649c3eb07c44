"""Branch and bound for one user's best sequence of creatives.

A plan is worth the sum of exp(stock) over its weeks and all later ones. That rises with every
step's effect, so the most that each remaining step could add bounds a partial plan.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

_TOLERANCE = 1e-9


class Problem(NamedTuple):
    """What all users share. The last creative is a stand-in for serving nothing."""

    effect: np.ndarray
    """By state, uses earlier in the plan, and weeks since the last use (or the plan's start)."""
    reuse_ceiling: np.ndarray
    """By state and step: the most that it could add there, having been used before."""
    week_of_step: np.ndarray
    carryover: float
    later_shares: np.ndarray
    later_weights: np.ndarray
    most_nodes: int


@njit(cache=True)
def plan_users(
    problem: Problem,
    states: np.ndarray,
    campaign: np.ndarray,
    stock: np.ndarray,
    allowance: np.ndarray,
    used: np.ndarray,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each user's creatives and their effects by step, and whether the search was completed.

    `used` counts assignments by step and creative. It stays below `allowance` times the users so
    far, which spreads a scarce creative evenly over them.
    """
    (users, steps), creatives = campaign.shape, states.shape[1]
    plans, effects = np.empty((users, steps), np.int32), np.empty((users, steps))
    is_exact = np.empty(users, np.bool_)
    allowed = np.empty((steps, creatives), np.bool_)
    for user in range(users):
        so_far = used[0].sum() + 1
        for step in range(steps):
            for creative in range(creatives):
                allowed[step, creative] = used[step, creative] < allowance[creative] * so_far - 1e-9
            allowed[step, -1] = not allowed[step, :-1].any()
        shortlist = _shortlist(problem, states[user], allowed)
        is_exact[user] = _search(
            problem,
            states[user],
            shortlist,
            allowed,
            campaign[user],
            stock[user],
            plans[user],
            effects[user],
        )
        for step in range(steps):
            used[step, plans[user, step]] += 1
    return plans, effects, is_exact


@njit(cache=True)
def _shortlist(problem: Problem, states: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    """The creatives that a best plan can be made of.

    With n steps, one of a step's n best is always free to replace a creative that cannot beat it.
    """
    steps = len(allowed)
    keep = np.zeros(len(states), np.bool_)
    top, top_effect = np.empty(steps, np.int64), np.empty(steps)
    for step, week in enumerate(problem.week_of_step):
        top[:], top_effect[:] = -1, -np.inf
        for creative, state in enumerate(states):
            effect, place = problem.effect[state, 0, week], steps - 1
            if allowed[step, creative] and effect > top_effect[place]:
                while place > 0 and effect > top_effect[place - 1]:
                    top[place], top_effect[place] = top[place - 1], top_effect[place - 1]
                    place -= 1
                top[place], top_effect[place] = creative, effect
        for member in top:
            if member >= 0:
                keep[member] = True
        for creative, state in enumerate(states):
            if allowed[step, creative] and problem.reuse_ceiling[state, step] > top_effect[-1]:
                keep[creative] = True
    return np.flatnonzero(keep)


@njit(cache=True)
def _search(
    problem: Problem,
    states: np.ndarray,
    shortlist: np.ndarray,
    allowed: np.ndarray,
    campaign: np.ndarray,
    stock: float,
    best_plan: np.ndarray,
    best_effects: np.ndarray,
) -> bool:
    """Depth first, the greatest effect first, so that the first plan found is the greedy one."""
    steps, creatives = len(allowed), len(shortlist)
    weeks = problem.week_of_step
    uses, last_week = np.zeros(creatives, np.int64), np.zeros(creatives, np.int64)
    plan, replaced_week = np.empty(steps, np.int64), np.empty(steps, np.int64)
    effects, untried = np.empty(steps), np.empty((steps, creatives))
    best, nodes, step, is_new = -np.inf, 0, 0, True
    while step >= 0:
        if is_new:
            for c, creative in enumerate(shortlist):
                effect = problem.effect[states[creative], uses[c], weeks[step] - last_week[c]]
                untried[step, c] = effect if allowed[step, creative] else -np.inf
            # Order within a week changes nothing, so only the order of falling effect is tried.
            if step > 0 and weeks[step] == weeks[step - 1]:
                for c, creative in enumerate(shortlist):
                    is_greater = (
                        campaign[step - 1] + untried[step, c] > effects[step - 1] + _TOLERANCE
                    )
                    can_swap = (
                        allowed[step - 1, creative] and allowed[step, shortlist[plan[step - 1]]]
                    )
                    if is_greater and can_swap and c != plan[step - 1]:
                        untried[step, c] = -np.inf
        choice = untried[step].argmax()
        effects[step] = campaign[step] + untried[step, choice]
        is_new = untried[step, choice] > -np.inf
        untried[step, choice] = -np.inf
        if is_new:
            if best > -np.inf and nodes >= problem.most_nodes:
                return False
            nodes += 1
            # The bound leaves this step's choice open, so that it holds for those not yet tried.
            for later in range(step + 1, steps):
                most = -np.inf
                for c, creative in enumerate(shortlist):
                    if allowed[later, creative]:
                        most = max(most, problem.reuse_ceiling[states[creative], later])
                        if uses[c] == 0:
                            most = max(most, problem.effect[states[creative], 0, weeks[later]])
                effects[later] = campaign[later] + most
            worth = _worth(problem, stock, effects)
            is_new = best == -np.inf or worth > best + _TOLERANCE
            plan[step] = choice
            if is_new and step == steps - 1:
                best, is_new = worth, False
                for i in range(steps):
                    best_plan[i], best_effects[i] = shortlist[plan[i]], effects[i]
        if is_new:
            uses[choice] += 1
            replaced_week[step], last_week[choice] = last_week[choice], weeks[step]
            step += 1
        else:
            step -= 1
            if step >= 0:
                uses[plan[step]] -= 1
                last_week[plan[step]] = replaced_week[step]
    return True


@njit(cache=True)
def _worth(problem: Problem, stock: float, effects: np.ndarray) -> float:
    total = 0.0
    for step, effect in enumerate(effects):
        if step > 0 and problem.week_of_step[step] > problem.week_of_step[step - 1]:
            total += np.exp(stock)
            stock *= problem.carryover
        stock += effect
    total += np.exp(stock)
    for node, share in enumerate(problem.later_shares):
        total += problem.later_weights[node] * (np.exp(share * stock) - 1)
    return total
