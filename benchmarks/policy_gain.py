"""Does the policy's true gain lie inside the reported interval?

Each simulated campaign has parameters of its own. It is fitted by Laplace's approximation, and
the recommended creatives are then run forward with its true parameters and people.
"""

import argparse
from collections import Counter
from itertools import groupby

import numpy as np
import pandas as pd

from ad_effects.adstock.fit import approximate_posterior
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.settings import FitSettings
from ad_effects.adstock.wearout import AdParameters, impression_effect
from ad_effects.decisions.draw_sample import draw_sample
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.policies import WEEKS_COUNTED, compare_policies, replay
from ad_effects.decisions.sample import Sample
from ad_effects.simulation import World, simulate_campaign

CREATIVES = 6


def random_world(seed: int, *, has_gain: bool) -> World:
    rng = np.random.default_rng(seed)
    ads = AdParameters(
        campaign_effect=rng.uniform(0.2, 0.7),
        creative_effect=rng.uniform(0.1, 0.4) + has_gain * rng.normal(0, 0.2, CREATIVES),
        carryover=rng.uniform(0.2, 0.6),
        campaign_retention=rng.uniform(0.2, 0.7),
        creative_retention=rng.uniform(0.3, 0.8) if has_gain else 1.0,
        campaign_restoration=rng.uniform(0.05, 0.5),
        creative_restoration=rng.uniform(0.05, 0.5),
    )
    return World(
        weeks=8,
        timing=("event", "weekly")[seed % 2],
        ads=ads,
        rotation=rng.dirichlet(np.full(CREATIVES, 2.0)),
        user_means=(-2.4, -2.6, -0.5, 1.0, 0.1),
        user_sds=(0.7, 0.6, 0.8, 0.2, 0.2),
    )


def true_visits(world: World, people: pd.DataFrame, sample: Sample, served: np.ndarray) -> float:
    """Expected visits of the users reached, one impression at a time, with nothing estimated."""
    ads, last = world.ads, sample.last_week
    log = pd.DataFrame(sample.impressions._asdict())
    log.loc[log.week == last, "creative"] = served
    reached = log[log.user.isin(log.user[log.week == last])]
    total, persons = 0.0, list(people.itertuples())
    for user, shown in groupby(reached.itertuples(), lambda row: row.user):
        person, rows = persons[user], list(shown)
        rate = person.can_visit * np.exp(person.log_visit_rate + world.visit_weeks[last])
        seen, latest, stock = Counter(), Counter(), 0.0
        for week in range(last + WEEKS_COUNTED):
            stock, since, weeks_at = stock * ads.carryover, 0.0, []
            for row in (row for row in rows if row.week == week):
                weeks_at.append((row.elapsed - since, stock))
                wear = [n for k in ("any", row.creative) for n in (seen[k], week - latest[k])]
                stock += impression_effect(ads, ads.creative_effect[row.creative], *wear)
                since, latest["any"], latest[row.creative] = row.elapsed, week, week
                seen.update(["any", row.creative])
            for length, level in [*weeks_at, (1 - since, stock)] if week >= last else []:
                total += length * rate * np.exp(person.visit_sensitivity * level)
    return total


def one_campaign(seed: int, users: int, *, has_gain: bool) -> dict[str, float]:
    world = random_world(seed, has_gain=has_gain)
    campaign = simulate_campaign(world, users=users, seed=seed)
    logs = CampaignLogs.from_tables(campaign.impressions, campaign.visits, campaign.conversions)
    user_ids = pd.concat([campaign.impressions.user_id, campaign.visits.user_id]).unique()
    people = campaign.people.set_index("user_id").loc[user_ids]

    posterior = approximate_posterior(logs, FitSettings(timing=world.timing, seed=seed))
    sample = draw_sample(logs, posterior, Lineup.build(posterior), world.timing, seed=seed)
    choices = {k: v for k, v in replay(sample).items() if k in ("observed", "recommended")}
    table = compare_policies(sample, choices)
    row = table.query("policy == 'recommended' and outcome == 'visits' and weeks_ahead.isna()")
    observed, recommended = (true_visits(world, people, sample, c) for c in choices.values())
    return {
        "truth": round(recommended - observed, 6),
        "true_share": recommended / observed - 1,
        **row.iloc[0][["gain", "gain_q025", "gain_q975", "gain_share"]],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--campaigns", type=int, default=40)
    parser.add_argument("--users", type=int, default=3000)
    options = parser.parse_args()
    worlds = {
        "Creatives differ and wear out": (True, options.campaigns),
        "Identical creatives, no creative wearout": (False, options.campaigns // 2),
    }
    for name, (has_gain, count) in worlds.items():
        runs = pd.DataFrame(one_campaign(s, options.users, has_gain=has_gain) for s in range(count))
        print(
            f"{name}: the 95% interval holds the true gain in "
            f"{runs.truth.between(runs.gain_q025, runs.gain_q975).sum()} of {count} campaigns. "
            f"Median gain: true {runs.true_share.median():.1%}, "
            f"reported {runs.gain_share.median():.1%}.",
            flush=True,
        )


if __name__ == "__main__":
    main()
