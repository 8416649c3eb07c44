"""What the stored draws say about today's logs, for the marts. Nothing here needs PyMC."""

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from ad_effects.adstock.analysis.curves import curves, standings, wear_now
from ad_effects.adstock.analysis.incrementality import incrementality
from ad_effects.adstock.logs import ENOUGH_USERS
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.storage import combine, pack
from ad_effects.adstock.users import USER_DRAWS, UserModel
from ad_effects.adstock.warehouse import read_logs, rows_of


def all_insights(
    fits: DuckDBPyRelation, draws: DuckDBPyRelation, seed: int, **tables: DuckDBPyRelation
) -> pa.Table:
    """`tables` are those of `read_logs`."""
    results = []
    trusted = (
        fits.filter("verdict != 'fail'").df().merge(tables["campaigns"].df(), on="campaign_id")
    )
    for fit in trusted.sort_values("campaign_id").itertuples():
        posterior = Posterior.from_table(rows_of(draws, fit.campaign_id).df())
        logs, _ = read_logs(fit.campaign_id, **tables)
        users = UserModel(logs.thinned(ENOUGH_USERS)[0], posterior.thinned(USER_DRAWS), fit.timing)
        wear = wear_now(posterior, logs, fit.as_of_week_index - 1)
        sections = {
            "incrementality": incrementality(users, np.random.default_rng(seed)),
            "curves": curves(posterior),
            "standings": pd.concat([standings(posterior), wear]),
        }
        results.append(pack(fit.campaign_id, fit.fit_id, sections))
    return combine(results)
