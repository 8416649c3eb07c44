"""Each user's own effects, given their history and a draw of the population parameters."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ad_effects.adstock.design import Design, new_design
from ad_effects.adstock.histories import Histories, build_histories
from ad_effects.adstock.kernel import layout as at
from ad_effects.adstock.kernel.layout import Inputs
from ad_effects.adstock.kernel.likelihood import Likelihood
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.population import DIMENSIONS
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.tables import kernel_inputs
from ad_effects.adstock.timing import Timing
from ad_effects.threads import in_threads

USER_DRAWS = 200
"""How many posterior draws are worth following down to each user."""
UNLOGGED = 1000
_NODES = 16


class UserDraw(NamedTuple):
    """By user. Rates are for the window's last week, with no stock and no recent visit."""

    log_visit_rate: np.ndarray
    visit_sensitivity: np.ndarray
    logit_conversion_rate: np.ndarray
    conversion_sensitivity: np.ndarray
    can_visit: np.ndarray
    """The chance that the user is not among those who never do."""
    can_convert: np.ndarray


class UserModel:
    """The logs may have moved on since the fit: a new week is taken to be like the last one
    fitted, and a new creative like a typical one."""

    def __init__(self, logs: CampaignLogs, posterior: Posterior, timing: Timing) -> None:
        self.logs, self.posterior, self.timing = logs.until(logs.observed_to), posterior, timing
        bands = posterior.labels.get("retargeting_effect", [])
        id_loss = posterior["id_loss"].mean() if "id_loss" in posterior.draws else 0.0
        self.histories = build_histories(
            self.logs, timing, merge=False, ad_bands=bands, id_loss=id_loss
        )
        self.design = new_design(self.logs, self.histories, timing)
        self.kernel = Likelihood(self.histories, nodes=_NODES)
        centre = self.inputs({name: posterior[name].mean(axis=0) for name in posterior.draws})
        self.kernel.adapt_roughly(centre)
        self.kernel.adapt(centre)

    def inputs(self, point: dict[str, np.ndarray]) -> Inputs:
        return self._inputs(point, self.design, self.histories)

    def inputs_for(
        self, logs: CampaignLogs, histories: Histories, point: dict[str, np.ndarray]
    ) -> Inputs:
        """The tables for later logs of the same users, which go with this model's `effects`."""
        design = new_design(logs, histories, self.timing)
        shares = {
            name: np.pad(x, (0, logs.weeks - len(x)))
            for name, x in self.design.event_shares.items()
        }
        return self._inputs(point, replace(design, event_shares=shares), histories)

    def _inputs(self, point: dict[str, np.ndarray], design: Design, histories: Histories) -> Inputs:
        point = dict(point)
        for name, dimension in DIMENSIONS.items():
            if name in point:
                fitted = dict(zip(self.posterior.labels[name], point[name], strict=True))
                typical = point[name][-1] if dimension == "week" else point.get(f"{name}_mean", 0.0)
                point[name] = np.array([fitted.get(x, typical) for x in design.labels[dimension]])
        return kernel_inputs(point, design, histories)

    def effects(self, draw: int, rng: np.random.Generator) -> tuple[Inputs, np.ndarray]:
        inputs = self.inputs(self.posterior.point(draw))
        return inputs, self.effects_at(inputs, rng)

    def effects_at(self, inputs: Inputs, rng: np.random.Generator) -> np.ndarray:
        """Each user's `Likelihood.draw_users`."""
        return self.kernel.draw_users(inputs, rng)[:-1]

    def each_draw(
        self, function: Callable[[Inputs, np.ndarray], ArrayLike], rng: np.random.Generator
    ) -> np.ndarray:
        """`function` of each draw's `effects`, stacked."""
        draws = enumerate(rng.spawn(len(self.posterior)))
        return np.array(in_threads(lambda draw: function(*self.effects(*draw)), draws))

    def weights_with_unlogged(self, inputs: Inputs) -> np.ndarray:
        """For logs that end in `UNLOGGED` silent users: weights by which they stand for all such.

        Users who saw no ad are in the log only because they visited. Expected visits match the
        observed only when those who might have visited, and did not, are counted too.
        """
        weights = self.logs.user_weights.copy()
        if self.histories.is_truncated:
            odds = np.exp(self.kernel.evaluate(inputs)[2][-1])
            weights[-UNLOGGED:] = weights.sum() * odds / UNLOGGED
        return weights

    def draw(self, draw: int, rng: np.random.Generator) -> UserDraw:
        inputs, effects = self.effects(draw, rng)
        last_week = np.log(np.exp(inputs.log_visit_rate[-7:]).sum())
        converts = "logit_conversion_rate" in self.posterior.draws
        return UserDraw(
            log_visit_rate=effects[:, at.VISIT_RATE] + last_week,
            visit_sensitivity=effects[:, at.VISIT_SLOPE],
            logit_conversion_rate=effects[:, at.CONVERSION] + inputs.conversion_shift[-1:].sum(),
            conversion_sensitivity=effects[:, at.CONVERSION_SLOPE],
            can_visit=effects[:, at.CHANCE_TO_VISIT],
            can_convert=effects[:, at.CHANCE_TO_CONVERT] * converts,
        )
