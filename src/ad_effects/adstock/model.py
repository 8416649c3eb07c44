"""The ad-stock model as a `pm.Model`: priors in PyMC, and the kernel as its likelihood."""

import warnings
from typing import Any

import numpy as np
import pymc as pm
import pytensor.tensor as pt
from pymc.pytensorf import join_nonshared_inputs, rewrite_pregrad
from pytensor.graph import Apply, Op

from ad_effects.adstock.laplace import LogDensity
from ad_effects.adstock.population import DIMENSIONS, Population


class LikelihoodOp(Op):
    def __init__(self, log_likelihood: LogDensity) -> None:
        self.log_likelihood = log_likelihood

    def make_node(self, free: Any) -> Apply:
        return Apply(self, [free], [pt.dscalar(), pt.dvector()])

    def perform(self, node: Apply, inputs: Any, outputs: Any) -> None:
        value, outputs[1][0] = self.log_likelihood(inputs[0])
        outputs[0][0] = np.asarray(value)

    def L_op(self, inputs: Any, outputs: Any, output_gradients: Any) -> list[Any]:
        return [output_gradients[0] * outputs[1]]


def add_priors(population: Population) -> tuple[Any, dict[str, Any]]:
    """Add the parameters to the model in context. Returns the free vector and the named ones."""
    pm.modelcontext(None).add_coords(population.design.labels)
    shared = pm.Normal("free", population.prior_mean, population.prior_sd)
    offsets = pm.Normal("creative_offset", 0, population.offset_sd(shared, pt), dims="creative")
    free = pt.concatenate([shared, offsets])
    named = population.name(free, pt)
    return free, {n: pm.Deterministic(n, named[n], dims=DIMENSIONS.get(n)) for n in named}


def build_model(population: Population, log_likelihood: LogDensity) -> pm.Model:
    with pm.Model() as model:
        free, _ = add_priors(population)
        pm.Potential("likelihood", LikelihoodOp(log_likelihood)(free)[0])
    return model


def compile_density(model: pm.Model) -> LogDensity:
    """The model's log posterior and its gradient, for any number of threads at once."""
    point = {str(x.name): np.zeros(x.shape.eval(mode="FAST_COMPILE")) for x in model.free_RVs}
    [logp], free = join_nonshared_inputs(point, [model.logp()], model.value_vars)
    logp = rewrite_pregrad(logp)
    with warnings.catch_warnings():
        # The op is meant to call back into Python, and nothing here needs BLAS.
        warnings.filterwarnings("ignore", "Numba will use object mode|PyTensor could not link")
        function = pm.compile([free], [logp, pt.grad(logp, free)], mode="NUMBA")
        compiled = function.vm.jit_fn
        compiled(np.concatenate(list(point.values())))
    return compiled
