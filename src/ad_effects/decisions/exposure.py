"""What users have seen: as counts for the next choice, and one by one for the stock."""

from typing import NamedTuple, Self

import numpy as np
from numba import njit


class Counts(NamedTuple):
    """Rows of how often a user saw a creative in a week. All three are numbered from 0."""

    user: np.ndarray
    creative: np.ndarray
    week: np.ndarray
    impressions: np.ndarray
    users: int
    """Those with no row included."""


class Exposure(NamedTuple):
    """Impressions so far and the weeks since the last, by user and creative, then by user."""

    seen: np.ndarray
    gap: np.ndarray
    campaign_seen: np.ndarray
    campaign_gap: np.ndarray

    @classmethod
    def at(cls, week: int, counts: Counts, creatives: int) -> Self:
        """As things stand in `week`, which no row may come after."""
        seen, gap = np.zeros((2, counts.users, creatives), np.int32)
        campaign_seen, campaign_gap = np.zeros((2, counts.users), np.int32)
        user, creative, when, times = (np.asarray(column, np.int32) for column in counts[:4])
        _tally(week, user, creative, when, times, seen, gap, campaign_seen, campaign_gap)
        return cls(seen, gap, campaign_seen, campaign_gap)


@njit(cache=True, nogil=True)
def _tally(
    now: int,
    users: np.ndarray,
    creatives: np.ndarray,
    weeks: np.ndarray,
    impressions: np.ndarray,
    seen: np.ndarray,
    gap: np.ndarray,
    campaign_seen: np.ndarray,
    campaign_gap: np.ndarray,
) -> None:
    for row, user in enumerate(users):
        creative, age = creatives[row], now - weeks[row]
        if seen[user, creative] == 0 or age < gap[user, creative]:
            gap[user, creative] = age
        if campaign_seen[user] == 0 or age < campaign_gap[user]:
            campaign_gap[user] = age
        seen[user, creative] += impressions[row]
        campaign_seen[user] += impressions[row]


class Impressions(NamedTuple):
    """One row for each impression, by user and then time, with the wear that it met."""

    user: np.ndarray
    creative: np.ndarray
    week: np.ndarray
    elapsed: np.ndarray
    """The share of its week that had passed when it began to count."""
    campaign_seen: np.ndarray
    campaign_gap: np.ndarray
    creative_seen: np.ndarray
    creative_gap: np.ndarray

    @classmethod
    def of(
        cls, user: np.ndarray, creative: np.ndarray, week: np.ndarray, elapsed: np.ndarray | float
    ) -> Self:
        """From rows in any order. Those at the same moment keep the order that they came in."""
        user, creative, week = (np.asarray(column, np.int64) for column in (user, creative, week))
        shares = np.broadcast_to(np.asarray(elapsed, float), len(user))
        order = np.lexsort((shares, week, user))
        user, creative, week = user[order], creative[order], week[order]
        campaign_wear = _wear(user, np.zeros_like(creative), week)
        return cls(
            user, creative, week, shares[order], *campaign_wear, *_wear(user, creative, week)
        )

    @classmethod
    def from_counts(cls, counts: Counts) -> Self:
        """With every impression at the start of its week."""
        rows = np.argsort(counts.creative, kind="stable")
        rows = np.repeat(rows, counts.impressions[rows])
        return cls.of(counts.user[rows], counts.creative[rows], counts.week[rows], 0.0)

    def where(self, keep: np.ndarray) -> Self:
        """Some of the rows, each with the wear that it had."""
        return type(self)(*(column[keep] for column in self))

    def counts(self, users: int) -> Counts:
        return Counts(self.user, self.creative, self.week, np.ones_like(self.user), users)


@njit(cache=True, nogil=True)
def _wear(users: np.ndarray, kinds: np.ndarray, weeks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many of its kind the user saw before each row, and the weeks since the last."""
    seen, gap = np.zeros_like(users), np.zeros_like(users)
    latest = np.full(kinds.max() + 1 if len(kinds) else 0, -1)
    for row, kind in enumerate(kinds):
        before = latest[kind]
        if before >= 0 and users[before] == users[row]:
            seen[row], gap[row] = seen[before] + 1, weeks[row] - weeks[before]
        latest[kind] = row
    return seen, gap
