"""Users' logs as the flat tables that the kernel walks, with identical users merged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ad_effects.adstock.ad_rate import ad_evidence
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.timing import DAY, SPAN, WEEK, Timeline, Timing, place_events


class Events(NamedTuple):
    """Record arrays. History h owns rows `histories[h].x` to `histories[h + 1].x` of table x.

    `after` is the number of the history's impressions that came before, and `gap` the weeks
    since the last of them. A stretch is a time in which neither stock nor recency changes.
    """

    histories: np.ndarray
    impressions: np.ndarray
    spells: np.ndarray
    stretches: np.ndarray
    visits: np.ndarray


@dataclass(frozen=True)
class Histories:
    events: Events
    weights: np.ndarray
    """The users that each history stands for. The last history is the empty one."""
    copies: np.ndarray
    """The users in the log who share each history."""
    history_of_user: np.ndarray
    campaign_wear: np.ndarray
    """The distinct (impressions seen, weeks since the last) pairs, as two rows."""
    creative_wear: np.ndarray
    longest_gap: int
    recency_labels: list[str]
    ad_bands: list[str]
    weeks: int
    creatives: int
    is_truncated: bool

    def owners(self, table: str) -> np.ndarray:
        """The history that each row of `events.<table>` belongs to."""
        return np.repeat(np.arange(len(self.weights)), np.diff(self.events.histories[table]))


def build_histories(
    logs: CampaignLogs,
    timing: Timing,
    *,
    merge: bool = True,
    ad_bands: Sequence[str] | None = None,
    id_loss: float = 0.0,
) -> Histories:
    """`logs` must already be cut to its window.

    Without `merge`, history n is user n, and no stretch crosses from one week to the next.
    """
    timeline = place_events(logs, timing, id_loss)
    evidence = ad_evidence(timeline, np.append(logs.user_weights, 1e-9), ad_bands)
    band = evidence.impression_band
    users = np.arange(len(logs.user_weights))
    representatives, history_of_user = _merge(timeline, len(users)) if merge else (users, users)
    # A user with no events closes the list: the truncation correction is that user's likelihood.
    representatives = np.append(representatives, len(users))
    count, lives = len(representatives), timeline.lives[representatives]
    impressions = _rows_of(
        representatives, timeline.impressions.assign(counted=band >= 0, band=band)
    )
    spells = _rows_of(representatives, evidence.spells)
    visits = _rows_of(representatives, timeline.visits.assign(row=timeline.visit_rows))

    campaign_wear, campaign_index, gap = _wear(impressions, ["history"])
    creative_wear, creative_index, _ = _wear(impressions, ["history", "creative"])
    state = _State(timeline, impressions, visits)
    stretch_history, stretches = state.stretches(lives, by_week=not merge)
    visit_time = visits.time.to_numpy()
    after, visit_gap, recency = state.at(visits.history.to_numpy(), visit_time, side="left")

    def offsets(history: np.ndarray) -> np.ndarray:
        return np.searchsorted(history, np.arange(count + 1))

    def total(table: pd.DataFrame, column: str) -> np.ndarray:
        return np.bincount(table.history, table[column], count + 1).astype(float)

    events = Events(
        histories=_records(
            impressions=offsets(impressions.history),
            stretches=offsets(stretch_history),
            visits=offsets(visits.history),
            ads_counted=total(impressions, "counted"),
            spells=offsets(spells.history),
            weeks_watched=total(spells.assign(weeks=spells.end - spells.start), "weeks"),
            conversions=total(visits, "converted"),
            start=np.append(lives[:, 0] / DAY, 0),
            presence=np.append(timeline.presence[representatives], 0),
        ),
        impressions=_records(
            creative=impressions.creative,
            campaign_wear=campaign_index,
            creative_wear=creative_index,
            gap=gap,
            week=impressions.week.clip(lower=0),
            counted=impressions.counted,
            band=impressions.band.clip(lower=0),
        ),
        spells=_records(start=spells.start, end=spells.end, band=spells.band),
        stretches=stretches,
        visits=_records(
            day=visit_time // DAY,
            time=visit_time / DAY,
            over_at=visits.over_at / DAY,
            row=visits.row,
            after=after,
            gap=visit_gap,
            recency=recency,
            converted=visits.converted,
        ),
    )
    if merge:
        events, new_numbers = _alike_together(events)
        history_of_user = new_numbers[history_of_user]
    return Histories(
        events=events,
        weights=np.bincount(history_of_user, logs.user_weights, count),
        copies=np.bincount(history_of_user, minlength=count),
        history_of_user=history_of_user,
        campaign_wear=campaign_wear,
        creative_wear=creative_wear,
        longest_gap=logs.weeks - int(impressions.week.to_numpy().min(initial=0)),
        recency_labels=list(timeline.recency_edges),
        ad_bands=evidence.labels,
        weeks=logs.weeks,
        creatives=len(logs.creative_ids),
        is_truncated=not logs.has_audience,
    )


def _merge(timeline: Timeline, users: int) -> tuple[np.ndarray, np.ndarray]:
    """One user for each distinct history, in an order that no row order or user id affects."""
    digest = pd.util.hash_array(timeline.lives[:users] @ [1 << 23, 1])
    for log in (timeline.impressions, timeline.visits):
        rows = pd.util.hash_pandas_object(log.drop(columns="user").astype(np.int64), index=False)
        np.add.at(digest, log.user.to_numpy(), pd.util.hash_array(rows.to_numpy()))
    return np.unique(digest, return_index=True, return_inverse=True)[1:]


def _alike_together(events: Events) -> tuple[Events, np.ndarray]:
    """The histories in the order in which the kernel takes them, and each one's new number.

    Its reads then run through memory in sequence, and its loops keep their lengths.
    """
    sizes = {name: np.diff(events.histories[name]).astype(int) for name in Events._fields[1:]}
    keys = sizes["impressions"], sizes["stretches"], sizes["visits"].clip(0, 2)
    order = np.append(np.lexsort([key[:-1] for key in keys]), len(keys[0]) - 1)
    histories, tables = events.histories[np.append(order, -1)], {}
    for name, size in sizes.items():
        starts = np.append(0, size[order].cumsum())
        shifts = np.repeat(histories[name][:-1] - starts[:-1], size[order])
        tables[name], histories[name] = (
            getattr(events, name)[np.arange(starts[-1]) + shifts],
            starts,
        )
    return Events(histories, **tables), order.argsort()


def _rows_of(users: np.ndarray, log: pd.DataFrame) -> pd.DataFrame:
    log = log.assign(history=pd.Index(users).get_indexer(log.user))
    return log[log.history >= 0].sort_values("history", kind="stable", ignore_index=True)


def _wear(impressions: pd.DataFrame, by: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The distinct (seen, gap) pairs, each impression's pair, and its gap."""
    weeks = impressions.groupby(by).week
    seen, gap = weeks.cumcount().to_numpy(), weeks.diff().fillna(0).to_numpy(np.int64)
    pairs, index = np.unique(np.append(seen * SPAN + gap, 0), return_inverse=True)
    return np.stack(np.divmod(pairs, SPAN)).astype(float), index[:-1], gap


