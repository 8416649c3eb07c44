"""Tables across campaigns, the CTR model and the demo."""

import duckdb
import jinja2
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import optimize, special, stats
from targeting_cases import ROOT

from ad_effects.targeting.ctr_model import PREDICTORS, ctr_predictors, fit_ctr_model

# Farahat & Bailey's Table 1, in percent: brand search, then clicks; naive lift, DiD, bias share.
TABLE_1 = [
    (1647, 0.00, 101, 159, 148, 7),
    (773, 0.02, 83, 123375, 119901, 3),
    (218, 0.01, 90, 777474, 761598, 2),
    (113, -0.01, 174, 22, 22, -2),
    (477, 0.00, 87, 17, 4, 77),
    (738, 0.01, 92, 39, 8, 81),
    (679, 0.03, 93, 136, 136, 1),
    (-100, -0.01, None, 126, -44, 135),
    (2010, 0.11, 77, 5650, 5643, 0),
    (618, 0.01, 92, 31, 37, -18),
    (-80, -0.01, -18, 3, 3, 22),
    (-40, -0.01, 41, 79, 276, -250),
    (1148, 0.09, 42, 207, -46, 122),
    (1281, 0.38, 62, 39, 38, 1),
    (1589, 0.46, 1, 183, 171, 7),
    (730, -0.01, 109, 131134, 131385, 0),
    (510, 0.00, 78, 14, 22, -55),
    (663, 0.00, 102, 52, 21, 59),
]


def test_table_1_summary_follows_from_its_rows(rows):
    """The printed rows are too rounded to rebuild cells from, so they enter at the last model."""
    paper = pd.DataFrame(TABLE_1)
    brand = ["naive_lift", "targeting_effect", "selection_bias_share"]
    click = ["naive_lift", "did_lift", "selection_bias_share"]
    campaigns = pd.concat(
        [
            paper[[0, 1, 2]].set_axis(brand, axis=1).assign(outcome_role="brand"),
            paper[[3, 4, 5]].set_axis(click, axis=1).assign(outcome_role="click"),
        ]
    ).reindex(columns=rows("did_campaigns").columns)
    model = ROOT / "models/experiments/campaigns/ad_effects__did_summary.sql"
    macros = {"enabled": str, "campaign_lifts": lambda: [*brand, "did_lift"]}
    sql = jinja2.Template(model.read_text()).render(
        config=lambda **_: "", ref=lambda _: "campaigns", ad_effects=macros
    )
    with duckdb.connect() as connection:
        connection.register("campaigns", campaigns)
        summary = connection.sql(sql).df().set_index(["outcome_role", "statistic"])
    assert list(summary.loc[("brand", "mean"), brand]) == approx([721, 0.06, 77], rel=0.01)
    assert list(summary.loc[("click", "mean"), click]) == approx([57708, 56629, 11], abs=0.5)
    assert list(summary.loc[("click", "median"), click]) == approx([102, 37, 2], abs=0.5)
    assert summary.naive_lift["brand", "mean"] == approx(721, abs=0.5)


def test_the_summary_averages_each_campaigns_own_lift(rows, row):
    brand = rows("did_campaigns", outcome_role="brand")
    lifts = brand.ad_rate_targeted / brand.ad_rate_untargeted - 1
    for statistic in ["mean", "median"]:
        found = row("did_summary", outcome_role="brand", statistic=statistic)
        assert (found.campaigns, found.naive_lift) == (16, approx(lifts.agg(statistic)))


def test_the_demo_seeds_are_what_the_simulator_gives(simulated):
    assert len(simulated.experiments) == 18
    for name, table in simulated.inputs().items():
        seed = ROOT / "seeds" / f"ad_effects_demo_{name}.csv"
        is_same = seed.read_text() == table.to_csv(index=False, lineterminator="\n")
        assert is_same, seed


