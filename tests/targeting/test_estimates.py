"""The estimators against statsmodels on user rows, SciPy and published figures."""

import numpy as np
import pytest
import statsmodels.api as sm
import targeting_cases as cases
from pytest import approx
from scipy import optimize, stats
from statsmodels.tools.numdiff import approx_fprime
from targeting_reference import expanded

LINKS = {
    "identity": sm.families.links.Identity(),
    "log": sm.families.links.Log(),
    "logit": sm.families.links.Logit(),
}
# On the coefficients: constant, ad, segment, ad x segment.
TERMS = {
    "baseline": [1, 0, 0, 0],
    "effect_untargeted": [0, 1, 0, 0],
    "selection_bias": [0, 0, 1, 0],
    "targeting_effect": [0, 0, 0, 1],
    "effect_targeted": [0, 1, 0, 1],
    "naive": [0, 1, 1, 1],
}
Z = stats.norm.isf(0.025)

pytestmark = pytest.mark.filterwarnings("ignore:The .* link function does not respect")


def design(users):
    ad, segment = users.saw_ad, users.is_targeted
    return np.column_stack([np.ones(len(users)), ad, segment, ad * segment])


def glm(users, outcome, link="identity"):
    family = sm.families.Binomial(LINKS[link])
    return sm.GLM(users[outcome].to_numpy(), design(users), family=family).fit(tol=1e-11)


def assert_matches(found, test):
    expected = [test.effect, test.sd, *test.conf_int()[0], test.pvalue]
    actual = [found.estimate, found.std_error, found.ci_low, found.ci_high, found.p_value]
    assert actual == approx([np.asarray(x).item() for x in expected], rel=1e-6, abs=1e-10)


@pytest.mark.parametrize("link", LINKS)
def test_every_term_matches_a_glm_on_user_rows(row, reference, link):
    datasets = [(*key, "search", users) for key, users in reference.items()]
    datasets += [("hillstrom_womens", "auto", "visit", expanded(cases.COUNTS["hillstrom_womens"]))]
    for experiment_id, segment, outcome, users in datasets:
        fit = glm(users, outcome, link)
        for term, weights in TERMS.items():
            keys = {"target_segment": segment, "outcome": outcome, "link": link, "term": term}
            found = row("did_estimates", experiment_id, **keys)
            assert found.status == "ok"
            assert_matches(found, fit.t_test(weights))


@pytest.mark.parametrize(
    ("experiment_id", "expected"),
    [
        ("hillstrom_womens", [0.062036, 0.006391, 0.399291, 0.053181, 0.472773, 0.060327]),
        ("hillstrom_newbie", [-0.002528, 0.006754, 0.211884, 0.050672, 0.203024, 0.058168]),
        ("broockman", [0.128078, 0.052245, 0.292947, 0.139401, 0.537146, 0.225597]),
    ],
)
def test_real_experiments(rows, experiment_id, expected):
    found = rows("did_estimates", experiment_id, term="targeting_effect")
    assert list(found[["estimate", "std_error"]].values.ravel()) == approx(expected, abs=1e-6)


def test_the_decomposition_matches_the_delta_method_and_inverted_tests(rows):
    users = expanded(cases.COUNTS["hillstrom_womens"])
    fit, share = glm(users, "visit"), users.is_targeted.mean()
    found = rows("did_decomposition", "hillstrom_womens").set_index("measure")
    everyone = [0, 1, 0, share]
    for measure, weights in {"effect_everyone": everyone, "naive_gap": [0, 0, 1, 1]}.items():
        test = fit.t_test(weights)
        assert list(found.loc[measure, "estimate":"ci_high"]) == approx(
            [test.effect.item(), test.sd.item(), *test.conf_int()[0]]
        )

    for measure, (above, below) in {
        "did_lift": ([0, 0, 0, 1], [1, 1, 0, 0]),
        "selection_bias_share": ([0, 0, 1, 0], [0, 0, 1, 1]),
        "lift_everyone": (everyone, [1, 0, share, 0]),
    }.items():
        above, below = np.array(above), np.array(below)

        def ratio(params, above=above, below=below):
            return above @ params / (below @ params)

        def excess(r, above=above, below=below):
            return abs(fit.t_test(above - r * below).tvalue.item()) - Z

        slope = approx_fprime(fit.params, ratio, centered=True)
        estimate = ratio(fit.params)
        ends = [optimize.brentq(excess, estimate, estimate + step) for step in (-5, 5)]
        expected = [estimate, np.sqrt(slope @ fit.cov_params() @ slope), *ends]
        assert list(found.loc[measure, "estimate":"ci_high"]) == approx(expected, rel=1e-5)

    on_logs = glm(users, "visit", "log")
    for measure, weights in {
        "naive_lift": [0, 0, 1, 1],
        "selection_lift": TERMS["selection_bias"],
        "lift_targeted": TERMS["effect_targeted"],
        "lift_untargeted": TERMS["effect_untargeted"],
        "quotient_of_quotients": TERMS["targeting_effect"],
    }.items():
        test = on_logs.t_test(weights)
        multiplier = np.exp(test.effect.item())
        assert list(found.loc[measure, "estimate":"ci_high"]) == approx(
            [multiplier - 1, multiplier * test.sd.item(), *np.expm1(test.conf_int()[0])]
        )
    lifts = found.estimate
    assert lifts.selection_bias_share == approx(1 - lifts.did_lift / lifts.naive_lift)


