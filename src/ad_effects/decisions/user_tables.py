"""The tables with rows for every user, streamed to the warehouse as Arrow batches."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation
from threadpoolctl import threadpool_limits

from ad_effects.decisions.exposure import Counts, Exposure
from ad_effects.decisions.plans import Planner
from ad_effects.decisions.recommend import LIMITS, recommend, share_keeper
from ad_effects.decisions.shares import ShareKeeper
from ad_effects.decisions.stored import Campaign
from ad_effects.decisions.stream import Batch, stream_histories
from ad_effects.threads import one_ahead

_KEYS = {"campaign_id": pa.string(), "fit_id": pa.string(), "user_id": pa.string()}
_CHOICE = {"creative_id": pa.string(), "expected_effect": pa.float64()}
SCORES = pa.schema(
    _KEYS
    | _CHOICE
    | {
        "prob_best": pa.float64(),
        "runner_up_id": pa.string(),
        "is_close_call": pa.bool_(),
        "limited_by": pa.string(),
    }
)
PLANS = pa.schema(
    _KEYS | _CHOICE | {"step": pa.int32(), "week_index": pa.int32(), "is_exact": pa.bool_()}
)


def score_users(
    campaigns: Iterable[Campaign], creatives: DuckDBPyRelation, histories: DuckDBPyRelation
) -> pa.RecordBatchReader:
    """Each known user's next creative, and with a null user_id that of a user with no history."""
    by_id = {campaign.campaign_id: campaign for campaign in campaigns}
    keepers = {key: share_keeper(c.lineup, c.users, c.seed) for key, c in by_id.items()}
    batches = stream_histories(histories, creatives, by_id)
    no_rows = np.empty(0, int)
    newcomer = pa.nulls(1, pa.string()), Counts(no_rows, no_rows, no_rows, no_rows, users=1)

    def tally(batch: Batch) -> tuple[Campaign, pa.Array, Exposure]:
        campaign = by_id[batch.campaign_id]
        exposure = Exposure.at(campaign.week, batch.counts, len(campaign.lineup.creative_ids))
        return campaign, batch.user_ids, exposure

    def scores() -> Iterator[pa.RecordBatch]:
        # Idle BLAS threads would only take time from the reading and the writing.
        with threadpool_limits(1):
            for campaign_id in by_id:
                yield _scores(*tally(Batch(campaign_id, *newcomer)), None)
            for campaign, user_ids, exposure in one_ahead(map(tally, batches)):
                yield _scores(campaign, user_ids, exposure, keepers[campaign.campaign_id])

    return pa.RecordBatchReader.from_batches(SCORES, scores())


def plan_users(
    campaigns: Iterable[Campaign], creatives: DuckDBPyRelation, histories: DuckDBPyRelation
) -> pa.RecordBatchReader:
    """A row for each known user and step."""
    by_id = {campaign.campaign_id: campaign for campaign in campaigns}
    planners = {
        key: Planner(c.lineup, users=c.users, weeks=c.plan_weeks, per_week=c.plan_per_week)
        for key, c in by_id.items()
    }
    steps = max((len(planner.week_of_step) for planner in planners.values()), default=1)
    batches = stream_histories(histories, creatives, by_id, rows_per_user=steps)
    plans = (_plans(by_id[b.campaign_id], b, planners[b.campaign_id]) for b in batches)
    return pa.RecordBatchReader.from_batches(PLANS, plans)


def _scores(
    campaign: Campaign, user_ids: pa.Array, exposure: Exposure, keeper: ShareKeeper | None
) -> pa.RecordBatch:
    ids = campaign.lineup.creative_ids
    best = recommend(campaign.lineup, exposure, keeper)
    columns = _keys(campaign, user_ids) | {
        "creative_id": _named(best.creative, ids),
        "expected_effect": pa.array(best.expected_effect, from_pandas=True),
        "prob_best": pa.array(best.prob_best, from_pandas=True),
        "runner_up_id": _named(best.runner_up, ids),
        "is_close_call": best.is_close_call,
        "limited_by": _named(best.limited_by, LIMITS),
    }
    return pa.RecordBatch.from_pydict(columns, SCORES)


def _plans(campaign: Campaign, batch: Batch, planner: Planner) -> pa.RecordBatch:
    plans = planner.plan(batch.counts, campaign.week)
    user, step = np.indices(plans.creative.shape).reshape(2, -1)
    columns = _keys(campaign, batch.user_ids.take(user)) | {
        "creative_id": _named(plans.creative.ravel(), campaign.lineup.creative_ids),
        "expected_effect": pa.array(plans.expected_effect.ravel(), from_pandas=True),
        "step": step + 1,
        "week_index": campaign.week + planner.week_of_step[step] + 1,
        "is_exact": plans.is_exact[user],
    }
    return pa.RecordBatch.from_pydict(columns, PLANS)


def _keys(campaign: Campaign, user_ids: pa.Array) -> dict[str, pa.Array]:
    return {
        "campaign_id": pa.repeat(campaign.campaign_id, len(user_ids)),
        "fit_id": pa.repeat(campaign.fit_id, len(user_ids)),
        "user_id": user_ids,
    }


def _named(positions: np.ndarray, names: Sequence[str]) -> pa.Array:
    return pa.array(names, pa.string()).take(pa.array(positions, mask=positions < 0))
