"""A cheap likeness of the log posterior, which tells the sampler where to go between gradients.

The log likelihood is far from quadratic in the free variables, but close to it in what the data
measure: stocks, covariances and rates. The guide is the prior plus such a quadratic, fitted to
gradients of the real thing. A poor guide costs time and nothing else.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from ad_effects.adstock.laplace import Gaussian
from ad_effects.adstock.population import Population, offset_sd
from ad_effects.adstock.tables import covariance_factor, level_freshness
from ad_effects.adstock.tape import Tape, jacobian, pull_back, record, replay

_SHAPES = np.transpose(
    [
        (0, 0, 0),
        (2, 1, 1),
        (0, 0, 1),
        (4, 0, 0),
        (1, 0, 0),
        (1, 2, 0),
        (0, 0, 4),
        (3, 2, 0),
        (9, 0, 2),
    ]
)
"""Impressions seen, weeks since the last, and age in weeks: enough to span most stocks."""
LEAP_TIMES, GLIDE_STEPS = (1.5, 6.0), (0.04, 0.14)
"""A standard Gaussian forgets where it began after a time of pi / 2. Long tails take longer."""
_MAIN_CREATIVES = 6
_RIDGE, _ITERATIONS = 0.3, 50
_TRUSTED = 2.7
"""In sds of the points seen. A guide that is too steep out there would trap chains in the tails."""
_DIRECT = (
    "impression_week_effect",
    "visit_week_effect",
    "conversion_week_effect",
    "weekday_effect",
    "recency_effect",
    "retargeting_effect",
)


class Guide(NamedTuple):
    tape: Tape
    """From the free variables to the log prior, then the measures."""
    centre: np.ndarray
    axes: np.ndarray
    """From the centred measures to coordinates of unit spread, in which the terms do not mix."""
    slope: np.ndarray
    bend: np.ndarray


@njit(cache=True, nogil=True)
def consult(guide: Guide, metric: Gaussian, point: np.ndarray) -> tuple[float, np.ndarray]:
    """The guide's log density and gradient, in the coordinates in which `metric` is standard."""
    outputs, slopes = replay(guide.tape, metric.mean + metric.scale @ point)
    value, along = outputs[0], guide.axes @ (outputs[1:] - guide.centre)
    for i, x in enumerate(along):
        within = min(max(x, -_TRUSTED), _TRUSTED)
        push, beyond = guide.slope[i] + guide.bend[i] * within, x - within
        if push * beyond > 0:
            # An outward push fades, or it would drive a chain away for good.
            along[i], beyond = push / (1 + beyond**2), np.arctan(beyond)
        else:
            along[i] = push
        value += within * (guide.slope[i] + push) / 2 + push * beyond
    outputs[0], outputs[1:] = 1, along @ guide.axes
    return value, pull_back(guide.tape, slopes, outputs, len(point)) @ metric.scale


@njit(cache=True, nogil=True)
def glide(
    guide: Guide, metric: Gaussian, point: np.ndarray, momentum: np.ndarray, step: float, steps: int
) -> np.ndarray:
    """Leapfrog under the guide alone. Returns the new point, and updates `momentum` in place."""
    for _ in range(steps):
        point = point + step / 2 * momentum
        momentum += step * consult(guide, metric, point)[1]
        point += step / 2 * momentum
    return point


def record_measures(population: Population) -> Tape:
    return record(lambda free: _measures(population, free), population.size)


