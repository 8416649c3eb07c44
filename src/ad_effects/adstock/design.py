"""What the model needs to know of the data before it sees them: sizes, labels and scales."""

from dataclasses import dataclass

import numpy as np

from ad_effects.adstock.histories import Histories
from ad_effects.adstock.kernel.layout import USER_EFFECTS
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.timing import Timing

PAIRS = [(i, j) for i in range(5) for j in range(i)]


@dataclass(frozen=True)
class Design:
    labels: dict[str, list[str]]
    """By dimension. Labels sort as text into their order here, so tables need keep no order."""
    event_shares: dict[str, np.ndarray]
    """By week effect: each week's share of the events, which says what a typical week is."""
    creative_errors: np.ndarray
    """Roughly how well the data pin each creative down. It shapes the sampling, not the model."""
    observed_shares: np.ndarray
    has_conversions: bool
    is_event_timed: bool


def new_design(logs: CampaignLogs, histories: Histories, timing: Timing) -> Design:
    events, weeks = histories.events, logs.weeks
    visit_week, visit_weight = (
        events.visits["day"] // 7,
        histories.weights[histories.owners("visits")],
    )
    shown_to = histories.owners("impressions")

    def shares(week: np.ndarray, weight: np.ndarray) -> np.ndarray:
        counts = np.bincount(week, weight, weeks)[:weeks] + 1
        return counts / counts.sum()

    ad_weight = histories.weights[shown_to] * events.impressions["counted"]
    seen = np.unique(np.stack([shown_to, events.impressions["creative"]]), axis=1)
    visits = np.diff(events.histories["visits"]) * histories.weights
    kinds = np.bincount(seen[0], minlength=len(visits)).clip(1)
    evidence = np.bincount(seen[1], (visits / kinds)[seen[0]], histories.creatives)
    bounds = np.clip(7 * np.arange(weeks + 1), logs.observed_from, logs.observed_to)
    return Design(
        labels={
            "creative": list(logs.creative_ids),
            "week": [f"week {week:03}" for week in range(1, weeks + 1)],
            "weekday": [f"day {day}" for day in range(1, 8)],
            "recency": histories.recency_labels,
            "ad_band": histories.ad_bands,
            "user_effect": [f"{i + 1} {name}" for i, name in enumerate(USER_EFFECTS)],
            "pair": [f"{i + 1} {USER_EFFECTS[i]}, {j + 1} {USER_EFFECTS[j]}" for i, j in PAIRS],
        },
        event_shares={
            "impression_week_effect": shares(events.impressions["week"], ad_weight),
            "visit_week_effect": shares(visit_week, visit_weight),
            "conversion_week_effect": shares(visit_week, visit_weight),
        },
        creative_errors=1.5 / np.sqrt(evidence + 0.01),
        observed_shares=np.diff(bounds) / 7,
        has_conversions=logs.has_conversions,
        is_event_timed=timing == "event",
    )
