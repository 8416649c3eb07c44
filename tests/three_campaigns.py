"""Three small campaigns, each awkward in its own way, and a holdout: one build for many tests."""

from dataclasses import replace

import numpy as np
import pandas as pd
from adstock.truth import world

from ad_effects.simulation import simulate_campaign

SETTINGS = {
    "timing": "weekly",
    "sampler": {"chains": 2, "draws": 300, "max_draws": 600, "max_users": 600},
    "calibrate": True,
    "expectations": {"fits": [{"type": "expect_table_row_count_to_equal", "value": 3}]},
    "exclude": None,
}
NAMES = {"A": "10", "B": "2", "C": "O'Brien; --"}


def campaign(name, simulated, users):
    result = simulate_campaign(simulated, users=users, seed=1)
    tables = result.inputs() | {"people": result.people}
    del tables["creatives"]
    tables["impressions"]["creative_id"] = tables["impressions"].creative_id.map(NAMES)
    return {k: x.assign(campaign_id=name, user_id=name + x.user_id) for k, x in tables.items()}


def make_inputs():
    weekly = replace(world(), timing="weekly", weeks=4)
    lone = replace(
        world(holdout_share=0.4),
        timing="weekly",
        weeks=4,
        rotation=[1],
        ads=weekly.ads._replace(creative_effect=[0.5]),
        never_convert_share=1,
    )
    parts = [
        campaign("sampled", weekly, 1500),
        campaign("lone", lone, 500),
        campaign("retargeted", replace(world(0, retargeted_ads_per_week=3), weeks=4), 200),
    ]
    tables = {
        name: pd.concat(part[name] for part in parts)
        for name in ("impressions", "visits", "conversions")
    }
    people = parts[1]["people"]
    return tables | {
        "creatives": pd.DataFrame(
            {"creative_id": [*NAMES.values(), "new"], "campaign_id": "sampled", "cpm": 5.0}
        ),
        "experiments": pd.DataFrame(
            [
                {
                    "experiment_id": "h",
                    "ad_arm": "ad",
                    "control_arm": "none",
                    "target_segment": "half",
                }
            ]
        ),
        "exposures": people[["user_id"]].assign(
            experiment_id="h", arm=np.where(people.held_out, "none", "ad")
        ),
        "segments": people[["user_id"]][::2].assign(segment="half"),
        "outcomes": parts[1]["visits"][["user_id"]].assign(outcome="visit"),
    }
