"""The `parameters` table: each parameter's interval, and how well it was sampled."""

import warnings

import numpy as np
import pandas as pd

from ad_effects.adstock.analysis.intervals import QUANTILES, intervals
from ad_effects.adstock.posterior import Posterior

with warnings.catch_warnings():
    warnings.simplefilter("ignore", FutureWarning)
    import arviz


def summarise(posterior: Posterior) -> pd.DataFrame:
    """`r_hat` and `ess_bulk` are null for a parameter fixed by definition, such as week 1's."""
    rows = []
    for name, draws in posterior.draws.items():
        labels = posterior.labels.get(name, [None])
        for label, chains in zip(labels, np.moveaxis(np.atleast_3d(draws), 2, 0), strict=True):
            varies = np.ptp(chains) > 0
            r_hat = float(arviz.rhat(chains)) if varies else np.nan
            ess = float(arviz.ess(chains, method="bulk")) if varies else np.nan
            mean, *quantiles = intervals(chains.ravel()).values()
            rows.append((name, label, mean, chains.std(ddof=1), *quantiles, r_hat, ess))
    columns = ["parameter", "label", "mean", "sd", *QUANTILES, "r_hat", "ess_bulk"]
    return pd.DataFrame(rows, columns=columns)
