"""The stored fits: one table, so that a fit is replaced whole or not at all.

Each row belongs to a `section`, which fills its own columns. The SQL models pick them apart.
"""

import hashlib
from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd
import pyarrow as pa

from ad_effects import __version__
from ad_effects.adstock.logs import CampaignLogs, Holdout

FORMAT_VERSION = 1

_COLUMNS = {
    pa.string(): """campaign_id fit_id section timing method verdict calibrated_to parameter label
        check_name subject status message outcome scope model""",
    pa.int64(): "format_version users_fitted chains draws nodes gradients chain draw step",
    pa.float64(): """cpu_seconds value observed mean sd q025 q50 q975 r_hat ess_bulk log_evidence
        log_score log_score_se log_score_gain log_score_gain_se""",
    pa.bool_(): "is_preferred",
    pa.timestamp("us"): "fitted_at",
}
SCHEMA = pa.schema([(name, kind) for kind, names in _COLUMNS.items() for name in names.split()])


def fingerprint(logs: CampaignLogs, holdouts: Iterable[Holdout], *context: object) -> str:
    """The `fit_id`: it changes when anything does that the fit depends on, and only then."""
    logs = logs.until(logs.observed_to)
    scalars = [logs.creative_ids, logs.observed_from, logs.observed_to, logs.has_audience]
    digest = hashlib.sha256(repr([__version__, scalars, context]).encode())
    for table in (logs.impressions.drop(columns="cost"), logs.visits):
        digest.update(pd.util.hash_pandas_object(table, index=False).to_numpy().tobytes())
    digest.update(logs.user_weights.tobytes())
    for holdout in holdouts:
        for value in vars(holdout).values():
            digest.update(np.asarray(value).tobytes())
    return digest.hexdigest()[:16]


def pack(campaign_id: str, fit_id: str, sections: Mapping[str, pd.DataFrame]) -> pa.Table:
    keys = {"campaign_id": campaign_id, "fit_id": fit_id, "format_version": FORMAT_VERSION}
    return combine(
        pa.Table.from_pandas(rows.assign(section=section, **keys), preserve_index=False)
        for section, rows in sections.items()
        if len(rows)
    )


def combine(tables: Iterable[pa.Table]) -> pa.Table:
    """Stack tables under `SCHEMA`, with nulls in the columns that they lack."""
    typed = [
        table.cast(pa.schema([SCHEMA.field(name) for name in table.column_names]))
        for table in tables
    ]
    return pa.concat_tables([SCHEMA.empty_table(), *typed], promote_options="default")
