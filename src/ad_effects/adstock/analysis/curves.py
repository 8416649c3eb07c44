"""The posterior as a marketer reads it: each creative's standing, and curves ready to chart."""

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from ad_effects.adstock.analysis.intervals import intervals
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.wearout import freshness

_IMPRESSIONS, _WEEKS = np.arange(1, 21), np.arange(13)
_WORN_BY = 3
"""The restoration curves start after this many impressions."""


def curves(posterior: Posterior) -> pd.DataFrame:
    """By curve (`scope`), level (`label`) and step: the share of a fresh effect that is left."""
    ads = posterior.ads
    shares = {("carryover", "campaign"): (_WEEKS, ads.carryover[:, None] ** _WEEKS)}
    for level in ("campaign", "creative"):
        if f"{level}_retention" in posterior.draws:
            rates = (posterior[f"{level}_{name}"][:, None] for name in ("retention", "restoration"))
            retention, restoration = rates
            shares["wearout", level] = (
                _IMPRESSIONS,
                freshness(retention, restoration, _IMPRESSIONS - 1, 0),
            )
            shares["restoration", level] = (
                _WEEKS,
                freshness(retention, restoration, _WORN_BY, _WEEKS),
            )
    return pd.concat(
        pd.DataFrame({"scope": curve, "label": level, "step": steps, **intervals(draws)})
        for (curve, level), (steps, draws) in shares.items()
    )


def standings(posterior: Posterior) -> pd.DataFrame:
    """By creative (`label`): its first impression's `effect`, `rank`, and whether it is `best`."""
    effect = posterior.ads.campaign_effect[:, None] + posterior.ads.creative_effect
    rank = rankdata(-effect, method="ordinal", axis=1)
    return pd.concat(
        pd.DataFrame({"scope": scope, "label": posterior.creative_ids, **intervals(draws)})
        for scope, draws in (("effect", effect), ("rank", rank), ("best", 1.0 * (rank == 1)))
    )


def wear_now(posterior: Posterior, logs: CampaignLogs, week: int) -> pd.DataFrame:
    """By creative: the share of its own effect lost in `week`, over the users it reached."""
    level = "creative" if "creative_retention" in posterior.draws else "campaign"
    few = posterior.thinned(200)
    retention, restoration = (few[f"{level}_{x}"][:, None] for x in ("retention", "restoration"))
    states = logs.impressions.groupby(["creative", "user"]).day.agg(["size", "max"]).reset_index()
    states = states.assign(gap=week - states["max"] // 7, weight=logs.user_weights[states.user])
    worn = {}
    for creative, users in states.groupby("creative"):
        weights = users.groupby(["size", "gap"]).weight.sum()
        seen, gap = (weights.index.get_level_values(x).to_numpy() for x in ("size", "gap"))
        left = freshness(retention, restoration, seen, gap).mean(axis=0)
        worn[logs.creative_ids[creative]] = 1 - np.average(left, weights=weights)
    return pd.DataFrame({"scope": "worn_out", "label": list(worn), "mean": list(worn.values())})
