"""Whether the ads reacted to the users: retargeting, and creatives chosen by past behaviour."""

import numpy as np
import pandas as pd
from scipy.stats import norm

from ad_effects.adstock.checks import Check, Status
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.timing import Timing

_CLEAR_Z = 3.5
_LEAST_RATIO = 1.15
_LEAST_SHARE_GAP = 0.05


def check_retargeting(logs: CampaignLogs, timing: Timing) -> Check:
    """Do visitors get more ads after their first visit than they themselves got at other times?

    Comparing a user with themselves rules out activity bias, and ads that cause visits only push
    the ratio down. Time is measured in the campaign's impressions, so that bursts cancel.
    """
    first = logs.visits.groupby("user").day.min()
    shown = logs.impressions[logs.impressions.day >= np.floor(logs.observed_from)]
    delivery = np.sort(shown.day.to_numpy())
    own = shown[shown.user.isin(first.index)]
    row, week = first.index.get_indexer(own.user), first.to_numpy() // 7 * 7
    # A bare date cannot tell which came first on the day of the visit.
    by_day = logs.visits.is_date.any() or shown.is_date.any()
    before = np.floor(first.to_numpy()) if by_day else first.to_numpy()
    after, always = before + by_day, np.full(len(first), np.inf)

    def period(start: np.ndarray, end: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        inside = (own.day >= start[row]) & (own.day < end[row])
        length = delivery.searchsorted(end) - delivery.searchsorted(start)
        return np.bincount(row, inside, len(first)), length

    contrasts = [
        _rate_ratio(period(after, week + 7), period(week, before)),
        _rate_ratio(period(week + 7, week + 14), period(week + 14, always)),
        _rate_ratio(period(week + 7, always), period(-always, week + 7)),
    ]
    clear = [ratio for ratio, z in contrasts if z > _CLEAR_Z and ratio > _LEAST_RATIO]
    ratio = max(clear) if clear else max(contrasts, key=lambda contrast: contrast[1])[0]
    status: Status = "fail" if clear and timing == "weekly" else "pass"
    found = f"Users get {ratio:.1f} times as many ads after a visit, so the logs are retargeted."
    if not clear:
        message = "Visits are not followed by more ads, so there is no sign of retargeting."
    elif timing == "weekly":
        message = (
            f"{found} Weekly timing would credit those visits to the ads. "
            "Set ad_effects_timing to event."
        )
    else:
        message = f"{found} Event timing allows for that; a holdout would confirm the lift."
    return Check("retargeting", "impressions", status, ratio, message)


def _rate_ratio(one: tuple, other: tuple) -> tuple[float, float]:
    """Mantel and Haenszel's ratio of (count, length) pairs by user, and a z robust to clumping."""
    length = np.maximum(one[1] + other[1], 1)
    above, below = one[0] * other[1] / length, other[0] * one[1] / length
    z = (above - below).sum() / np.sqrt(((above - below) ** 2).sum() + 1e-9)
    return float((above.sum() + 0.5) / (below.sum() + 0.5)), float(z)


def check_creative_assignment(logs: CampaignLogs) -> Check:
    """Within each week, is any creative shown more to past visitors than to others?"""
    shown = logs.impressions
    first_visit = logs.visits.groupby("user").day.min().reindex(shown.user).to_numpy()
    visited = pd.Series(np.floor(shown.day.to_numpy()) > first_visit, dtype=float)
    week, weight = shown.day.to_numpy() // 7, logs.user_weights[shown.user]
    week_total = pd.Series(weight).groupby(week).transform("sum")
    excess = weight * (visited - (visited * weight).groupby(week).transform("sum") / week_total)
    spread = float((excess * visited).sum())
    largest, creative = 0.0, None
    clear_z = norm.isf(norm.sf(_CLEAR_Z) / len(logs.creative_ids))
    for number, creative_id in enumerate(logs.creative_ids):
        is_it = pd.Series(shown.creative.to_numpy() == number, dtype=float)
        usual = (is_it * weight).groupby(week).transform("sum") / week_total
        by_user = np.bincount(shown.user, excess * (is_it - usual))
        gap = by_user.sum() / max(spread, 1e-9)
        if by_user.sum() > clear_z * np.linalg.norm(by_user) and gap > largest:
            largest, creative = gap, creative_id
    if largest < _LEAST_SHARE_GAP:
        message = "Past visitors get the same mix of creatives as everyone else."
        return Check("creative_assignment", "impressions", "pass", largest, message)
    message = (
        f"Creative {creative} takes {100 * largest:.0f} points more of the impressions shown to "
        "past visitors than of the rest, so its effect may reflect who saw it. Rotate the "
        "creatives at random for a while before you drop or favour it."
    )
    return Check("creative_assignment", "impressions", "review", largest, message)