def test_value_per_user_matches_robust_least_squares(row, reference):
    users = reference["holdout", "auto"]
    fit = sm.OLS(users.order_value, design(users)).fit(cov_type="HC0")
    terms = {name: TERMS[name] for name in ["effect_targeted", "targeting_effect"]}
    for term, weights in (terms | {"effect_everyone": [0, 1, 0, users.is_targeted.mean()]}).items():
        found = row("did_means", "holdout", target_segment="auto", outcome="order", term=term)
        assert found.metric == "value"
        assert_matches(found, fit.t_test(weights))


@pytest.mark.parametrize(
    ("outcome", "now", "before"),
    [("order", "order_value", "order_before"), ("search", "search", "search_before")],
)
def test_the_adjustment_matches_regression_on_the_past(row, reference, outcome, now, before):
    users = reference["holdout", "auto"]
    past = users[[before]].to_numpy() * np.column_stack([users.is_targeted, 1 - users.is_targeted])
    slopes = sm.OLS(users[now], np.column_stack([design(users), past])).fit().params.iloc[4:]
    fit = sm.OLS(users[now] - past @ slopes, design(users)).fit(cov_type="HC0")
    for term in ["effect_targeted", "effect_untargeted", "targeting_effect"]:
        found = row("did_means", "holdout", target_segment="auto", outcome=outcome, term=term)
        test = fit.t_test(TERMS[term])
        assert found.adjusted_estimate == approx(test.effect.item())
        assert found.adjusted_std_error == approx(test.sd.item())
        assert found.variance_reduction == approx(1 - (test.sd.item() / found.std_error) ** 2)
        assert found.variance_reduction > 0.02


def test_a_sparse_cell_keeps_its_estimate_and_gets_a_score_interval(row):
    fit = glm(expanded(cases.COUNTS["handful"]), "visit", "logit")
    found = row("did_estimates", "handful", link="logit", term="targeting_effect")
    assert found.status == "sparse"
    assert (found.estimate, found.std_error) == approx((fit.params[3], fit.bse[3]), rel=1e-5)

    control, ad = (stats.binomtest(y, 800).proportion_ci(method="wilsoncc") for y in (2, 9))
    found = row("did_estimates", "handful", link="identity", term="effect_targeted")
    assert found.ci_low == approx(7 / 800 - np.hypot(9 / 800 - ad.low, control.high - 2 / 800))
    assert found.ci_high == approx(7 / 800 + np.hypot(ad.high - 9 / 800, 2 / 800 - control.low))


@pytest.mark.parametrize(
    ("experiment_id", "link", "status", "has_estimate", "has_interval"),
    [
        ("rare", "log", "ok", True, True),
        ("zero", "identity", "zero_rate", True, True),
        ("zero", "log", "zero_rate", False, True),
        ("nobody", "logit", "zero_rate", False, True),
        ("one_user", "identity", "zero_rate", True, True),
        ("empty", "identity", "empty_cell", False, False),
        ("suppressed", "identity", "empty_cell", False, False),
    ],
)
def test_thin_cells_have_a_name(row, experiment_id, link, status, has_estimate, has_interval):
    found = row("did_estimates", experiment_id, link=link, term="targeting_effect")
    assert found.status == status
    assert np.isfinite(found.estimate) == has_estimate
    assert (found.ci_low < found.ci_high) == has_interval


def test_terms_that_skip_the_empty_cell_are_still_estimated(row):
    found = row("did_estimates", "empty", link="identity", term="effect_untargeted")
    assert (found.status, found.estimate) == ("ok", approx(6 / 500))


def test_no_responder_in_the_segment_is_a_lift_of_minus_100_percent(row):
    found = row("did_decomposition", "zero_with_ad", measure="naive_lift")
    assert (found.estimate, found.ci_low, found.status) == (-1, -1, "zero_rate")


def test_no_number_is_infinite_and_no_null_is_unexplained(rows):
    for name in ["did_estimates", "did_decomposition", "did_means", "did_costs"]:
        table = rows(name)
        assert not np.isinf(table.select_dtypes("number")).any().any()
        assert table.status.notna().all()
        usual = table[table.status.isin(["ok", "sparse"])]
        assert (usual.ci_low <= usual.estimate).all() and (usual.estimate <= usual.ci_high).all()
    estimates = rows("did_estimates").dropna(subset="ci_low")
    assert ((estimates.p_value < 0.05) == (estimates.ci_low * estimates.ci_high > 0)).all()


def test_clicks_follow_the_placebo_logic(rows, row):
    status = rows("did_estimates", "clicks", link="identity").set_index("term").status
    assert set(status[["effect_targeted", "effect_untargeted", "naive"]]) == {
        "not_defined_for_clicks"
    }
    assert rows("did_estimates", status="not_defined_for_clicks").estimate.isna().all()
    found = row("did_estimates", "clicks", link="identity", term="targeting_effect")
    assert found.estimate == approx((0.009 - 0.0014) - (0.0015 - 0.001))

    measures = rows("did_decomposition", "clicks_no_placebo").set_index("measure")
    assert measures.status.targeting_effect == "no_placebo"
    assert list(measures.estimate.dropna().index) == ["naive_gap", "naive_lift"]


def test_the_always_valid_interval_ends_where_the_mixture_likelihood_ratio_reaches_20(row):
    found = row("did_estimates", "hillstrom_womens", link="identity", term="targeting_effect")
    users = sum(n for _, n in cases.COUNTS["hillstrom_womens"])
    mixed_sd = found.std_error * np.sqrt(1 + 8.2 * users / 20_000)
    for end in (found.always_valid_low, found.always_valid_high):
        mixed, null = stats.norm.pdf(found.estimate, end, [mixed_sd, found.std_error])
        assert mixed / null == approx(20)
