"""Reads every known user's history from the warehouse, a bounded batch at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation

from ad_effects.decisions.exposure import Counts

IMPRESSIONS_PER_BATCH = 500_000
_CELLS_PER_BATCH = 10_000_000


class Batch(NamedTuple):
    campaign_id: str
    user_ids: pa.Array
    counts: Counts


def stream_histories(
    users: DuckDBPyRelation,
    weeks: DuckDBPyRelation,
    creative_ids: Mapping[str, Sequence[str]],
    rows_per_user: int = 1,
) -> Iterator[Batch]:
    """From `campaign_users` and `user_creative_weeks`, for the campaigns in `creative_ids`.

    Users come in the order of their ids' hashes, which is as good as random and owes nothing to
    the order of the rows. The query starts now, since it cannot start while dbt is writing.
    """
    if not creative_ids:
        return iter(())
    wanted = ColumnExpression("campaign_id").isin(*map(ConstantExpression, creative_ids))
    silent = users.filter("impressions = 0").select("campaign_id, user_id, null, 1, 0")
    rows = weeks.select("campaign_id, user_id, creative_id, week_index, impressions").union(silent)
    reader = (
        rows.filter(wanted).order("campaign_id, hash(user_id), user_id").to_arrow_reader(50_000)
    )

    def batches() -> Iterator[Batch]:
        for campaign_id, parts in groupby(_by_campaign(reader), lambda part: part[0][0].as_py()):
            creatives = pa.array(creative_ids[campaign_id], pa.string())
            size = min(
                IMPRESSIONS_PER_BATCH, _CELLS_PER_BATCH // (len(creatives) + 5 * rows_per_user)
            )
            for table in _whole_users(parts, size):
                yield _numbered(campaign_id, table, creatives)

    return batches()


def _run_starts(column: pa.Array) -> np.ndarray:
    """The rows at which a new value begins, the first included."""
    changes = pc.not_equal(column[1:], column[:-1]).to_numpy(zero_copy_only=False)
    return np.flatnonzero(np.append(True, changes))


def _by_campaign(reader: pa.RecordBatchReader) -> Iterator[pa.RecordBatch]:
    for part in filter(len, reader):
        starts = _run_starts(part["campaign_id"])
        for start, end in zip(starts, [*starts[1:], len(part)], strict=True):
            yield part[start:end]


def _whole_users(parts: Iterable[pa.RecordBatch], size: int) -> Iterator[pa.RecordBatch]:
    """Batches of about `size` impressions, a silent user counting as one, cut between users."""
    held: list[pa.RecordBatch] = []
    for part in parts:
        held.append(part)
        while sum(_load(rows).sum() for rows in held) > size:
            rows = pa.concat_batches(held)
            starts = _run_starts(rows["user_id"])
            cuts = starts[starts > np.searchsorted(_load(rows).cumsum(), size)]
            if not len(cuts):
                break
            yield rows[: cuts[0]]
            held = [rows[cuts[0] :]]
    yield pa.concat_batches(held)


def _load(rows: pa.RecordBatch) -> np.ndarray:
    return rows["impressions"].to_numpy().clip(1)


def _numbered(campaign_id: str, rows: pa.RecordBatch, creatives: pa.Array) -> Batch:
    starts = _run_starts(rows["user_id"])
    user = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(rows)))
    impressions = rows["impressions"].to_numpy()
    shown = impressions > 0
    creative = pc.index_in(rows["creative_id"].filter(shown), creatives).to_numpy()
    week = rows["week_index"].to_numpy()[shown] - 1
    counts = Counts(user[shown], creative, week, impressions[shown], len(starts))
    return Batch(campaign_id, rows["user_id"].take(starts), counts)
