"""A large campaign's emulated draws, against exact ones from the same simulated users."""

from fit_speed import compare
from suite_data import Shape

from ad_effects.adstock.fit import fit_campaign
from ad_effects.adstock.settings import FitSettings, Sampler
from ad_effects.simulation import simulate_campaign

USERS, SAMPLE = 500_000, 90_000

if __name__ == "__main__":
    logs = simulate_campaign(Shape(USERS).world, users=USERS, seed=1).logs().thinned(SAMPLE)[0]
    quick, exact = (
        fit_campaign(logs, FitSettings(sampler=Sampler(emulate=emulate, max_draws=0)))
        for emulate in (True, False)
    )
    for fit in quick, exact:
        print(f"{fit.method}: {fit.gradients:,} gradients, {fit.cpu_seconds:.0f} CPU s")
        print(*(f"  {x.message}" for x in fit.checks if x.check_name.endswith("_error")), sep="\n")
    compare(quick.parameters, exact.parameters)