def test_the_simulated_cells_recover_the_truth(rows, simulated):
    keys = list(simulated.truth.columns.drop("rate"))
    cells = simulated.truth.merge(rows("did_cells"), on=keys, suffixes=("_true", ""))
    assert len(cells) == len(simulated.truth)
    expected = cells.users * cells.rate_true
    z = (cells.responders - expected) / np.sqrt(expected * (1 - cells.rate_true))
    assert z.abs().max() < 4
    assert z.std() == approx(1, abs=0.15)


def test_the_demo_tells_a_real_effect_from_selection(row):
    assert row("did_verdicts", "spring", metric="responders").verdict == "worth it"
    assert row("did_verdicts", "retarget", metric="responders").verdict == "not worth it"
    assert row("did_decomposition", "retarget", measure="naive_lift").ci_low > 2
    assert row("did_estimates", "retarget", link="identity", term="targeting_effect").p_value > 0.05


@pytest.fixture(scope="module")
def campaigns(rows):
    return ctr_predictors(rows("did_campaigns"))


def test_the_predictors_come_from_the_placebo_arm(rows, campaigns):
    def rates(outcome):
        return rows("did_cells", "split2", target_segment="college", outcome=outcome).rate.values

    click, category, brand = map(rates, ["click", "college_search", "college_brand"])
    found = campaigns.loc["split2", "college_ad", "college"]
    assert click[2] < found.creative < found.ctr == click[3]
    assert list(found[PREDICTORS[1:]]) == approx(
        [r[1] / r[0] - 1 for r in (click, category, brand)]
    )


@pytest.mark.parametrize(
    ("family", "mean", "slope"),
    [
        ("binomial", special.expit, lambda mu: mu * (1 - mu)),
        ("poisson", np.exp, lambda mu: mu),
        ("gaussian", lambda eta: eta, np.ones_like),
    ],
)
def test_the_ctr_model_solves_its_equations_with_a_sandwich(rows, campaigns, family, mean, slope):
    found = rows("ctr_model", family=family).set_index("term").loc[["constant", *PREDICTORS]]
    x = sm.add_constant(stats.zscore(campaigns[PREDICTORS].to_numpy(), ddof=1))
    mu = mean(x @ found.estimate.to_numpy())
    residuals = campaigns.ctr.to_numpy() - mu
    assert x.T @ residuals == approx(0, abs=1e-10)

    influence = np.linalg.solve(x.T @ (slope(mu)[:, None] * x), x.T)
    leverage = slope(mu) * np.diag(x @ influence)
    for column, scaled in [("hc0_std_error", residuals), ("std_error", residuals / (1 - leverage))]:
        assert list(found[column]) == approx(np.linalg.norm(influence * scaled, axis=1), rel=1e-6)
    assert list(found.p_value) == approx(2 * stats.t.sf(abs(found.estimate / found.std_error), 11))


def test_box_cox_maximises_the_textbook_likelihood(row, campaigns):
    x = sm.add_constant(campaigns[PREDICTORS])

    def loss(power):
        fit = sm.OLS(special.boxcox(campaigns.ctr, power), x).fit()
        return -fit.llf - (power - 1) * np.log(campaigns.ctr).sum()

    found = row("ctr_model", family="box_cox")
    assert found.estimate == approx(optimize.minimize_scalar(loss, (-1, 1)).x, abs=1e-4)
    assert loss(found.ci_low) == approx(loss(found.ci_high))


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (lambda rows: rows[:0], "too_few_campaigns"),
        (lambda rows: rows[:9], "too_few_campaigns"),
        (lambda rows: rows.assign(creative=0.001), "collinear"),
        (lambda rows: rows.assign(clickiness=rows.brand_interest), "collinear"),
    ],
)
def test_the_ctr_model_says_when_it_cannot_be_fitted(campaigns, change, status):
    fit = fit_ctr_model(change(campaigns)).to_pandas()
    assert set(fit.status) == {status}
    assert fit.estimate.isna().all() and fit.message.notna().all()
