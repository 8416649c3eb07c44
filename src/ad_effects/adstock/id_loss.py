"""How fast user ids are lost, as when cookies are cleared."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ad_effects.adstock.lifetimes import Lifetimes
from ad_effects.adstock.logs import ENOUGH_USERS, CampaignLogs

_CLEAR_Z, _LEAST_LOSS, _FEWEST_USERS = 3.0, 0.005, 100


class IdLoss(NamedTuple):
    weekly: float
    """The share of ids lost each week."""
    error: float

    @property
    def is_clear(self) -> bool:
        return self.weekly >= max(_LEAST_LOSS, _CLEAR_Z * self.error)


def measure_id_loss(logs: CampaignLogs) -> IdLoss:
    """A test that assumes little decides whether ids are lost, and the model then says how fast."""
    fading = _fading(logs)
    if not fading.is_clear:
        return fading
    weekly = Lifetimes(logs.thinned(ENOUGH_USERS)[0]).estimate_loss(0.7 * min(fading.weekly, 0.9))
    return IdLoss(weekly, fading.error * weekly / fading.weekly)


def _fading(logs: CampaignLogs) -> IdLoss:
    """With lasting ids, a user's ads in two weeks are as closely tied however far apart the weeks
    are. The loss is how fast that tie fades. Visitors are left out, as retargeting fades too."""
    shown = logs.impressions[
        (logs.impressions.day >= 0) & ~logs.impressions.user.isin(logs.visits.user)
    ]
    shape, week = (len(logs.user_weights), logs.weeks), (shown.day // 7).to_numpy(int)
    counts = csr_array((np.ones(len(shown)), (shown.user.to_numpy(), week)), shape).toarray()
    totals, weeks = counts.sum(axis=1), np.arange(logs.weeks)
    counts, totals = counts[totals > 1], totals[totals > 1]
    lags = np.abs(weeks - weeks[:, None])
    if np.count_nonzero(counts.sum(axis=0)) < 3 or len(counts) < _FEWEST_USERS:
        return IdLoss(0.0, np.inf)
    # The heaviest users are held back, so that a few of them cannot decide.
    weights = 1 / totals.clip(np.quantile(totals, 0.98)) ** 2
    pairs = (counts.T * weights) @ counts * (lags > 0)

    # The pairs in two weeks are a factor for each week, times the share of ids that last the lag.
    factors, loss = np.sqrt(pairs.mean(axis=1)), 0.0
    for _ in range(50):
        lasting = np.exp(-loss * lags) * (lags > 0)
        factors = np.sqrt(factors * pairs.sum(axis=1) / (lasting @ factors + 1e-12))
        expected = np.outer(factors, factors) * lasting
        by_week = np.linalg.lstsq(
            expected + np.diag(expected.sum(axis=1)), (expected * lags).sum(axis=1)
        )[0]
        unexplained = (lags - by_week - by_week[:, None]) * (lags > 0)
        information = (expected * unexplained**2).sum()
        if information < 1e-6:
            return IdLoss(0.0, np.inf)
        loss = np.clip(loss - (pairs * unexplained).sum() / information, -1, 1)
    scores = weights * ((counts @ unexplained) * counts).sum(axis=1)
    return IdLoss(float(-np.expm1(-loss)), float(np.linalg.norm(scores) / information))
