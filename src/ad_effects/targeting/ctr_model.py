"""What explains a segment's click-through rate across campaigns (Farahat & Bailey, section 6)."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from scipy import optimize, special, stats
from statsmodels.genmod import families
from statsmodels.genmod.generalized_linear_model import GLM
from statsmodels.regression.linear_model import WLS
from statsmodels.tools.sm_exceptions import PerfectSeparationWarning

CAMPAIGN = ["experiment_id", "ad_arm", "target_segment"]
PREDICTORS = ["creative", "clickiness", "category_interest", "brand_interest"]
TERMS = ["constant", *PREDICTORS]
FAMILIES = {
    "binomial": families.Binomial,
    "poisson": families.Poisson,
    "gaussian": families.Gaussian,
}
FEWEST_CAMPAIGNS = 2 * len(TERMS)
LAMBDA_LIMIT = 5.0
MEASURES = ["estimate", "std_error", "ci_low", "ci_high", "p_value", "multiplier", "hc0_std_error"]
SCHEMA = pa.schema(
    {"family": pa.string(), "term": pa.string()}
    | dict.fromkeys(MEASURES, pa.float64())
    | {"campaigns": pa.int64(), "status": pa.string(), "message": pa.string()}
)
MESSAGES = {
    "too_few_campaigns": (
        f"The model needs {FEWEST_CAMPAIGNS} campaigns that have clicks in both arms, and a "
        "brand_outcome and a category_outcome with responders in the control arm."
    ),
    "collinear": (
        "The campaigns are too alike to tell the four causes apart, or one campaign alone decides "
        "a coefficient. Add campaigns with other ads and segments."
    ),
    "not_converged": "The fit failed. Look for an extreme lift in ad_effects__did_campaigns.",
    "zero_rate": "A segment has no clicks, and the Box-Cox transformation needs positive rates.",
    "unbounded": f"The interval reaches past ±{LAMBDA_LIMIT:.0f}, so the data says little about λ.",
}

Row = dict[str, Any]


def ctr_predictors(campaigns: pd.DataFrame) -> pd.DataFrame:
    """The response and predictors of each campaign in `ad_effects__did_campaigns` that has all."""

    def of(role: str, column: str) -> pd.Series:
        rows = campaigns[campaigns["outcome_role"] == role].sort_values("outcome")
        return rows.drop_duplicates(CAMPAIGN).set_index(CAMPAIGN)[column].astype(float)

    columns = {
        "ctr": of("click", "ad_rate_targeted"),
        "creative": of("click", "ad_rate_everyone"),
        "clickiness": of("click", "selection_lift"),
        "category_interest": of("category", "selection_lift"),
        "brand_interest": of("brand", "selection_lift"),
    }
    return pd.concat(columns, axis=1, join="inner").dropna().sort_index()


def fit_ctr_model(campaigns: pd.DataFrame) -> pa.Table:
    """The paper's Table 3 and Box-Cox λ, from `ctr_predictors`. Each campaign counts once."""
    ctr, predictors = campaigns["ctr"].to_numpy(), campaigns[PREDICTORS]
    standardised = (predictors - predictors.mean()) / predictors.std()
    design = np.column_stack([np.ones(len(ctr)), standardised])
    if len(ctr) < FEWEST_CAMPAIGNS:
        rows = _unfitted("too_few_campaigns")
    elif not _is_identified(design) or np.ptp(ctr) == 0:
        rows = _unfitted("collinear")
    else:
        rows = [row for family in FAMILIES for row in _fit_family(family, ctr, design)]
        rows.append({"family": "box_cox", "term": "lambda"} | _box_cox(ctr, design))
    rows = [row | {"campaigns": len(ctr), "message": MESSAGES.get(row["status"])} for row in rows]
    return pa.Table.from_pylist(rows, SCHEMA)


def _unfitted(status: str) -> list[Row]:
    terms = [*((family, term) for family in FAMILIES for term in TERMS), ("box_cox", "lambda")]
    return [{"family": family, "term": term, "status": status} for family, term in terms]


def _is_identified(design: np.ndarray) -> bool:
    if not np.isfinite(design).all() or np.linalg.cond(design) > 1e8:
        return False
    leverage = np.diag(design @ np.linalg.pinv(design))
    return bool(leverage.max() < 1 - 1e-8)


def _fit_family(name: str, ctr: np.ndarray, design: np.ndarray) -> list[Row]:
    family = FAMILIES[name]()
    with warnings.catch_warnings():
        # Rates near 0.001 are all "predicted perfectly" by the tolerance of this warning.
        warnings.simplefilter("ignore", PerfectSeparationWarning)
        fit = GLM(ctr, design, family=family).fit(tol=1e-12, tol_criterion="params", maxiter=200)
    if not fit.converged:
        return [{"family": name, "term": term, "status": "not_converged"} for term in TERMS]

    # The paper's plain sandwich (HC0) is far too narrow on 18 rows. statsmodels has HC3 for linear
    # models only, so it is taken from the weighted regression that the GLM's last step solves.
    working = design @ fit.params + (ctr - fit.mu) * family.link.deriv(fit.mu)
    robust = WLS(working, design, weights=family.weights(fit.mu)).fit(cov_type="HC3", use_t=True)
    intervals = robust.conf_int()
    return [
        {
            "family": name,
            "term": term,
            "estimate": robust.params[i],
            "std_error": robust.bse[i],
            "ci_low": intervals[i, 0],
            "ci_high": intervals[i, 1],
            "p_value": robust.pvalues[i],
            "multiplier": None if name == "gaussian" else np.exp(robust.params[i]),
            "hc0_std_error": robust.HC0_se[i],
            "status": "ok",
        }
        for i, term in enumerate(TERMS)
    ]


def _box_cox(ctr: np.ndarray, design: np.ndarray) -> Row:
    """The power of the rate that is most nearly linear in the predictors, by profile likelihood."""
    if (ctr <= 0).any():
        return {"status": "zero_rate"}
    # Over their geometric mean, the rates' Jacobian is 1 and residual sums compare across powers.
    scaled = ctr / stats.gmean(ctr)
    basis, _ = np.linalg.qr(design)

    def residual_sum(power: float) -> float:
        transformed = special.boxcox(scaled, power)
        return float(np.sum((transformed - basis @ (basis.T @ transformed)) ** 2))

    best = optimize.minimize_scalar(
        residual_sum, bounds=(-LAMBDA_LIMIT, LAMBDA_LIMIT), options={"xatol": 1e-9}
    )
    # Student's t in place of chi-square, for the few degrees of freedom.
    freedom = len(ctr) - len(TERMS) - 1
    ceiling = best.fun * (1 + stats.t.isf(0.025, freedom) ** 2 / freedom)
    low, high = (
        optimize.brentq(lambda power: residual_sum(power) - ceiling, best.x, limit)
        if residual_sum(limit) > ceiling
        else None
        for limit in (-LAMBDA_LIMIT, LAMBDA_LIMIT)
    )
    status = "unbounded" if low is None or high is None else "ok"
    return {"estimate": best.x, "ci_low": low, "ci_high": high, "status": status}
