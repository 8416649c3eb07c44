"""Each user's next creative: the highest posterior mean effect that the constraints allow."""

from typing import NamedTuple

import numpy as np

from ad_effects.decisions.chances import chances, is_close_call
from ad_effects.decisions.effects import States, mean_campaign_effect, mean_creative_effect
from ad_effects.decisions.exposure import Exposure
from ad_effects.decisions.lineup import Lineup
from ad_effects.decisions.shares import ShareKeeper

LIMITS = ("inactive", "max_share", "cpm")
INACTIVE, MAX_SHARE, CPM = range(len(LIMITS))


class Recommendations(NamedTuple):
    """One value for each user. A position of -1, or NaN, stands for none."""

    creative: np.ndarray
    expected_effect: np.ndarray
    prob_best: np.ndarray
    runner_up: np.ndarray
    is_close_call: np.ndarray
    limited_by: np.ndarray
    """The position in `LIMITS` of what kept the user from their most effective creative."""


def share_keeper(lineup: Lineup, users: int, seed: int) -> ShareKeeper | None:
    """What `recommend` needs to respect `max_share` over this many users, if any is set."""
    max_share = lineup.max_share[lineup.can_serve]
    return ShareKeeper(max_share, users, seed) if (max_share < 1).any() else None


def recommend(
    lineup: Lineup, exposure: Exposure, keeper: ShareKeeper | None = None
) -> Recommendations:
    users = np.arange(len(exposure.seen))
    states = States.of(exposure)
    effect = mean_creative_effect(lineup.ads, states.creative, states.seen, states.gap)
    scores = np.where(lineup.can_serve[states.creative], effect, -np.inf)
    scores = (scores - lineup.surcharge[states.creative])[states.of_user]

    chosen = favourite = _best(scores)
    if keeper:
        servable = np.flatnonzero(lineup.can_serve)
        chosen = np.append(servable, -1)[keeper.assign(scores[:, servable])]
    is_served = chosen >= 0
    own_effect = np.where(is_served, effect[states.of_user[users, chosen]], -np.inf)

    limited_by = np.full(len(users), -1, np.int8)
    if lineup.surcharge.any() or not lineup.can_serve.all():
        limited_by = _limit_on(lineup, effect[states.of_user], own_effect)
    if keeper:
        own_score = np.where(is_served, scores[users, chosen], -np.inf)
        limited_by[own_score < scores[users, favourite]] = MAX_SHARE

    scores[users, chosen] = -np.inf
    runner_up = np.where(is_served, _best(scores), -1)
    prob_best, beats_runner_up = chances(lineup, states, chosen.clip(0), runner_up)
    campaign = mean_campaign_effect(lineup.ads, exposure.campaign_seen, exposure.campaign_gap)
    return Recommendations(
        creative=chosen,
        expected_effect=np.where(is_served, campaign + own_effect, np.nan),
        prob_best=np.where(is_served, prob_best, np.nan),
        runner_up=runner_up,
        is_close_call=(runner_up >= 0) & is_close_call(beats_runner_up),
        limited_by=limited_by,
    )


def _limit_on(lineup: Lineup, effects: np.ndarray, own_effect: np.ndarray) -> np.ndarray:
    """Why each user's most effective creative was passed over, or -1 if it was not."""
    reasons = np.select([~lineup.is_active, ~lineup.can_serve], [INACTIVE, MAX_SHARE], CPM)
    is_limited = own_effect < effects.max(axis=1)
    return np.where(is_limited, reasons[effects.argmax(axis=1)], -1).astype(np.int8)


def _best(scores: np.ndarray) -> np.ndarray:
    best = scores.argmax(axis=1)
    return np.where(np.isfinite(scores[np.arange(len(scores)), best]), best, -1)
