"""Costs, the break-even premium, checks and power."""

import numpy as np
import pytest
import targeting_cases as cases
from pytest import approx
from scipy import stats
from statsmodels.stats.power import normal_sample_size_one_tail


def test_section_7_costs_follow_from_its_rates(row):
    def cost(measure):
        return row("did_costs", "section_7", measure=measure, audience="targeted").estimate

    assert cost("cost_per_outcome") == approx(0.53, abs=0.005)
    assert cost("cost_per_incremental_outcome") == approx(1.67, abs=0.005)


def test_a_bias_free_click_costs_the_price_over_the_difference_in_differences(row):
    found = row("did_costs", "clicks", measure="cost_per_bias_free_click")
    effect = row("did_estimates", "clicks", link="identity", term="targeting_effect")
    assert [found.estimate, found.ci_low, found.ci_high] == approx(
        [0.003 / 0.0071, 0.003 / effect.ci_high, 0.003 / effect.ci_low]
    )
    verdict, everyone = row("did_verdicts", "clicks"), 0.9 * 0.0014 + 0.1 * 0.009
    assert verdict.break_even_premium == approx(0.0071 / everyone)
    assert verdict.naive_break_even_premium == approx(0.009 / everyone)


def test_costs_count_the_impressions_that_each_audience_gets(rows, row):
    cells = rows("did_cells", "spring")
    rest, segment = cells[cells.saw_ad].impressions_per_user
    verdict = row("did_verdicts", "spring", metric="responders")
    everyone = np.average([rest, segment], weights=cells.groupby("is_targeted").users.sum())
    assert segment > rest > 4
    assert verdict.cost_per_gain_targeted == approx(0.024 * segment / verdict.gain_targeted)
    assert verdict.cost_per_gain_everyone == approx(0.008 * everyone / verdict.gain_everyone)
    assert verdict.break_even_premium == approx(
        3 * verdict.cost_per_gain_everyone / verdict.cost_per_gain_targeted
    )


@pytest.mark.parametrize("experiment_id", ["worth_it", "borderline", "everyone_unsure"])
def test_the_break_even_interval_is_every_premium_not_rejected(row, experiment_id):
    y, n = np.array(cases.COUNTS[experiment_id]).T
    share, premiums = n[2:].sum() / n.sum(), np.geomspace(0.1, 1e5, 400_000)
    everyone = np.array([share - 1, 1 - share, -share, share])
    weights = np.array([0, 0, -1, 1]) - premiums[:, None] * everyone
    z = weights @ (y / n) / np.sqrt(weights**2 @ (y * (n - y) / n**3))
    kept = premiums[np.abs(z) <= stats.norm.isf(0.025)]

    found = row("did_verdicts", experiment_id)
    assert found.break_even_low == approx(kept[0], rel=1e-4)
    highest = np.nan if kept[-1] == premiums[-1] else kept[-1]
    assert found.break_even_high == approx(highest, rel=1e-4, nan_ok=True)


@pytest.mark.parametrize(
    ("experiment_id", "verdict", "words"),
    [
        ("worth_it", "worth it", "costs 3.00x and breaks even between"),
        ("everyone_unsure", "worth it", "or more"),
        ("everyone_harmed", "worth it", "helps there but not in the audience as a whole"),
        ("pure_selection", "not worth it", "breaks even between"),
        ("all_harmed", "not worth it", "worse there than the control"),
        ("borderline", "cannot tell yet", "breaks even between"),
        ("only_less_harmed", "cannot tell yet", "no clear effect"),
        ("nobody", "cannot tell yet", "no clear effect"),
        ("one_user", "cannot tell yet", "no clear effect"),
    ],
)
def test_verdicts(row, experiment_id, verdict, words):
    found = row("did_verdicts", experiment_id)
    assert found.verdict == verdict
    assert words in found.reason