def _measures(population: Population, free: np.ndarray) -> np.ndarray:
    named, at = population.name(free), population.places
    errors = population.creative_errors
    sd = np.append(population.prior_sd, offset_sd(free[at["creative_effect_sd"]], errors))
    standard = (free - np.append(population.prior_mean, 0 * errors)) / sd
    measures = [-(standard @ standard) / 2 - np.log(sd[at["creative_offset"]]).sum()]
    measures += [free[place] for name, place in at.items() if name.startswith("average_")]
    measures += [named[name] for name in _DIRECT if name in named]

    seen, gap, age = _SHAPES
    decay = named.get("carryover", 0.0) ** age
    campaign = named.get("campaign_effect", 0.0) * level_freshness(named, "campaign", seen, gap)
    shapes = level_freshness(named, "creative", seen, gap) * decay
    creatives = named.get("creative_effect", 0 * errors)
    typical = creatives @ (errors**-2 / (errors**-2).sum())
    stocks = campaign * decay + typical * shapes
    main = creatives[np.argsort(errors)[:_MAIN_CREATIVES]] - typical
    measures += [campaign * decay, typical * shapes, np.outer(main, shapes[1:3])]
    measures.append((creatives - typical) * shapes[:4].sum())

    # A sensitivity shows only through the stock that it multiplies.
    factor, stock = covariance_factor(named), stocks[:4].sum()
    factor[[2, 4]] *= stock
    never = np.log1p(np.exp(free[at["never_share"]]))
    measures += [(factor @ factor.T)[np.tril_indices(5)], never]
    measures += [named.get("conversion_sensitivity", 0.0) * stock]
    measures += [np.exp(-never), named["user_sd"][[0, 1, 3]]]
    return np.concatenate([np.ravel(measure) for measure in measures])


def fit_guide(tape: Tape, metric: Gaussian, points: np.ndarray, gradients: np.ndarray) -> Guide:
    """By least squares on the log posterior's `gradients` at `points`, in units of `metric`."""
    count, size = points.shape
    replays = [replay(tape, point) for point in points]
    outputs = np.array([outputs for outputs, _ in replays])
    jacobians = [sparse.csr_array(jacobian(tape, slopes, size)) for _, slopes in replays]
    # Far out, where the gradient is steep, no quadratic holds.
    steepness = ((gradients @ metric.scale) ** 2).sum(axis=1)
    weights = 1 / (1 + steepness / np.median(steepness))[:, None] ** 2
    covariance = metric.scale @ metric.scale.T
    chain = sparse.block_diag([each[1:] for each in jacobians], format="csr")
    wanted = gradients - np.array([each[[0]].toarray()[0] for each in jacobians])

    # Coordinates in which the equations are close to diagonal, so that few iterations solve them.
    some = range(0, count, 1 + count // 50)
    slopes = {i: jacobians[i][1:] @ metric.scale for i in some}
    gram = sum(weights[i] * x @ x.T for i, x in slopes.items()) / weights[some].sum()
    unit = 1 / np.sqrt(gram.diagonal() + 1e-20)
    values, vectors = np.linalg.eigh(gram * np.outer(unit, unit))
    basis = unit[:, None] * vectors[:, values > 1e-3] / np.sqrt(values[values > 1e-3])
    centre = np.average(outputs[:, 1:], axis=0, weights=weights[:, 0])
    offsets = (outputs[:, 1:] - centre) @ basis
    spreads, turn = np.linalg.eigh(offsets.T @ (weights * offsets))
    basis, terms = basis @ turn, np.column_stack([np.ones(count), offsets @ turn])
    diagonal = np.vstack([np.full(len(spreads), weights.sum()), (spreads + spreads[:, None]) / 2])

    def project(d_free: np.ndarray) -> np.ndarray:
        d_measures = (chain @ (weights * d_free @ covariance).ravel()).reshape(count, -1)
        sums = terms.T @ (d_measures @ basis)
        sums[1:] = (sums[1:] + sums[1:].T) / 2
        return sums.ravel()

    def normal(flat: np.ndarray) -> np.ndarray:
        d_measures = terms @ (flat.reshape(diagonal.shape) @ basis.T)
        return project((d_measures.ravel() @ chain).reshape(count, -1)) + _RIDGE * flat

    solution, _ = cg(
        LinearOperator((diagonal.size, diagonal.size), normal, dtype=float),
        project(wanted),
        maxiter=_ITERATIONS,
        M=sparse.diags_array(1 / (diagonal.ravel() + _RIDGE)),
    )
    coefficients = solution.reshape(diagonal.shape)
    sds = np.sqrt(spreads.clip(0) / weights.sum() + 1e-2)
    bend, turn = np.linalg.eigh(coefficients[1:] * np.outer(sds, sds))
    axes = np.ascontiguousarray((basis / sds @ turn).T)
    return Guide(tape, centre, axes, coefficients[0] * sds @ turn, bend)
