"""The columns in which every posterior quantity is reported."""

import numpy as np
from numpy.typing import ArrayLike


def intervals(draws: ArrayLike) -> dict[str, np.ndarray]:
    """`draws` has one row a draw."""
    draws = np.asarray(draws)
    low, median, high = np.quantile(draws, [0.025, 0.5, 0.975], axis=0)
    return {"mean": draws.mean(axis=0), "q025": low, "q50": median, "q975": high}
