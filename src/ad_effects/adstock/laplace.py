"""The posterior's mode and curvature: a Gaussian approximation, and the sampler's metric."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from ad_effects.threads import in_threads

LogDensity = Callable[[np.ndarray], tuple[float, np.ndarray]]
"""From the free variables to a log density and its gradient."""

_MOST_ROUNDS = 10
_SETTLED = 0.7
"""How near the mode is near enough, in posterior sds."""


class Gaussian(NamedTuple):
    mean: np.ndarray
    scale: np.ndarray
    """A square root of the covariance."""

    def sample(self, count: int, rng: np.random.Generator) -> np.ndarray:
        return self.mean + rng.standard_normal((count, len(self.mean))) @ self.scale.T

    def refined_by(self, draws: np.ndarray) -> "Gaussian":
        """The draws' mean and covariance, the latter shrunk towards this one's if they are few."""
        whitened = np.linalg.solve(self.scale, (draws - self.mean).T)
        trust = len(draws) / (len(draws) + 3 * len(self.mean))
        covariance = trust * np.cov(whitened) + (1 - trust) * np.eye(len(self.mean))
        return Gaussian(draws.mean(axis=0), self.scale @ np.linalg.cholesky(covariance))

    def whiten(self, density: LogDensity) -> LogDensity:
        """`density` in the coordinates in which this Gaussian is standard."""

        def whitened(point: np.ndarray) -> tuple[float, np.ndarray]:
            value, gradient = density(self.mean + self.scale @ point)
            return float(value), gradient @ self.scale

        return whitened


def find_mode(
    density: LogDensity,
    prior: Gaussian,
    settle_at: Callable[[np.ndarray], None],
    events: float,
    near: Gaussian | None = None,
) -> Gaussian:
    """Climb from `prior.mean`, or from `near`. `settle_at` adapts the density to a point.

    Far from the mode the gradient is large even where the data say little, and the nodes hold
    only nearby. So the first rounds are tethered, more firmly the more `events` there are.
    """
    guess, tether = prior, events / 30
    if near:
        settle_at(near.mean)
        step = near.scale @ _climb(near.whiten(density), len(near.mean))
        guess, tether = near._replace(mean=near.mean + step), 0
    for round_ in range(_MOST_ROUNDS):
        settle_at(guess.mean)
        tether = tether if tether > 1 else 0
        tethered = _tether(density, guess.mean, tether)
        guess = _curve(tethered, guess, prior, step=0.02 if round_ or near else 0.003)
        whitened = guess.whiten(tethered)
        if not tether and np.linalg.norm(whitened(0 * guess.mean)[1]) < _SETTLED:
            break
        guess = guess._replace(mean=guess.mean + guess.scale @ _climb(whitened, len(guess.mean)))
        tether /= 30
    return guess


def _tether(density: LogDensity, centre: np.ndarray, strength: float) -> LogDensity:
    def tethered(point: np.ndarray) -> tuple[float, np.ndarray]:
        (value, gradient), away = density(point), point - centre
        return value - strength * (away @ away) / 2, gradient - strength * away

    return tethered


def _climb(density: LogDensity, size: int) -> np.ndarray:
    height = density(np.zeros(size))[0]

    def depth(point: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = density(point)
        return min(height - value, 1e12), -gradient

    options = {"maxiter": 60, "gtol": 0.02, "maxcor": 30, "maxls": 8}
    return minimize(depth, np.zeros(size), jac=True, method="L-BFGS-B", options=options).x


def _curve(density: LogDensity, guess: Gaussian, prior: Gaussian, step: float) -> Gaussian:
    """The Gaussian with the density's curvature at `guess.mean`, and no wider than the prior."""
    whitened, steps = guess.whiten(density), step * np.eye(len(guess.mean))
    moved = in_threads(lambda point: whitened(point)[1], steps)
    change = (whitened(0 * guess.mean)[1] - np.array(moved)) / step
    in_prior_units = np.linalg.solve(guess.scale, prior.scale)
    values, vectors = np.linalg.eigh(in_prior_units.T @ (change + change.T) / 2 @ in_prior_units)
    root = (vectors / np.sqrt(np.abs(values).clip(0.7))) @ vectors.T
    return Gaussian(guess.mean, prior.scale @ root)
