"""A campaign's whole assessment: the fit, its validation, and the rows that store them."""

import logging
from collections.abc import Sequence

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ad_effects.adstock.analysis.comparison import compare_models
from ad_effects.adstock.analysis.holdout import HoldoutModel, check_holdout
from ad_effects.adstock.analysis.predictions import check_predictions, predict
from ad_effects.adstock.checks import Check, verdict
from ad_effects.adstock.fit import fit_campaign
from ad_effects.adstock.logs import ENOUGH_USERS, ENOUGH_USERS_TO_SPLIT, CampaignLogs, Holdout
from ad_effects.adstock.posterior import AD_PARAMETERS
from ad_effects.adstock.settings import FitSettings
from ad_effects.adstock.summary import summarise
from ad_effects.adstock.users import USER_DRAWS, UserModel

logger = logging.getLogger(__name__)


@threadpool_limits.wrap(1)
def assess_campaign(
    logs: CampaignLogs, settings: FitSettings, holdouts: Sequence[Holdout] = ()
) -> dict[str, pd.DataFrame]:
    """The sections of a stored fit."""
    usable = [holdout for holdout in holdouts if settings.calibrate and not holdout.is_too_small]
    anchor = min(usable, key=lambda holdout: holdout.standard_error, default=None)
    # The control arm's evidence enters through the calibration, so the fit must not see it too.
    fitted = logs if anchor is None else logs.select(~anchor.is_control)
    window = fitted.within_window()
    about = {
        "timing": settings.timing,
        "fitted_at": pd.Timestamp.now("UTC").tz_localize(None).floor("s"),
    }
    if emptiness := _check_emptiness(window):
        about |= {"verdict": "fail", "method": "none", "users_fitted": len(window.user_weights)}
        return {"fit": pd.DataFrame([about]), "checks": pd.DataFrame(emptiness)}

    fit, rng = fit_campaign(fitted, settings), np.random.default_rng(settings.seed)
    posterior, parameters = fit.posterior, fit.parameters
    logger.info("Checking the fit")
    few_draws = posterior.thinned(USER_DRAWS // 2)
    predictions = predict(window.thinned(ENOUGH_USERS)[0], few_draws, settings.timing, rng)
    checks = [*fit.checks, *check_predictions(predictions)]
    for holdout in holdouts:
        sample, kept = logs.thinned(ENOUGH_USERS_TO_SPLIT)
        model = HoldoutModel(UserModel(sample, few_draws, settings.timing), holdout.select(kept))
        calibrates = holdout is anchor and not model.obstacle()
        checks.append(check_holdout(model, rng, calibrates=calibrates))
        if calibrates:
            posterior, about["calibrated_to"] = (
                model.calibrate(posterior, rng),
                holdout.experiment_id,
            )
            parameters = summarise(posterior)
    if settings.calibrate and "calibrated_to" not in about:
        message = (
            "ad_effects_calibrate is on, but no holdout could be compared with this campaign, "
            "so its fit rests on the logs alone."
        )
        checks.append(Check("holdout_agreement", "calibration", "review", None, message))

    users_fitted = len(fit.problem.logs.user_weights)
    is_sample = bool(users_fitted < window.user_weights.sum())
    about |= {
        "verdict": verdict(checks),
        "method": fit.method + " on a sample" * is_sample,
        "users_fitted": users_fitted,
        "chains": fit.free.shape[0],
        "draws": fit.free.shape[1],
        "nodes": fit.nodes,
        "gradients": fit.gradients,
        "cpu_seconds": fit.cpu_seconds,
    }
    sections = {
        "fit": pd.DataFrame([about]),
        "draws": posterior.to_table(),
        "parameters": parameters,
        "history": parameters[parameters.parameter.isin(AD_PARAMETERS)].assign(**about),
        "checks": pd.DataFrame(checks),
        "predictions": predictions,
    }
    if settings.compare_models:
        logger.info("Comparing it with three simpler models")
        sections["comparison"], sections["model_errors"] = compare_models(fitted, settings)
    return sections


def _check_emptiness(window: CampaignLogs) -> list[Check]:
    advice = (
        "so there is nothing to fit. "
        "Check its campaign_id in both logs, and ad_effects_start_date and ad_effects_end_date."
    )
    return [
        Check(
            "enough_data",
            name,
            "fail",
            0,
            f"The campaign has no {name} in its window, {advice}",
        )
        for name, rows in (("visits", window.visits), ("impressions", window.impressions))
        if rows.empty
    ]
