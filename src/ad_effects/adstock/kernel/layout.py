"""What the kernel's stages hand to each other."""

from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numba import njit

from ad_effects.adstock.kernel.lanes import WIDTH

USER_EFFECTS = (
    "log_ad_rate",
    "log_visit_rate",
    "visit_sensitivity",
    "logit_conversion_rate",
    "conversion_sensitivity",
)
"""In this order, a user who never visits depends on the first three alone."""
AD_RATE, VISIT_RATE, VISIT_SLOPE, CONVERSION, CONVERSION_SLOPE = range(5)
CHANCE_TO_VISIT, CHANCE_TO_CONVERT = 5, 6
"""These follow the five effects in a draw from a user's posterior."""

# Rows of `Block.totals`, and of `Block.results`.
ADS, WATCHED, VISITS, STOCK_AT_VISITS, NO_ADS, NO_VISITS, NO_CONVERSIONS = range(7)
LOG_LIKELIHOOD, D_WATCHED, CAN_SEE_ADS, CAN_VISIT, CAN_CONVERT, RATE_STEP, SLOPE_STEP = range(7)

# Nothing here allocates, and counting references to the arrays would double the kernel's time.
_njit: Any = partial(njit, error_model="numpy", _nrt=False)
compiled = _njit(cache=True, nogil=True)
inlined = _njit(forceinline=True, no_cpython_wrapper=True)


class Inputs(NamedTuple):
    """The population parameters as lookup tables. Gradients come back in the same shape."""

    campaign_effect: Any
    """AD times its freshness, for each of `Histories.campaign_wear`."""
    creative_freshness: Any
    creative_effect: Any
    decay: Any
    """The share of the stock left after 0, 1, 2... weeks."""
    log_ad_rate: Any
    """By week, for a whole week's delivery."""
    log_ad_band: Any
    """By time since the last visit. The first is for before any."""
    log_visit_rate: Any
    """By day, per day."""
    log_recency: Any
    """By time since the last visit. The last is for no recent visit."""
    conversion_shift: Any
    logit_never: Any
    """The shares who never see an ad, never visit and never convert."""
    user_mean: Any
    user_precision: Any
    """The inverse of the user effects' covariance, row by row."""


class Rule(NamedTuple):
    """How to integrate. Histories come in blocks of `WIDTH`, one to a lane."""

    members: np.ndarray
    """(block, lane): the history, or -1 for an unused lane."""
    node_offsets: np.ndarray
    nodes: np.ndarray
    """(node, 6, lane): five standard normal coordinates and a log weight."""
    curvature: np.ndarray
    """(block, 25, lane): with `pull`, a Gaussian stand-in for each history's likelihood."""
    pull: np.ndarray
    follows: np.ndarray
    """By block: whether the visits' part of the stand-in is found afresh each time."""


class Block(NamedTuple):
    """Working space for one block. The last axis is the lane; `d_x` is the gradient of x."""

    totals: np.ndarray
    stock: np.ndarray
    """By stretch, as are the next four."""
    exposure: np.ndarray
    boost: np.ndarray
    d_stock: np.ndarray
    d_exposure: np.ndarray
    visit_stock: np.ndarray
    """By visit, as are the next five."""
    visit_shift: np.ndarray
    visit_sign: np.ndarray
    """1 for a conversion, -1 for none, 0 for padding."""
    surprise: np.ndarray
    d_visit_stock: np.ndarray
    d_visit_shift: np.ndarray
    curvature: np.ndarray
    """With `pull`, a copy of the rule's for a block that follows."""
    pull: np.ndarray
    centre: np.ndarray
    """The nodes' mean, less the population's."""
    spread: np.ndarray
    """The lower Cholesky factor of the nodes' covariance."""
    at_nodes: np.ndarray
    """Four rows a node: its log weight, a factor of it, and the chances to visit and convert."""
    results: np.ndarray
    d_centre: np.ndarray
    d_spread: np.ndarray
    move: np.ndarray
    """`d_centre` times the nodes' covariance."""
    d_mean: np.ndarray
    d_precision: np.ndarray


def new_block(stretches: int, visits: int, nodes: int, dtype: np.dtype) -> Block:
    sizes = [7, *[stretches] * 5, *[visits] * 6, 25, 5, 5, 25, 4 * nodes, 7, 5, 25, 5, 5, 25]
    return Block(*(np.zeros((size, WIDTH), dtype) for size in sizes))
