"""One campaign made ready to fit: its histories, its PyMC model and the posterior's mode."""

import time
from copy import copy
from dataclasses import replace

import numpy as np

from ad_effects.adstock.design import new_design
from ad_effects.adstock.histories import build_histories
from ad_effects.adstock.id_loss import measure_id_loss
from ad_effects.adstock.laplace import Gaussian, find_mode
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.marginal import MarginalLikelihood
from ad_effects.adstock.model import build_model, compile_density
from ad_effects.adstock.population import DIMENSIONS, Population, Structure
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.settings import FitSettings
from ad_effects.threads import in_threads

_ERROR_DRAWS, _NOISE_DRAWS = (16, 64), 100
_ERROR_WORK = 6e6
_PILOT_USERS = 8000


class Problem:
    """`model` is an ordinary `pm.Model`, whose likelihood is accurate after `approximate`."""

    def __init__(self, logs: CampaignLogs, settings: FitSettings) -> None:
        logs = logs.within_window().with_shown_creatives()
        # A visitor counts once, however many the sample left out, so that intervals stay honest.
        unit = logs.user_weights[logs.visits.user.unique()].mean()
        self.logs, self.settings = replace(logs, user_weights=logs.user_weights / unit), settings
        self.id_loss = measure_id_loss(self.logs)
        allows_for_loss = self.id_loss.is_clear and settings.timing == "event"
        self.weekly_id_loss = self.id_loss.weekly if allows_for_loss else 0.0
        self.histories = build_histories(self.logs, settings.timing, id_loss=self.weekly_id_loss)
        self.design = new_design(self.logs, self.histories, settings.timing)
        self.compile_seconds = 0.0
        self.specify(Structure(), settings.sampler.nodes)

    def specify(self, structure: Structure, nodes: int) -> None:
        """Set the model's parts, and how finely it is integrated."""
        self.structure = structure
        self.population = Population(self.design, self.settings.priors, structure)
        self.likelihood = MarginalLikelihood(
            self.population, self.histories, nodes, self.settings.seed
        )
        self.model = build_model(self.population, self.likelihood)
        # The first call of each compiled function is the one that compiles it.
        started, start = time.process_time(), self._start()
        self.density = compile_density(self.model)
        self.likelihood.kernel.adapt_roughly(self.likelihood.inputs(start))
        self.likelihood.kernel.adapt(self.likelihood.inputs(start), rounds=1)
        self.density(start)
        self.compile_seconds += time.process_time() - started

    @property
    def cost(self) -> float:
        """The work in one gradient. Unlike a clock, it gives the same fit on every machine."""
        return len(self.histories.events.stretches) * (1 + self.likelihood.nodes / 16) / 2

    def approximate(self, near: Gaussian | None = None) -> Gaussian:
        """Laplace's approximation, in the free variables. `near` is one for a similar model."""
        population, start = self.population, self._start()
        prior_sd = np.append(population.prior_sd, np.ones(self.histories.creatives))
        prior, visits = Gaussian(start, np.diag(prior_sd)), len(self.logs.visits)
        if near is None and len(self.logs.user_weights) > 3 * _PILOT_USERS:
            near = self._pilot()
        return find_mode(self.density, prior, self.likelihood.settle_at, visits, near)

    def _pilot(self) -> Gaussian:
        """The mode of a small sample, which is most of the way to this one's."""
        sample, histories = self.logs.thinned(_PILOT_USERS)[0], self.histories
        share = len(sample.visits) / len(self.logs.visits)
        pilot = copy(self)
        pilot.logs = replace(sample, user_weights=share * sample.user_weights)
        pilot.histories = build_histories(
            pilot.logs,
            self.settings.timing,
            ad_bands=histories.ad_bands,
            id_loss=self.weekly_id_loss,
        )
        pilot.specify(self.structure, self.likelihood.nodes)
        return pilot.approximate()

    def publish(self, free: np.ndarray) -> Posterior:
        """Named draws from free ones, which are (chain, draw, variable)."""
        named = [self.population.name(x) for x in free.reshape(-1, free.shape[-1])]
        draws = {name: np.array([point[name] for point in named]) for name in named[0]}
        draws.setdefault("creative_effect", np.zeros((len(named), self.histories.creatives)))
        if self.weekly_id_loss:
            noise = np.random.default_rng(self.settings.seed).normal(size=len(named))
            draws["id_loss"] = self.weekly_id_loss + self.id_loss.error * (noise - noise.mean())
        labels = {
            name: self.design.labels[DIMENSIONS[name]] for name in draws if name in DIMENSIONS
        }
        by_chain = {name: x.reshape(*free.shape[:2], *x.shape[1:]) for name, x in draws.items()}
        return Posterior(by_chain, labels)

    def integration_errors(self, free: np.ndarray) -> dict[str, float]:
        """How far each parameter's mean would move with more nodes, in posterior sds.

        To first order that is its covariance with the free variables times the gradient's error.
        """
        draws, posterior = free.reshape(-1, free.shape[-1]), self.publish(free)
        count = int(np.clip(_ERROR_WORK / self.cost, *_ERROR_DRAWS))
        error = self.likelihood.gradient_error(draws[:: max(1, len(draws) // count)])
        log_weights = (draws - draws.mean(axis=0)) @ error
        shifts = {}
        for name in posterior.draws:
            values = posterior[name].reshape(len(draws), -1)
            shift = log_weights @ values / len(draws) / values.std(axis=0).clip(1e-9)
            shifts[name] = float(np.abs(shift[values.std(axis=0) > 0]).max(initial=0))
        return shifts

    def sampling_noise(self, around: Gaussian, count: int, rng: np.random.Generator) -> np.ndarray:
        """Draws of how far the mode would move with another sample of the campaign's users.

        A user who stands for w adds w(w - 1) times their score's variance to what the weighted
        likelihood allows for. Silent users are all alike, so sampling them loses nothing.
        """
        weights, histories = self.logs.user_weights, self.histories
        excess = (weights * (weights - 1)).clip(0)
        variance = np.bincount(histories.history_of_user, excess, len(histories.weights))
        offsets = histories.events.histories
        variance[np.diff(offsets["impressions"]) + np.diff(offsets["visits"]) == 0] = 0
        if not variance.any():
            return np.zeros((count, len(around.mean)))

        def score(own: np.random.Generator) -> np.ndarray:
            jolts = np.sqrt(variance) * own.standard_normal(len(variance))
            return self.likelihood.evaluate(around.mean, self.likelihood.kernel, jolts)[1]

        scores = np.array(in_threads(score, rng.spawn(min(count, _NOISE_DRAWS))))
        # The scores are Gaussian, so random mixtures of a few serve for any number of draws.
        mixtures = rng.standard_normal((count, len(scores))) / np.sqrt(len(scores))
        return mixtures @ scores @ around.scale @ around.scale.T

    def _start(self) -> np.ndarray:
        """The prior's centre, with each process at its average in the data."""
        population, histories = self.population, self.histories
        start = np.append(population.prior_mean, np.zeros(histories.creatives))
        offsets, weights = histories.events.histories, histories.weights
        visits = weights @ np.diff(offsets["visits"])
        ads, watched, conversions = (
            weights @ offsets[name][:-1] for name in ("ads_counted", "weeks_watched", "conversions")
        )
        for name, count, out_of in (
            ("average_ad_rate", ads, watched),
            ("average_visit_rate", visits, weights.sum() * self.design.observed_shares.sum()),
            ("average_conversion_rate", conversions, visits - conversions),
        ):
            start[population.places[name]] = np.log((count + 1) / (out_of + 1))
        for name in ("impression_week_effect", "visit_week_effect"):
            rates = np.log(self.design.event_shares[name] / self.design.observed_shares)
            start[population.places[name]] = rates - rates.mean()
        return start
