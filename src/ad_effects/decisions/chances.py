"""The posterior chance that each user's chosen creative is their best.

Whether one state beats another in a draw is the same for every user in those two states. It is
worked out once, as one bit for each draw, and a user then costs a few ANDs for each creative.
"""

import numpy as np
from numba import njit

from ad_effects.adstock.wearout import freshness
from ad_effects.decisions.effects import States, distinct
from ad_effects.decisions.lineup import Lineup

_CLEAR_CHANCE = 0.9


def is_close_call(beats_runner_up: np.ndarray) -> np.ndarray:
    """Whether the data leave the order of two creatives in doubt."""
    return np.maximum(beats_runner_up, 1 - beats_runner_up) < _CLEAR_CHANCE


def chances(
    lineup: Lineup, states: States, chosen: np.ndarray, runner_up: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The chance of beating every creative that can be served, and of beating the runner-up."""
    ads = lineup.ads
    pair, (seen, gap) = distinct(states.seen, states.gap)
    fresh = freshness(ads.creative_retention, ads.creative_restoration, seen[:, None], gap[:, None])
    own_state = states.of_user[np.arange(len(chosen)), chosen]
    wins = _count_wins(
        np.argsort(own_state),
        states.of_user,
        chosen,
        runner_up,
        np.flatnonzero(lineup.can_serve),
        pair,
        fresh,
        np.ascontiguousarray(ads.creative_effect.T),
        lineup.surcharge,
    )
    return wins[0] / lineup.draws, wins[1] / lineup.draws


@njit(cache=True)
def _count_wins(
    by_own_state: np.ndarray,
    states: np.ndarray,
    chosen: np.ndarray,
    runner_up: np.ndarray,
    rivals: np.ndarray,
    pair: np.ndarray,
    fresh: np.ndarray,
    effect: np.ndarray,
    surcharge: np.ndarray,
) -> np.ndarray:
    creatives, draws = effect.shape
    words = (draws + 63) // 64
    beaten = np.empty((len(pair), words), np.uint64)
    beaten_by = np.full(len(pair), -1)
    pair_wins = np.empty(len(pair), np.int64)
    all_beaten = np.empty(words, np.uint64)
    wins = np.zeros((2, len(chosen)), np.int32)
    for user in by_own_state:
        own = chosen[user]
        own_state = states[user, own]
        all_beaten[:] = ~np.uint64(0)
        for rival in rivals:
            state = states[user, rival]
            if beaten_by[state] != own_state:
                beaten_by[state] = own_state
                beaten[state] = 0
                for draw in range(draws):
                    lead = effect[own, draw] * fresh[pair[own_state], draw] - surcharge[own]
                    lead -= effect[rival, draw] * fresh[pair[state], draw] - surcharge[rival]
                    # Creatives take turns to win an exact tie.
                    if lead == 0:
                        lead = (rival + draw) % creatives - (own + draw) % creatives
                    beaten[state, draw >> 6] |= np.uint64(lead >= 0) << np.uint64(draw & 63)
                pair_wins[state] = _bits_set(beaten[state])
            for word in range(words):
                all_beaten[word] &= beaten[state, word]
            if rival == runner_up[user]:
                wins[1, user] = pair_wins[state]
        wins[0, user] = _bits_set(all_beaten)
    return wins


@njit(cache=True, inline="always")
def _bits_set(words: np.ndarray) -> int:
    total = 0
    for word in words:
        # LLVM knows this loop, and makes one instruction of it.
        while word:
            word &= word - np.uint64(1)
            total += 1
    return total
