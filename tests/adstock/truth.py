"""Simulated logs, and a posterior that sits exactly on the truth behind them."""

from dataclasses import replace

import numpy as np

from ad_effects.adstock.design import new_design
from ad_effects.adstock.histories import build_histories
from ad_effects.adstock.population import DIMENSIONS
from ad_effects.adstock.posterior import Posterior
from ad_effects.simulation import Behaviour, World, simulate_campaign

# Nothing like the paper's: slow campaign wearout, fast creative wearout, and frequent visitors.
UNLIKE_PAPER = World(
    weeks=6,
    rotation=(1, 1, 1),
    ads=World().ads._replace(
        campaign_effect=0.2,
        creative_effect=(0.9, 0.4, 0.0),
        carryover=0.6,
        campaign_retention=0.7,
        creative_retention=0.3,
        campaign_restoration=0.3,
        creative_restoration=0.4,
    ),
    user_means=(-1.6, -2.2, -0.5, 1, 0.3),
    user_sds=(0.8, 0.7, 0.8, 0.2, 0.2),
    activity_correlation=0.5,
    never_exposed_share=0.2,
)


def world(strength=1.0, **behaviour):
    ads = UNLIKE_PAPER.ads.scaled(strength)
    return replace(UNLIKE_PAPER, ads=ads, behaviour=Behaviour(**behaviour))


def logs_of(simulated, users=2000, seed=0):
    return simulate_campaign(simulated, users=users, seed=seed).logs()


def true_posterior(simulated, logs, draws=20, **changes):
    labels = new_design(logs, build_histories(logs, "event"), "event").labels
    means = simulated.user_means
    values = simulated.ads._asdict() | {
        "log_ad_rate": means[0],
        "log_visit_rate": means[1],
        "logit_conversion_rate": means[2],
        "conversion_sensitivity": means[4],
        "user_sd": np.array(simulated.user_sds)[[0, 1, 3, 2, 4]],
        "user_partial_correlation": [simulated.activity_correlation] + [0.0] * 9,
        "never_exposed_share": simulated.never_exposed_share,
        "never_visit_share": simulated.never_visit_share,
        "never_convert_share": simulated.never_convert_share,
        "impression_week_effect": np.resize(simulated.impression_weeks, logs.weeks),
        "visit_week_effect": np.resize(simulated.visit_weeks, logs.weeks),
        "conversion_week_effect": np.resize(simulated.conversion_weeks, logs.weeks),
        "recency_effect": np.zeros(len(labels["recency"])),
        "retargeting_effect": np.zeros(len(labels["ad_band"])),
    }
    values = {name: np.asarray(x, float) for name, x in (values | changes).items()}
    return Posterior(
        {name: np.broadcast_to(x, (1, draws, *x.shape)).copy() for name, x in values.items()},
        {name: labels[DIMENSIONS[name]] for name in values if name in DIMENSIONS},
    )
