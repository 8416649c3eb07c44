"""The experiments that the targeting tests share one build of."""

import runpy
from pathlib import Path

import numpy as np
import pandas as pd

ROOT = Path(__file__).parents[2]
PRICES = {"cpm": 1.0, "targeted_cpm": 3.0}
CELLS = [(False, False), (True, False), (False, True), (True, True)]
M = 1_000_000

# Responders and users of: control and ad in the rest, then control and ad in the segment.
COUNTS = {
    "hillstrom_womens": [(962, 9638), (1067, 9622), (1300, 11668), (2171, 11765)],
    "hillstrom_newbie": [(1419, 10611), (2247, 10621), (843, 10695), (1647, 10686)],
    "section_7": [(1800, 9 * M), (1800, 9 * M), (1300, M), (1900, M)],
    "rare": [(40, 4 * M), (45, 4 * M), (21, M), (38, M)],
    "handful": [(3, 5000), (6, 5000), (2, 800), (9, 800)],
    "zero": [(30, 5000), (36, 5000), (0, 800), (9, 800)],
    "zero_with_ad": [(30, 5000), (36, 5000), (4, 800), (0, 800)],
    "nobody": [(0, 5000), (0, 5000), (0, 800), (0, 800)],
    "one_user": [(30, 500), (36, 500), (0, 1), (1, 1)],
    "empty": [(30, 500), (36, 500), (0, 0), (0, 0)],
    "suppressed": [(30, 500), (36, 500), (None, 100), (25, 100)],
    "worth_it": [(900, 90_000), (1000, 90_000), (300, 10_000), (900, 10_000)],
    "pure_selection": [(900, 90_000), (1800, 90_000), (1000, 10_000), (1100, 10_000)],
    "borderline": [(900, 90_000), (1350, 90_000), (300, 10_000), (490, 10_000)],
    "everyone_unsure": [(9900, 99_000), (9850, 99_000), (30, 1000), (130, 1000)],
    "everyone_harmed": [(9000, 90_000), (7000, 90_000), (300, 10_000), (500, 10_000)],
    "all_harmed": [(9000, 90_000), (7000, 90_000), (600, 10_000), (400, 10_000)],
    "only_less_harmed": [(9000, 90_000), (7000, 90_000), (500, 10_000), (505, 10_000)],
    "mismatch": [(900, 90_000), (1000, 86_400), (300, 10_000), (900, 9600)],
    "uneven": [(900, 90_000), (1000, 90_000), (300, 10_000), (900, 11_000)],
    "unpriced": [(900, 90_000), (1000, 90_000), (300, 10_000), (900, 10_000)],
    "clicks": [(900, 900_000), (1260, 900_000), (150, 100_000), (900, 100_000)],
    "clicks_no_placebo": [(0, 900_000), (1260, 900_000), (0, 100_000), (900, 100_000)],
}
SETTINGS = {
    "section_7": {"targeted_cpm": 1.0},
    "mismatch": {"ad_share": 0.5},
    "worth_it": {"ad_share": 0.5},
    "unpriced": {"cpm": None, "targeted_cpm": None},
}


def comparison(experiment_id, **settings):
    names = {"ad_arm": "ad", "control_arm": "control", "target_segment": "auto"}
    return {"experiment_id": experiment_id} | names | PRICES | settings


def counted(experiment_id, cells, **settings):
    outcome = "click" if experiment_id.startswith("clicks") else "visit"
    rows = [
        (experiment_id, "ad" if saw_ad else "control", "auto", is_targeted, outcome, n, y)
        for (saw_ad, is_targeted), (y, n) in zip(CELLS, cells, strict=True)
    ]
    columns = "experiment_id arm target_segment is_targeted outcome users responders"
    return {
        "experiments": pd.DataFrame([comparison(experiment_id, **settings)]),
        "cell_counts": pd.DataFrame(rows, columns=columns.split()),
    }


def one_uneven_segment(experiment_id, ad_users):
    """Five segments, of which the first has `ad_users` in its ad arm where 10,000 are due."""
    parts = []
    for segment, users in enumerate([ad_users] + 4 * [10_000]):
        part = counted(experiment_id, [*COUNTS["worth_it"][:3], (900, users)])
        parts.append({name: t.assign(target_segment=f"s{segment}") for name, t in part.items()})
    return merged(*parts)


def tangled(experiment_id, design, seed, users=6000):
    """Logs on a coarse clock, so that events often fall exactly on the edge of a window."""
    rng = np.random.default_rng(seed)
    ids = np.array([f"{experiment_id}{i}" for i in range(users)])

    def times(size, low, high):
        return pd.Timestamp("2026-03-02") + pd.to_timedelta(5 * rng.integers(low, high, size), "m")

    def sometimes(values, share):
        return pd.Series(values).where(rng.random(len(values)) < share)

    size = int(1.5 * users)
    exposures = {
        "experiment_id": experiment_id,
        "user_id": rng.choice(ids, size),
        "arm": rng.choice(["ad", "control", "third"], size, p=[0.5, 0.4, 0.1]),
        "event_at": times(size, 0, 6),
        "clicked": rng.random(size) < 0.2,
        "impressions": rng.integers(1, 4, size),
    }
    segments = {
        "user_id": rng.choice(ids, size),
        "segment": rng.choice(["auto", "auto_intent", "rival"], size),
        "valid_from": sometimes(times(size, -2, 4), 0.5),
        "valid_to": sometimes(times(size, 2, 8), 0.5),
    }
    keenness = rng.gamma(1, size=users)
    size = 8 * users
    outcome = rng.choice(["search", "order"], size)
    outcomes = {
        "experiment_id": experiment_id,
        "user_id": rng.choice(ids, size, p=keenness / keenness.sum()),
        "outcome": outcome,
        "event_at": times(size, -4, 10),
        "value": np.where(outcome == "order", rng.gamma(4, 10, size), np.nan),
    }
    settings = {"design": design, "window_minutes": 10}
    experiments = [
        comparison(experiment_id, **settings, control_segment="rival"),
        comparison(experiment_id, **settings, target_segment="auto_intent"),
        comparison(
            experiment_id,
            **settings,
            ad_arm="control",
            control_arm="ad",
            target_segment="rival",
            control_segment="auto",
        ),
    ]
    tables = {"exposures": exposures, "segments": segments, "outcomes": outcomes}
    return {name: pd.DataFrame(t) for name, t in (tables | {"experiments": experiments}).items()}


def unlike_before():
    """A holdout whose ad arm was already buying more."""
    people = pd.DataFrame({"user_id": [f"unlike{i}" for i in range(800)]})
    people["experiment_id"] = "unlike_before"
    exposures = people.assign(arm=["ad", "control"] * 400, event_at=pd.Timestamp("2026-03-02"))
    early = pd.concat([people[:400:2], people[1:100:2]])
    return {
        "experiments": pd.DataFrame([comparison("unlike_before")]),
        "exposures": exposures,
        "segments": people.loc[people.index % 8 < 2, ["user_id"]].assign(segment="auto"),
        "outcomes": early.assign(outcome="visit", event_at=pd.Timestamp("2026-03-01")),
    }


def broockman():
    return runpy.run_path(ROOT / "examples" / "broockman.py")["broockman_inputs"]()


def merged(*cases):
    names = {name for case in cases for name in case}
    return {
        name: pd.concat([case[name] for case in cases if name in case], ignore_index=True)
        for name in names
    }
