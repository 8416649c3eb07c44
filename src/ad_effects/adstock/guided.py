"""Hamiltonian Monte Carlo that follows the guide, and asks the real density only now and then.

A *leap* follows the guide alone. A *walk* is also kicked, at intervals, by what the guide misses
of the real gradient (multiple time stepping). The real density accepts or rejects both, so the
draws are the model's posterior however poor the guide is.
"""

from typing import NamedTuple

import numpy as np

from ad_effects.adstock.chains import Chains, progress
from ad_effects.adstock.guide import GLIDE_STEPS, LEAP_TIMES, Guide, consult, fit_guide, glide
from ad_effects.adstock.laplace import Gaussian, LogDensity
from ad_effects.adstock.settings import Sampler
from ad_effects.adstock.tape import Tape
from ad_effects.threads import in_threads

_WALK_TIMES = (1.5, 3.0)
_INTERVALS = (0.1, 1.0)
_LEAPS_PER_DRAW = 2
_WARM_UP_SHARES = (0.15, 0.3, 0.55)
_MOST_POINTS = 1500
_DIVERGENT = 1000


class _Tuning(NamedTuple):
    metric: Gaussian
    guide: Guide
    walk_share: float


class GuidedSampler:
    """`metric` is a Gaussian close to the posterior. Each stage refits it and the guide."""

    def __init__(
        self, density: LogDensity, measures: Tape, metric: Gaussian, sampler: Sampler, seed: int
    ) -> None:
        self.measures, self.metric, self.sampler = measures, metric, sampler
        rng = np.random.default_rng(seed)
        near = metric._replace(scale=0.7 * metric.scale)
        self.chains = in_threads(lambda own: _Chain(density, near, own), rng.spawn(sampler.chains))
        self.seen = np.empty((0, len(metric.mean)))
        self.draws: list[np.ndarray] = []
        for share in _WARM_UP_SHARES:
            self._stage(max(round(share * sampler.tune), 2), sampler.target_accept)

    def sample(self, draws: int) -> Chains:
        """All the draws since warm-up, with so many more for each chain."""
        self.draws.append(self._stage(draws, None))
        free = np.concatenate(self.draws, axis=1)
        divergences = sum(chain.divergences for chain in self.chains)
        gradients = sum(chain.gradients for chain in self.chains)
        return Chains(free, divergences / free[..., 0].size, gradients, "guided hmc")

    def _stage(self, length: int, target_accept: float | None) -> np.ndarray:
        metric = self.metric.refined_by(self.seen) if len(self.seen) else self.metric
        count = max(_MOST_POINTS, 2 * len(metric.mean)) // len(self.chains)
        met = [pair for chain in self.chains for pair in chain.met[-count:]]
        guide = fit_guide(self.measures, metric, *map(np.array, zip(*met, strict=True)))
        leap_chance = np.mean([np.mean(chain.leap_chances or 0) for chain in self.chains])
        # Leaps alone would stick where the guide is poor, and their success says how rare that is.
        tuning = _Tuning(metric, guide, float(np.clip(1.6 - 2 * leap_chance, 0.1, 1)))
        with progress(len(self.chains) * length, is_shown=target_accept is None) as advance:

            def run(chain: _Chain) -> list[np.ndarray]:
                chain.leap_chances, draws = [], []
                for _ in range(length):
                    draws.append(chain.draw(tuning, target_accept))
                    advance()
                return draws

            free = np.array(in_threads(run, self.chains))
        self.seen = np.vstack([self.seen, *free[:, length // 4 :]])
        return free


class _Chain:
    def __init__(self, density: LogDensity, near: Gaussian, rng: np.random.Generator) -> None:
        self.density, self.rng, self.interval = density, rng, 0.5
        self.gradients = self.divergences = self.walks = 0
        self.leap_chances: list[float] = []
        self.met: list[tuple[np.ndarray, np.ndarray]] = []
        """The points at which the real gradient was taken, with that gradient."""
        starts = map(self._evaluate, near.sample(15 + len(near.mean) // 3, rng))
        self.state = max(starts, key=lambda state: state[1])

    def draw(self, tuning: _Tuning, target_accept: float | None) -> np.ndarray:
        """With `target_accept`, it tunes the interval between kicks as it goes."""
        rng = self.rng
        for _ in range(_LEAPS_PER_DRAW):
            self.leap_chances.append(self._move(tuning, rng.uniform(*LEAP_TIMES), kicks=0))
        if rng.random() < tuning.walk_share:
            duration = rng.uniform(*_WALK_TIMES)
            kicks = int(duration / self.interval + rng.random())
            chance = self._move(tuning, duration, kicks)
            if target_accept is None:
                self.divergences += chance == 0
            else:
                self.walks += 1
                self.interval *= np.exp((chance - target_accept) / np.sqrt(self.walks + 3))
                self.interval = np.clip(self.interval, *_INTERVALS)
        return self.state[0]

    def _move(self, tuning: _Tuning, duration: float, kicks: int) -> float:
        """Follow one trajectory, and return its chance of being accepted."""
        (metric, guide, _), (free, value, gradient) = tuning, self.state
        point = np.linalg.solve(metric.scale, free - metric.mean)
        momentum, span = self.rng.standard_normal(len(point)), duration / max(kicks, 1)
        steps = int(np.ceil(span / self.rng.uniform(*GLIDE_STEPS)))
        level = value - momentum @ momentum / 2

        def kick() -> np.ndarray | float:
            return (
                span / 2 * (gradient @ metric.scale - consult(guide, metric, point)[1])
                if kicks
                else 0
            )

        for _ in range(max(kicks, 1)):
            momentum += kick()
            point = glide(guide, metric, point, momentum, span / steps, steps)
            if not np.abs(point).max() < 100:
                return 0.0
            free, value, gradient = self._evaluate(metric.mean + metric.scale @ point)
            momentum += kick()
            error = level - value + momentum @ momentum / 2
            if not error < _DIVERGENT:
                return 0.0
        chance = float(np.exp(-np.clip(error, 0, 700)))
        if self.rng.random() < chance:
            self.state = free, value, gradient
        return chance

    def _evaluate(self, free: np.ndarray) -> tuple[np.ndarray, float, np.ndarray]:
        value, gradient = self.density(free)
        self.gradients += 1
        if np.isfinite(value):
            self.met.append((free, gradient))
        return free, float(value), gradient
