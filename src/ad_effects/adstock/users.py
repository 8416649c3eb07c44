"""Each user's own effects, given their history and a draw of the population parameters."""

from typing import NamedTuple

import numpy as np

from ad_effects.adstock.design import new_design
from ad_effects.adstock.histories import build_histories
from ad_effects.adstock.kernel import layout as at
from ad_effects.adstock.kernel.layout import Inputs
from ad_effects.adstock.kernel.likelihood import Likelihood
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.population import DIMENSIONS
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.tables import kernel_inputs
from ad_effects.adstock.timing import Timing

_NODES = 32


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
        self.logs, self.posterior = logs.until(logs.observed_to), posterior
        self.histories = build_histories(self.logs, timing, merge=False)
        self.design = new_design(self.logs, self.histories, timing)
        self.kernel = Likelihood(self.histories, nodes=_NODES)
        centre = self.inputs({name: posterior[name].mean(axis=0) for name in posterior.draws})
        self.kernel.adapt_roughly(centre)
        self.kernel.adapt(centre)

    def inputs(self, point: dict[str, np.ndarray]) -> Inputs:
        point = dict(point)
        for name, dimension in DIMENSIONS.items():
            if name in point:
                fitted = dict(zip(self.posterior.labels[name], point[name], strict=True))
                typical = point[name][-1] if dimension == "week" else point.get(f"{name}_mean", 0.0)
                point[name] = np.array(
                    [fitted.get(x, typical) for x in self.design.labels[dimension]]
                )
        return kernel_inputs(point, self.design, self.histories)[0]

    def effects(self, draw: int, rng: np.random.Generator) -> tuple[Inputs, np.ndarray, np.ndarray]:
        """The kernel's tables, and by user a draw of its five effects and its three chances."""
        inputs = self.inputs(self.posterior.point(draw))
        users = self.kernel.users(inputs, rng)
        return inputs, users.draw[:-1], users.chances[:-1]

    def draw(self, draw: int, rng: np.random.Generator) -> UserDraw:
        inputs, effects, chances = self.effects(draw, rng)
        last_week = np.log(np.exp(inputs.log_visit_rate[-7:]).sum())
        converts = "logit_conversion_rate" in self.posterior.draws
        return UserDraw(
            log_visit_rate=effects[:, at.VISIT_RATE] + last_week,
            visit_sensitivity=effects[:, at.VISIT_SLOPE],
            logit_conversion_rate=effects[:, at.CONVERSION] + inputs.conversion_shift[-1:].sum(),
            conversion_sensitivity=effects[:, at.CONVERSION_SLOPE],
            can_visit=chances[:, 1],
            can_convert=chances[:, 2] * converts,
        )
