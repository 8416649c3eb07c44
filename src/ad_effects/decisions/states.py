"""Ranks a campaign's states of wear, so that SQL can group users who must get the same answer."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from ad_effects.adstock.warehouse import rows_of
from ad_effects.decisions.effects import (
    distinct,
    freshness_by_draw,
    mean_campaign_effect,
    mean_creative_effect,
)
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.stored import Campaign

SCHEMA = pa.schema(
    dict.fromkeys(["campaign_id", "creative_id"], pa.string())
    | dict.fromkeys(["seen", "gap", "place", "last_rival", "effect_place"], pa.int64())
    | {"effect": pa.float64()}
)
_TIE = 1e-9


def rank_states(campaigns: Iterable[Campaign], states: DuckDBPyRelation) -> pa.Table:
    """`states` has creative_id (null for the campaign's own wear), seen and gap."""
    tables = [SCHEMA.empty_table()]
    for campaign in campaigns:
        rows = rows_of(states, campaign.campaign_id).order("all").df()
        whole, own = rows[rows.creative_id.isna()], rows.dropna(subset="creative_id")
        effect = mean_campaign_effect(campaign.lineup.ads, whole.seen.values, whole.gap.values)
        both = pd.concat([whole.assign(effect=effect), _ranked(campaign.lineup, own)])
        tables.append(pa.Table.from_pandas(both, SCHEMA, preserve_index=False))
    return pa.concat_tables(tables)


def _ranked(lineup: Lineup, states: pd.DataFrame) -> pd.DataFrame:
    """Adds each state's place by mean score, and the last place that beats it in some draw."""
    ads, creative = lineup.ads, pd.Index(lineup.creative_ids).get_indexer(states.creative_id)
    seen, gap = states.seen.to_numpy(), states.gap.to_numpy()
    effect = mean_creative_effect(ads, creative, seen, gap)
    price = np.where(lineup.can_serve, lineup.surcharge, np.inf)[creative]
    by_score, by_effect = (np.lexsort((creative, -x)) for x in (effect - price, effect))

    pair, pairs = distinct(seen, gap)
    fresh = freshness_by_draw(ads.creative_retention, ads.creative_restoration, *pairs)
    last_rival = np.zeros(len(states), int)
    for draw, effects in enumerate(ads.creative_effect):
        score = effects[creative] * fresh[pair, draw] - price
        best_from_last = np.maximum.accumulate(score[by_score[::-1]])
        beaten = best_from_last.searchsorted(score - _TIE)
        last_rival = np.maximum(last_rival, len(states) - 1 - beaten)
    return states.assign(
        effect=effect,
        place=by_score.argsort(),
        last_rival=last_rival,
        effect_place=by_effect.argsort(),
    )