def test_the_always_valid_verdict_is_never_the_bolder(rows):
    verdicts = rows("did_verdicts").dropna(subset="verdict")
    differing = verdicts[verdicts.verdict != verdicts.always_valid_verdict]
    assert set(differing.always_valid_verdict) == {"cannot tell yet"}
    assert "worth it" in set(verdicts.always_valid_verdict)


@pytest.mark.parametrize(
    ("experiment_id", "status"),
    [
        ("mismatch", "failed_checks"),
        ("uneven", "failed_checks"),
        ("unlike_before", "failed_checks"),
        ("empty", "empty_cell"),
        ("suppressed", "empty_cell"),
        ("unpriced", "no_price"),
        ("clicks_no_placebo", "no_placebo"),
    ],
)
def test_a_withheld_verdict_says_why(rows, experiment_id, status):
    found = rows("did_verdicts", experiment_id)
    assert found[["verdict", "always_valid_verdict"]].isna().all().all()
    assert list(found.status) == [status]
    assert found.reason.notna().all()


def test_only_the_broken_experiments_fail_and_they_keep_their_estimates(rows):
    failed = rows("checks", status="fail")
    assert failed[["experiment_id", "check_name"]].values.tolist() == [
        ["barely_uneven", "arm_shares"],
        ["mismatch", "sample_ratio"],
        ["plainly_uneven", "arm_shares"],
        ["uneven", "arm_shares"],
        ["unlike_before", "pre_exposure_placebo"],
    ]
    assert rows("did_estimates", "mismatch").estimate.notna().all()
    assert rows("segment_ranking", "mismatch").finding.isna().all()


def test_a_failure_spreads_to_other_segments_unless_it_could_be_chance(rows):
    assert rows("did_verdicts", "plainly_uneven").verdict.isna().all()
    assert list(rows("did_verdicts", "barely_uneven").verdict.isna()) == [True] + 4 * [False]


def test_balance_p_values_match_scipy(row, reference):
    def p_value(experiment_id, check_name, **values):
        return row("checks", experiment_id, check_name=check_name, **values).value

    def independence(table):
        return stats.chi2_contingency(table, correction=False, lambda_=0)

    arms = stats.power_divergence([100_000, 96_000], lambda_=0)
    assert p_value("mismatch", "sample_ratio") == approx(arms.pvalue, rel=1e-6, abs=0)
    shares = independence([[90_000, 90_000], [10_000, 11_000]])
    assert p_value("uneven", "arm_shares") == approx(shares.pvalue, rel=1e-6, abs=0)
    deviance = sum(
        independence(users.groupby(["saw_ad", "search_before"]).size().unstack()).statistic
        for _, users in reference["holdout", "auto"].groupby("is_targeted")
    )
    placebo = p_value("holdout", "pre_exposure_placebo", subject="holdout / ad / auto / search")
    assert placebo == approx(stats.chi2.sf(deviance, 2))


@pytest.mark.parametrize(
    ("experiment_id", "check_name", "status"),
    [
        ("hillstrom_womens", "links_agree", "pass"),
        ("hillstrom_newbie", "links_agree", "review"),
        ("rare", "cell_sizes", "pass"),
        ("handful", "cell_sizes", "review"),
        ("empty", "cell_sizes", "review"),
    ],
)
def test_reviews(row, experiment_id, check_name, status):
    assert row("checks", experiment_id, check_name=check_name).status == status


def test_power_matches_statsmodels(row):
    def users_needed(effect):
        sd = np.sqrt(0.03 * 0.97 + 0.09 * 0.91)
        return 20 * normal_sample_size_one_tail(effect, 0.8, 0.025, sd, sd)

    found = row("did_power", "worth_it", term="effect_targeted")
    assert users_needed(found.minimum_detectable_effect) == approx(found.users)
    assert found.minimum_detectable_lift == approx(found.minimum_detectable_effect / 0.03)
    assert found.users_needed == np.ceil(users_needed(0.1 * 0.03))
