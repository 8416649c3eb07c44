"""Which creative to show for one history, from a stored fit: for use inside an ad server."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import lru_cache
from pathlib import Path
from typing import Self
from zoneinfo import ZoneInfo

import duckdb
import numpy as np

from ad_effects.adstock.warehouse import rows_of
from ad_effects.adstock.wearout import freshness
from ad_effects.database import connect, find_table
from ad_effects.decisions.chances import is_close_call
from ad_effects.decisions.exploration import with_floor
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.stored import FIT_TABLES, read_campaigns
from ad_effects.errors import InputError

History = Iterable[tuple[str, date]]
"""Impressions as (creative_id, when), in any order. A datetime with no zone is in UTC."""


@dataclass(frozen=True)
class Recommendation:
    """The columns of `ad_effects__next_creative` that go by these names."""

    creative_id: str
    expected_effect: float
    prob_best: float
    runner_up_id: str | None
    is_close_call: bool


class Recommender:
    """Holds one campaign's fit in memory, and no state about users. Threads may share it."""

    def __init__(
        self,
        lineup: Lineup,
        *,
        first_week_start: date,
        time_zone: str = "UTC",
        exploration_share: float = 0.1,
        fit_id: str | None = None,
    ) -> None:
        self.fit_id = fit_id
        self._lineup, self._exploration_share = lineup, exploration_share
        self._first_week_start, self._zone = first_week_start, ZoneInfo(time_zone)
        self._position = {creative_id: i for i, creative_id in enumerate(lineup.creative_ids)}
        self._effects = np.ascontiguousarray(lineup.ads.creative_effect.T)
        self._fresh_scores = self._effects - lineup.surcharge[:, None]
        self._fresh_means = self._fresh_scores.mean(axis=1)
        self._creative_freshness = lru_cache(1024)(self._compute_creative_freshness)
        self._campaign_effect = lru_cache(4096)(self._compute_campaign_effect)

    @classmethod
    def load(cls, path: str | Path, campaign_id: str | None = None) -> Self:
        """From the folder that `ad-effects export` wrote, or from the DuckDB file itself."""
        path = Path(path)
        if not (path.is_file() or (path / "fit").is_dir()):
            raise InputError(
                f"{path} is neither a DuckDB file nor a folder from ad-effects export."
            )
        with duckdb.connect() if path.is_dir() else connect(path) as connection:
            campaigns, creatives, draws = (
                connection.read_parquet(str(path / "fit" / f"{name}.parquet"))
                if path.is_dir()
                else find_table(connection, name)
                for name in FIT_TABLES
            )
            known = sorted(campaigns.df().campaign_id)
            wanted = known if campaign_id is None else [campaign_id]
            if len(wanted) != 1 or wanted[0] not in known:
                raise InputError(
                    f"Name a campaign with a usable fit in {path}: {', '.join(known) or 'none has'}"
                    ". A campaign whose fit failed has none; see ad_effects__checks."
                )
            [campaign] = read_campaigns(rows_of(campaigns, wanted[0]), creatives, draws)
        return cls(
            campaign.lineup,
            first_week_start=campaign.first_week_start,
            time_zone=campaign.time_zone,
            exploration_share=campaign.exploration_share,
            fit_id=campaign.fit_id,
        )

    def recommend(
        self, history: History, *, on: date | None = None, among: Collection[str] | None = None
    ) -> Recommendation | None:
        """The best creative on a day (today, by default), or None if none may be served.

        `among` narrows the choice, say to the creatives that fit the slot or have share left.
        """
        allowed, (campaign_wear, wear) = self._allowed(among), self._wear(history, on)
        if not allowed.any():
            return None
        scores, means = self._fresh_scores.copy(), self._fresh_means.copy()
        for creative, state in wear.items():
            effects = self._effects[creative] * self._creative_freshness(*state)
            scores[creative] = effects - self._lineup.surcharge[creative]
            means[creative] = scores[creative].mean()
        scores[~allowed] = means[~allowed] = -np.inf
        best, *others = np.argsort(-means.round(12), kind="stable")[: min(allowed.sum(), 2)]
        effect = self._campaign_effect(*campaign_wear) + means[best] + self._lineup.surcharge[best]
        ids = self._lineup.creative_ids
        return Recommendation(
            creative_id=ids[best],
            expected_effect=float(effect),
            prob_best=float((scores[best] == scores.max(axis=0)).mean()),
            runner_up_id=ids[others[0]] if others else None,
            is_close_call=any(is_close_call((scores[best] > scores[i]).mean()) for i in others),
        )

    def explore(
        self,
        history: History,
        rng: np.random.Generator,
        *,
        on: date | None = None,
        among: Collection[str] | None = None,
    ) -> str | None:
        """A creative by Thompson sampling: the best under one draw, but for the even floor."""
        allowed, (_, wear) = self._allowed(among), self._wear(history, on)
        if not allowed.any():
            return None
        draw = rng.integers(self._lineup.draws)
        effects = self._effects[:, draw].copy()
        for creative, state in wear.items():
            effects[creative] *= self._creative_freshness(*state)[draw]
        best = np.where(allowed, effects - self._lineup.surcharge, -np.inf).argmax()
        is_best = np.arange(len(allowed)) == best
        weights = with_floor(is_best, allowed, self._exploration_share)
        return self._lineup.creative_ids[rng.choice(len(weights), p=weights)]

    def _allowed(self, among: Collection[str] | None) -> np.ndarray:
        if among is None:
            return self._lineup.can_serve
        if isinstance(among, str):
            raise TypeError("among takes a list of creative ids, not one string.")
        wanted = set(map(str, among))
        return self._lineup.can_serve & [c in wanted for c in self._lineup.creative_ids]

    def _wear(
        self, history: History, on: date | None
    ) -> tuple[tuple[int, int], dict[int, tuple[int, int]]]:
        """(seen, gap) for the campaign and by creative. An unknown creative wears the campaign."""
        today = self._day(on or datetime.now(UTC))
        ages: dict[int | None, list[int]] = {}
        for creative_id, when in history:
            if (day := self._day(when)) <= today:
                creative = self._position.get(str(creative_id))
                ages.setdefault(creative, []).append(today // 7 - day // 7)
        every = [age for some in ages.values() for age in some]
        wear = {c: (len(some), min(some)) for c, some in ages.items() if c is not None}
        return (len(every), min(every, default=0)), wear

    def _day(self, when: date) -> int:
        if isinstance(when, datetime):
            when = when.replace(tzinfo=when.tzinfo or UTC).astimezone(self._zone).date()
        return (when - self._first_week_start).days

    def _compute_creative_freshness(self, seen: int, gap: int) -> np.ndarray:
        ads = self._lineup.ads
        return freshness(ads.creative_retention, ads.creative_restoration, seen, gap)

    def _compute_campaign_effect(self, seen: int, gap: int) -> float:
        ads = self._lineup.ads
        left = freshness(ads.campaign_retention, ads.campaign_restoration, seen, gap)
        return (ads.campaign_effect * left).mean()
