"""Simulated targeting experiments with known truth."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ad_effects.targeting.advertisers import (
    CATEGORIES,
    HOLDOUTS,
    Advertiser,
    Rates,
    draw_advertiser,
)

START, SECOND = np.datetime64("2026-03-02T00:00:00"), np.timedelta64(1, "s")
MINUTE, DAY, WEEK = 60, 86_400, 7 * 86_400
SPLIT_WINDOW = 10 * MINUTE
SEGMENT_SHARES = {"runners": 0.15, "past_buyers": 0.15, CATEGORIES[0]: 0.15, CATEGORIES[1]: 0.15}
BYSTANDER_SHARES = dict.fromkeys(["parents", "students", "cooks", "commuters", "hikers"], 0.08)
COUNTED_USERS = 18_000_000
# The split that is given as rows has a thousandth of the users, so its rates are far higher.
LOGGED_SPLIT_SCALE = 40
COLUMNS = {
    "experiments": [
        *("experiment_id", "ad_arm", "control_arm", "target_segment", "design", "control_segment"),
        *("ad_share", "window_minutes", "cpm", "targeted_cpm", "brand_outcome", "category_outcome"),
    ],
    "exposures": ["experiment_id", "user_id", "arm", "event_at", "clicked", "impressions"],
    "segments": ["user_id", "segment"],
    "outcomes": ["user_id", "outcome", "event_at", "experiment_id", "value"],
    "cell_counts": [
        *("experiment_id", "arm", "target_segment", "is_targeted", "outcome", "users", "responders")
    ],
}


@dataclass(frozen=True)
class SimulatedExperiments:
    """The five input tables, and the true `rate` of each row of `ad_effects__did_cells`."""

    experiments: pd.DataFrame
    exposures: pd.DataFrame
    segments: pd.DataFrame
    outcomes: pd.DataFrame
    cell_counts: pd.DataFrame
    truth: pd.DataFrame

    def inputs(self) -> dict[str, pd.DataFrame]:
        return {name: getattr(self, name) for name in COLUMNS}


def simulate_experiments(*, users: int = 14_000, seed: int = 2012) -> SimulatedExperiments:
    """Eighteen campaigns: two holdouts and a split among `users` people, and seven splits of the
    paper's size as counts. Each split is two campaigns."""
    if users < 1:
        raise ValueError(f"users is {users}. Simulate at least one.")
    rng = np.random.default_rng(seed)
    world = _World(rng, users)
    for experiment_id, advertiser in HOLDOUTS.items():
        world.run_holdout(experiment_id, advertiser)
    for number in range(len(CATEGORIES) // 2):
        first, second = (
            draw_advertiser(rng, category, scale=1 if number else LOGGED_SPLIT_SCALE)
            for category in CATEGORIES[2 * number : 2 * number + 2]
        )
        run = world.count_split if number else world.run_split
        run(f"split{number + 1}", first, second)
    tables = {name: pd.concat(parts, ignore_index=True) for name, parts in world.parts.items()}
    tables["exposures"] = tables["exposures"].astype({"clicked": "Int8", "impressions": "Int64"})
    return SimulatedExperiments(
        **{name: tables[name][columns] for name, columns in COLUMNS.items()}, truth=tables["truth"]
    )


class _World:
    """One population, and the rows that each experiment on it adds to the tables."""

    def __init__(self, rng: np.random.Generator, users: int) -> None:
        self.rng, self.size = rng, users
        self.parts: dict[str, list[pd.DataFrame]] = defaultdict(list)
        self.ids = np.arange(1, users + 1).astype(str)
        # A fifth of the people do most of the responding, before the ad as after. The mean is 1.
        self.activity = np.where(rng.random(users) < 0.2, 4.0, 0.25)
        self.members = {
            segment: rng.random(users) < share
            for segment, share in (SEGMENT_SHARES | BYSTANDER_SHARES).items()
        }
        for segment, is_member in self.members.items():
            self._add("segments", is_member, segment=segment)

    def run_holdout(self, experiment_id: str, advertiser: Advertiser) -> None:
        rng, is_targeted = self.rng, self.members[advertiser.segment]
        saw_ad = rng.random(self.size) < 0.5
        exposed_at = START + rng.integers(0, WEEK, self.size) * SECOND
        impressions = 1 + rng.poisson(np.where(is_targeted, 4.5, 4))
        self._list(
            experiment_id,
            advertiser,
            advertiser.outcomes,
            control_arm="holdout",
            design="holdout",
            window_minutes=WEEK // MINUTE,
            cpm=8.0,
            targeted_cpm=24.0,
        )
        self._add(
            "exposures",
            slice(None),
            experiment_id=experiment_id,
            arm=np.where(saw_ad, advertiser.arm, "holdout"),
            event_at=exposed_at,
            impressions=impressions * saw_ad,
        )
        for outcome, rates in advertiser.outcomes.items():
            # The week before exposure, the window, and the week after it.
            for week in (-1, 0, 1):
                self._add(
                    "outcomes",
                    self._responds(rates, saw_ad & (week == 0), is_targeted),
                    experiment_id=experiment_id,
                    outcome=outcome,
                    event_at=exposed_at + (week * WEEK + rng.integers(0, WEEK, self.size)) * SECOND,
                    value=(rng.lognormal(3.4, 0.5, self.size) * np.sqrt(self.activity)).round(2),
                )

    def run_split(self, experiment_id: str, first: Advertiser, second: Advertiser) -> None:
        rng = self.rng
        self._list_split(experiment_id, first, second)
        exposed_at = START + rng.integers(0, DAY, self.size) * SECOND
        returns = rng.random(self.size) < 0.1
        gap = rng.integers(MINUTE, 2 * SPLIT_WINDOW, self.size)
        window = np.where(returns, np.minimum(gap, SPLIT_WINDOW), SPLIT_WINDOW)
        saw_first = rng.random(self.size) < 0.5
        ctr = np.where(saw_first, first.ctr, second.ctr)
        for advertiser, saw_ad in [(first, saw_first), (second, ~saw_first)]:
            is_targeted = self.members[advertiser.segment]
            ctr *= np.where(is_targeted, advertiser.clickiness, 1)
            ctr *= np.where(is_targeted & saw_ad, advertiser.interest, 1)
            for outcome, rates in advertiser.outcomes.items():
                self._add(
                    "outcomes",
                    self._responds(rates, saw_ad, is_targeted),
                    experiment_id=experiment_id,
                    outcome=outcome,
                    event_at=exposed_at + rng.integers(0, window) * SECOND,
                )
        self._add(
            "exposures",
            slice(None),
            experiment_id=experiment_id,
            arm=np.where(saw_first, first.arm, second.arm),
            event_at=exposed_at,
            clicked=(rng.random(self.size) < ctr).astype(int),
        )
        self._add(
            "exposures",
            returns,
            experiment_id=experiment_id,
            arm=rng.choice([first.arm, second.arm], self.size),
            event_at=exposed_at + gap,
            clicked=0,
        )

    def count_split(self, experiment_id: str, first: Advertiser, second: Advertiser) -> None:
        self._list_split(experiment_id, first, second)
        for advertiser, other in [(first, second), (second, first)]:
            share = self.rng.uniform(0.02, 0.08)
            users = self.rng.multinomial(COUNTED_USERS, np.tile([1 - share, share], 2) / 2)
            outcomes = advertiser.outcomes | {"click": advertiser.click_rates(other)}
            for outcome, rates in outcomes.items():
                counts = {
                    "experiment_id": experiment_id,
                    "arm": np.repeat([other.arm, advertiser.arm], 2),
                    "target_segment": advertiser.segment,
                    "is_targeted": [False, True] * 2,
                    "outcome": outcome,
                    "users": users,
                    "responders": self.rng.binomial(users, rates.ravel()),
                }
                self.parts["cell_counts"].append(pd.DataFrame(counts))

    def _responds(self, rates: Rates, saw_ad: np.ndarray, is_targeted: np.ndarray) -> np.ndarray:
        rate = rates[saw_ad.astype(int), is_targeted.astype(int)]
        return self.rng.random(self.size) < rate * self.activity

    def _add(self, table: str, rows: np.ndarray | slice, **columns: Any) -> None:
        self.parts[table].append(pd.DataFrame({"user_id": self.ids, **columns})[rows])

    def _list_split(self, experiment_id: str, first: Advertiser, second: Advertiser) -> None:
        for advertiser, other in [(first, second), (second, first)]:
            brand, category = advertiser.outcomes
            self._list(
                experiment_id,
                advertiser,
                advertiser.outcomes | {"click": advertiser.click_rates(other)},
                control_arm=other.arm,
                control_segment=other.segment,
                design="split",
                window_minutes=SPLIT_WINDOW // MINUTE,
                cpm=1.0,
                targeted_cpm=3.0,
                brand_outcome=brand,
                category_outcome=category,
            )

    def _list(
        self, experiment_id: str, advertiser: Advertiser, truth: dict[str, Rates], **settings: Any
    ) -> None:
        key = {
            "experiment_id": experiment_id,
            "ad_arm": advertiser.arm,
            "target_segment": advertiser.segment,
        }
        self.parts["experiments"].append(pd.DataFrame([key | settings | {"ad_share": 0.5}]))
        cells = {"saw_ad": [False, False, True, True], "is_targeted": [False, True] * 2}
        for outcome, rates in truth.items():
            rows = key | {"outcome": outcome} | cells | {"rate": rates.ravel()}
            self.parts["truth"].append(pd.DataFrame(rows))
