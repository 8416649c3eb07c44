"""When each event counts, which is all that tells the two timings apart.

Under `weekly`, the paper's form, a week's impressions all count from its start. Under `event`, a
visit sees only the impressions before it, the ad rate may change after a visit, and the
visit rate depends on the time since the last visit.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from ad_effects.adstock.lifetimes import Lifetimes
from ad_effects.adstock.logs import CampaignLogs

Timing = Literal["event", "weekly"]

DAY = 86_400_000
"""Times are whole milliseconds, so that ties are exact."""
WEEK = 7 * DAY
SPAN = 1 << 40
"""A user's number times this, plus a time, sorts by both. It spans 34 years."""
RECENCY_EDGES = {
    "within 001 hour": DAY // 24,
    "within 024 hours": DAY,
    "within 072 hours": 3 * DAY,
    "within 168 hours": 7 * DAY,
    "within 336 hours": 14 * DAY,
    "within 720 hours": 30 * DAY,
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
    lives: np.ndarray
    """By user, and then for one with no events: when the id came and went."""
    presence: np.ndarray
    """The share of that time for which it existed. Less than 1 where no event shows when."""
    recency_edges: dict[str, int]
    is_event_timed: bool


def place_events(logs: CampaignLogs, timing: Timing, id_loss: float = 0.0) -> Timeline:
    """`id_loss` is the share of ids lost each week."""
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
    lives = np.full((len(logs.user_weights) + 1, 2), np.nan)
    if id_loss:
        lives[:-1] = DAY * Lifetimes(logs).draw(id_loss)
    is_unknown = np.isnan(lives[:, 0])
    lives[is_unknown] = start, end
    return Timeline(
        impressions=impressions.sort_values(
            ["user", "time", "week", "creative", "in_window"], ignore_index=True
        ),
        visits=visits.iloc[visit_rows],
        visit_rows=visit_rows,
        start=start,
        end=end,
        lives=lives.astype(np.int64).clip(start, end),
        presence=1 / (1 - is_unknown * np.log1p(-id_loss) * (end - start) / WEEK),
        recency_edges=edges,
        is_event_timed=timing == "event",
    )
