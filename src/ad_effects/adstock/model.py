"""The ad-stock model as a `pm.Model`: priors in PyMC, and the kernel as its likelihood."""

import warnings
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
import pymc as pm
import pytensor.tensor as pt
from pymc.pytensorf import rewrite_pregrad
from pytensor.graph import Apply, Op, graph_replace

from ad_effects.adstock.laplace import LogDensity
from ad_effects.adstock.population import DIMENSIONS, Population, offset_sd

_likelihoods: WeakValueDictionary[int, LogDensity] = WeakValueDictionary()


class LikelihoodOp(Op):
    """From the free variables to the log likelihood and its gradient.

    The likelihood comes by number, as data, so that one compiled graph serves every campaign.
    """

    __props__ = ()

    def make_node(self, *inputs: Any) -> Apply:
        return Apply(self, inputs, [pt.dscalar(), pt.dvector()])

    def perform(self, node: Apply, inputs: Any, outputs: Any) -> None:
        value, outputs[1][0] = _likelihoods[int(inputs[1])](inputs[0])
        outputs[0][0] = np.asarray(value)

    def pullback(self, inputs: Any, outputs: Any, output_gradients: Any) -> list[Any]:
        return [output_gradients[0] * outputs[1], pt.zeros_like(inputs[1])]

    if not hasattr(Op, "pullback"):  # Its name under PyMC 5.
        L_op: Any = pullback


def add_priors(population: Population) -> tuple[Any, dict[str, Any]]:
    """Add the parameters to the model in context. Returns the free vector and the named ones."""
    pm.modelcontext(None).add_coords(population.design.labels)
    mean, sd = (
        pm.Data("prior_mean", population.prior_mean),
        pm.Data("prior_sd", population.prior_sd),
    )
    shared = pm.Normal("free", mean, sd)
    log_sd = shared[population.places["creative_effect_sd"]]
    errors = pm.Data("creative_errors", population.creative_errors)
    offsets = pm.Normal("creative_offset", 0, offset_sd(log_sd, errors, pt))
    free = pt.concatenate([shared, offsets])
    named = population.name(free, pt)
    return free, {n: pm.Deterministic(n, named[n], dims=DIMENSIONS.get(n)) for n in named}


def build_model(population: Population, log_likelihood: LogDensity) -> pm.Model:
    """The caller keeps `log_likelihood` alive for as long as the model is used."""
    _likelihoods[id(log_likelihood)] = log_likelihood
    with pm.Model() as model:
        free, _ = add_priors(population)
        number = pm.Data("likelihood_number", np.float64(id(log_likelihood)))
        pm.Potential("likelihood", LikelihoodOp().make_node(free, number).outputs[0])
    return model


_compiled: list[Callable] = []


def compile_density(model: pm.Model) -> LogDensity:
    """A built model's log posterior and its gradient, for any number of threads at once."""
    if not _compiled:
        free, data = pt.dvector(), [variable.type() for variable in model.data_vars]
        parts = free[: data[0].shape[0]], free[data[0].shape[0] :]
        inputs = dict(zip([*model.value_vars, *model.data_vars], [*parts, *data], strict=True))
        logp = rewrite_pregrad(graph_replace(model.logp(), inputs))
        with warnings.catch_warnings():
            # The op is meant to call back into Python, and nothing here needs BLAS.
            warnings.filterwarnings("ignore", "Numba will use object mode|PyTensor could not link")
            function = pm.compile([free, *data], [logp, pt.grad(logp, free)], mode="NUMBA")
        _compiled.append(function.vm.jit_fn)
    values = [np.asarray(variable.get_value()) for variable in model.data_vars]
    return lambda free: _compiled[0](free, *values)
