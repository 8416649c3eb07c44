"""One build on stored fake fits, with a campaign for each case."""

import csv
import shutil
from dataclasses import replace
from datetime import date

import duckdb
import numpy as np
import pandas as pd
import pytest
from decision_cases import effect_after, fake_posterior, world_with
from warehouse import Warehouse

from ad_effects.adstock.posterior import Posterior
from ad_effects.adstock.storage import combine, pack
from ad_effects.cli import main
from ad_effects.decisions import shelves, stream
from ad_effects.decisions.api import Recommender
from ad_effects.errors import InputError
from ad_effects.simulation import simulate_campaign
from ad_effects.simulation.campaign import START

WORLD = replace(world_with([0.8, 0.6, 0.3]), weeks=4, user_means=(-1.5, -2.5, 0.2, 1, 0.1))
AS_OF, NOW = date(2026, 7, 9), 3
ODD_NAMES = {"A": "=1+1", "B": "O'Brien; --", "C": "../007"}
DECIDED = {"plain", "limited", "ended", "single"}
TABLES = """next_creative default_creative plans plan_gains audiences suppressions serving_weights
    policy_comparison policy_mix what_ifs frequency_values frequency_caps""".split()  # noqa: SIM905
SELECT = " ".join(f"+ad_effects__{name}" for name in [*TABLES, "decision_checks"])


def inputs_and_fits():
    logs, fits = {"impressions": [], "visits": [], "conversions": []}, []
    for seed, campaign_id in enumerate([*sorted(DECIDED), "failed"]):
        names = {"limited": ODD_NAMES, "single": dict.fromkeys("ABC", "A")}.get(campaign_id, {})
        for name, rows in simulate_campaign(WORLD, users=250, seed=seed).inputs().items():
            rows = rows.assign(campaign_id=campaign_id).replace({"creative_id": names})
            if name in logs:
                rows["user_id"] = rows.user_id.replace("u1", "=u1")
                logs[name].append(rows.assign(visit_id=campaign_id + rows.get("visit_id", "")))
        posterior = fake_posterior(replace(WORLD, weeks=3), draws=20, seed=seed)
        posterior.labels["creative_effect"] = [names.get(c, c) for c in "ABC"]
        if campaign_id == "single":
            kept = [
                name for name in posterior.draws if not ("creative" in name or "conver" in name)
            ]
            posterior = Posterior({k: posterior.draws[k] for k in kept}, posterior.labels)
        fit = {"timing": "event", "verdict": "fail" if campaign_id == "failed" else "review"}
        sections = {"fit": pd.DataFrame([fit]), "draws": posterior.to_table()}
        fits.append(pack(campaign_id, f"fit of {campaign_id}", sections))
    inputs = {name: pd.concat(parts, ignore_index=True) for name, parts in logs.items()}
    inputs["conversions"] = inputs["conversions"].query("campaign_id != 'single'")
    shown = inputs["impressions"]
    shown["cost"] = (shown.event_at.dt.hour / 100 + 0.8).where(shown.campaign_id == "plain")
    inputs["creatives"] = pd.DataFrame(
        [
            ("limited", "=1+1", True, 0.25, 4),
            ("limited", "O'Brien; --", False, None, 4),
            ("limited", "new", True, None, 4),
            *[("ended", creative, False, None, None) for creative in "ABC"],
        ],
        columns=["campaign_id", "creative_id", "is_active", "max_share", "cpm"],
    )
    inputs["scenarios"] = pd.DataFrame(
        {"scenario_id": ["new user", "pause", "typo"], "history": [None, "AA,,B", "A,Z"]}
    ).assign(campaign_id="plain")
    return inputs, combine(fits)


def build(warehouse, inputs, fits, **settings):
    with duckdb.connect(warehouse.path) as connection:
        connection.from_arrow(fits).create("ad_effects__stored_fits")
    options = {"select": SELECT, "exclude": "tag:ad_effects_fit", "command": "run"} | settings
    return warehouse.build(inputs, as_of=str(AS_OF), plan_weeks=2, plan_per_week=2, **options)


@pytest.fixture(scope="module")
def inputs():
    return inputs_and_fits()


@pytest.fixture(scope="module")
def built(new_warehouse, inputs):
    return build(new_warehouse(), *inputs)


def rows(built, name, campaign_id):
    return built.table(name).query("campaign_id == @campaign_id")


def history_of(inputs, campaign_id):
    shown = inputs[0]["impressions"].query("campaign_id == @campaign_id")
    return shown[shown.event_at < pd.Timestamp(AS_OF)].sort_values("event_at")


