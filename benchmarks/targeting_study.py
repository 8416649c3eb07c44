"""A seeded study of the targeting half's error rates, on simulated experiments with known truth.

Experiments go through the dbt project itself. The study exits non-zero if a rate misses its bounds.
"""

import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import targeting_scenarios as scenarios
from scipy.special import expit

from ad_effects.project import run_dbt
from ad_effects.targeting.ctr_model import PREDICTORS, fit_ctr_model

ORDINARY, AT_LEAST, RARELY = (0.93, 0.97), (0.93, 1), (0, 0.06)


@dataclass(frozen=True)
class Finding:
    subject: str
    values: list[float]
    bounds: tuple[float, float] = (-np.inf, np.inf)

    def holds(self) -> bool:
        return all(self.bounds[0] <= value <= self.bounds[1] for value in self.values)

    def __str__(self) -> str:
        ends = dict.fromkeys(f"{end:.1%}" for end in (min(self.values), max(self.values)))
        mark = "" if np.isinf(self.bounds).all() else "ok" if self.holds() else "MISS"
        return f"{mark:<5}{self.subject:<76}{' to '.join(ends)}"


def build(inputs: scenarios.Inputs, *tables: str) -> list[pd.DataFrame]:
    """The tables, each with the `scenario` and `run` that its experiment ids spell."""
    with tempfile.TemporaryDirectory() as folder:
        database = Path(folder) / "ad_effects.duckdb"
        with duckdb.connect(database) as connection:
            for name, rows in inputs.items():
                connection.register("given", rows)
                connection.execute(f"create table {name} as from given")
        run = run_dbt(
            ["run", "--select", *(f"+ad_effects__{table}" for table in tables)],
            database=database,
            variables={f"ad_effects_{name}": name for name in inputs},
        )
        if not run.success:
            sys.exit("\n".join(run.errors))
        labels = "split_part(experiment_id, '/', 1) as scenario, split_part(experiment_id, '/', 2)"
        with duckdb.connect(database) as connection:
            return [
                connection.sql(f"select *, {labels} as run from ad_effects__{table}").df()
                for table in tables
            ]


def covers(
    rows: pd.DataFrame, truth: object, low: str = "ci_low", high: str = "ci_high"
) -> pd.Series:
    """A null end is no end."""
    return ~(rows[low] > truth) & ~(rows[high] < truth)


def study_coverage(rng: np.random.Generator) -> Iterator[Finding]:
    names = ["did_estimates", "did_decomposition", "did_costs", "did_verdicts"]
    tables = build(scenarios.fixed_samples(rng, runs=4000), *names)
    for name, cells in scenarios.FIXED.items():
        estimates, measures, costs, verdicts = (t[t.scenario == name] for t in tables)
        bounds = ORDINARY if name.startswith("ordinary") else AT_LEAST
        truth = cells.truth()
        terms = [covers(rows, truth[key]) for key, rows in estimates.groupby(["link", "term"])]
        yield Finding(f"{name}: coverage of the 18 terms", [t.mean() for t in terms], bounds)
        ratios = [covers(rows, truth[key]) for key, rows in measures.groupby("measure")]
        yield Finding(f"{name}: coverage of the decomposition", [r.mean() for r in ratios], bounds)
        by_cost = costs.fillna({"ci_low": np.inf}).groupby(["measure", "audience"])
        money = [covers(rows, truth[key]) for key, rows in by_cost]
        money.append(covers(verdicts, truth["break_even"], "break_even_low", "break_even_high"))
        yield Finding(f"{name}: coverage of costs, break-even", [m.mean() for m in money], bounds)
        wrong = "worth it" if truth["break_even"] <= scenarios.PREMIUM else "not worth it"
        yield Finding(f"{name}: wrong verdicts", [(verdicts.verdict == wrong).mean()], RARELY)

    selected = tables[1][tables[1].scenario == "ordinary, selection only"]
    naive, ours = (selected[selected.measure == m] for m in ["naive_lift", "targeting_effect"])
    yield Finding("selection only: mean naive lift", [naive.estimate.mean()], (3, np.inf))
    yield Finding(
        "selection only: targeting effect covers zero", [covers(ours, 0).mean()], ORDINARY
    )


