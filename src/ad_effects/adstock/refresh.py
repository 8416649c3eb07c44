"""Brings the stored fits up to date, fitting only the campaigns that have changed."""

import logging
from collections.abc import Mapping
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyRelation

from ad_effects.adstock.settings import FitSettings, Priors, Sampler
from ad_effects.adstock.storage import combine, fingerprint, pack
from ad_effects.adstock.warehouse import read_holdouts, read_logs, rows_of

logger = logging.getLogger(__name__)


def refresh_fits(
    stored: DuckDBPyRelation | None,
    variables: Mapping[str, Any],
    holdouts: DuckDBPyRelation,
    holdout_users: DuckDBPyRelation,
    **tables: DuckDBPyRelation,
) -> pa.Table:
    """`variables` are the dbt vars, and `tables` those of `read_logs`."""
    settings = FitSettings(
        timing=variables["timing"],
        seed=variables["seed"],
        calibrate=variables["calibrate"],
        compare_models=variables["compare_models"],
        priors=Priors.from_var(variables["priors"]),
        sampler=Sampler.from_var(variables["sampler"]),
    )
    fits = []
    if stored is not None:
        fits.append(stored.filter("section = 'history'").to_arrow_table())
        stored = stored.filter("section != 'history'")
    for campaign_id in sorted(tables["campaigns"].df().campaign_id):
        logs, user_ids = read_logs(campaign_id, **tables)
        experiments = read_holdouts(campaign_id, user_ids, holdouts, holdout_users)
        fit_id = fingerprint(logs, experiments, campaign_id, settings)
        before = combine([] if stored is None else [rows_of(stored, campaign_id).to_arrow_table()])
        if before["fit_id"].unique().to_pylist() == [fit_id]:
            logger.info("Campaign %s is unchanged, so its fit is kept", campaign_id)
            fits.append(before)
        else:
            # PyMC takes seconds to import, which a build with nothing to fit should not pay.
            from ad_effects.adstock.assess import assess_campaign

            logger.info(
                "Fitting campaign %s on %s users", campaign_id, f"{len(logs.user_weights):,}"
            )
            fits.append(pack(campaign_id, fit_id, assess_campaign(logs, settings, experiments)))
    return combine(fits)
