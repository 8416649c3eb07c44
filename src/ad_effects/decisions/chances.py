"""The posterior chance that each user's chosen creative is their best.

Whether one state beats another in a draw is the same for every user in those two states. It is
worked out once, as one bit for each draw, and a user then costs a few ANDs for each creative.
"""

import numpy as np
from numba import njit

from ad_effects.decisions.effects import States, distinct, freshness_by_draw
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
    fresh = freshness_by_draw(ads.creative_retention, ads.creative_restoration, seen, gap)
    own_state = states.of_user[np.arange(len(chosen)), chosen]
    # Creatives take turns to win an exact tie.
    turn = np.indices(ads.creative_effect.T.shape).sum(axis=0) % len(lineup.creative_ids)
    wins = _count_wins(
        np.argsort(own_state),
        states.of_user,
        chosen,
        runner_up,
        np.flatnonzero(lineup.can_serve),
        pair,
        _in_words(fresh),
        _in_words(ads.creative_effect.T),
        _in_words(lineup.surcharge[:, None] + 1e-13 * turn),
    )
    return wins[0] / lineup.draws, wins[1] / lineup.draws


def _in_words(by_draw: np.ndarray) -> np.ndarray:
    """Padded to whole words with NaN, which never wins."""
    padded = np.full((len(by_draw), -(-by_draw.shape[1] // 64) * 64), np.nan)
    padded[:, : by_draw.shape[1]] = by_draw
    return padded


@njit(cache=True, nogil=True)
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
    draws = effect.shape[1]
    words = draws // 64
    beaten, beaten_by = np.empty((len(pair), words), np.uint64), np.full(len(pair), -1)
    all_beaten, own_score, scored = np.empty(words, np.uint64), np.empty(draws), -1
    times_beaten = np.empty(len(pair), np.int32)
    wins = np.zeros((2, len(chosen)), np.int32)
    for user in by_own_state:
        own = chosen[user]
        own_state = states[user, own]
        if own_state != scored:
            scored, left = own_state, fresh[pair[own_state]]
            for draw in range(draws):
                own_score[draw] = effect[own, draw] * left[draw] - surcharge[own, draw]
        all_beaten[:] = ~np.uint64(0)
        for i in range(len(rivals)):
            rival = np.uint32(rivals[i])
            state = np.uint32(states[user, rival])
            if beaten_by[state] != own_state:
                beaten_by[state] = own_state
                _compare(
                    own_score, effect[rival], fresh[pair[state]], surcharge[rival], beaten[state]
                )
                times_beaten[state] = _bits_set(beaten[state])
            for word in range(words):
                all_beaten[word] &= beaten[state, word]
        wins[0, user] = _bits_set(all_beaten)
        if runner_up[user] >= 0:
            wins[1, user] = times_beaten[states[user, runner_up[user]]]
    return wins


@njit(cache=True, nogil=True)
def _compare(
    own: np.ndarray, effect: np.ndarray, left: np.ndarray, surcharge: np.ndarray, bits: np.ndarray
) -> None:
    """Unsigned indices need no check for a negative one, which lets the loop vectorise."""
    for word in range(len(bits)):
        won = np.uint64(0)
        for bit in range(64):
            draw = np.uint64(64 * word + bit)
            is_won = own[draw] >= effect[draw] * left[draw] - surcharge[draw]
            won |= np.uint64(is_won) << np.uint64(bit)
        bits[word] = won


@njit(cache=True, nogil=True)
def _bits_set(words: np.ndarray) -> int:
    total = 0
    for word in words:
        # LLVM knows this loop, and makes one instruction of it.
        while word:
            word &= word - np.uint64(1)
            total += 1
    return total
