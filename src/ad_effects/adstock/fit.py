"""Fit one campaign, sampling for as long and integrating as finely as its checks ask."""

import logging
import time
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ad_effects.adstock.chains import Chains
from ad_effects.adstock.checks import Check, Status, verdict
from ad_effects.adstock.checks.churn import check_id_loss
from ad_effects.adstock.checks.computation import (
    check_convergence,
    check_divergences,
    check_emulation,
    check_integration,
)
from ad_effects.adstock.checks.delivery import check_creative_assignment, check_retargeting
from ad_effects.adstock.checks.learning import check_fading, check_learning
from ad_effects.adstock.emulated import Emulator
from ad_effects.adstock.guide import record_measures
from ad_effects.adstock.guided import GuidedSampler
from ad_effects.adstock.laplace import Gaussian
from ad_effects.adstock.logs import ENOUGH_USERS_TO_SPLIT, CampaignLogs
from ad_effects.adstock.population import Structure
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.problem import Problem
from ad_effects.adstock.settings import FitSettings
from ad_effects.adstock.summary import summarise

logger = logging.getLogger(__name__)

_EMULATED_FROM = 150_000
"""The `Problem.cost` of about 10,000 users."""
_NUTS_GRADIENTS_PER_DRAW = 30
_MOST_WORK = 1.6e10
"""About 10 CPU minutes. A fit that would need more gives its verdict, and the user decides."""


@dataclass(frozen=True)
class Fit:
    posterior: Posterior
    parameters: pd.DataFrame
    checks: list[Check]
    cpu_seconds: float
    """On all threads, with warm-up and without compilation."""
    method: str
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
    """Sample the posterior. The logs need a visit and an impression in their window."""
    settings, started = settings or FitSettings(), time.process_time()
    run = _run(Problem(logs, settings))
    integration = verdict(x for x in run.checks if x.check_name == "integration_error")
    if integration == "fail" and _can_afford(run.problem, 3.5 * run.chains.gradients):
        logger.info("Sampling again with a finer integration")
        run.problem.specify(Structure(), 4 * settings.sampler.nodes)
        run = _run(run.problem, wasted=run.chains.gradients)
    problem, laplace, chains, checks = run

    rng = np.random.default_rng(settings.seed)
    noise = problem.sampling_noise(laplace, chains.free[..., 0].size, rng)
    free = chains.free + noise.reshape(chains.free.shape)
    posterior = _publish(problem, free, logs)
    return Fit(
        posterior=posterior,
        parameters=summarise(posterior),
        checks=[
            *checks,
            check_retargeting(problem.logs, settings.timing),
            check_creative_assignment(problem.logs.thinned(ENOUGH_USERS_TO_SPLIT)[0]),
            check_id_loss(problem.id_loss, settings.timing),
            check_fading(posterior, logs.within_window()),
            *check_learning(posterior, settings.priors, logs.within_window()),
        ],
        cpu_seconds=time.process_time() - started - problem.compile_seconds,
        method=chains.method,
        gradients=chains.gradients,
        nodes=problem.likelihood.nodes,
        problem=problem,
        free=free,
    )


@threadpool_limits.wrap(1)
def approximate_posterior(
    logs: CampaignLogs, settings: FitSettings | None = None, *, draws: int = 1000
) -> Posterior:
    """Laplace's approximation: a tenth of the time, for studies and comparisons.

    It has no checks, and is rough for the parameters that the data say little about.
    """
    settings = settings or FitSettings()
    problem, rng = Problem(logs, settings), np.random.default_rng(settings.seed)
    laplace = problem.approximate()
    free = laplace.sample(draws, rng) + problem.sampling_noise(laplace, draws, rng)
    return _publish(problem, free[None], logs)


def _publish(problem: Problem, free: np.ndarray, logs: CampaignLogs) -> Posterior:
    seed, log_sd = problem.settings.seed, problem.settings.priors.creative_effect_sd
    return problem.publish(free).with_creatives(sorted(logs.creative_ids), seed, log_sd)


def _can_afford(problem: Problem, gradients: float) -> bool:
    return gradients * problem.cost <= _MOST_WORK


class _Run(NamedTuple):
    problem: Problem
    laplace: Gaussian
    chains: Chains
    checks: list[Check]


def _run(problem: Problem, *, wasted: int = 0) -> _Run:
    """Sample by the quickest method that its checks allow."""
    settings, seed = problem.settings.sampler, problem.settings.seed
    laplace, measures = problem.approximate(), record_measures(problem.population)
    if settings.emulate and problem.cost > _EMULATED_FROM:
        emulator = Emulator(problem.density, measures, laplace, settings.chains, seed)
        emulation = check_emulation(emulator.misfit)
        if emulation.status == "fail":
            logger.info("The quick likeness is too rough; sampling exactly")
            exact = replace(settings, emulate=False, nodes=problem.likelihood.nodes)
            fewer = problem.logs.thinned(ENOUGH_USERS_TO_SPLIT)[0]
            smaller = Problem(fewer, replace(problem.settings, sampler=exact))
            return _run(smaller, wasted=wasted + emulator.gradients)
        chains, checks = _until_converged(problem, emulator)
        checks.append(emulation)
    else:
        sampler = GuidedSampler(problem.density, measures, laplace, settings, seed)
        chains, checks = _until_converged(problem, sampler)
        checks.append(check_divergences(chains.divergent_share))
        gradients = chains.gradients + _NUTS_GRADIENTS_PER_DRAW * chains.free[..., 0].size
        may_go_on = settings.max_draws > settings.draws and _can_afford(problem, gradients)
        if verdict(checks) == "fail" and may_go_on:
            wasted += chains.gradients
            chains, checks = _by_nuts(problem, laplace, chains)
    checks += check_integration(problem.integration_errors(chains.free))
    return _Run(problem, laplace, chains._replace(gradients=chains.gradients + wasted), checks)


def _until_converged(
    problem: Problem, sampler: GuidedSampler | Emulator
) -> tuple[Chains, list[Check]]:
    settings = problem.settings.sampler
    chains = sampler.sample(settings.draws)
    while True:
        checks = check_convergence(summarise(problem.publish(chains.free)))
        draws = chains.free.shape[1]
        # Ads with no effect leave their wearout slow to sample, and not worth the longest run.
        enough = ("pass",) if draws < 2 * settings.draws else ("pass", "review")
        more = min(draws // 2, settings.max_draws - draws)
        if (
            verdict(checks) in enough
            or more <= 0
            or not _can_afford(problem, 1.5 * chains.gradients)
        ):
            return chains, checks
        logger.info("Not yet converged; going on to %d draws a chain", draws + more)
        chains = sampler.sample(more)


def _by_nuts(problem: Problem, laplace: Gaussian, failed: Chains) -> tuple[Chains, list[Check]]:
    from ad_effects.adstock import nuts

    logger.info("Still not converged; sampling again with NUTS")
    settings, draws = problem.settings.sampler, failed.free.shape[1]
    metric = laplace.refined_by(failed.free.reshape(-1, len(laplace.mean)))
    careful = replace(settings, draws=draws, target_accept=max(settings.target_accept, 0.9))
    chains = nuts.sample(problem.density, metric, careful, problem.settings.seed, problem.cost)
    checks = check_convergence(summarise(problem.publish(chains.free)))
    return chains, [*checks, check_divergences(chains.divergent_share)]
