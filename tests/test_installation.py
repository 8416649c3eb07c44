"""The package inside other people's projects and environments."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
import yaml

ROOT = Path(__file__).parents[1]
DEMO_IMPRESSIONS = ROOT / "seeds" / "ad_effects_demo_impressions.csv"
SOURCES = [
    *("dbt_project.yml", "profiles.yml", "pyproject.toml", "README.md", "LICENSE"),
    *("macros", "models", "python_models", "seeds", "src", "tests"),
]
BUILT = shutil.ignore_patterns("__pycache__", "dbt_packages", "target", "*.duckdb", "package-lock*")


def run(*command, cwd, succeeds=True):
    done = subprocess.run(
        command, cwd=cwd, text=True, capture_output=True, env=os.environ | {"DO_NOT_TRACK": "1"}
    )
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    return done.stdout + done.stderr


def dbt(project, *arguments, python=sys.executable, succeeds=True):
    return run(Path(python).with_name("dbt"), *arguments, cwd=project, succeeds=succeeds)


def query(database, sql):
    with duckdb.connect(database, read_only=True) as connection:
        return connection.sql(sql).fetchall()


def consumer(folder, package, python=sys.executable):
    project = shutil.copytree(ROOT / "tests" / "consumer", folder / "consumer", ignore=BUILT)
    (project / "packages.yml").write_text(yaml.safe_dump({"packages": [package]}))
    dbt(project, "deps", python=python)
    return project


def assert_has_every_impression(project):
    [(impressions,)] = query(
        project / "shop.duckdb", "select sum(impressions) from shop_weekly_reach"
    )
    assert impressions == len(DEMO_IMPRESSIONS.read_text().splitlines()) - 1


def test_the_sql_half_by_local_path(tmp_path):
    project = consumer(tmp_path, {"local": str(ROOT)})
    dbt(project, "build", "--vars", "ad_effects_python_models: false")
    assert_has_every_impression(project)
    tables = query(project / "shop.duckdb", "select schema, name from (show all tables)")
    assert ("ads", "shop_ad_effects__user_weeks") in tables
    assert not [name for _, name in tables if "demo" in name or "expectations" in name]


def test_no_input_and_a_default_of_views(tmp_path):
    project = consumer(tmp_path, {"local": str(ROOT)})
    shutil.rmtree(project / "models")
    settings = {"name": "shop", "profile": "shop", "models": {"+materialized": "view"}}
    (project / "dbt_project.yml").write_text(yaml.safe_dump(settings))
    assert "Set the vars ad_effects_impressions" in dbt(project, "build")
    assert query(project / "shop.duckdb", "show tables") == [("shop_ad_effects__settings",)]

    inputs = "{ad_effects_impressions: a, ad_effects_visits: b}"
    assert "needs tables" in dbt(project, "run", "--vars", inputs, succeeds=False)


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """A clean environment and a consumer project, installed from a git URL that is now gone."""
    folder = tmp_path_factory.mktemp("installed")
    repository = folder / "repository"
    repository.mkdir()
    for name in SOURCES:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, repository / name, ignore=BUILT)
        else:
            shutil.copy(ROOT / name, repository)
    run("git", "init", "--initial-branch=main", cwd=repository)
    run("git", "add", ".", cwd=repository)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run("git", *author, "commit", "-m", "Copy the project", cwd=repository)

    python = folder / "venv" / "bin" / "python"
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    run(python, "-m", "pip", "install", "--no-compile", f"git+{repository.as_uri()}", cwd=folder)
    project = consumer(folder, {"git": repository.as_uri(), "revision": "main"}, python)
    shutil.rmtree(repository)
    return python, project


@pytest.mark.slow
def test_the_worked_example_by_git_url(installed):
    python, project = installed
    dbt(project, "build", python=python)
    dbt(project, "docs", "generate", python=python)
    assert_has_every_impression(project)
    assert query(
        project / "shop.duckdb",
        "select status from ads.shop_ad_effects__data_quality where expectation like '%regex%'",
    ) == [("pass",)]
    # The example's prior has a standard deviation of about 0.022 on this scale.
    [(mean, sd)] = query(
        project / "shop.duckdb",
        "select mean, sd from ads.shop_ad_effects__parameters where parameter = 'carryover'",
    )
    assert mean == pytest.approx(0.33, abs=0.04)
    assert sd < 0.026

    same_fit = ("test", "--select", "ad_effects__tables_share_one_fit")
    with duckdb.connect(project / "shop.duckdb") as connection:
        connection.execute("update ads.shop_ad_effects__draws set fit_id = 'older'")
    assert "Got 1 result" in dbt(project, *same_fit, python=python, succeeds=False)


@pytest.mark.slow
def test_the_wheel_outside_any_checkout(installed, tmp_path):
    for name in ["experiments", "exposures", "segments", "outcomes"]:
        shutil.copy(next(ROOT.glob(f"seeds/**/*_{name}.csv")), tmp_path / f"{name}.csv")
    run(installed[0].with_name("ad-effects"), "build", ".", "--out", "out", cwd=tmp_path)
    assert query(tmp_path / "out" / "ad_effects.duckdb", "from ad_effects__did_estimates")