def study_daily_looks(rng: np.random.Generator) -> Iterator[Finding]:
    estimates, verdicts = build(
        scenarios.daily_looks(rng, runs=500), "did_estimates", "did_verdicts"
    )
    effects = estimates.query("link == 'identity' and term == 'targeting_effect'")

    def ever(rows: pd.DataFrame, is_wrong: pd.Series) -> list[float]:
        return list(is_wrong.groupby([rows.scenario, rows.run]).any().groupby("scenario").mean())

    fixed, always = covers(effects, 0), covers(effects, 0, "always_valid_low", "always_valid_high")
    yield Finding("30 daily looks: false positives, fixed interval", ever(effects, ~fixed))
    yield Finding("30 daily looks: false positives, always valid", ever(effects, ~always), RARELY)
    decided = verdicts.always_valid_verdict.isin(["worth it", "not worth it"])
    yield Finding("30 daily looks: always-valid verdicts on a tie", ever(verdicts, decided), RARELY)


def study_revenue(rng: np.random.Generator) -> Iterator[Finding]:
    inputs, truth = scenarios.revenue(rng, runs=2000)
    (means,) = build(inputs, "did_means")
    for name, rows in means.groupby("scenario"):
        coverage = [
            covers(term_rows, truth[name, term], f"{kind}ci_low", f"{kind}ci_high").mean()
            for term, term_rows in rows.groupby("term")
            for kind in ["", "adjusted_"]
        ]
        bounds = ORDINARY if name.startswith("ordinary") else AT_LEAST
        yield Finding(f"{name}: coverage of revenue, plain and adjusted", coverage, bounds)


def study_ranking(rng: np.random.Generator) -> Iterator[Finding]:
    inputs, truth = scenarios.many_segments(rng, runs=500)
    (ranking,) = build(inputs, "segment_ranking")
    for name, rows in ranking.merge(truth).groupby("scenario"):
        found = rows.finding.isin(["better than the rest", "worse than the rest"])
        false_share = (found & ~rows.is_real).groupby(rows.run).sum() / found.groupby(
            rows.run
        ).sum()
        yield Finding(f"{name}: false-discovery rate", [false_share.fillna(0).mean()], RARELY)
        coverage = covers(rows, rows.truth, "q025", "q975").mean()
        yield Finding(f"{name}: coverage of the shrunk effects", [coverage], AT_LEAST)
        for column in ["effect", "shrunk_effect"]:
            best = rows.loc[rows.groupby("run")[column].idxmax()]
            excess = best[column].mean() / best.truth.mean() - 1
            yield Finding(f"{name}: the top {column} overstates its truth by", [excess])
            if rows.is_real.any():
                yield Finding(f"{name}: the top {column} is a real winner", [best.is_real.mean()])


def study_ctr_model(rng: np.random.Generator) -> Iterator[Finding]:
    slopes, covered = pd.Series([0.2, 0.1, 0, 0.5], PREDICTORS), []
    for _ in range(1000):
        campaigns = pd.DataFrame(rng.normal(size=(18, 4)), columns=PREDICTORS)
        ctr = expit(campaigns @ slopes - 6) * rng.gamma(16, 1 / 16, 18)
        fit = fit_ctr_model(campaigns.assign(ctr=ctr)).to_pandas()
        rows = fit[fit.family == "binomial"].set_index("term").loc[PREDICTORS]
        covered.append(covers(rows, slopes * campaigns.std()))
    yield Finding("CTR model, 18 campaigns: coverage", list(np.mean(covered, axis=0)), AT_LEAST)


def main() -> None:
    studies = [study_coverage, study_daily_looks, study_revenue, study_ranking, study_ctr_model]
    misses = 0
    for seed, study in enumerate(studies):
        for finding in study(np.random.default_rng(seed)):
            print(finding, flush=True)
            misses += not finding.holds()
    sys.exit(f"{misses} rates missed their bounds." if misses else 0)


if __name__ == "__main__":
    main()
