"""NUTS by nutpie, in the coordinates of a Gaussian that is already close to the posterior."""

import logging
import threading
from typing import NamedTuple

import numpy as np
import nutpie
from nutpie.compiled_pyfunc import from_pyfunc
from tqdm import tqdm

from ad_effects.adstock.laplace import Gaussian, LogDensity
from ad_effects.adstock.settings import Sampler

logger = logging.getLogger(__name__)

_WORK_PER_DRAW = 2.6e7


class Chains(NamedTuple):
    free: np.ndarray
    """(chain, draw, free variable)."""
    divergent_share: float
    gradients: int


def sample(
    density: LogDensity, metric: Gaussian, sampler: Sampler, seed: int, cost: float
) -> Chains:
    """`cost` is a gradient's, as `Problem.cost`. The dearer it is, the shorter the trajectories."""
    size, whitened = len(metric.mean), metric.whiten(density)
    total, lock = sampler.chains * (sampler.tune + sampler.draws), threading.Lock()
    done = 0

    def record(point: np.ndarray) -> dict[str, np.ndarray]:
        nonlocal done
        with lock:
            done += 1
            bar.update()
            if bar.disable and done % (total // 4) == 0:
                logger.info("Sampling: %d%%", 25 * done // (total // 4))
        return {"free": metric.mean + metric.scale @ point}

    model = from_pyfunc(
        size,
        lambda: whitened,
        lambda *_: record,
        [np.dtype(float)],
        [(size,)],
        ["free"],
        make_initial_point_fn=lambda seed: np.random.default_rng(seed).normal(size=size),
    )
    # `disable=None` draws the bar only in a terminal.
    with tqdm(total=total, desc="Sampling", unit=" draws", leave=False, disable=None) as bar:
        trace = nutpie.sample(
            model,
            chains=sampler.chains,
            tune=sampler.tune,
            draws=sampler.draws,
            target_accept=sampler.target_accept,
            maxdepth=int(np.clip(np.log2(_WORK_PER_DRAW / cost), 5, 7)),
            seed=seed,
            progress_bar=False,
        )
    stats = trace["sample_stats"]
    steps = stats["n_steps"].sum() + trace["warmup_sample_stats"]["n_steps"].sum()
    return Chains(trace["posterior"]["free"].values, float(stats["diverging"].mean()), int(steps))
