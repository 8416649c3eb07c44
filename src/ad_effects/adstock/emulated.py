"""Draws from the guide itself, for a campaign whose gradient is too dear to take at every draw.

In rounds, the guide is sampled and then fitted again to the real gradients at its own draws. That
leaves its error uncorrelated with the parameters and their squares, so means and spreads come out
right long before the two densities agree.
"""

import numpy as np
from numba import njit
from scipy.stats import iqr

from ad_effects.adstock.chains import Chains
from ad_effects.adstock.guide import GLIDE_STEPS, LEAP_TIMES, Guide, consult, fit_guide, glide
from ad_effects.adstock.laplace import Gaussian, LogDensity
from ad_effects.adstock.tape import Tape
from ad_effects.threads import in_threads

_CLOSE_ENOUGH = 1.2
_SDS_IN_RANGE = 3.29
"""Between a Gaussian's 5% and 95% points. A plain sd of so few values swings with one outlier."""
_MOST_ROUNDS = 10
_POINTS_PER_ROUND, _DRAWS_PER_POINT = 80, 4


class Emulator:
    """`misfit` is the sd of the real log density less the guide's, at draws new to the guide."""

    def __init__(
        self, density: LogDensity, measures: Tape, metric: Gaussian, chains: int, seed: int
    ) -> None:
        self.rngs = np.random.default_rng(seed).spawn(chains)
        self.draws: list[np.ndarray] = []
        size = len(metric.mean)
        points = metric._replace(scale=0.7 * metric.scale).sample(30 + size, self.rngs[0])
        self.ends = np.tile(metric.mean, (chains, 1))
        gradients = np.array([gradient for _, gradient in in_threads(density, points)])
        length = max(_POINTS_PER_ROUND, size // 3, 2 * chains) // chains * _DRAWS_PER_POINT
        self.metric, self.guide = metric, fit_guide(measures, metric, points, gradients)
        for _ in range(_MOST_ROUNDS):
            draws, guessed = self._run(length, leaps=1)
            some = np.s_[:, _DRAWS_PER_POINT - 1 :: _DRAWS_PER_POINT]
            new = draws[some].reshape(-1, size)
            values, new_gradients = map(np.array, zip(*in_threads(density, new), strict=True))
            misses = values.clip(-1e15) - guessed[some].ravel()
            # Chains that stand still agree with any density.
            is_moving = len(np.unique(new[:, 0])) > len(new) / 2
            self.misfit = float(iqr(misses, rng=(5, 95)) / _SDS_IN_RANGE) if is_moving else np.inf
            points, gradients = np.vstack([points, new]), np.vstack([gradients, new_gradients])
            self.metric = self.metric.refined_by(draws.reshape(-1, size))
            # A chain that the last guide led astray starts again from a typical point.
            self.ends = new[values.argsort()[len(values) // 2 :][:chains]]
            self.guide = fit_guide(measures, self.metric, points, gradients)
            if self.misfit <= _CLOSE_ENOUGH:
                break
        self.gradients = len(points)

    def sample(self, draws: int) -> Chains:
        """All the draws so far, with so many more for each chain."""
        self.draws.append(self._run(draws, leaps=2)[0])
        return Chains(np.concatenate(self.draws, axis=1), 0.0, self.gradients, "emulated")

    def _run(self, length: int, *, leaps: int) -> tuple[np.ndarray, np.ndarray]:
        """By chain, the draws and the guide's log density at each."""
        guide, metric = self.guide, self.metric

        def run(chain: int) -> tuple[np.ndarray, np.ndarray]:
            point = np.linalg.solve(metric.scale, self.ends[chain] - metric.mean)
            return _leap_along(guide, metric, point, length, leaps, self.rngs[chain])

        draws, values = zip(*in_threads(run, range(len(self.rngs))), strict=True)
        self.ends = np.array(draws)[:, -1]
        return np.array(draws), np.array(values)


@njit(cache=True, nogil=True)
def _leap_along(
    guide: Guide,
    metric: Gaussian,
    point: np.ndarray,
    length: int,
    leaps: int,
    rng: np.random.Generator,
) -> tuple[np.ndarray, np.ndarray]:
    """Plain Hamiltonian Monte Carlo."""
    draws, values = np.empty((length, len(point))), np.empty(length)
    value = consult(guide, metric, point)[0]
    for move in range(length * leaps):
        momentum, step = rng.standard_normal(len(point)), rng.uniform(*GLIDE_STEPS)
        level = value - momentum @ momentum / 2 - rng.standard_exponential()
        end = glide(guide, metric, point, momentum, step, round(rng.uniform(*LEAP_TIMES) / step))
        end_value = consult(guide, metric, end)[0]
        if end_value - momentum @ momentum / 2 > level:
            point, value = end, end_value
        draws[move // leaps], values[move // leaps] = metric.mean + metric.scale @ point, value
    return draws, values
