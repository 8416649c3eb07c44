"""Which parameters the data had nothing to say about."""

import numpy as np
from scipy.special import logit

from ad_effects.adstock.checks import Check, grade
from ad_effects.adstock.logs import CampaignLogs
from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.settings import Priors

_UNMOVED = 0.85
"""A posterior sd above this share of the prior's, unless the mean has moved by a prior sd."""
_SUBJECTS = {
    "carryover": ("how long an ad's effect lasts", logit),
    "campaign_retention": ("how fast the campaign wears out", logit),
    "creative_retention": ("how fast a creative wears out", logit),
    "campaign_restoration": ("how fast a pause restores the campaign", np.log),
    "creative_restoration": ("how fast a pause restores a creative", np.log),
    "conversion_sensitivity": ("whether ads change the chance that a visit converts", np.asarray),
}


def check_learning(posterior: Posterior, priors: Priors, logs: CampaignLogs) -> list[Check]:
    """`logs` lists every creative, shown or not."""
    checks = []
    for name, (topic, unbound) in _SUBJECTS.items():
        width, moved = 1.0, False
        if name in posterior.draws:
            prior, draws = getattr(priors, name), unbound(posterior[name])
            width = float(draws.std() / prior.sd)
            moved = width < _UNMOVED or abs(draws.mean() - prior.mean) > prior.sd
            cause = "so the prior stands in. Do not act on that figure."
        elif name == "conversion_sensitivity":
            cause = "because they hold no conversions."
        else:
            cause = "because only one creative was shown. The campaign's figure covers both."
        message = f"The data show {topic}." if moved else f"The data do not show {topic}, {cause}"
        checks.append(
            Check("learnt_from_data", name, "pass" if moved else "review", width, message)
        )

    unshown = sorted(set(logs.creative_ids) - set(logs.with_shown_creatives().creative_ids))
    for creative in unshown:
        message = (
            f"Creative {creative} was not shown to the users fitted, so its effect is that of a "
            "typical creative, with a wide interval. Show it to learn more."
        )
        checks.append(Check("learnt_from_data", f"creative {creative}", "review", None, message))
    empty = np.setdiff1d(np.arange(logs.weeks), logs.impressions.day // 7) + 1
    if len(empty):
        message = (
            f"No impressions were logged in week {', '.join(map(str, empty))}, so the fit learns "
            "nothing of the ad rate then. If the campaign was not paused, complete the log."
        )
        checks.append(Check("learnt_from_data", "ad rate", "review", len(empty), message))
    return checks


def check_fading(posterior: Posterior, logs: CampaignLogs) -> Check:
    """The value is the share of an ad's whole effect that comes later than the window is long."""
    share = float(np.median(posterior.ads.carryover**logs.weeks))
    status = grade(share, review=0.5, fail=0.9)
    finding = f"{share:.0%} of an ad's effect would come after more time than the logs cover"
    ending = {
        "pass": ", which is fine.",
        "review": ", so what an impression is worth rests on a forecast. Fit more weeks.",
        "fail": (
            ", so the fit's decisions are withheld. An effect that never fades more likely "
            "stands in for a drift in who visits. Measure the lift with a holdout."
        ),
    }
    return Check("effect_fades", "carryover", status, share, finding + ending[status])
