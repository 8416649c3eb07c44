"""From the published parameters to the kernel's lookup tables."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ad_effects.adstock.design import PAIRS, Design
from ad_effects.adstock.histories import Histories
from ad_effects.adstock.kernel.layout import Inputs
from ad_effects.adstock.wearout import freshness

_NEVER = ("never_exposed_share", "never_visit_share", "never_convert_share")
_MEANS = ("log_ad_rate", "log_visit_rate", "", "logit_conversion_rate", "conversion_sensitivity")
_WEEKS = {"impression_week_effect": 0, "visit_week_effect": 1, "conversion_week_effect": 3}


def kernel_inputs(named: Mapping[str, Any], design: Design, histories: Histories) -> Inputs:
    """A parameter that is absent has no effect."""
    get = named.get
    # The kernel's user effects are for a typical week, which the data fix better than week 1.
    mean, weeks = [get(name, 0.0) if name else 1.0 for name in _MEANS], []
    for name, effect in _WEEKS.items():
        effects = get(name, np.zeros(histories.weeks))
        level = effects @ design.event_shares[name]
        weeks.append(effects - level)
        mean[effect] = mean[effect] + level
    inverse = _invert_lower(covariance_factor(named))
    bands, recencies = len(histories.ad_bands), len(histories.recency_labels)
    return Inputs(
        campaign_effect=get("campaign_effect", 0.0)
        * level_freshness(named, "campaign", *histories.campaign_wear),
        creative_freshness=level_freshness(named, "creative", *histories.creative_wear),
        creative_effect=np.zeros(histories.creatives) + get("creative_effect", 0.0),
        decay=get("carryover", 0.0) ** np.arange(histories.longest_gap + 1.0),
        log_ad_rate=weeks[0] + np.log(design.observed_shares),
        log_ad_band=np.append(0.0, get("retargeting_effect", np.zeros(bands))),
        log_visit_rate=(weeks[1][:, None] - np.log(7) + get("weekday_effect", np.zeros(7))).ravel(),
        log_recency=np.append(get("recency_effect", np.zeros(recencies)), 0.0),
        conversion_shift=weeks[2] if design.has_conversions else np.zeros(0),
        logit_never=np.array([np.log(get(x, 0.5) / (1 - get(x, 0.5))) for x in _NEVER]),
        user_mean=np.array(mean),
        user_precision=(inverse.T @ inverse).ravel(),
    )


def level_freshness(named: Mapping[str, Any], level: str, seen: Any, gap: Any) -> Any:
    """`level` is `campaign` or `creative`."""
    wear = named.get(f"{level}_retention", 1.0), named.get(f"{level}_restoration", 0.0)
    return freshness(*wear, seen, gap)


def covariance_factor(named: Mapping[str, Any]) -> np.ndarray:
    """The lower Cholesky factor of the user effects' covariance."""
    factor = np.diag(named["user_sd"])
    for (i, j), partial in zip(PAIRS, named["user_partial_correlation"], strict=True):
        factor[i, j], factor[i, i] = factor[i, i] * partial, factor[i, i] * np.sqrt(1 - partial**2)
    return factor


def _invert_lower(factor: np.ndarray) -> np.ndarray:
    """In plain arithmetic, which a tape can record."""
    inverse = np.diag(1 / factor.diagonal())
    for i, j in PAIRS:
        inverse[i, j] = -(factor[i, j:i] @ inverse[j:i, j]) * inverse[i, i]
    return inverse
