"""From the published parameters to the kernel's lookup tables, and back for the gradient."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from ad_effects.adstock.design import PAIRS, Design
from ad_effects.adstock.histories import Histories
from ad_effects.adstock.kernel.layout import Inputs
from ad_effects.adstock.wearout import freshness

_ROW, _COLUMN = np.transpose(PAIRS)
_IDENTITY, _BEFORE = np.eye(5), np.triu(np.ones((5, 5)), 1)
_NEVER = ("never_exposed_share", "never_visit_share", "never_convert_share")
_MEANS = ("log_ad_rate", "log_visit_rate", "", "logit_conversion_rate", "conversion_sensitivity")
_WEEKS = {"impression_week_effect": 0, "visit_week_effect": 1, "conversion_week_effect": 3}
_STEP = 1e-20
"""The imaginary part of f(x + i step) is step times the derivative, to rounding."""


def kernel_inputs(
    named: Mapping[str, Any], design: Design, histories: Histories
) -> tuple[Inputs, Callable[[Inputs], dict[str, Any]]]:
    """The tables, and a function from their gradient to that of the parameters.

    A parameter that is absent has no effect.
    """
    get = named.get
    campaign, d_campaign = _wear(named, "campaign", histories.campaign_wear)
    creative, d_creative = _wear(named, "creative", histories.creative_wear)
    campaign_effect, gaps = get("campaign_effect", 0.0), np.arange(histories.longest_gap + 1.0)
    decay = get("carryover", 0.0) ** gaps

    # The kernel's user effects are for a typical week, which the data fix better than week 1.
    mean, weeks = np.array([get(name, 0.0) if name else 1.0 for name in _MEANS]), []
    for name, effect in _WEEKS.items():
        effects = named[name] if name in named else np.zeros(histories.weeks)
        level = effects @ design.event_shares[name]
        weeks.append(effects - level)
        mean[effect] += level
    never = np.array([get(name, 0.5) for name in _NEVER])

    sd = named["user_sd"]
    partial, left_over = _vine(named["user_partial_correlation"])
    factor = (partial + _IDENTITY) * left_over * sd[:, None]
    inverse = np.linalg.inv(factor)
    precision = inverse.T @ inverse

    def pull_back(d: Inputs) -> dict[str, Any]:
        d_named = dict(zip(_MEANS, d.user_mean, strict=True))
        d_named |= zip(_NEVER, d.logit_never / (never * (1 - never)), strict=True)
        d_named |= d_campaign(d.campaign_effect * campaign_effect) | d_creative(
            d.creative_freshness
        )
        d_days = d.log_visit_rate.reshape(-1, 7)
        d_weeks = (d.log_ad_rate, d_days.sum(axis=1), d.conversion_shift)
        for (name, effect), d_week in zip(_WEEKS.items(), d_weeks, strict=True):
            if name in named:
                d_level = d.user_mean[effect] - d_week.sum()
                d_named[name] = d_week + d_level * design.event_shares[name]
        d_precision = d.user_precision.reshape(5, 5)
        d_factor = -precision @ (d_precision + d_precision.T) @ inverse.T
        d_log_factor = d_factor * factor
        d_partial = d_factor * left_over * sd[:, None]
        d_partial -= d_log_factor @ _BEFORE.T * partial / (1 - partial**2)
        return d_named | {
            "campaign_effect": d.campaign_effect @ campaign,
            "creative_effect": d.creative_effect,
            "carryover": d.decay[1:] @ (gaps[1:] * decay[:-1]),
            "weekday_effect": d_days.sum(axis=0),
            "recency_effect": d.log_recency[:-1],
            "retargeting_effect": d.log_ad_band[1:],
            "user_sd": d_log_factor.sum(axis=1) / sd,
            "user_partial_correlation": d_partial[_ROW, _COLUMN],
        }

    inputs = Inputs(
        campaign_effect=campaign_effect * campaign,
        creative_freshness=creative,
        creative_effect=np.zeros(histories.creatives) + get("creative_effect", 0.0),
        decay=decay,
        log_ad_rate=weeks[0] + np.log(design.observed_shares),
        log_ad_band=np.concatenate(
            [(0.0,), get("retargeting_effect", np.zeros(len(histories.ad_bands)))]
        ),
        log_visit_rate=(weeks[1][:, None] + get("weekday_effect", np.zeros(7))).ravel() - np.log(7),
        log_recency=np.concatenate(
            [get("recency_effect", np.zeros(len(histories.recency_labels))), (0.0,)]
        ),
        conversion_shift=weeks[2] if design.has_conversions else np.zeros(0),
        logit_never=np.log(never / (1 - never)),
        user_mean=mean,
        user_precision=precision.ravel(),
    )
    return inputs, pull_back


def _wear(named: Mapping, level: str, pairs: np.ndarray) -> tuple[np.ndarray, Callable]:
    names = f"{level}_retention", f"{level}_restoration"
    retention = named.get(names[0], 1.0) + np.array([[1j * _STEP], [0]])
    restoration = named.get(names[1], 0.0) + np.array([[0], [1j * _STEP]])
    fresh = freshness(retention, restoration, pairs[0], pairs[1])
    return fresh[0].real.copy(), lambda d: dict(zip(names, fresh.imag @ d / _STEP, strict=True))


def _vine(partial_correlations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The partial correlations as a matrix, and the share of each row's sd left at each column."""
    partial = np.zeros((5, 5))
    partial[_ROW, _COLUMN] = partial_correlations
    return partial, np.exp(np.log1p(-(partial**2)) @ _BEFORE / 2)
