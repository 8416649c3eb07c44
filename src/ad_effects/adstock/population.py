"""The population parameters: free, unbounded variables, and the named ones that they give.

The free variables are chosen to keep the posterior close to a Gaussian, which is what makes it
quick to sample. The way back for gradients is written out, because compiling PyTensor's took a
minute for each shape of campaign.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, polygamma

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

    def pull_back(self, free: np.ndarray, named: Mapping, d_named: Mapping) -> np.ndarray:
        """The gradient for the free variables, from that for the parameters of `name(free)`."""
        gradient, at = np.zeros(self.size), self.places

        def from_week_one(name: str, d_level: float) -> None:
            d_effects = d_named[name] - d_level * self.design.event_shares[name]
            d_effects[0] -= d_effects.sum()
            gradient[at[name]] = d_effects

        for name in self.plain:
            gradient[at[name]] = d_named.get(name, 0)
        for name in self.shares:
            gradient[at[name]] = d_named[name] * named[name] * (1 - named[name])
        for name in self.positives:
            gradient[at[name]] = d_named.get(name, 0) * named[name]
        if self.has_creatives:
            d_effect = d_named["creative_effect"]
            widening = offset_sd(free[at["creative_effect_sd"]], self.creative_errors)
            d_offset = d_effect * named["creative_effect_sd"] / widening
            gradient[at["creative_offset"]] = d_offset
            gradient[at["creative_effect_mean"]] = d_effect.sum()
            gradient[at["creative_effect_sd"]] = d_offset @ (
                free[at["creative_offset"]] / widening**2
            )
        if self.design.is_event_timed:
            d_weekday = d_named["weekday_effect"]
            gradient[at["weekday_effect"]] = d_weekday - d_weekday.sum() / 7

        sd, never = named["user_sd"], expit(free[at["never_share"]])
        d_log_sd, d_never = d_named["user_sd"] * sd, gradient[at["never_share"]]
        for i, (rate, share, weeks) in enumerate(_PROCESSES):
            d_mean = gradient[at[f"average_{rate}"]] = d_named[f"log_{rate}"]
            d_never[i] = never[i] * (d_mean + d_named[share] * (1 - never[i]))
            d_log_sd[i] -= d_mean * sd[i] ** 2
            from_week_one(weeks, d_mean)
        if self.design.has_conversions:
            average, d_mean = free[at["average_conversion_rate"]], d_named["logit_conversion_rate"]
            stretch = np.sqrt(1 + _LOGIT_NORMAL_SHRINKAGE * sd[3] ** 2)
            d_log_never = d_named["never_convert_share"] * named["never_convert_share"]
            gradient[at["average_conversion_rate"]] = d_mean * stretch - d_log_never * expit(
                average
            )
            d_never[2] = d_mean * stretch * never[2] + d_log_never * (1 - never[2])
            d_log_sd[3] += d_mean * (average - np.log1p(-never[2])) * (stretch - 1 / stretch)
            from_week_one("conversion_week_effect", d_mean)
        gradient[at["user_rate_sd"]] = d_log_sd[_RATE_SDS]
        gradient[at["user_sensitivity_sd"]] = d_log_sd[_SLOPE_SDS]
        slope = 1 - named["user_partial_correlation"] ** 2
        gradient[at["user_partial_correlation"]] = d_named["user_partial_correlation"] * slope
        return gradient
