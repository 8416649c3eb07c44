"""The columns in which every posterior quantity is reported."""

import numpy as np
from numpy.typing import ArrayLike

QUANTILES = {"q025": 0.025, "q50": 0.5, "q975": 0.975}


def intervals(draws: ArrayLike) -> dict[str, np.ndarray]:
    """`draws` has one row a draw."""
    draws = np.asarray(draws)
    quantiles = np.quantile(draws, list(QUANTILES.values()), axis=0)
    return {"mean": draws.mean(axis=0), **dict(zip(QUANTILES, quantiles, strict=True))}
