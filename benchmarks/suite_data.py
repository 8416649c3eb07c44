"""Simulated campaigns of any size and shape, as Parquet files in the order of time."""

from dataclasses import dataclass, replace
from pathlib import Path

import duckdb
import numpy as np

from ad_effects.simulation import Behaviour, World, simulate_campaign
from ad_effects.simulation.campaign import START

LOGS = ("impressions", "visits", "conversions")
_IDS = ("user_id", "visit_id")
_USERS_AT_ONCE = 250_000
_LOG_VISIT_RATES = {0.4: -3.1, 0.13: -4.65, 0.005: -8.3}
"""Those that give about this share of visitors over ten weeks."""


@dataclass(frozen=True)
class Shape:
    users: int
    """In each campaign. Over ten weeks they get ten impressions each on average."""
    creatives: int = 9
    weeks: int = 10
    campaigns: int = 1
    visitors: float = 0.13

    @property
    def world(self) -> World:
        effects = np.random.default_rng(0).normal(0.25, 0.15, self.creatives)
        return World(
            weeks=self.weeks,
            ads=World().ads._replace(
                campaign_effect=0.3,
                creative_effect=effects,
                carryover=0.5,
                campaign_retention=0.5,
                creative_retention=0.7,
            ),
            rotation=np.ones(self.creatives),
            user_means=(-0.47, _LOG_VISIT_RATES[self.visitors], -1.5, 1, 0.1),
            user_sds=(0.9, 0.8, 0.8, 0.15, 0.2),
            never_exposed_share=0.1,
            impression_weeks=(0, 0.1, -0.1, 0.2, 0, -0.2),
            behaviour=Behaviour(return_effect=0.5),
        )

    @property
    def first_effect(self) -> float:
        return self.world.ads.campaign_effect + self.world.ads.creative_effect.mean()


def write_logs(folder: Path, shape: Shape) -> None:
    """`all/` has one more day than `before/`."""
    world = replace(shape.world, weeks=shape.weeks + 1)
    for name in ("parts", "all", "before"):
        (folder / name).mkdir(parents=True)
    with duckdb.connect(folder / "parts" / "scratch.duckdb") as connection:
        connection.execute("set enable_progress_bar = false")
        starts = range(0, shape.users, _USERS_AT_ONCE)
        for seed, (campaign, start) in enumerate(np.ndindex(shape.campaigns, len(starts))):
            users = min(shape.users - starts[start], _USERS_AT_ONCE)
            logs = simulate_campaign(world, users=users, seed=seed).inputs()
            for name in LOGS:
                rows = connection.from_df(logs[name])
                ids = ", ".join(f"{x} || '.{seed}' as {x}" for x in _IDS if x in rows.columns)
                extra = f", 'campaign {campaign}' as campaign_id" * (shape.campaigns > 1)
                part = str(folder / "parts" / f"{name}_{seed}.parquet")
                rows.select(f"* replace ({ids}){extra}").write_parquet(part)
        for name in LOGS:
            parts = connection.read_parquet(str(folder / "parts" / f"{name}_*.parquet"))
            until = f"event_at < timestamp '{START}' + interval {{}} day".format
            whole, before = (str(folder / x / f"{name}.parquet") for x in ("all", "before"))
            parts.filter(until(7 * shape.weeks + 1)).order("event_at").write_parquet(whole)
            connection.read_parquet(whole).filter(until(7 * shape.weeks)).write_parquet(before)
