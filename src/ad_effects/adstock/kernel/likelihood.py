"""The kernel behind a NumPy interface."""

import threading

import numpy as np

from ad_effects.adstock.histories import Histories
from ad_effects.adstock.kernel import layout as at
from ad_effects.adstock.kernel.lanes import WIDTH
from ad_effects.adstock.kernel.layout import Block, Inputs, new_block
from ad_effects.adstock.kernel.nodes import new_rule
from ad_effects.adstock.kernel.stock import Tables, new_tables
from ad_effects.adstock.kernel.sweeps import differentiate, summarise_users

_MOST_USERS_IN_SINGLE_PRECISION = 150_000
"""Rounding errors add up with the users. Past this they would blur the curvature."""
_SOFTENING = 0.85
"""A stand-in that is a little too wide is safer than one too narrow."""


class Likelihood:
    """The log likelihood of some histories, by adaptive importance sampling at fixed nodes.

    Call `adapt` near the parameters of interest first. Threads may share an instance.
    """

    def __init__(
        self, histories: Histories, *, nodes: int, seed: int = 0, dtype: type | None = None
    ) -> None:
        few = histories.weights.sum() <= _MOST_USERS_IN_SINGLE_PRECISION
        precision = np.dtype(dtype or (np.float32 if few else np.float64))
        self.histories = histories
        self.rule = new_rule(histories, nodes, precision, np.random.default_rng(seed))
        self._local = threading.local()

    def evaluate(
        self, inputs: Inputs, weights: np.ndarray | None = None
    ) -> tuple[float, np.ndarray, np.ndarray]:
        """The log likelihood, its gradient (`Inputs` end to end), and each history's share."""
        weights = self.histories.weights if weights is None else weights
        logged = float(weights.sum()) if self.histories.is_truncated else 0.0
        precision = inputs.user_precision.reshape(5, 5)
        gradient = np.zeros(sum(map(len, inputs)))
        d_inputs = split(gradient, [len(table) for table in inputs])
        clocks = (np.zeros((len(x) + 1, 2)) for x in (inputs.log_ad_rate, inputs.log_visit_rate))
        d_tables = Tables(*clocks, *[gradient[:0]] * 4)
        each = np.empty(len(weights))
        sign, log_determinant = np.linalg.slogdet(precision)
        if not (sign > 0 and np.isfinite(log_determinant)):
            return -np.inf, gradient, each
        total_weight = differentiate(
            self.histories.events,
            self.rule,
            inputs,
            new_tables(inputs),
            weights,
            logged,
            log_determinant / 2,
            *self._workspace(),
            each,
            d_inputs,
            d_tables,
        )
        d_inputs.user_precision[:] += total_weight / 2 * np.linalg.inv(precision).ravel()
        if self.histories.is_truncated:
            if not each[-1] < 0:
                return -np.inf, gradient, each
            each -= np.log(-np.expm1(each[-1]))
        return float((weights * each).sum()), gradient, each

    def draw_users(self, inputs: Inputs, rng: np.random.Generator) -> np.ndarray:
        """By history: its five effects, then the chances that it can visit and can convert."""
        return self._summarise(inputs, rng.random(len(self.histories.weights)), bends=False)[0]

    def adapt(self, inputs: Inputs, *, rounds: int = 4) -> None:
        """Move each history's stand-in to its posterior, by averaged Newton steps."""
        for _ in range(rounds):
            self._stand_in(*self._summarise(inputs, 0 * self.histories.weights, bends=True)[1:])

    def _summarise(self, inputs: Inputs, uniforms: np.ndarray, *, bends: bool) -> list[np.ndarray]:
        count = len(uniforms)
        shapes = [(count, 7), (count, 5), (bends * count, 5), (bends * count, 5, 5)]
        given = self.histories.events, self.rule, inputs, new_tables(inputs)
        results = [np.zeros(shape) for shape in shapes]
        summarise_users(*given, *self._workspace(), np.empty(count), uniforms, *results)
        return results

    def adapt_roughly(self, inputs: Inputs) -> None:
        """Start each stand-in at the history's own rates, which a heavy user is far out for."""
        offsets = self.histories.events.histories
        ads, visits = offsets["ads_counted"][:-1], np.diff(offsets["visits"])
        ad_time = np.exp(inputs.log_ad_rate).mean() * offsets["weeks_watched"][:-1]
        centre, curvature = np.zeros((len(ads), 5)), np.zeros((len(ads), 5, 5))
        for i, count, time in (
            (at.AD_RATE, ads, ad_time),
            (at.VISIT_RATE, visits, np.exp(inputs.log_visit_rate).sum()),
        ):
            centre[:, i], curvature[:, i, i] = np.log((count + 1e-9) / (time + 1e-9)), count
        self._stand_in(centre, np.zeros_like(centre), curvature)

    def adapt_like(self, other: "Likelihood") -> None:
        """Take the stand-ins of another likelihood over the same histories."""
        self._stand_in(*other._expansion)

    def _stand_in(self, centre: np.ndarray, score: np.ndarray, curvature: np.ndarray) -> None:
        self._expansion = centre, score, curvature
        curvature = _SOFTENING * curvature
        offsets = self.histories.events.histories
        # Zero inflation puts a floor under the likelihood of no events, so its tail stays wide.
        curvature[offsets["ads_counted"][:-1] == 0, 0] *= 0.5
        curvature[np.diff(offsets["visits"]) == 0, 1:3] *= 0.5
        curvature[offsets["conversions"][:-1] == 0, 3:] *= 0.5
        pull = score + np.einsum("hij,hj->hi", curvature, centre)
        members = self.rule.members
        self.rule.curvature[:] = curvature.reshape(-1, 25)[members].swapaxes(1, 2)
        self.rule.pull[:] = pull[members].swapaxes(1, 2)

    def _workspace(self) -> tuple[Block, np.ndarray]:
        if not hasattr(self._local, "space"):
            offsets = self.histories.events.histories
            impressions, stretches, visits = (
                int(np.diff(offsets[table]).max())
                for table in ("impressions", "stretches", "visits")
            )
            nodes = int(np.diff(self.rule.node_offsets).max())
            block = new_block(stretches, visits, nodes, self.rule.nodes.dtype)
            self._local.space = block, np.zeros((WIDTH + 1, impressions + 1))
        return self._local.space


def split(flat: np.ndarray, sizes: list[int]) -> Inputs:
    """Views of `flat` as the kernel's tables."""
    views, start = [], 0
    for size in sizes:
        views.append(flat[start : start + size])
        start += size
    return Inputs(*views)
