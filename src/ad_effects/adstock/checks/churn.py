"""Whether user ids come and go, as when cookies are lost."""

import numpy as np
from scipy.sparse import csr_array

from ad_effects.adstock.checks import Check
from ad_effects.adstock.logs import CampaignLogs

_CLEAR_Z, _LEAST_LOSS, _FEWEST_USERS = 3.0, 0.005, 100


def weekly_id_loss(logs: CampaignLogs) -> tuple[float, float]:
    """The share of ids lost each week, and its standard error; (0, inf) with too little data.

    With lasting ids, a user's ads in two weeks are as closely tied however far apart the weeks
    are. The loss is how fast that tie fades. Visitors are left out, as retargeting fades too.
    """
    shown = logs.impressions[
        (logs.impressions.day >= 0) & ~logs.impressions.user.isin(logs.visits.user)
    ]
    shape, week = (len(logs.user_weights), logs.weeks), (shown.day // 7).to_numpy(int)
    counts = csr_array((np.ones(len(shown)), (shown.user.to_numpy(), week)), shape).toarray()
    totals, weeks = counts.sum(axis=1), np.arange(logs.weeks)
    counts, totals = counts[totals > 1], totals[totals > 1]
    if logs.weeks < 3 or len(counts) < _FEWEST_USERS:
        return 0.0, np.inf
    # The heaviest users are held back, so that a few of them cannot decide.
    weights = 1 / totals.clip(np.quantile(totals, 0.98)) ** 2
    lags = np.abs(weeks - weeks[:, None])
    expected = np.outer(*[weights @ counts] * 2) * (lags > 0)
    if not expected.any():
        return 0.0, np.inf
    centred = (lags - np.average(lags, weights=expected)) * (lags > 0)
    scores = weights * ((counts @ centred) * counts).sum(axis=1)
    pairs = weights @ ((counts @ (lags > 0)) * counts).sum(axis=1)
    information = pairs * np.average(centred**2, weights=expected) + 1e-9
    return float(-scores.sum() / information), float(np.linalg.norm(scores) / information)


def check_id_loss(logs: CampaignLogs) -> Check:
    loss, error = weekly_id_loss(logs)
    if loss < max(_LEAST_LOSS, _CLEAR_Z * error):
        return Check(
            "id_loss",
            "users",
            "pass",
            max(loss, 0),
            "User ids show no sign of being lost over time.",
        )
    message = (
        f"About {loss:.1%} of user ids vanish each week, as when cookies are cleared. Their ads "
        "and visits stop together, which overstates the lift. Calibrate to a holdout before you "
        "move budget on it."
    )
    return Check("id_loss", "users", "review", loss, message)
