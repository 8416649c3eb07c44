"""Brings the stored fits up to date, fitting only the campaigns that have changed."""

import logging
from collections.abc import Mapping
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyRelation

from ad_effects.adstock.checks import Check
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.settings import FitSettings, Priors, Sampler
from ad_effects.adstock.storage import combine, fingerprint, pack
from ad_effects.adstock.warehouse import read_logs, rows_of

logger = logging.getLogger(__name__)


def refresh_fits(
    stored: DuckDBPyRelation | None, variables: Mapping[str, Any], **tables: DuckDBPyRelation
) -> pa.Table:
    """`variables` are the dbt vars, and `tables` those of `read_logs`."""
    settings = FitSettings(
        timing=variables["timing"],
        seed=variables["seed"],
        priors=Priors.from_var(variables["priors"]),
        sampler=Sampler.from_var(variables["sampler"]),
    )
    fits = []
    for campaign_id in sorted(tables["campaigns"].df().campaign_id):
        logs, _ = read_logs(campaign_id, **tables)
        fit_id = fingerprint(logs, campaign_id, settings)
        before = combine([] if stored is None else [rows_of(stored, campaign_id).to_arrow_table()])
        if before["fit_id"].unique().to_pylist() == [fit_id]:
            logger.info("Campaign %s is unchanged, so its fit is kept", campaign_id)
            fits.append(before)
        else:
            logger.info(
                "Fitting campaign %s on %s users", campaign_id, f"{len(logs.user_weights):,}"
            )
            fits.append(pack(campaign_id, fit_id, _fit_sections(logs, settings)))
    return combine(fits)


def _fit_sections(logs: CampaignLogs, settings: FitSettings) -> dict[str, pd.DataFrame]:
    # PyMC takes seconds to import, which a build with nothing to fit should not pay.
    from ad_effects.adstock.fit import fit_campaign

    window = logs.within_window()
    about = {
        "timing": settings.timing,
        "users_fitted": len(window.user_weights),
        "fitted_at": pd.Timestamp.now("UTC").tz_localize(None).floor("s"),
    }
    for name, rows in (("visits", window.visits), ("impressions", window.impressions)):
        if rows.empty:
            message = (
                f"The campaign has no {name} in its window, so there is nothing to fit. Check its "
                "campaign_id in both logs, and ad_effects_start_date and ad_effects_end_date."
            )
            return {
                "fit": pd.DataFrame([about | {"verdict": "fail", "method": "none"}]),
                "checks": pd.DataFrame([Check("enough_data", name, "fail", 0, message)]),
            }
    fit = fit_campaign(logs, settings)
    about |= {
        "verdict": fit.verdict,
        "method": "nuts" if (logs.user_weights == 1).all() else "nuts on a sample",
        "chains": fit.free.shape[0],
        "draws": fit.free.shape[1],
        "nodes": fit.nodes,
        "gradients": fit.gradients,
        "cpu_seconds": fit.cpu_seconds,
    }
    return {
        "fit": pd.DataFrame([about]),
        "draws": fit.posterior.to_table(),
        "parameters": fit.parameters,
        "checks": pd.DataFrame(fit.checks),
    }
