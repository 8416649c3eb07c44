"""Observed against predicted: whether the fit reproduces the data that it was given."""

import numpy as np
import pandas as pd

from ad_effects.adstock.analysis.intervals import intervals
from ad_effects.adstock.analysis.replay import Moments, Replay
from ad_effects.adstock.checks import Check
from ad_effects.adstock.kernel.layout import Inputs
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.timing import Timing
from ad_effects.adstock.users import UNLOGGED, UserModel

OUTCOMES = ("visits", "conversions")
_MOST_SEEN, _LONGEST_GAP = 8, 4
_CLEAR_Z, _LEAST_MISS = 4.0, 0.15
_GROUPS = {
    "total": "in all",
    "week": "in week {}",
    "impressions_seen": "after {} impressions",
    "weeks_since_impression": "{} weeks after an impression",
}


def predict(
    logs: CampaignLogs, posterior: Posterior, timing: Timing, rng: np.random.Generator
) -> pd.DataFrame:
    """By outcome, `scope` and step: the count observed, and the count to expect in a rerun.

    Each group is defined by what came before, so a user's own visits cannot choose it.
    """
    users = UserModel(logs.with_unlogged(UNLOGGED), posterior, timing)
    replay, weights = Replay(users.histories), users.logs.user_weights
    sizes = [1, users.logs.weeks + 1, _MOST_SEEN + 1, _LONGEST_GAP + 1]

    def tally(moments: Moments, amounts: np.ndarray) -> np.ndarray:
        seen, gap = moments.rows["after"], moments.rows["gap"]
        steps = [0 * seen, moments.week + 1, seen.clip(0, _MOST_SEEN), gap.clip(0, _LONGEST_GAP)]
        counted = [1, 1, 1, seen > 0]
        return np.concatenate(
            [
                np.bincount(step, row * counts, size)
                for row in amounts
                for step, counts, size in zip(steps, counted, sizes, strict=True)
            ]
        )

    happened = np.stack([np.ones(len(replay.visits.user)), replay.visits.rows["converted"]])
    observed, squares = (
        tally(replay.visits, happened * weights[replay.visits.user] ** n) for n in (1, 2)
    )

    def expect(inputs: Inputs, effects: np.ndarray) -> np.ndarray:
        counted = users.weights_with_unlogged(inputs)[replay.stretches.user]
        return tally(replay.stretches, replay.expected(inputs, effects) * counted)

    expected = users.each_draw(expect, rng)
    # In a sample, counts come in steps of a visitor's weight.
    unit = np.divide(squares, observed, out=np.ones(len(observed)), where=observed > 0)
    keys = [
        (o, scope, step)
        for o in OUTCOMES
        for scope, size in zip(_GROUPS, sizes, strict=True)
        for step in range(size)
    ]
    table = pd.DataFrame(keys, columns=["outcome", "scope", "step"]).assign(
        observed=observed, **intervals(unit * rng.poisson(expected / unit))
    )
    table["mean"] = np.mean(expected, axis=0)
    return table[table["mean"] > 0]


def check_predictions(predictions: pd.DataFrame) -> list[Check]:
    checks = []
    for outcome, rows in predictions.groupby("outcome", sort=False):
        gap = rows.observed - rows["mean"]
        z = gap.abs() / np.maximum((rows.q975 - rows.q025) / 3.92, 1)
        misses = (gap.abs() / rows["mean"]).where(z > _CLEAR_Z, 0)
        worst = rows.loc[misses.idxmax()]
        if misses.max() <= _LEAST_MISS:
            message = (
                f"The fit reproduces the {outcome} by week, by frequency and by time since an ad."
            )
            checks.append(Check("predictive_fit", str(outcome), "pass", misses.max(), message))
        else:
            message = (
                f"The fit expects {worst['mean']:,.0f} {outcome} "
                f"{_GROUPS[worst.scope].format(worst.step)}, but there were {worst.observed:,.0f}. "
                "Ads act here in a way that the model lacks, "
                "so confirm frequency and timing decisions with a test."
            )
            checks.append(Check("predictive_fit", str(outcome), "review", misses.max(), message))
    return checks
