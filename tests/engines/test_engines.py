"""PostgreSQL and Spark give DuckDB's tables."""

from dataclasses import replace
from pathlib import Path

import local_engines
import pandas as pd
import pytest
import yaml
from adstock.truth import world
from dbt.cli.main import dbtRunner

from ad_effects.cli import main
from ad_effects.project import project_dir
from ad_effects.simulation import simulate_campaign
from ad_effects.targeting.simulation import simulate_experiments

EXACT = "user_weeks user_creative_weeks campaign_impressions campaign_visits input_rows"
CLOSE = """
    data_quality checks questions parameters next_creative default_creative plans suppressions
    frequency_caps policy_comparison what_ifs incrementality creative_scorecard did_cells
    did_estimates did_decomposition did_means did_verdicts did_costs did_power did_summary
    segment_ranking ctr_model
"""
NAMES = {"A": "007", "B": "O'Brien; -- \\n ${env:HOME} 100%", "C": "é"}
SETTINGS = {
    "time_zone": "America/New_York",
    "compare_models": False,
    "sampler": {"chains": 2, "draws": 250, "max_users": 900},
    "conversion_value": 0.03,
    "expectations": {
        "visits": [{"type": "expect_column_values_to_not_be_null", "column": "user_id"}]
    },
    "expectation_rows": 10_000,
}


def make_inputs():
    """Both halves, with times as timestamps, as text and as numbers."""
    campaign = simulate_campaign(replace(world(), weeks=4), users=4000, seed=1).inputs()
    shown, visits, conversions = (campaign[x] for x in ("impressions", "visits", "conversions"))
    shown = shown.assign(creative_id=shown.creative_id.map(NAMES), impression_id=shown.index)
    spellings = visits.event_at.dt.strftime("%Y-%m-%dT%H:%M+02:00").where(
        visits.index % 2 == 0, visits.event_at.dt.strftime("%Y/%m/%d %H:%M:%S")
    )
    experiments = simulate_experiments(users=3000)
    return {
        "impressions": pd.concat(
            [shown, shown[:5], shown[:3].assign(user_id="-1", impression_id=-1)]
        ),
        "visits": visits.assign(event_at=spellings),
        "conversions": conversions.assign(
            event_at=conversions.event_at.astype("datetime64[ms]").astype("int64"),
            value=conversions.value.astype(str),
        ),
        "creatives": pd.DataFrame(
            {
                "creative_id": [*NAMES.values(), "new"],
                "cpm": [5.0, 4, 4, 4],
                "is_active": list("yyyn"),
            }
        ),
        "scenarios": pd.DataFrame({"history": ["007", "missing"]}),
    } | {
        name: getattr(experiments, name)
        for name in ("experiments", "exposures", "segments", "outcomes", "cell_counts")
    }


INPUTS = make_inputs()


class Build:
    def __init__(self, name, engine, folder):
        self.name, self.engine, self.folder = name, engine, folder

    def arguments(self, inputs, *selection):
        values = SETTINGS | {name: self.engine.load(name, rows) for name, rows in inputs.items()}
        return [
            *("build", *selection, "--target", self.name, "--project-dir", str(project_dir())),
            *("--profiles-dir", str(Path(__file__).parent), "--no-partial-parse"),
            *("--target-path", str(self.folder), "--log-path", str(self.folder)),
            *("--vars", yaml.safe_dump({f"ad_effects_{k}": v for k, v in values.items()})),
        ]


@pytest.fixture(scope="module")
def reference(new_warehouse):
    return new_warehouse().build(INPUTS, exclude=None, **SETTINGS)


@pytest.fixture(
    scope="module",
    params=[pytest.param(x, marks=getattr(pytest.mark, x)) for x in ("postgres", "spark")],
)
def build(request, tmp_path_factory):
    with getattr(local_engines, request.param)() as engine:
        build = Build(request.param, engine, tmp_path_factory.mktemp("dbt"))
        # Earlier days first, so that the full build finds panels to add to.
        earlier = INPUTS | {"impressions": INPUTS["impressions"][::2]}
        events = []
        plain = build.arguments(earlier, "--select", "+ad_effects__user_creative_weeks")
        assert dbtRunner(callbacks=[events.append]).invoke(plain).success
        build.said = [event.info.msg for event in events if event.info.level == "info"]
        assert main(["dbt", *build.arguments(INPUTS)]) == 0
        yield build


def assert_same_table(build, reference, name, **tolerance):
    expected = reference.table(name)
    actual = build.engine.table(name).astype(expected.dtypes.to_dict())
    keys = [column for column in expected if expected[column].dtype.kind != "f"]
    assert len(expected)
    actual, expected = (
        rows.sort_values(keys + [x for x in rows if x not in keys], ignore_index=True)
        for rows in (actual, expected)
    )
    pd.testing.assert_frame_equal(actual[keys], expected[keys], check_exact=True)
    pd.testing.assert_frame_equal(actual, expected, **tolerance)


@pytest.mark.parametrize("name", EXACT.split())
def test_panels_are_the_same(build, reference, name):
    assert_same_table(build, reference, name, check_exact=True)


@pytest.mark.parametrize("name", CLOSE.split())
def test_estimates_and_decisions_agree(build, reference, name):
    """Counts, labels and choices are still exact."""
    assert_same_table(build, reference, name, rtol=1e-6, atol=1e-9)


def test_few_histories_leave_the_warehouse(build):
    assert len(build.engine.table("scored_users")) < len(build.engine.table("next_creative")) / 3


def test_plain_dbt_says_how_to_get_the_rest(build):
    assert sum("ad-effects dbt build" in line for line in build.said) == 1


def test_a_stored_fit_is_read_back_and_kept(build):
    before = build.engine.table("stored_fits")
    assert main(["dbt", *build.arguments(INPUTS, "--select", "ad_effects__stored_fits")]) == 0
    before, after = (
        rows.sort_values(list(rows), ignore_index=True)
        for rows in (before, build.engine.table("stored_fits"))
    )
    pd.testing.assert_frame_equal(after, before, check_exact=True)
