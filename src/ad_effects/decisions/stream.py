"""Reads every known user's history from the warehouse, a bounded batch at a time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import ColumnExpression, ConstantExpression, DuckDBPyRelation

from ad_effects.decisions.exposure import Counts

BATCH_LOAD = 2_000_000
"""In impressions. A user also weighs one for every five creatives, and one for each output row."""
_ROWS_PER_READ = 100_000


class Batch(NamedTuple):
    campaign_id: str
    user_ids: pa.Array
    counts: Counts


def stream_histories(
    rows: DuckDBPyRelation,
    creative_ids: Mapping[str, Sequence[str]],
    rows_per_user: int = 1,
) -> Iterator[Batch]:
    """From rows like those of the model `histories`, for the campaigns in `creative_ids`.

    Users come in the order of their ids' hashes, which is as good as random and owes nothing to
    the order of the rows.
    """
    if not creative_ids:
        return
    wanted = ColumnExpression("campaign_id").isin(*map(ConstantExpression, creative_ids))
    reader = (
        rows.filter(wanted)
        .order("campaign_id, hash(user_id), user_id")
        .to_arrow_reader(_ROWS_PER_READ)
    )
    for campaign_id, parts in groupby(_by_campaign(reader), lambda part: part[0][0].as_py()):
        creatives = pa.array(creative_ids[campaign_id], pa.string())
        user_load = (len(creatives) + 5 * rows_per_user) // 5
        for table in _whole_users(parts, user_load):
            yield _numbered(campaign_id, table, creatives)


def _run_starts(column: pa.Array) -> np.ndarray:
    """The rows at which a new value begins, the first included."""
    changes = pc.not_equal(column[1:], column[:-1]).to_numpy(zero_copy_only=False)
    return np.flatnonzero(np.append(True, changes))


def _by_campaign(reader: pa.RecordBatchReader) -> Iterator[pa.RecordBatch]:
    for part in filter(len, reader):
        starts = _run_starts(part["campaign_id"])
        for start, end in zip(starts, [*starts[1:], len(part)], strict=True):
            yield part[start:end]


def _whole_users(parts: Iterable[pa.RecordBatch], user_load: int) -> Iterator[pa.RecordBatch]:
    """Batches of about `BATCH_LOAD`, cut between users wherever `parts` happened to be cut."""
    held: list[pa.RecordBatch] = []
    load, number, last_user = 0, 0, None
    for part in parts:
        starts = _run_starts(part["user_id"])
        if part["user_id"][0] == last_user:
            starts = starts[1:]
        loads = part["impressions"].to_numpy().astype(np.int64)
        loads[starts] += user_load
        before = load + np.cumsum(loads) - loads
        # A batch ends with the user who takes the running load past a multiple of its size.
        numbers = before[starts] // BATCH_LOAD
        cuts = starts[np.diff(numbers, prepend=number) > 0]
        for begin, end in pairwise([0, *cuts]):
            yield pa.concat_batches([*held, part[begin:end]])
            held = []
        held.append(part[cuts.max(initial=0) :])
        load, number, last_user = (
            load + loads.sum(),
            numbers.max(initial=number),
            part["user_id"][-1],
        )
    yield pa.concat_batches(held)


def _numbered(campaign_id: str, rows: pa.RecordBatch, creatives: pa.Array) -> Batch:
    starts = _run_starts(rows["user_id"])
    user = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(rows)))
    impressions = rows["impressions"].to_numpy()
    shown = impressions > 0
    creative = pc.index_in(rows["creative_id"].filter(shown), creatives).to_numpy()
    week = rows["week_index"].to_numpy()[shown] - 1
    counts = Counts(user[shown], creative, week, impressions[shown], len(starts))
    return Batch(campaign_id, rows["user_id"].take(starts), counts)
