"""Which impressions tell of a user's own ad rate, and so of how active the user is.

Those before the first visit always do. After a visit, a retargeter may add ads that say nothing
of the user, and counting them hides real effects. But leaving out ads that do say something
credits them with an active user's visits. So each band of time since the last visit counts, with
a multiplier of its own, unless its ads are out of proportion to the same users' earlier ones.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ad_effects.adstock.timing import DAY, SPAN, WEEK, Timeline

BANDS = {
    "days 00 to 01": 0,
    "days 01 to 03": DAY,
    "days 03 to 07": 3 * DAY,
    "days 07 to 14": 7 * DAY,
    "days 14 to 30": 14 * DAY,
    "days 30 to 60": 30 * DAY,
    "days 60 and on": 60 * DAY,
}
"""By label: the time after a visit at which each starts."""
_FEWEST_ADS = 20
_RAISED, _SPREAD_IF_RAISED, _SPREAD_OTHERWISE = 1.1, 0.25, 0.5


class AdEvidence(NamedTuple):
    """Band 0 is the time before the first visit, and band n is `labels[n - 1]`."""

    labels: list[str]
    impression_band: np.ndarray
    """-1 for an impression that is not counted."""
    spells: pd.DataFrame
    """Columns user, band, start and end. Times are in weeks of delivery: 2.5 is two weeks and
    half of the third week's ads, so that launch days and mailings count for what they deliver."""


def ad_evidence(
    timeline: Timeline, weights: np.ndarray, labels: Sequence[str] | None
) -> AdEvidence:
    """`labels` are the bands to count, or None to choose them from the data."""
    spells = _spells(timeline, len(weights))
    shown = timeline.impressions
    starts = spells.user.to_numpy() * SPAN + spells.start.to_numpy()
    time = shown.time.to_numpy().clip(0)
    spell = starts.searchsorted(shown.user.to_numpy() * SPAN + time, side="right") - 1
    band = np.where(shown.in_window, spells.band.to_numpy()[spell], -1)
    spells["ads"] = np.bincount(spell, shown.in_window, len(spells))
    # An id that lasts the window also counts for the ads at its very edges.
    born, lost = timeline.lives[spells.user].T
    bounds = born * (born > timeline.start), lost + 1
    spells = spells.assign(start=spells.start.clip(*bounds), end=spells.end.clip(*bounds))
    delivered, in_weeks = _delivery(timeline, band == 0, spells[spells.band == 0], weights)

    if labels is None:
        spells["exposure"] = delivered(spells.end.to_numpy()) - delivered(spells.start.to_numpy())
        totals = spells.groupby(["band", "user"])[["ads", "exposure"]].sum()
        present = {n: label for n, label in enumerate(BANDS, 1) if n in totals.index}
        labels = [x for n, x in present.items() if _is_in_proportion(totals.loc[n], totals.loc[0])]
    numbers = np.array([0, *(list(labels).index(x) + 1 if x in labels else -1 for x in BANDS), -1])
    spells = spells.assign(band=numbers[spells.band]).query("band >= 0")
    start, end = in_weeks(spells.start.to_numpy()), in_weeks(spells.end.to_numpy())
    return AdEvidence(
        list(labels), numbers[band], spells[["user", "band"]].assign(start=start, end=end)
    )


def _spells(timeline: Timeline, users: int) -> pd.DataFrame:
    """Each user's time, cut at their visits and at the bands after each; sorted."""
    visits = timeline.visits if timeline.is_event_timed else timeline.visits[:0]
    user, time = visits.user.to_numpy(), visits.time.to_numpy()
    close = timeline.end + 1
    following = np.where(np.diff(user, append=-1) == 0, np.roll(time, -1), close)
    starts = time[:, None] + np.array(list(BANDS.values()))
    visit, band = np.nonzero(starts < following[:, None])
    spells = pd.DataFrame(
        {
            "user": np.append(np.arange(users), user[visit]),
            "band": np.append(np.zeros(users, int), band + 1),
            "start": np.append(np.zeros(users, np.int64), starts[visit, band]),
        }
    ).sort_values("user", kind="stable", ignore_index=True)
    is_last = np.diff(spells.user, append=-1) != 0
    return spells.assign(end=np.where(is_last, close, np.roll(spells.start, -1)))


def _delivery(
    timeline: Timeline, is_before_visit: np.ndarray, waits: pd.DataFrame, weights: np.ndarray
) -> tuple[Callable, Callable]:
    """The ads had by a time by a user yet to visit (Nelson-Aalen); and that in weeks of them."""
    shown = timeline.impressions[is_before_visit].sort_values(["time", "week"])
    time = shown.time.to_numpy()

    def users_after(moments: np.ndarray) -> np.ndarray:
        order = np.argsort(moments)
        later = np.append(np.cumsum(weights[order][::-1])[::-1], 0)
        return later[moments[order].searchsorted(time, side="right")]

    at_risk = users_after(waits.end.to_numpy()) - users_after(waits.start.to_numpy())
    total = np.append(0, np.cumsum(weights[shown.user] / at_risk))
    last_week = (timeline.end - 1) // WEEK
    by_week = total[shown.week.to_numpy().searchsorted(np.arange(last_week + 2))]

    def delivered(by: np.ndarray) -> np.ndarray:
        return total[time.searchsorted(by)]

    def in_weeks(by: np.ndarray) -> np.ndarray:
        week = np.minimum(by // WEEK, last_week)
        so_far = (delivered(by) - by_week[week]).clip(0)
        # One evenly spread impression keeps the share defined in a week with none.
        even, by_clock = 1 / weights.sum(), np.where(by > timeline.end, 1, by / WEEK - week)
        return week + (so_far + even * by_clock) / (np.diff(by_week)[week] + even)

    return delivered, in_weeks


def _is_in_proportion(band: pd.DataFrame, before: pd.DataFrame) -> bool:
    """Is the ad rate in this band the same multiple of the earlier rate for every user?

    If so, a user's ads split binomially between the two, whatever that user's rate. The spread is
    the score estimate of the variance between users of the log multiple. Ads that cause visits
    add a little spread, but they lower the multiple where retargeting raises it.
    """
    before = before.loc[band.index]
    ads, length = band.ads + before.ads, (band.exposure + before.exposure).clip(1e-12)
    above, below = (
        (band.ads * before.exposure / length).sum(),
        (before.ads * band.exposure / length).sum(),
    )
    if min(above, below) < _FEWEST_ADS:
        return False
    multiple = above / below
    share = multiple * band.exposure / (multiple * band.exposure + before.exposure).clip(1e-12)
    miss, variance = band.ads - ads * share, share * (1 - share)
    scores = miss**2 - ads * variance - (1 - 2 * share) * miss
    # Without this cap a few heavy users would decide.
    weight = 1 / (1 + ads * variance) ** 2
    information = max((weight * ads * (ads - 1) * variance**2).sum(), 1e-12)
    spread, error = (
        (weight * scores).sum() / information,
        np.linalg.norm(weight * scores) / information,
    )
    if multiple > _RAISED:
        return bool(spread + error < _SPREAD_IF_RAISED)
    return bool(spread - 2 * error < _SPREAD_OTHERWISE)
