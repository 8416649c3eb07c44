"""What a BI tool and the manual can count on, read from the parsed project."""

import re
from pathlib import Path

import pytest
from dbt.cli.main import dbtRunner

from ad_effects.report.tables import CREATIVE, FITTED, SHARED, TARGETING

ROOT = Path(__file__).parents[1]
LISTED = set(re.findall(r"(?m)^\| `(\w+)` \|", (ROOT / "docs" / "outputs.md").read_text("utf-8")))


def short(name):
    return name.rpartition("ad_effects__")[2]


@pytest.fixture(scope="module")
def manifest(tmp_path_factory):
    scratch = str(tmp_path_factory.mktemp("parse"))
    result = dbtRunner().invoke(
        [
            *("parse", "--project-dir", str(ROOT), "--profiles-dir", str(ROOT)),
            *("--target-path", scratch, "--log-path", scratch, "--no-write-json", "--quiet"),
        ]
    )
    assert result.success, result.exception
    return result.result


@pytest.fixture(scope="module")
def models(manifest):
    return {short(x.name): x for x in manifest.nodes.values() if x.resource_type == "model"}


def test_the_manual_lists_exactly_the_models_under_contract(models):
    assert {name for name, model in models.items() if model.contract.enforced} == LISTED


def test_a_model_that_nothing_reads_is_an_output_or_a_gate(models):
    read = {short(parent) for model in models.values() for parent in model.depends_on.nodes}
    assert {name for name in models.keys() - read if not name.endswith("_gate")} <= LISTED


def test_every_output_and_column_is_described(models):
    bare = [
        (name, part.name)
        for name in LISTED
        for part in (models[name], *models[name].columns.values())
        if not part.description.strip()
    ]
    assert bare == []


def test_the_report_reads_only_outputs_and_its_exposure_names_them(manifest, models):
    exposure = manifest.exposures["exposure.ad_effects.ad_effects_demo_report"]
    assert {*SHARED, *CREATIVE, *TARGETING} == set(map(short, exposure.depends_on.nodes)) <= LISTED
    with_fit = {name for name in LISTED if "fit_id" in models[name].columns}
    assert with_fit == {"fits", "fit_history", *FITTED}