def test_exactly_the_known_users_get_a_creative_and_a_plan(built):
    known = built.table("campaign_users").query("campaign_id != 'failed'")
    keys = ["campaign_id", "user_id"]
    assert built.table("next_creative")[keys].values.tolist() == known[keys].values.tolist()
    steps = built.table("plans").groupby(keys).step.agg(list)
    assert steps.to_dict() == {tuple(key): [1, 2, 3, 4] for key in known[keys].values}
    weeks = built.table("plans").groupby("step").week_start.max().astype(str)
    assert weeks.tolist() == ["2026-07-06", "2026-07-06", "2026-07-13", "2026-07-13"]


@pytest.mark.parametrize("name", TABLES)
def test_a_failed_fit_gets_no_decisions(built, name):
    table = built.table(name)
    assert "plain" in set(table.campaign_id) <= DECIDED
    assert (table.fit_id == "fit of " + table.campaign_id).all()


def test_next_creatives_follow_from_the_raw_log_and_the_draws(built, inputs):
    ads = Posterior.from_table(rows(built, "draws", "plain")).ads
    shown = history_of(inputs, "plain")
    shown = shown.assign(week=(shown.event_at - START).dt.days // 7)
    choices = pd.concat([rows(built, n, "plain") for n in ("next_creative", "default_creative")])
    for row in choices.itertuples():
        own = shown[shown.user_id == row.user_id]
        history = list(zip(own.week, own.creative_id.map("ABC".index), strict=True))
        effects = [effect_after(ads, history, NOW, c).mean() for c in range(3)]
        assert row.creative_id == "ABC"[np.argmax(effects)]
        assert row.expected_effect == pytest.approx(max(effects))
        assert row.as_of.date() == AS_OF


def test_constraints_hold_and_the_tables_say_so(built):
    choices = rows(built, "next_creative", "limited")
    assert "new" in set(choices.creative_id)
    assert (choices.creative_id == "=1+1").sum() <= len(choices) // 4
    assert set(choices.limited_by.dropna()) == {"inactive", "max_share"}
    for name in ("next_creative", "plans", "audiences"):
        assert "O'Brien; --" not in set(rows(built, name, "limited").creative_id)
    weights = rows(built, "serving_weights", "limited").set_index("creative_id").weight
    assert (weights.sum(), weights["=1+1"], weights["O'Brien; --"]) == pytest.approx((1, 0.25, 0))
    assert rows(built, "next_creative", "ended").creative_id.isna().all()


def test_checks_name_what_needs_a_look(built):
    checks = built.table("decision_checks").set_index(["campaign_id", "check_name", "subject"])
    assert checks.status["plain", "creatives_told_apart", "next_creative"] == "pass"
    assert checks.status["ended", "every_user_served", "next_creative"] == "review"
    assert "no creative Z" in checks.message["plain", "scenario_readable", "typo"]
    assert "its max_share" in checks.message["limited", "constraint_binds", "max_share"]
    assert "ad_effects_cpm" in checks.message["single", "prices_and_values_known", "frequency_caps"]


def test_the_spend_saved_is_the_logged_cost_past_the_cap(built, inputs):
    caps = rows(built, "frequency_caps", "plain").query("creative_id.isna()").set_index("period")
    shown, cap = history_of(inputs, "plain"), caps.loc["campaign"]
    past_cap = shown[shown.groupby("user_id").cumcount() >= cap.cap]
    assert 0 < len(past_cap) == cap.impressions_saved < len(shown)
    assert cap.spend_saved == pytest.approx(past_cap.cost.sum())
    assert set(rows(built, "frequency_caps", "single").status) == {"no_price"}


def test_worn_out_users_are_suppressed_and_fresh_ones_are_not(built):
    choices = rows(built, "next_creative", "plain").set_index("user_id").expected_effect
    suppressed = rows(built, "suppressions", "plain").set_index("user_id")
    assert (suppressed.expected_effect <= suppressed.break_even_effect).all()
    assert choices.idxmin() in suppressed.index
    assert choices.idxmax() not in suppressed.index
    audiences = rows(built, "audiences", "plain")
    assert set(audiences.user_id[audiences.is_suppressed]) == set(suppressed.index)


def test_policies_replay_the_last_whole_week(built, inputs):
    shown = history_of(inputs, "plain")
    shown = shown[(shown.event_at - START).dt.days // 7 == 2]
    mix = rows(built, "policy_mix", "plain").query("policy == 'observed'")
    assert mix.set_index("creative_id").impressions.to_dict() == dict(
        shown.creative_id.value_counts()
    )
    comparison = rows(built, "policy_comparison", "plain")
    assert set(comparison.users) == {shown.user_id.nunique()}
    assert set(comparison.replayed_week.astype(str)) == {"2026-06-29"}
    assert set(rows(built, "policy_comparison", "single").outcome) == {"visits"}


def test_what_ifs_have_one_best_creative_for_each_readable_history(built):
    best = built.query("from ad_effects__what_ifs where is_best").set_index("scenario_id")
    assert best.creative_id["new user"] == "A"
    assert sorted(best.index) == ["new user", "pause"]
    assert (best.visits > best.visits_without).all()


def test_the_order_of_the_rows_changes_nothing(built, inputs, warehouse):
    shuffled = {name: table.sample(frac=1, random_state=1) for name, table in inputs[0].items()}
    build(warehouse, shuffled, inputs[1].take(np.arange(len(inputs[1]))[::-1]))
    for name in TABLES:
        pd.testing.assert_frame_equal(warehouse.table(name), built.table(name), check_exact=True)


def test_scoring_one_user_of_each_group_changes_nothing(built, inputs, warehouse):
    select = "+ad_effects__next_creative"
    build(warehouse, *inputs, select=select, group_users=True)
    pd.testing.assert_frame_equal(warehouse.table("next_creative"), built.table("next_creative"))
    assert (
        len(rows(warehouse, "scored_users", "plain"))
        < len(rows(built, "next_creative", "plain")) / 2
    )


@pytest.mark.parametrize("key", ["hash(user_id)", "hash(user_id) // 10000000000000000000"])
def test_each_user_gets_their_own_history_in_small_batches(built, monkeypatch, key):
    monkeypatch.setattr(stream, "_KEY", key)
    monkeypatch.setattr(stream, "BATCH_LOAD", 7)
    monkeypatch.setattr(shelves, "_ROWS_PER_READ", 5)
    with duckdb.connect(built.path) as connection:
        histories = connection.view("ad_effects__histories_to_score")
        creatives = connection.table("ad_effects__decision_creatives")
        batches = list(stream.stream_histories(histories, creatives, ["plain", "single"]))
    seen = [
        (batch.campaign_id, user_id, count)
        for batch in batches
        for user_id, count in zip(
            batch.user_ids.to_pylist(),
            np.bincount(batch.counts.user, batch.counts.impressions, batch.counts.users),
            strict=True,
        )
    ]
    known = built.table("campaign_users").query("campaign_id in ('plain', 'single')")
    assert len(batches) > 50
    assert sorted(seen) == list(map(tuple, known[["campaign_id", "user_id", "impressions"]].values))


def export(built, folder, *options):
    return main(["export", str(built.path.parent), "--out", str(folder), *options])


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_an_export_has_a_list_for_each_creative(built, tmp_path, kind):
    assert export(built, tmp_path, "--format", kind, "--verbatim") == 0
    files = f"{tmp_path}/audiences/*/*/*.{kind}"
    lists = duckdb.sql(f"select campaign_id, creative_id, user_id from '{files}'")
    wanted = built.table("audiences").query("not is_suppressed")
    assert sorted(lists.fetchall()) == sorted(map(tuple, wanted[lists.columns].values))


def test_no_csv_cell_is_a_formula(built, tmp_path, capsys):
    export(built, tmp_path)
    files = [path.read_text().splitlines() for path in tmp_path.rglob("*.csv")]
    cells = {cell for lines in files for row in csv.reader(lines) for cell in row}
    assert {"'=1+1", "O'Brien; --"} <= cells
    assert not any(cell.startswith("=") for cell in cells)
    assert "--verbatim" in capsys.readouterr().out


def test_an_export_replaces_the_last_one_and_nothing_else(built, tmp_path, capsys):
    (tmp_path / "plans.csv").write_text("mine")
    assert export(built, tmp_path) == 1
    assert "plans.csv, which no export wrote" in capsys.readouterr().err
    (tmp_path / "plans.csv").rename(tmp_path / "notes.txt")
    assert export(built, tmp_path) == export(built, tmp_path, "--format", "parquet") == 0
    assert not list(tmp_path.rglob("*.csv"))
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_tables_from_different_fits_are_not_exported(built, tmp_path, capsys):
    stale = Warehouse(tmp_path)
    shutil.copy(built.path, stale.path)
    stale.query("update ad_effects__plans set fit_id = 'older' returning 1")
    assert export(stale, tmp_path / "out") == 1
    assert "ad_effects__plans is from another fit" in capsys.readouterr().err


def test_the_api_loads_a_stored_fit_and_agrees_with_the_table(built, inputs, tmp_path):
    export(built, tmp_path)
    shown = history_of(inputs, "plain")
    for path in (tmp_path, built.path):
        recommender = Recommender.load(path, "plain")
        for row in rows(built, "next_creative", "plain").itertuples():
            own = shown[shown.user_id == row.user_id]
            answer = recommender.recommend(
                zip(own.creative_id, own.event_at, strict=True), on=AS_OF
            )
            assert (answer.creative_id, answer.prob_best) == (row.creative_id, row.prob_best)
    for campaign_id in (None, "failed"):
        with pytest.raises(InputError, match="ended, limited, plain, single"):
            Recommender.load(tmp_path, campaign_id)


def test_a_setting_out_of_range_is_named(warehouse):
    message = warehouse.error({}, select="ad_effects__settings", plan_weeks=0)
    assert "ad_effects_plan_weeks is 0. Set it to a whole number from 1 to 13." in message
