"""A campaign's log likelihood as a function of the free variables."""

import numpy as np

from ad_effects.adstock.histories import Histories
from ad_effects.adstock.kernel.layout import Inputs
from ad_effects.adstock.kernel.likelihood import Likelihood, split
from ad_effects.adstock.population import Population
from ad_effects.adstock.tables import kernel_inputs
from ad_effects.adstock.tape import pull_back, record, replay
from ad_effects.threads import in_threads

_FINER = 8
"""How many times as many nodes a rule has that corrects or checks the working one."""
_LEVELLED = "never_share", "user_rate_sd", "user_sensitivity_sd", "user_partial_correlation"
"""The likelihood levels off near their bounds, where a linear correction would invent a mode."""
_REACH = 0.5


class MarginalLikelihood:
    """Few nodes for speed, and a correction that cancels their error where the posterior is."""

    def __init__(self, population: Population, histories: Histories, nodes: int, seed: int) -> None:
        self.population, self.histories, self.nodes, self.seed = population, histories, nodes, seed
        self.kernel = Likelihood(histories, nodes=nodes, seed=seed)
        self._corrector = Likelihood(histories, nodes=_FINER * nodes, seed=seed + 1)
        self._anchor = self._tilt = np.zeros(population.size)
        self._levelled = np.r_[*(population.places[name] for name in _LEVELLED)]
        self._sizes = [len(table) for table in self.inputs(self._anchor)]
        self._tape = record(lambda free: np.concatenate(self.inputs(free)), population.size)

    def __call__(self, free: np.ndarray) -> tuple[float, np.ndarray]:
        value, gradient = self.evaluate(free, self.kernel)
        away, slopes = free - self._anchor, self._tilt.copy()
        reached = np.tanh(away[self._levelled] / _REACH)
        away[self._levelled] = _REACH * reached
        slopes[self._levelled] *= 1 - reached**2
        return value + float(self._tilt @ away), gradient + slopes

    @np.errstate(all="ignore")
    def evaluate(
        self, free: np.ndarray, kernel: Likelihood, weights: np.ndarray | None = None
    ) -> tuple[float, np.ndarray]:
        tables, slopes = replay(self._tape, free)
        # A wild step can round a correlation to 1.
        if not np.isfinite(tables.sum()):
            return -np.inf, np.zeros_like(free)
        value, d_tables, _ = kernel.evaluate(split(tables, self._sizes), weights)
        gradient = pull_back(self._tape, slopes, d_tables, len(free))
        if not np.isfinite(value + gradient.sum()):
            return -np.inf, np.zeros_like(free)
        return value, gradient

    def inputs(self, free: np.ndarray) -> Inputs:
        return kernel_inputs(self.population.name(free), self.population.design, self.histories)

    def settle_at(self, free: np.ndarray) -> None:
        """Adapt the nodes to these parameters, and cancel the error of the gradient there."""
        self.kernel.adapt(self.inputs(free))
        finer = self._corrector
        finer.adapt_like(self.kernel)
        self._anchor = free
        self._tilt = self.evaluate(free, finer)[1] - self.evaluate(free, self.kernel)[1]

    def gradient_error(self, draws: np.ndarray) -> np.ndarray:
        """The mean over `draws` of what an independent, finer rule would add to the gradient."""
        finer = Likelihood(self.histories, nodes=_FINER * self.nodes, seed=self.seed + 2)
        finer.adapt_like(self.kernel)
        return np.mean(in_threads(lambda x: self.evaluate(x, finer)[1] - self(x)[1], draws), axis=0)
