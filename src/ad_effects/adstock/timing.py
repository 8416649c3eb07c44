"""When each event counts, which is all that tells the two timings apart.

Under `weekly`, the paper's form, a week's impressions all count from its start. Under `event`, a
visit sees only the impressions before it, the ad rate is learnt before the first visit, and the
visit rate depends on the time since the last visit.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ad_effects.adstock.logs import CampaignLogs

Timing = Literal["event", "weekly"]

DAY = 86_400_000
"""Times are whole milliseconds, so that ties are exact."""
WEEK = 7 * DAY
RECENCY_EDGES = {
    "within 001 hour": DAY // 24,
    "within 024 hours": DAY,
    "within 072 hours": 3 * DAY,
    "within 168 hours": 7 * DAY,
    "within 336 hours": 14 * DAY,
}


@dataclass(frozen=True)
class Timeline:
    impressions: pd.DataFrame
    """Columns user, time (from which it counts), week, creative and in_window; sorted."""
    visits: pd.DataFrame
    """Columns user, time, over_at (from which it is a past visit) and converted; sorted."""
    visit_rows: np.ndarray
    """Each visit's position in the log."""
    start: int
    end: int
    recency_edges: dict[str, int]
    learns_ad_rate_before_first_visit: bool


def place_events(logs: CampaignLogs, timing: Timing) -> Timeline:
    start, end = round(logs.observed_from * DAY), round(logs.observed_to * DAY)
    shown, visited = (
        np.rint(log.day.to_numpy(float) * DAY).astype(np.int64)
        for log in (logs.impressions, logs.visits)
    )
    week, in_window = shown // WEEK, shown >= start // DAY * DAY
    dated = logs.visits.is_date.to_numpy(bool)
    if timing == "weekly":
        shown, visited = week * WEEK, visited // WEEK * WEEK + WEEK - 1
        over_at, edges = visited, {}
    else:
        # With no time of day on either side, an ad may have followed the same day's visit.
        late = logs.impressions.is_date.to_numpy(bool) | dated.any()
        shown = np.where(late, shown // DAY * DAY + DAY, shown)
        visited, over_at = visited + dated * (DAY // 2), visited + dated * DAY
        edges = {k: edge for k, edge in RECENCY_EDGES.items() if edge >= DAY or not dated.any()}
    impressions = logs.impressions[["user", "creative"]].assign(
        time=shown, week=week, in_window=in_window
    )
    visits = logs.visits[["user", "converted"]].assign(
        time=visited.clip(start + 1, end - 1), over_at=over_at.clip(start + 1, end)
    )
    visit_rows = np.lexsort((visits.converted, visits.time, visits.user))
    return Timeline(
        impressions=impressions.sort_values(
            ["user", "time", "week", "creative", "in_window"], ignore_index=True
        ),
        visits=visits.iloc[visit_rows],
        visit_rows=visit_rows,
        start=start,
        end=end,
        recency_edges=edges,
        learns_ad_rate_before_first_visit=timing == "event",
    )


def ad_rate_evidence(timeline: Timeline, weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Which impressions tell of their user's own ad rate, and for how long each user was watched.

    That length is in weeks of delivery: 2.5 means two weeks and half of the third week's ads, so
    that a user who visits the day before a mailing is not taken for one whom ads seldom reach.
    """
    impressions, visits = timeline.impressions, timeline.visits
    until = np.full(len(weights), timeline.end + DAY)
    if timeline.learns_ad_rate_before_first_visit:
        np.minimum.at(until, visits.user.to_numpy(), visits.time.to_numpy())
    user, time = impressions.user.to_numpy(), impressions.time.to_numpy()
    counted = impressions.in_window.to_numpy() & (time < until[user])

    # Nelson-Aalen: each impression weighs one over the users still watched when it came.
    by_until = np.argsort(until)
    still_watched = np.cumsum(weights[by_until][::-1])[::-1]
    by_time = np.flatnonzero(counted)[np.argsort(time[counted], kind="stable")]
    at_risk = still_watched[np.searchsorted(until[by_until], time[by_time], side="right")]
    delivered = np.append(0, np.cumsum(weights[user[by_time]] / at_risk))

    last_week = (timeline.end - 1) // WEEK
    week = np.minimum(until // WEEK, last_week)
    bounds = np.searchsorted(impressions.week.to_numpy()[by_time], np.arange(last_week + 2))
    so_far = delivered[np.searchsorted(time[by_time], until)] - delivered[bounds[week]]
    in_week = np.diff(delivered[bounds])[week]
    # One evenly spread impression keeps the share defined in a week with none.
    even, by_clock = 1 / weights.sum(), np.minimum(until / WEEK - week, 1)
    by_clock[until > timeline.end] = 1
    return counted, week + (so_far + even * by_clock) / (in_week + even)
