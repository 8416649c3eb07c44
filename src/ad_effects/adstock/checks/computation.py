"""Whether the draws are the model's posterior: convergence, divergences and integration error."""

from collections.abc import Mapping

import pandas as pd

from ad_effects.adstock.checks import Check, Status, grade
from ad_effects.adstock.posterior import AD_PARAMETERS

_MORE_DRAWS = "Raise draws and tune in ad_effects_sampler."


def check_convergence(parameters: pd.DataFrame) -> list[Check]:
    """Decisions rest on the ad parameters, so those are held to the stricter limits."""
    is_ad = parameters.parameter.isin(AD_PARAMETERS)
    checks = []
    for subject, rows, (good_r_hat, bad_r_hat), (good_ess, bad_ess) in (
        ("ad parameters", parameters[is_ad], (1.01, 1.05), (400, 100)),
        ("other parameters", parameters[~is_ad], (1.05, 1.2), (100, 15)),
    ):
        r_hat, ess = rows.r_hat.max(), rows.ess_bulk.min()
        status = grade(r_hat, review=good_r_hat, fail=bad_r_hat)
        finding = f"The chains' largest R-hat among the {subject} is {r_hat:.3f}"
        checks.append(_check("convergence", subject, status, r_hat, finding, _MORE_DRAWS))
        status = grade(-ess, review=-good_ess, fail=-bad_ess)
        finding = f"The {subject} have the precision of at least {ess:,.0f} independent draws"
        checks.append(_check("effective_sample_size", subject, status, ess, finding, _MORE_DRAWS))
    return checks


def check_divergences(share: float) -> Check:
    finding = f"The sampler lost its way in {share:.1%} of draws"
    advice = "Raise target_accept in ad_effects_sampler."
    status = grade(share, review=0.01, fail=0.1)
    return _check("divergences", "sampler", status, share, finding, advice)


def check_emulation(misfit: float) -> Check:
    """`misfit` is in units of log density."""
    finding = (
        "The campaign is large, so the draws come from a quick likeness of its posterior. "
        f"That misses the real one by {misfit:.1f} in log density"
    )
    advice = "For exact draws, set emulate to false in ad_effects_sampler."
    status = grade(misfit, review=2, fail=3)
    return _check("emulation_error", "sampler", status, misfit, finding, advice)


def check_integration(errors: Mapping[str, float]) -> list[Check]:
    """`errors` are by parameter, in posterior sds."""
    checks = []
    for subject, is_ad, review, fail in (
        ("ad parameters", True, 0.3, 0.6),
        ("other parameters", False, 1.0, 3.0),
    ):
        error = max(x for name, x in errors.items() if (name in AD_PARAMETERS) == is_ad)
        finding = f"A finer integration would move the {subject} by up to {error:.2f} sd"
        status, advice = (
            grade(error, review=review, fail=fail),
            "Raise nodes in ad_effects_sampler.",
        )
        checks.append(_check("integration_error", subject, status, error, finding, advice))
    return checks


def _check(
    name: str, subject: str, status: Status, value: float, finding: str, advice: str
) -> Check:
    ending = {
        "pass": ", which is fine.",
        "review": f", so the intervals are rough. {advice}",
        "fail": f", so the fit cannot be trusted and its decisions are withheld. {advice}",
    }
    return Check(name, subject, status, float(value), finding + ending[status])
