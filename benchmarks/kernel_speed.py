"""One likelihood and gradient, against NumPy's loop over as many exponentials and logarithms.

That loop stays in the cache and does nothing else, so no kernel can beat it by much.
"""

from timeit import repeat

import numpy as np
from suite_data import Shape

from ad_effects.adstock.problem import Problem
from ad_effects.adstock.settings import FitSettings
from ad_effects.simulation import World, simulate_campaign

CASES = {
    "the paper's size, weekly": (World(timing="weekly"), {}),
    "the paper's size, event": (World(), {}),
    "10 impressions a user": (Shape(0).world, {"users": 20_000}),
}
AT_EVERY_NODE, CHUNK = 5, 4096


def transcendentals(kernel) -> int:
    offsets, rule = kernel.histories.events.histories, kernel.rule
    visits = np.diff(offsets["visits"])
    at_a_node = AT_EVERY_NODE + np.diff(offsets["stretches"]) + 2 * visits + (visits > 0)
    by_block = np.where(rule.members >= 0, at_a_node[rule.members], 0).sum(axis=1)
    return int(by_block @ np.diff(rule.node_offsets))


def compare(world: World, size: dict) -> str:
    logs = simulate_campaign(world, seed=0, **size).logs()
    problem = Problem(logs, FitSettings(timing=world.timing))
    kernel = problem.likelihood.kernel
    inputs, count = problem.likelihood.inputs(problem.approximate().mean), transcendentals(kernel)
    given, out = np.random.default_rng(0).normal(size=(2, CHUNK)).astype(kernel.rule.nodes.dtype)
    ours = min(repeat(lambda: kernel.evaluate(inputs), number=1, repeat=50))
    bare = min(repeat(lambda: np.exp(given, out=out), number=count // CHUNK, repeat=50))
    return f"{count:14,}{1000 * ours:11.2f}{1000 * bare:9.2f}{ours / bare:7.1f}"


if __name__ == "__main__":
    print(f"{'':26}{'exponentials':>14}{'kernel ms':>11}{'bare ms':>9}{'ratio':>7}")
    for name, case in CASES.items():
        print(f"{name:26}{compare(*case)}", flush=True)
