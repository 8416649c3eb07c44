"""The population parameters: free, unbounded variables, and the named ones that they give.

The free variables are chosen to keep the posterior close to a Gaussian, which is what makes it
quick to sample.
"""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import polygamma

from ad_effects.adstock.design import PAIRS, Design
from ad_effects.adstock.settings import Priors

_LKJ_SHAPE = 2.0
_RATE_SDS, _SLOPE_SDS = [0, 1, 3], [2, 4]
_PROCESSES = (
    ("ad_rate", "never_exposed_share", "impression_week_effect"),
    ("visit_rate", "never_visit_share", "visit_week_effect"),
)
_LOGIT_NORMAL_SHRINKAGE = 0.35
"""The mean of a logit-normal is close to sigmoid(mean / sqrt(1 + 0.35 variance))."""

DIMENSIONS = {
    "creative_effect": "creative",
    "impression_week_effect": "week",
    "visit_week_effect": "week",
    "conversion_week_effect": "week",
    "weekday_effect": "weekday",
    "recency_effect": "recency",
    "retargeting_effect": "ad_band",
    "user_sd": "user_effect",
    "user_partial_correlation": "pair",
}


class Structure(NamedTuple):
    """Which parts of the model are on. The paper's Models I to III are restrictions of IV."""

    campaign: bool = True
    creatives: bool = True
    history: bool = True
    """Carryover, wearout and restoration."""


def offset_sd(log_sd: Any, errors: Any, xp: Any = np) -> Any:
    """The offsets' prior sd, which centres a creative with many visits but not one with few."""
    return xp.sqrt(1 + xp.exp(2 * log_sd) / errors**2)


class Population:
    """Lays the free variables out in one vector, with the creatives' offsets last."""

    def __init__(self, design: Design, priors: Priors, structure: Structure) -> None:
        self.design = design
        several = len(design.labels["creative"]) > 1
        # With one creative the two levels are the same thing, and the campaign's stands for both.
        self.has_creatives = structure.creatives and several
        self.has_campaign = structure.campaign or (structure.creatives and not several)
        self.creative_errors = design.creative_errors * (1 if self.has_creatives else 1e9)
        levels = ["campaign"] * self.has_campaign + ["creative"] * self.has_creatives
        levels *= structure.history
        self.shares = ["carryover"] * bool(levels) + [f"{level}_retention" for level in levels]
        self.positives = [f"{level}_restoration" for level in levels]
        self.positives += ["creative_effect_sd"] * self.has_creatives
        self.plain = ["campaign_effect"] * self.has_campaign
        self.plain += ["creative_effect_mean"] * self.has_creatives
        self.plain += ["conversion_sensitivity"] * design.has_conversions
        self.plain += ["recency_effect"] * design.is_event_timed
        self.plain += ["retargeting_effect"] * bool(design.labels["ad_band"])

        sizes = {name: len(design.labels[dimension]) for name, dimension in DIMENSIONS.items()}
        sizes |= {"never_share": 3, "user_rate_sd": 3, "user_sensitivity_sd": 2}
        # Fisher's z of each partial correlation, with the variance that LKJ gives it.
        lkj = np.sqrt(polygamma(1, [_LKJ_SHAPE + (3 - j) / 2 for _, j in PAIRS]) / 2)
        self.places: dict[str, int | slice] = {}
        means: list[float] = []
        sds: list[float] = []
        for name, (mean, sd) in {**vars(priors), "user_partial_correlation": (0, lkj)}.items():
            size = sizes.get(name, 1)
            self.places[name] = (
                slice(len(means), len(means) + size) if name in sizes else len(means)
            )
            means.extend(np.broadcast_to(mean, size))
            sds.extend(np.broadcast_to(sd, size))
        self.prior_mean, self.prior_sd = np.array(means, float), np.array(sds, float)
        self.places["creative_offset"] = slice(len(means), None)
        self.size = len(means) + sizes["creative_effect"]

    def name(self, free: Any, xp: Any = np) -> dict[str, Any]:
        """The published parameters. `xp` is numpy or pytensor.tensor."""
        x = {name: free[place] for name, place in self.places.items()}

        def sigmoid(value: Any) -> Any:
            return 1 / (1 + xp.exp(-value))

        def from_week_one(name: str) -> Any:
            """Publish effects relative to week 1, and return week 1's from a typical week."""
            named[name] = x[name] - x[name][0]
            return -(named[name] * self.design.event_shares[name]).sum()

        named = {name: x[name] for name in self.plain}
        named |= {name: sigmoid(x[name]) for name in self.shares}
        named |= {name: xp.exp(x[name]) for name in self.positives}
        if self.has_creatives:
            scale = named["creative_effect_sd"] / offset_sd(
                x["creative_effect_sd"], self.creative_errors, xp
            )
            named["creative_effect"] = x["creative_effect_mean"] + scale * x["creative_offset"]
        if self.design.is_event_timed:
            named["weekday_effect"] = x["weekday_effect"] - x["weekday_effect"].sum() / 7

        # Equation 11. The data fix each process's average well, so its mean follows from that.
        log_sds = xp.concatenate([x["user_rate_sd"], x["user_sensitivity_sd"]])
        sd = named["user_sd"] = xp.exp(log_sds[np.argsort(_RATE_SDS + _SLOPE_SDS)])
        named["user_partial_correlation"] = xp.tanh(x["user_partial_correlation"])
        never, dilution = sigmoid(x["never_share"]), xp.log1p(xp.exp(x["never_share"]))
        for i, (rate, share, weeks) in enumerate(_PROCESSES):
            typical = x[f"average_{rate}"] + dilution[i] - sd[i] ** 2 / 2
            named[share], named[f"log_{rate}"] = never[i], typical + from_week_one(weeks)
        if self.design.has_conversions:
            average = x["average_conversion_rate"]
            typical = (average + dilution[2]) * xp.sqrt(1 + _LOGIT_NORMAL_SHRINKAGE * sd[3] ** 2)
            named["never_convert_share"] = sigmoid(-average) * never[2]
            named["logit_conversion_rate"] = typical + from_week_one("conversion_week_effect")
        return named
