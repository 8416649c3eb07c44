"""A campaign's users with draws of how each responds: what population-level numbers rest on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ad_effects.adstock.analysis.intervals import intervals
from ad_effects.decisions.exposure import Impressions
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.response import OUTCOMES, People


@dataclass(frozen=True, kw_only=True)
class Sample:
    impressions: Impressions
    in_window: np.ndarray
    cost: np.ndarray
    """Of each impression; NaN where it is not known."""
    weights: np.ndarray
    choosing: Lineup
    """The draws that policies and plans are chosen on."""
    scoring: Lineup
    """Other draws, that they are scored on. A choice cannot then profit from its draws' noise."""
    people: Sequence[People]
    """One for each scoring draw."""
    last_week: int
    """The week whose opportunities are replayed, and whose visit rates `people` have."""
    has_conversions: bool

    @property
    def users(self) -> int:
        return len(self.weights)

    @property
    def outcomes(self) -> Sequence[str]:
        return OUTCOMES[: 1 + self.has_conversions]


def summary(draws: np.ndarray, name: str, prefix: str | None = None) -> dict[str, np.ndarray]:
    """The mean over the first axis as `name`, and quantiles as `<name>_q025` and so on."""
    prefix = f"{name}_" if prefix is None else prefix
    return {name if key == "mean" else prefix + key: x for key, x in intervals(draws).items()}


def gain_summary(outcomes: np.ndarray, baseline: np.ndarray) -> dict[str, np.ndarray]:
    """Draws of outcomes, and their gain over a baseline's in the same draws."""
    gain = outcomes - baseline
    return {
        **summary(outcomes, "expected", ""),
        **summary(gain, "gain"),
        **summary(gain / baseline, "gain_share"),
        "prob_gain": (gain > 0).mean(axis=0),
    }
