"""The default model's errors in simulated worlds where the logs mislead.

Each world is run with ads that do nothing and with ads that work. Fits have the default settings;
--laplace takes the approximation instead, for a quick look.
"""

import argparse
from dataclasses import replace

import numpy as np

from ad_effects.adstock.analysis.incrementality import incrementality
from ad_effects.adstock.fit import approximate_posterior, fit_campaign
from ad_effects.adstock.users import UserModel
from ad_effects.simulation import Behaviour, World, simulate_campaign

BASE = World(
    rotation=(3, 2, 2, 1),
    ads=World().ads._replace(
        campaign_effect=0.3,
        creative_effect=(0.1, 0.3, 0.15, 0.25),
        carryover=0.5,
        campaign_retention=0.6,
    ),
    user_means=(-2.4, -3.0, -0.5, 1, 0.1),
    user_sds=(1.1, 0.9, 0.8, 0.25, 0.25),
    activity_correlation=0.5,
    never_exposed_share=0.2,
)
RETURNS = {"return_effect": 1.0}
WORLDS = {
    "activity bias": Behaviour(),
    "return visits": Behaviour(**RETURNS),
    "triggered ads": Behaviour(retargeted_ads_per_week=3),
    "triggered ads, returns": Behaviour(retargeted_ads_per_week=3, **RETURNS),
    "multiplied ads, returns": Behaviour(retargeting_multiplier=4, **RETURNS),
    "half matched for 30 days, slow returns": Behaviour(
        retargeted_ads_per_week=4,
        retargeting_days=30,
        retargeting_match_rate=0.5,
        return_days=7,
        **RETURNS,
    ),
    "triggered ads, overdispersion": Behaviour(retargeted_ads_per_week=3, weekly_noise_sd=0.7),
    "triggered ads, lost cookies": Behaviour(retargeted_ads_per_week=3, cookie_loss_per_week=0.03),
    "lost cookies": Behaviour(cookie_loss_per_week=0.06),
    "two mailings a week, weekend visits": Behaviour(retargeted_ads_per_week=1),
}


def errors(world, users, seed, is_quick):
    campaign = simulate_campaign(world, users=users, seed=seed)
    logs = campaign.logs()
    if is_quick:
        posterior, about = approximate_posterior(logs), ""
    else:
        fit = fit_campaign(logs)
        posterior = fit.posterior
        about = f"  {fit.verdict}, {fit.free.shape[1]} draws by {fit.method}"
    rotation = np.divide(world.rotation, sum(world.rotation))
    first = posterior["campaign_effect"] + posterior["creative_effect"] @ rotation
    truth = world.ads.campaign_effect + world.ads.creative_effect @ rotation
    table = incrementality(
        UserModel(logs, posterior.thinned(40), "event"), np.random.default_rng(0)
    )
    caused = table[(table.outcome == "visits") & (table.scope == "total")].iloc[0]
    true_share = campaign.incremental_visits / len(campaign.visits)
    return (
        f"{truth:5.2f} {first.mean() - truth:+6.3f} {first.std():6.3f}"
        f"{true_share:9.1%} {caused.q50 - true_share:+6.1%} {(caused.q975 - caused.q025) / 2:6.1%}"
        + about
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--users", type=int, default=15_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="worlds whose name holds this text")
    parser.add_argument("--laplace", action="store_true")
    options = parser.parse_args()
    print(f"{'':40}{'first impression':>19}{'incremental share':>23}")
    print(f"{'world':40}truth  error     sd    truth  error  ± 95%")
    for number, (name, behaviour) in enumerate(WORLDS.items()):
        world = replace(BASE, behaviour=behaviour)
        if "mailings" in name:
            world = replace(
                world,
                impression_days=(0, 3.5, 0, 0, 3.5, 0, 0),
                visit_days=(0.7,) * 5 + (1.75,) * 2,
            )
        for strength in (0, 1) if options.only in name else ():
            seed = 100 * options.seed + 2 * number + strength
            scaled = replace(world, ads=world.ads.scaled(strength))
            print(f"{name:40}{errors(scaled, options.users, seed, options.laplace)}", flush=True)


if __name__ == "__main__":
    main()
