"""One campaign's logs and holdouts, in the shape that the model reads."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

FEWEST_RESPONDERS = 10
ENOUGH_USERS = 16_000
"""For sums and checks whose sampling error is then small beside the posterior's."""
ENOUGH_USERS_TO_SPLIT = 2 * ENOUGH_USERS
"""For comparisons between groups of users, and the largest fit that is exact unasked."""


@dataclass(frozen=True, kw_only=True)
class CampaignLogs:
    """Users are numbered from 0, and `day` counts local days from the start of the first week."""

    impressions: pd.DataFrame
    """Columns user, creative (a position in `creative_ids`), day and is_date."""
    visits: pd.DataFrame
    """Columns user, day, is_date and converted."""
    user_weights: np.ndarray
    """How many users each stands for: 1, unless the users are a stratified sample."""
    creative_ids: Sequence[str]
    observed_from: float
    observed_to: float
    has_audience: bool = False
    """Whether silent users are listed too. If not, the likelihood corrects for their absence."""

    @property
    def weeks(self) -> int:
        return int(np.ceil(self.observed_to / 7))

    @property
    def has_conversions(self) -> bool:
        return bool(self.visits.converted.any())

    def until(self, day: float) -> "CampaignLogs":
        """The same users, with the window ending at `day` and later events left out."""
        inside = (self.visits.day >= np.floor(self.observed_from)) & (self.visits.day < day)
        impressions = self.impressions[self.impressions.day < day]
        return replace(self, impressions=impressions, visits=self.visits[inside], observed_to=day)

    def within_window(self) -> "CampaignLogs":
        """The events that bear on the window, and the users whom they put in the log."""
        logs = self.until(self.observed_to)
        return logs.select(logs.is_logged())

    def is_logged(self) -> np.ndarray:
        logged = np.full(len(self.user_weights), self.has_audience)
        logged[self.impressions.user[self.impressions.day >= np.floor(self.observed_from)]] = True
        logged[self.visits.user] = True
        return logged

    def with_unlogged(self, count: int) -> "CampaignLogs":
        """The logs with `count` silent users of no weight at the end, to stand for those unseen."""
        return replace(self, user_weights=np.append(self.user_weights, np.full(count, 1e-9)))

    def with_shown_creatives(self) -> "CampaignLogs":
        shown, creative = np.unique(self.impressions.creative, return_inverse=True)
        return replace(
            self,
            impressions=self.impressions.assign(creative=creative),
            creative_ids=[self.creative_ids[i] for i in shown],
        )

    def thinned(self, users: int) -> tuple["CampaignLogs", np.ndarray]:
        """A weighted sample of about so many users, and who they are. Visitors get half.

        It is taken at even steps through the users in order of activity, which keeps the totals.
        """
        count, visitor = len(self.user_weights), self.visits.user
        shown, visits, conversions = (
            np.bincount(user, minlength=count)
            for user in (
                self.impressions.user,
                visitor,
                visitor[self.visits.converted.to_numpy(bool)],
            )
        )
        sizes = np.bincount(visits > 0, minlength=2)
        quotas = np.maximum(users / 2, users - sizes[::-1])
        chance = np.minimum(quotas / sizes.clip(1), 1)[visits.clip(0, 1)]
        order, keep = np.lexsort((shown, visits, conversions)), chance == 1
        keep[order] |= np.diff(np.floor(chance[order].cumsum() + 0.5), prepend=0) > 0
        return replace(self, user_weights=self.user_weights / chance).select(keep), keep

    def select(self, keep: np.ndarray) -> "CampaignLogs":
        """The users marked in `keep`, numbered afresh."""
        number = np.cumsum(keep) - 1
        impressions, visits = (
            log[keep[log.user]].assign(user=lambda kept: number[kept.user])
            for log in (self.impressions, self.visits)
        )
        return replace(
            self, impressions=impressions, visits=visits, user_weights=self.user_weights[keep]
        )

    @classmethod
    def from_tables(
        cls,
        impressions: pd.DataFrame,
        visits: pd.DataFrame,
        conversions: pd.DataFrame | None = None,
    ) -> "CampaignLogs":
        """From clean tables in memory, such as the simulator's, in whole weeks from Monday.

        Conversions name their `visit_id`. Cleaning real logs is the work of the SQL models.
        """
        times = pd.concat([impressions.event_at, visits.event_at])
        start = times.min().normalize() - pd.Timedelta(days=times.min().weekday())
        users = pd.Index(pd.concat([impressions.user_id, visits.user_id]).unique())
        creative, creative_ids = pd.factorize(impressions.creative_id, sort=True)

        def events(table: pd.DataFrame) -> pd.DataFrame:
            day = ((table.event_at - start) / pd.Timedelta(days=1)).to_numpy()
            user = users.get_indexer(table.user_id)
            return pd.DataFrame({"user": user, "day": day, "is_date": not (day % 1).any()})

        converted = conversions is not None and visits.visit_id.isin(conversions.visit_id).values
        return cls(
            impressions=events(impressions).assign(creative=creative),
            visits=events(visits).assign(converted=converted),
            user_weights=np.ones(len(users)),
            creative_ids=list(creative_ids),
            observed_from=0.0,
            observed_to=7.0 * ((times.max() - start).days // 7 + 1),
        )


@dataclass(frozen=True, kw_only=True)
class Holdout:
    """A randomised experiment in which the control arm saw none of the campaign's ads."""

    experiment_id: str
    outcome: str
    counts_conversions: bool
    """Whether the outcome is the campaign's conversions, rather than its visits."""
    ad_users: int
    ad_responders: int
    control_users: int
    control_responders: int
    windows: np.ndarray
    """By user of the logs: the days from and to which outcomes count; NaN outside the ad arm."""
    is_control: np.ndarray

    def select(self, keep: np.ndarray) -> "Holdout":
        return replace(self, windows=self.windows[keep], is_control=self.is_control[keep])

    @property
    def log_share(self) -> float:
        """The log of the control arm's response rate over the ad arm's."""
        return float(
            np.log(
                self.control_responders / self.control_users * self.ad_users / self.ad_responders
            )
        )

    @property
    def standard_error(self) -> float:
        control = 1 / self.control_responders - 1 / self.control_users
        return float(np.sqrt(control + 1 / self.ad_responders - 1 / self.ad_users))

    @property
    def is_too_small(self) -> bool:
        return min(self.ad_responders, self.control_responders) < FEWEST_RESPONDERS