def _records(**columns: np.ndarray) -> np.ndarray:
    """Whole numbers are unsigned, which spares numba its check for a negative index."""
    arrays = [np.asarray(column) for column in columns.values()]
    types = ["f8" if array.dtype.kind == "f" else "u4" for array in arrays]
    records = np.empty(len(arrays[0]), np.dtype(list(zip(columns, types, strict=True)), align=True))
    for name, array in zip(columns, arrays, strict=True):
        records[name] = array
    return records


class _State:
    """Looks up what a history had seen and done by a given time."""

    def __init__(self, timeline: Timeline, impressions: pd.DataFrame, visits: pd.DataFrame) -> None:
        self.start, self.end = timeline.start, timeline.end
        self.edges = np.array(list(timeline.recency_edges.values()), np.int64)
        time = impressions.time.to_numpy().clip(self.start, self.end)
        self.shown = impressions.history.to_numpy() * SPAN + time
        self.shown_week = np.append(0, impressions.week)
        self.visited = np.sort(visits.history.to_numpy() * SPAN + visits.over_at.to_numpy())

    def at(self, history: np.ndarray, time: np.ndarray, side: str) -> tuple[np.ndarray, ...]:
        """(after, gap, recency) just before `time` (side "left") or just after ("right")."""
        key = history * SPAN + time
        last = self.shown.searchsorted(key, side)  # type: ignore[call-overload]
        after = last - self.shown.searchsorted(history * SPAN)
        gap = np.where(after > 0, time // WEEK - self.shown_week[last], 0)
        visit = self.visited.searchsorted(key, side)  # type: ignore[call-overload]
        since = key - np.append(-SPAN, self.visited)[visit]
        return after, gap, self.edges.searchsorted(since, side)  # type: ignore[call-overload]

    def stretches(self, lives: np.ndarray, *, by_week: bool) -> tuple[np.ndarray, np.ndarray]:
        count, (born, lost) = len(lives), lives.T
        cuts = [
            np.arange(count) * SPAN + born,
            (np.arange(count)[:, None] * SPAN + np.arange(WEEK, self.end, WEEK)).ravel(),
            self.shown,
            (self.visited[:, None] + np.append(0, self.edges)).ravel(),
        ]
        history, time = np.divmod(np.unique(np.concatenate(cuts)), SPAN)
        is_alive = (time >= born[history]) & (time < lost[history])
        history, time = history[is_alive], time[is_alive]
        state = np.stack([history, *self.at(history, time, side="right")])
        changes = np.append(True, np.diff(state).any(axis=0)) | (by_week & (time % WEEK == 0))
        (history, after, gap, recency), time = state[:, changes], time[changes]
        end = np.where(np.diff(history, append=count), lost[history], np.roll(time, -1))
        return history, _records(end=end / DAY, after=after, gap=gap, recency=recency)
