"""NUTS by nutpie, in the coordinates of a Gaussian that is already close to the posterior."""

import numpy as np
import nutpie
from nutpie.compiled_pyfunc import from_pyfunc

from ad_effects.adstock.chains import Chains, progress
from ad_effects.adstock.laplace import Gaussian, LogDensity
from ad_effects.adstock.settings import Sampler

_WORK_PER_DRAW = 2.6e7


def sample(
    density: LogDensity, metric: Gaussian, sampler: Sampler, seed: int, cost: float
) -> Chains:
    """`cost` is a gradient's, as `Problem.cost`. The dearer it is, the shorter the trajectories."""
    size, whitened = len(metric.mean), metric.whiten(density)

    def record(point: np.ndarray) -> dict[str, np.ndarray]:
        advance()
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
    with progress(sampler.chains * (sampler.tune + sampler.draws)) as advance:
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
    free, divergent_share = trace["posterior"]["free"].values, float(stats["diverging"].mean())
    return Chains(free, divergent_share, int(steps), "nuts")
