"""Times next creatives against plain NumPy, plans with their memory, and the ad-server API.

The histories are random, over ten weeks, and the draws are scattered around the paper's estimates.
"""

import argparse
import multiprocessing
import resource
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import duckdb
import numpy as np

from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.wearout import freshness
from ad_effects.decisions.api import Recommender
from ad_effects.decisions.exposure import Exposure
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.recommend import recommend
from ad_effects.decisions.stored import Campaign
from ad_effects.decisions.stream import stream_histories
from ad_effects.decisions.user_tables import plan_users, score_users
from ad_effects.simulation.world import PAPER_ADS

START, WEEKS, DRAWS = date(2026, 1, 5), 10, 1600


def make_campaign(users: int, creatives: int) -> Campaign:
    rng = np.random.default_rng(0)
    draws = {
        k: rng.lognormal(0, 0.1, (1, DRAWS)) * np.mean(v) for k, v in PAPER_ADS._asdict().items()
    }
    draws["creative_effect"] = rng.normal(
        rng.normal(0.5, 0.2, creatives), 0.1, (1, DRAWS, creatives)
    )
    posterior = Posterior(draws, {"creative_effect": [f"c{i:04}" for i in range(creatives)]})
    return Campaign(
        campaign_id="all",
        fit_id="benchmark",
        timing="event",
        users=users,
        first_week_start=START,
        week=WEEKS,
        time_zone="UTC",
        visit_value=np.nan,
        conversion_value=np.nan,
        exploration_share=0.1,
        plan_weeks=4,
        plan_per_week=1,
        seed=0,
        posterior=posterior,
        lineup=Lineup.build(posterior),
    )


def write_histories(path: Path, users: int, creatives: int) -> None:
    """Ten impressions a user on average, and many more for a few."""
    with duckdb.connect(path) as connection:
        connection.execute(f"""
            set enable_progress_bar = false;
            create table history as
            select
                'all' as campaign_id,
                'u' || floor({users} * pow(hash(i, 'user') / pow(2, 64), 1.5))::int as user_id,
                printf('c%04d', hash(i, 'creative') % {creatives}) as creative_id,
                (hash(i, 'week') % {WEEKS})::int + 1 as week_index,
                count(*) as impressions
            from range({10 * users}) as numbers(i)
            group by all;
            insert into history
            select campaign_id, user_id, null, 1, sum(impressions) from history group by all;
            create table creatives as
            select 'all' as campaign_id, printf('c%04d', range) as creative_id
            from range({creatives})
        """)


def plain_numpy(lineup: Lineup, exposure: Exposure) -> tuple[np.ndarray, np.ndarray]:
    """Users x creatives x draws, in blocks that fit the cache, with wear looked up in a table."""
    ads, best, chance = lineup.ads, [], []
    seen, gap = np.indices((exposure.seen.max() + 1, exposure.gap.max() + 1))[..., None]
    fresh = freshness(ads.creative_retention, ads.creative_restoration, seen, gap)
    effect = np.ascontiguousarray(ads.creative_effect.T)
    block = max(150_000 // effect.size, 1)
    for start in range(0, len(exposure.seen), block):
        effects = fresh[exposure.seen[start : start + block], exposure.gap[start : start + block]]
        effects *= effect
        best.append(effects.mean(axis=2).argmax(axis=1))
        own = effects[np.arange(len(effects)), best[-1]]
        chance.append((own == effects.max(axis=1)).mean(axis=1))
    return np.concatenate(best), np.concatenate(chance)


def timed(function: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    """The result, and the CPU seconds of all threads."""
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def compare_scoring(path: Path, campaign: Campaign) -> None:
    lineup, ours, plain = campaign.lineup, 0.0, 0.0
    with duckdb.connect(path) as connection:
        batches = list(stream_histories(*map(connection.table, ["history", "creatives"]), ["all"]))
    exposures = [Exposure.at(WEEKS, b.counts, len(lineup.creative_ids)) for b in batches]
    recommend(lineup, exposures[-1])
    for exposure in exposures:
        result, seconds = timed(recommend, lineup, exposure)
        (best, chance), plain_seconds = timed(plain_numpy, lineup, exposure)
        ours, plain = ours + seconds, plain + plain_seconds
        np.testing.assert_array_equal(result.creative, best)
        np.testing.assert_allclose(result.prob_best, chance, atol=0.01)
    print(f"Scoring: {ours:.2f} CPU-s, against {plain:.1f} for plain NumPy: {plain / ours:.0f}x")


def table_to_table(path: Path, campaign: Campaign, make_rows: Callable[..., Any]) -> str:
    """As the dbt model does it. Run in a process of its own, for the sake of its peak memory."""
    with duckdb.connect(path, config={"memory_limit": "4GB"}) as connection:
        connection.execute("set enable_progress_bar = false")
        start = time.process_time()
        rows = make_rows([campaign], connection.table("creatives"), connection.table("history"))
        writer = connection.cursor().register("rows", rows)
        writer.execute("set enable_progress_bar = false")
        [(count,)] = writer.execute("create or replace table result as from rows").fetchall()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20
    return f"{count:,} rows in {time.process_time() - start:.1f} CPU-s, peak memory {peak:.2f} GB"


def time_api(lineup: Lineup) -> None:
    recommender, rng = Recommender(lineup, first_week_start=START), np.random.default_rng(0)
    today, seconds = START + timedelta(weeks=WEEKS), []
    for _ in range(2000):
        shown = zip(rng.choice(lineup.creative_ids, 10), rng.integers(70, size=10), strict=True)
        history = [(str(creative), START + timedelta(int(day))) for creative, day in shown]
        start = time.thread_time()
        recommender.recommend(history, on=today)
        seconds.append(time.thread_time() - start)
    median, slow = 1000 * np.quantile(seconds, [0.5, 0.99])
    print(f"API, ten impressions each: median {median:.2f} CPU-ms, 99th percentile {slow:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--users", type=int, default=1_000_000)
    parser.add_argument("--creatives", type=int, default=9)
    options = parser.parse_args()
    campaign = make_campaign(options.users, options.creatives)
    print(f"{options.users:,} users, {options.creatives} creatives, {DRAWS} draws")
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as alone,
    ):
        path = Path(folder, "histories.duckdb")
        alone.submit(write_histories, path, options.users, options.creatives).result()
        for name, make_rows in {"next_creative": score_users, "plans": plan_users}.items():
            print(f"{name}: {alone.submit(table_to_table, path, campaign, make_rows).result()}")
        compare_scoring(path, campaign)
    time_api(campaign.lineup)


if __name__ == "__main__":
    main()
