"""Reads every known user's history from the warehouse, a bounded batch at a time."""

from collections.abc import Collection, Iterator
from contextlib import closing
from typing import NamedTuple

import pandas as pd
import pyarrow as pa
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation

from ad_effects.decisions.exposure import Counts
from ad_effects.decisions.shelves import Shelves
from ad_effects.errors import InputError

BATCH_LOAD = 1_000_000
"""In impressions. A user also weighs one for every five creatives, and one for each output row."""
_KEY = "hash(user_id)"


class Batch(NamedTuple):
    campaign_id: str
    user_ids: pa.Array
    counts: Counts


def stream_histories(
    histories: DuckDBPyRelation,
    creatives: DuckDBPyRelation,
    campaign_ids: Collection[str],
    rows_per_user: int = 1,
) -> Iterator[Batch]:
    """From rows like those of the model `histories`. Creatives are numbered in order of their ids.

    A hash of the id decides a user's batch and place in it, which is as good as random and owes
    nothing to the order of the rows. Moving hashes is several times quicker than sorting ids.
    """
    if not campaign_ids:
        return iter(())
    wanted = ColumnExpression("campaign_id").isin(*map(ConstantExpression, campaign_ids))
    numbered = creatives.filter(wanted).select("""
        campaign_id, creative_id,
        row_number() over (partition by campaign_id order by encode(creative_id)) - 1 as creative
    """)
    users = histories.filter("creative_id is null")
    sizes, key = _batch_counts(users, numbered, rows_per_user), _unique_key(users)
    keyed = f"(first_batch + {key} % batches::ubigint)::int as shelf, {key} as key"
    people = users.join(sizes, "campaign_id").select(f"{keyed}, user_id")
    weeks = histories.join(numbered.join(sizes, "campaign_id"), "campaign_id, creative_id").select(
        f"{keyed}, creative::int2, (week_index - 1)::int2, impressions::int4"
    )
    campaigns = sizes.order("campaign_id").fetchall()
    # Read now: once DuckDB is writing the result, its threads only wait for the next batch.
    people_in, weeks_in = Shelves(people), Shelves(weeks)

    def read() -> Iterator[Batch]:
        with closing(people_in), closing(weeks_in):
            for campaign_id, batches, first_batch in campaigns:
                for batch in range(first_batch, first_batch + batches):
                    if len(some := people_in[batch]):
                        yield _numbered(campaign_id, some, weeks_in[batch])

    return read()


def _batch_counts(
    users: DuckDBPyRelation, creatives: DuckDBPyRelation, rows_per_user: int
) -> DuckDBPyRelation:
    load = f"impressions + users * (creatives // 5 + {rows_per_user})"
    return (
        users.aggregate("campaign_id, count(*) as users, sum(impressions) as impressions")
        .join(creatives.aggregate("campaign_id, count(*) as creatives"), "campaign_id")
        .select(f"campaign_id, ceil(({load}) / {BATCH_LOAD})::ubigint as batches")
        .select("*, (sum(batches) over (order by campaign_id) - batches)::ubigint as first_batch")
    )


def _unique_key(users: DuckDBPyRelation) -> str:
    """SQL for a hash that no two users of a campaign share."""
    key = _KEY
    while len(users.aggregate("count(*) as users", f"campaign_id, {key}").filter("users > 1")):
        key = f"hash(user_id || {key})"
    return key


def _numbered(campaign_id: str, users: pa.Table, weeks: pa.Table) -> Batch:
    keys, user_ids = users.take(users["key"].to_numpy().argsort()).columns
    key, *columns = (column.to_numpy() for column in weeks.columns)
    user = pd.Index(keys.to_numpy()).get_indexer(key)
    if (user < 0).any():
        raise InputError(
            "ad_effects__campaign_users lacks users of ad_effects__user_creative_weeks. "
            "Build the two together."
        )
    return Batch(campaign_id, user_ids.combine_chunks(), Counts._make([user, *columns, len(users)]))
