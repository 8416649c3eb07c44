"""Effective samples per CPU-second at the paper's size, against the textbook model.

Both get the same simulated data and priors. Warm-up counts and compilation does not. The reference
runs long enough to compare the two posteriors as well.
"""

import argparse
import time

import nutpie
import pandas as pd
from reference_model import reference_model
from threadpoolctl import threadpool_limits

from ad_effects.adstock.fit import fit_campaign
from ad_effects.adstock.posterior import AD_PARAMETERS, Posterior
from ad_effects.adstock.settings import FitSettings
from ad_effects.adstock.summary import summarise
from ad_effects.simulation import World, simulate_campaign


def run_reference(fit, draws, seed):
    model = reference_model(fit.problem.logs, fit.problem.population)
    names = list(fit.posterior.draws)
    compiled = nutpie.compile_pymc_model(model, var_names=names)
    started = time.process_time()
    trace = nutpie.sample(compiled, chains=2, tune=400, draws=draws, seed=seed, progress_bar=False)
    seconds = time.process_time() - started
    steps, warm_up = (
        trace[group]["n_steps"].values for group in ("sample_stats", "warmup_sample_stats")
    )
    print(
        f"Reference: {1000 * seconds / (steps.sum() + warm_up.sum()):.1f} ms a gradient, "
        f"{steps.mean():.0f} gradients a draw, "
        f"{int(trace['sample_stats']['diverging'].sum())} divergences"
    )
    values = {name: trace["posterior"][name].values for name in names}
    return summarise(Posterior(values, fit.posterior.labels)), seconds


def efficiency(parameters, seconds):
    ads = parameters[parameters.parameter.isin(AD_PARAMETERS)].ess_bulk.min()
    worst = parameters.ess_bulk.min()
    return {
        "CPU s": seconds,
        "ad ESS": ads,
        "worst ESS": worst,
        "ad ESS/s": ads / seconds,
        "worst ESS/s": worst / seconds,
    }


def compare(ours, reference):
    keys = ["parameter", "label"]
    both = ours.merge(reference, on=keys, suffixes=("", "_reference"))
    both = both[both.parameter.isin(AD_PARAMETERS)]
    both["mean gap (sd)"] = (both["mean"] - both.mean_reference) / both.sd_reference
    both["sd ratio"] = both.sd / both.sd_reference
    columns = [*keys, "mean", "mean_reference", "mean gap (sd)", "sd ratio", "ess_bulk_reference"]
    print(both[columns].round(3).fillna("").to_string(index=False))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=1500, help="for each reference chain")
    parser.add_argument("--seed", type=int, default=11)
    options = parser.parse_args()
    fits = {}
    for timing in ("weekly", "event"):
        campaign = simulate_campaign(World(timing=timing), seed=options.seed)
        logs = campaign.logs()
        fits[timing] = fit_campaign(logs, FitSettings(timing=timing))
    weekly = fits["weekly"]
    print(
        f"Ours: {weekly.gradients:,} gradients in {weekly.cpu_seconds:.0f} CPU s, {weekly.verdict}"
    )
    reference, seconds = run_reference(weekly, options.draws, options.seed)

    rows = {
        f"{timing} timing": efficiency(x.parameters, x.cpu_seconds) for timing, x in fits.items()
    }
    table = pd.DataFrame({"reference": efficiency(reference, seconds), **rows}).T
    print(table.round(2).to_string())
    ratio = table.loc["weekly timing"] / table.loc["reference"]
    print(f"Worst parameter: {ratio['worst ESS/s']:.0f}x the reference")
    print(f"Ad parameters: {ratio['ad ESS/s']:.1f}x the reference")
    print(f"Event timing costs {fits['event'].cpu_seconds / weekly.cpu_seconds:.1f}x weekly")
    compare(weekly.parameters, reference)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
