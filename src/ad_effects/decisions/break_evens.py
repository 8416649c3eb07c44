"""The least effect at which the next impression pays, for the suppression lists."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation
from scipy.interpolate import CubicSpline

from ad_effects.adstock.warehouse import rows_of
from ad_effects.decisions.caps import Values
from ad_effects.decisions.draw_sample import read_sample
from ad_effects.decisions.response import effects_of, stock_in
from ad_effects.decisions.sample import Sample, summary
from ad_effects.decisions.stored import Campaign
from ad_effects.threads import in_threads

SCHEMA = pa.schema(
    dict.fromkeys(["campaign_id", "creative_id"], pa.string())
    | {"activity_group": pa.int64()}
    | dict.fromkeys(["break_even_effect", "q025", "q975"], pa.float64())
)
_TRIED_EFFECTS = np.array([0.02, 0.5, 1.2, 2.0])


def all_break_evens(
    decided: Iterable[Campaign], groups: DuckDBPyRelation, **log_tables: DuckDBPyRelation
) -> pa.Table:
    """For the campaigns that have a price and a value. `log_tables` are what `read_logs` takes."""
    tables = [SCHEMA.empty_table()]
    for campaign in decided:
        lineup, values = campaign.lineup, Values(campaign.visit_value, campaign.conversion_value)
        if np.isnan(values).all() or np.isnan(lineup.price).all() or not lineup.can_serve.any():
            continue
        sample, user_ids = read_sample(campaign, **log_tables)
        group_of = rows_of(groups, campaign.campaign_id).df().set_index("user_id").activity_group
        rows = break_even_effects(sample, group_of[user_ids].to_numpy(), campaign.week, values)
        rows = rows.assign(campaign_id=campaign.campaign_id)
        tables.append(pa.Table.from_pandas(rows, SCHEMA, preserve_index=False))
    return pa.concat_tables(tables)


def break_even_effects(
    sample: Sample, groups: np.ndarray, week: int, values: Values
) -> pd.DataFrame:
    """By group of users and creative: the least effect at which an impression in `week` pays.

    `groups` holds a number for each user. Quantiles are those of the break-even effect itself.
    """
    lineup, past = sample.scoring, sample.impressions
    names, group = np.unique(groups, return_inverse=True)

    def worth_under(draw: int) -> np.ndarray:
        ads = lineup.point(draw)
        stock = stock_in(week, past, effects_of(past, ads), ads.carryover, sample.users)
        gains = sample.people[draw].gain(stock[None], _TRIED_EFFECTS[:, None], 0.0, ads.carryover)
        return np.transpose([np.bincount(group, row) for row in values.of(*gains)])

    worth = np.array(in_threads(worth_under, range(len(sample.people))))
    worth /= np.bincount(group, sample.weights)[:, None]
    curves = summary(worth, "value", "")
    # The more that an impression is worth, the less effect it needs.
    columns = {"break_even_effect": "value", "q025": "q975", "q975": "q025"}
    return pd.concat(
        pd.DataFrame(
            {name: _effect_worth(lineup.price, curves[curve][i]) for name, curve in columns.items()}
        ).assign(activity_group=activity_group, creative_id=lineup.creative_ids)
        for i, activity_group in enumerate(names)
    )


def _effect_worth(price: np.ndarray, worth: np.ndarray) -> np.ndarray:
    """The effect whose worth is `price`, given the worths of the tried effects."""
    if not (worth[0] > 0 and (np.diff(worth) > 0).all()):
        return np.full(len(price), np.nan)
    # Worth per unit of effect grows about exponentially with the effect.
    effects = np.linspace(0, _TRIED_EFFECTS[-1], 400)
    slope = np.exp(CubicSpline(_TRIED_EFFECTS, np.log(worth / _TRIED_EFFECTS))(effects))
    beyond = np.maximum(price / worth[-1], 1)
    return np.interp(price, effects * slope, effects) + np.log(beyond)
