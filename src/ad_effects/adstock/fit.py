"""Fit one campaign, sampling for as long and integrating as finely as its checks ask."""

import logging
import time
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ad_effects.adstock import nuts
from ad_effects.adstock.checks import Check, Status, verdict
from ad_effects.adstock.checks.churn import check_id_loss
from ad_effects.adstock.checks.computation import (
    check_convergence,
    check_divergences,
    check_integration,
)
from ad_effects.adstock.checks.delivery import check_creative_assignment, check_retargeting
from ad_effects.adstock.checks.learning import check_learning
from ad_effects.adstock.laplace import Gaussian
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.population import Structure
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.problem import Problem
from ad_effects.adstock.settings import FitSettings
from ad_effects.adstock.summary import summarise

logger = logging.getLogger(__name__)

_MOST_WORK = 4e10
"""About 25 CPU minutes. A fit that would need more gives its verdict, and the user decides."""


@dataclass(frozen=True)
class Fit:
    posterior: Posterior
    parameters: pd.DataFrame
    checks: list[Check]
    cpu_seconds: float
    """On all threads, with warm-up and without compilation."""
    gradients: int
    nodes: int
    problem: Problem
    free: np.ndarray
    """The draws of `problem`'s free variables, by chain."""

    @property
    def verdict(self) -> Status:
        return verdict(self.checks)


# The matrices are small, and idle BLAS threads would only take time from the chains.
@threadpool_limits.wrap(1)
def fit_campaign(logs: CampaignLogs, settings: FitSettings | None = None) -> Fit:
    """Sample the posterior by NUTS. The logs need a visit and an impression in their window."""
    settings, started = settings or FitSettings(), time.process_time()
    problem = Problem(logs, settings)
    laplace = problem.approximate()
    chains = nuts.sample(problem.density, laplace, settings.sampler, settings.seed, problem.cost)
    integration = check_integration(problem.integration_errors(chains.free))
    if verdict(integration) == "fail" and _can_afford(problem, chains, times=3.5):
        logger.info("Sampling again with a finer integration")
        problem.specify(Structure(), 4 * settings.sampler.nodes)
        laplace, wasted = problem.approximate(), chains.gradients
        chains = nuts.sample(
            problem.density, laplace, settings.sampler, settings.seed, problem.cost
        )
        chains = chains._replace(gradients=chains.gradients + wasted)
        integration = check_integration(problem.integration_errors(chains.free))
    chains, convergence = _sample_until_converged(problem, laplace, chains)

    rng = np.random.default_rng(settings.seed)
    noise = problem.sampling_noise(laplace, chains.free[..., 0].size, rng)
    free = chains.free + noise.reshape(chains.free.shape)
    posterior = problem.publish(free, logs.creative_ids)
    return Fit(
        posterior=posterior,
        parameters=summarise(posterior),
        checks=[
            *convergence,
            *integration,
            check_retargeting(problem.logs, settings.timing),
            check_creative_assignment(problem.logs),
            check_id_loss(problem.logs),
            *check_learning(posterior, settings.priors, logs.within_window()),
        ],
        cpu_seconds=time.process_time() - started - problem.compile_seconds,
        gradients=chains.gradients,
        nodes=problem.likelihood.nodes,
        problem=problem,
        free=free,
    )


@threadpool_limits.wrap(1)
def approximate_posterior(
    logs: CampaignLogs, settings: FitSettings | None = None, *, draws: int = 1000
) -> Posterior:
    """Laplace's approximation: seconds instead of a minute, for studies and comparisons.

    It has no checks, and is rough for the parameters that the data say little about.
    """
    settings = settings or FitSettings()
    problem, rng = Problem(logs, settings), np.random.default_rng(settings.seed)
    laplace = problem.approximate()
    free = laplace.sample(draws, rng) + problem.sampling_noise(laplace, draws, rng)
    return problem.publish(free[None], logs.creative_ids)


def _can_afford(problem: Problem, chains: nuts.Chains, *, times: float) -> bool:
    return times * chains.gradients * problem.cost <= _MOST_WORK


def _sample_until_converged(
    problem: Problem, metric: Gaussian, chains: nuts.Chains
) -> tuple[nuts.Chains, list[Check]]:
    sampler, seed = problem.settings.sampler, problem.settings.seed
    while True:
        checks = check_convergence(summarise(problem.publish(chains.free)))
        divergences, draws = check_divergences(chains.divergent_share), chains.free.shape[1]
        # Ads with no effect leave their wearout slow to sample, and not worth a second doubling.
        enough = ("pass",) if draws == sampler.draws else ("pass", "review")
        may_go_on = 2 * draws <= sampler.max_draws and _can_afford(problem, chains, times=2)
        if verdict(checks) in enough or not may_go_on:
            return chains, [*checks, divergences]
        logger.info("Not yet converged; doubling the draws to %d a chain", 2 * draws)
        if divergences.status != "pass":
            sampler = replace(sampler, target_accept=max(sampler.target_accept, 0.93))
        metric = metric.refined_by(chains.free.reshape(-1, len(metric.mean)))
        more = nuts.sample(
            problem.density, metric, replace(sampler, draws=draws), seed + draws, problem.cost
        )
        chains = nuts.Chains(
            np.concatenate([chains.free, more.free], axis=1),
            (chains.divergent_share + more.divergent_share) / 2,
            chains.gradients + more.gradients,
        )
