"""How often the ad parameters' 95% intervals hold the truth, over simulated campaigns.

Every campaign has parameters of its own, drawn from ranges that are neither the paper's values nor
the priors. A third are retargeted. The chains are short, to keep the study to minutes.

With --regret, larger campaigns with clearly different creatives show how much of the gain from
knowing the truth the recommendations get. Those fits use Laplace's approximation.
"""

import argparse

import numpy as np
import pandas as pd

from ad_effects.adstock.fit import approximate_posterior, fit_campaign
from ad_effects.adstock.settings import FitSettings, Sampler
from ad_effects.adstock.wearout import AdParameters, impression_effect
from ad_effects.simulation import Behaviour, World, simulate_campaign

SHORT_RUN = FitSettings(sampler=Sampler(chains=2, tune=75, draws=200, max_draws=0))


def random_world(rng, creative_effects):
    return World(
        weeks=int(rng.integers(6, 11)),
        rotation=rng.uniform(1, 3, len(creative_effects)),
        ads=AdParameters(
            campaign_effect=rng.uniform(0.1, 0.7),
            creative_effect=creative_effects,
            carryover=rng.uniform(0.15, 0.75),
            campaign_retention=rng.uniform(0.15, 0.75),
            creative_retention=rng.uniform(0.15, 0.7),
            campaign_restoration=np.exp(rng.uniform(-3.5, 0)),
            creative_restoration=np.exp(rng.uniform(-3.5, 0)),
        ),
        user_means=(
            rng.uniform(-2.6, -1.8),
            rng.uniform(-3, -2.3),
            rng.uniform(-1.5, 0),
            1,
            rng.uniform(-0.2, 0.3),
        ),
        user_sds=(*rng.uniform(0.5, 1.1, 3), *rng.uniform(0.1, 0.3, 2)),
        activity_correlation=rng.uniform(-0.1, 0.6),
        never_exposed_share=rng.uniform(0.05, 0.4),
        never_visit_share=rng.uniform(0.05, 0.3),
        behaviour=Behaviour(retargeting_multiplier=rng.choice([1, 1, 2])),
    )


def coverage(campaigns, users):
    rows = []
    for seed in range(campaigns):
        rng = np.random.default_rng(seed)
        world = random_world(rng, rng.normal(rng.uniform(0.1, 0.5), rng.uniform(0.05, 0.3), 4))
        fit = fit_campaign(simulate_campaign(world, users=users, seed=seed).logs(), SHORT_RUN)
        truths = world.ads._asdict() | {"conversion_sensitivity": world.user_means[4]}
        for name, truth in truths.items():
            low, high = np.quantile(fit.posterior[name], [0.025, 0.975], axis=0)
            rows += [(name, x) for x in np.atleast_1d((low <= truth) & (truth <= high))]
        held = pd.DataFrame(rows, columns=["parameter", "held"])
        print(f"Campaign {seed + 1}: {held.held.mean():.1%} held so far", flush=True)
    print(held.groupby("parameter", sort=False).held.agg(["size", "mean"]).round(3).to_string())


def regret(campaigns, users):
    for seed in range(campaigns):
        rng = np.random.default_rng(1000 + seed)
        world = random_world(rng, rng.permutation([0.9, 0.6, 0.3, 0.0, -0.2]))
        logs = simulate_campaign(world, users=users, seed=seed).logs()
        ads = approximate_posterior(logs, draws=200).ads
        seen, last = np.zeros((2, users, len(world.rotation)))
        cells = logs.impressions.user, logs.impressions.creative
        np.add.at(seen, cells, 1)
        np.maximum.at(last, cells, logs.impressions.day // 7)
        state = seen.sum(1)[:, None], logs.weeks - last.max(1)[:, None], seen, logs.weeks - last
        draws = (AdParameters(*draw) for draw in zip(*ads, strict=True))
        believed = sum(impression_effect(draw, draw.creative_effect, *state) for draw in draws)
        true = impression_effect(world.ads, world.ads.creative_effect, *state)
        rotation = (true @ seen.sum(0) / seen.sum()).mean()
        ours = true[np.arange(users), believed.argmax(1)].mean()
        share = (ours - rotation) / (true.max(1).mean() - rotation)
        print(f"Campaign {seed + 1}: {share:.2%} of the possible gain", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--regret", action="store_true")
    if parser.parse_args().regret:
        regret(campaigns=3, users=12_000)
    else:
        coverage(campaigns=50, users=1500)
