"""The simulated experiments of targeting_study.py. An experiment's id is `scenario/run`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import logit

Inputs = dict[str, pd.DataFrame]

PREMIUM = 3.0
ARMS, TARGETED = ["control", "ad"] * 2, [False, False, True, True]


@dataclass(frozen=True)
class Cells:
    """Control and ad in the rest, then control and ad in the segment."""

    users: Sequence[int]
    rates: Sequence[float]

    def truth(self) -> dict[object, float]:
        """The true value of every term, measure and cost, keyed as in its table."""
        truth: dict[object, float] = {}
        for link, scale in {"identity": np.array, "log": np.log, "logit": logit}.items():
            truth |= {(link, term): value for term, value in _terms(*scale(self.rates)).items()}
        a, b, c, d = self.rates
        share = sum(self.users[2:]) / sum(self.users)
        without, with_ad = (1 - share) * a + share * c, (1 - share) * b + share * d
        everyone = with_ad - without
        return (truth | _terms(a, b, c, d)) | {
            "naive_gap": d - b,
            "effect_everyone": everyone,
            "naive_lift": d / b - 1,
            "selection_lift": c / a - 1,
            "lift_targeted": d / c - 1,
            "lift_untargeted": b / a - 1,
            "lift_everyone": everyone / without,
            "quotient_of_quotients": d / c / (b / a) - 1,
            "did_lift": (d - c - b + a) / b,
            "selection_bias_share": (c - a) / (d - b),
            "break_even": (d - c) / everyone,
            ("cost_per_outcome", "targeted"): PREMIUM / 1000 / d,
            ("cost_per_outcome", "everyone"): 1 / 1000 / with_ad,
            ("cost_per_incremental_outcome", "targeted"): PREMIUM / 1000 / (d - c),
            ("cost_per_incremental_outcome", "everyone"): 1 / 1000 / everyone,
        }


def _terms(a: float, b: float, c: float, d: float) -> dict[str, float]:
    return {
        "baseline": a,
        "effect_untargeted": b - a,
        "selection_bias": c - a,
        "targeting_effect": d - c - b + a,
        "effect_targeted": d - c,
        "naive": d - a,
    }


FIXED = {
    "ordinary, e-mail": Cells([10_000] * 4, [0.10, 0.11, 0.11, 0.18]),
    "ordinary, search": Cells([9_000_000] * 2 + [400_000] * 2, [2e-4, 2.5e-4, 1.3e-3, 1.9e-3]),
    "ordinary, 10% holdout": Cells([18_000, 162_000, 2000, 18_000], [0.01, 0.016, 0.04, 0.06]),
    "ordinary, selection only": Cells([45_000] * 2 + [5000] * 2, [0.01, 0.015, 0.1, 0.105]),
    "break-even near 0 over 0": Cells([45_000] * 2 + [5000] * 2, [0.05, 0.0495, 0.05, 0.06]),
    "about 20 responders": Cells([2000, 18_000, 1000, 9000], [0.009, 0.012, 0.026, 0.04]),
    "3 to 8 responders": Cells([5000, 5000, 1000, 1000], [6e-4, 8e-4, 4e-3, 8e-3]),
    "a handful, 10% holdout": Cells([9000, 81_000, 1000, 9000], [4e-4, 5e-4, 3e-3, 4e-3]),
    "1 or 2 responders": Cells([5000, 5000, 500, 500], [2e-4, 3e-4, 2e-3, 4e-3]),
}


def _experiments(ids: Sequence[str], premium: float = PREMIUM) -> pd.DataFrame:
    names = {"ad_arm": "ad", "control_arm": "control", "target_segment": "0"}
    return pd.DataFrame({"experiment_id": ids, **names, "cpm": 1.0, "targeted_cpm": premium})


def _counts(
    ids: Sequence[str], users: np.ndarray, responders: np.ndarray, premium: float = PREMIUM
) -> Inputs:
    """Inputs from arrays indexed [experiment, segment, cell]."""
    segments = responders.shape[1]
    index = pd.MultiIndex.from_product([ids, map(str, range(segments)), range(4)])
    counts = index.to_frame(index=False, name=["experiment_id", "target_segment", "cell"])
    cell = counts.pop("cell")
    counts = counts.assign(
        arm=np.take(ARMS, cell),
        is_targeted=np.take(TARGETED, cell),
        outcome="visit",
        users=np.broadcast_to(users, responders.shape).ravel(),
        responders=responders.ravel(),
    )
    return {"experiments": _experiments(ids, premium), "cell_counts": counts}


def _merged(parts: list[Inputs]) -> Inputs:
    return {name: pd.concat([part[name] for part in parts], ignore_index=True) for name in parts[0]}


def fixed_samples(rng: np.random.Generator, runs: int) -> Inputs:
    return _merged(
        [
            _counts(
                [f"{name}/{run}" for run in range(runs)],
                np.array(cells.users),
                rng.binomial(cells.users, cells.rates, (runs, 1, 4)),
            )
            for name, cells in FIXED.items()
        ]
    )


def daily_looks(rng: np.random.Generator, runs: int, days: int = 30) -> Inputs:
    """The ad works alike everywhere and targeting costs no more, so any finding is false."""
    rates, parts = [0.01, 0.015, 0.04, 0.045], []
    for name, daily in {
        "even": [1800, 1800, 200, 200],
        "10% holdout": [360, 3240, 40, 360],
    }.items():
        users = np.tile(daily, (runs, days, 1))
        responders = rng.binomial(users, rates)
        ids = [f"{name}/{run}/{day}" for run in range(runs) for day in range(days)]
        so_far = (count.cumsum(axis=1).reshape(-1, 1, 4) for count in (users, responders))
        parts.append(_counts(ids, *so_far, premium=1.0))
    return _merged(parts)


def revenue(rng: np.random.Generator, runs: int) -> tuple[Inputs, dict[tuple[str, str], float]]:
    """Log-normal orders. Each run is an outcome of its own, on the same users."""
    designs = {
        "ordinary": Cells([600] * 4, [0.15, 0.18, 0.2, 0.3]),
        "a handful of buyers": Cells([600] * 4, [0.005, 0.008, 0.008, 0.015]),
        "a handful of buyers, 10% holdout": Cells([200, 1800] * 2, [0.015, 0.02, 0.02, 0.03]),
    }
    parts, truth, start = [], {}, pd.Timestamp("2026-03-02")
    for name, cells in designs.items():
        cell = np.repeat(range(4), cells.users)
        ids = np.array([f"{len(parts)}-{user}" for user in range(len(cell))])
        keenness = rng.choice([0.25, 1.75], (runs, len(cell)))
        orders = []
        for day, rates in [
            (-1, np.take(cells.rates, cell // 2 * 2)),
            (1, np.take(cells.rates, cell)),
        ]:
            run, user = np.nonzero(rng.random(keenness.shape) < keenness * rates)
            order = {"user_id": ids[user], "outcome": run, "value": rng.lognormal(3, 0.8, len(run))}
            orders.append(pd.DataFrame(order).assign(event_at=start + pd.Timedelta(days=day)))
        exposures = {"experiment_id": name, "user_id": ids, "arm": np.take(ARMS, cell)}
        parts.append(
            {
                "experiments": _experiments([name]),
                "exposures": pd.DataFrame(exposures).assign(event_at=start),
                "segments": pd.DataFrame({"user_id": ids[cell >= 2], "segment": "0"}),
                "outcomes": pd.concat(orders).assign(experiment_id=name),
            }
        )
        truth |= {(name, term): np.exp(3.32) * value for term, value in cells.truth().items()}
    return _merged(parts), truth


def many_segments(rng: np.random.Generator, runs: int) -> tuple[Inputs, pd.DataFrame]:
    """200 segments of 500 to 20,000 users, with a 10% holdout. In some the ad works far better."""
    parts, truths = [], []
    for name, winners in {"200 segments, none better": 0, "200 segments, 5 better": 5}.items():
        sizes = np.exp(rng.uniform(np.log(500), np.log(20_000), (runs, 200, 1)))
        users = (sizes * [0.1, 0.9]).round().astype(int)
        is_real = np.tile(np.arange(200) < winners, (runs, 1))
        effects = np.where(is_real, 0.04, 0.01)
        baseline = rng.uniform(0.02, 0.06, (runs, 200))
        responders = rng.binomial(users, np.stack([baseline, baseline + effects], axis=2))
        cells = (
            np.concatenate([count.sum(axis=1, keepdims=True) - count, count], axis=2)
            for count in (users, responders)
        )
        ids = [f"{name}/{run}" for run in range(runs)]
        parts.append(_counts(ids, *cells))
        index = pd.MultiIndex.from_product([ids, map(str, range(200))])
        keys = index.to_frame(index=False, name=["experiment_id", "segment"])
        truths.append(keys.assign(truth=effects.ravel(), is_real=is_real.ravel()))
    return _merged(parts), pd.concat(truths)
