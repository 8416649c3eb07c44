"""Ranks every segment by the ad's effect in it, without crowning the luckiest."""

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy.special import ndtr
from scipy.stats import false_discovery_control

from ad_effects.targeting.shrinkage import shrink

FALSE_DISCOVERY_RATE = 0.05
KEYS = ["audience_id", "outcome", "segment"]
MEASURES = [
    *("segment_share", "effect", "shrunk_effect", "q025", "q975"),
    *("effect_everyone", "targeting_effect", "p_value", "q_value"),
]
SCHEMA = pa.schema(
    {"audience_id": pa.int64(), "outcome": pa.string(), "segment": pa.string()}
    | {"rank": pa.int64(), "users": pa.int64()}
    | dict.fromkeys(MEASURES, pa.float64())
    | {"finding": pa.string(), "status": pa.string()}
)


def rank_segments(cells: pd.DataFrame) -> pa.Table:
    """One row per audience, outcome and segment, from the rows of `ad_effects__segment_cells`."""
    segments = _segment_effects(cells[~cells["is_click"]])
    measured = segments[segments["status"] != "empty_cell"]
    ranked = [_rank(family) for _, family in measured.groupby(KEYS[:2])]
    unmeasured = segments.loc[segments["status"] == "empty_cell", ["users", "status"]]
    table = pd.concat([*ranked, unmeasured]).reset_index().reindex(columns=SCHEMA.names)
    columns = [pa.array(table[f.name].astype(object), f.type, from_pandas=True) for f in SCHEMA]
    return pa.table(columns, schema=SCHEMA)


def _segment_effects(cells: pd.DataFrame) -> pd.DataFrame:
    cells = cells.sort_values([*KEYS, "is_targeted", "saw_ad"])
    # Axes: segment, audience (the rest, the segment), arm (control, ad).
    users, responders, safe_variance, is_sparse = (
        cells[column].to_numpy(float).reshape(-1, 2, 2)
        for column in ("users", "responders", "safe_rate_variance", "is_sparse")
    )
    is_empty = (users == 0).any(axis=(1, 2))
    segment_users = users[:, 1].sum(axis=1)
    users = np.where(users == 0, np.nan, users)
    audience_users = users.sum(axis=2)
    shares = audience_users / audience_users.sum(axis=1, keepdims=True)
    effects = np.diff(responders / users, axis=2)[:, :, 0]
    everyone = (shares * effects).sum(axis=1)

    # A small arm that is low by chance also looks precise, and among hundreds of segments one will
    # be. So the variance is at least what it would be if the segment's effect were everyone's.
    control_rate = (responders.sum(axis=2) - users[:, :, 1] * everyone[:, None]) / audience_users
    null_rates = np.stack([control_rate, control_rate + everyone[:, None]], axis=2).clip(0, 1)
    null_variance = (null_rates * (1 - null_rates) / users).sum(axis=2)
    variances = np.maximum(safe_variance.sum(axis=2), null_variance)

    return pd.DataFrame(
        {
            "users": segment_users.astype(int),
            "segment_share": shares[:, 1],
            "effect": effects[:, 1],
            "effect_everyone": everyone,
            "everyone_variance": (shares**2 * variances).sum(axis=1),
            "targeting_effect": effects[:, 1] - effects[:, 0],
            "targeting_variance": variances.sum(axis=1),
            "status": np.select(
                [is_empty, is_sparse.any(axis=(1, 2))], ["empty_cell", "sparse"], "ok"
            ),
        },
        index=pd.MultiIndex.from_frame(cells[KEYS].iloc[::4]),
    )


def _rank(family: pd.DataFrame) -> pd.DataFrame:
    targeting = family["targeting_effect"].to_numpy()
    variance = family["targeting_variance"].to_numpy()
    # A segment's effect is everyone's, plus the targeting effect times the rest's share of users.
    rest = 1 - family["segment_share"].to_numpy()
    everyone = family["effect_everyone"].median()
    posterior = shrink(rest * targeting, rest**2 * variance).plus_normal(
        everyone, family["everyone_variance"].median()
    )
    p_values = 2 * ndtr(-np.abs(targeting) / np.sqrt(variance))
    q_values = false_discovery_control(p_values)
    shrunk = pd.Series(posterior.mean(), index=family.index)
    return family.assign(
        rank=shrunk.rank(method="first", ascending=False).astype(int),
        shrunk_effect=shrunk,
        q025=posterior.quantile(0.025),
        q975=posterior.quantile(0.975),
        effect_everyone=everyone,
        p_value=p_values,
        q_value=q_values,
        finding=np.select(
            [q_values > FALSE_DISCOVERY_RATE, targeting > 0],
            ["no clear difference", "better than the rest"],
            "worse than the rest",
        ),
    )
