"""Staging reads only what changed, and still equals a full refresh."""

import pandas as pd
import pytest

STAGING = {"select": "+ad_effects__stg_impressions", "command": "run"}
MARK = "unreadable"
"""A column that is otherwise empty here."""
TIMES = pd.Series(pd.date_range("2026-03-01 03:00", periods=80, freq="6h"))
SPELLINGS = {
    "timestamp": TIMES,
    "zoned": TIMES.dt.tz_localize("Asia/Tokyo"),
    "text": TIMES.astype(str),
    "epoch": (TIMES - pd.Timestamp(0)) // pd.Timedelta("1s"),
}


def log(spelling="timestamp"):
    rows = pd.DataFrame({"event_at": SPELLINGS[spelling], "cost": None, "site": "news"})
    return rows.astype({"cost": float}).assign(
        impression_id=rows.index,
        user_id=[f"u{i % 7}" for i in rows.index],
        creative_id=pd.Categorical(["A", "B"] * 40),
    )


def stage(warehouse, rows, **settings):
    warehouse.build(
        {"impressions": rows, "visits": log()[["user_id", "event_at"]]}, **STAGING, **settings
    )
    return warehouse.table("stg_impressions")


def assert_equal_to_a_full_refresh(warehouse, new_warehouse, rows, **settings):
    staged, fresh = (stage(x, rows, **settings) for x in (warehouse, new_warehouse()))
    pd.testing.assert_frame_equal(staged.drop(columns=MARK), fresh.drop(columns=MARK))
    assert len(staged) == len(rows)
    return staged


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_changed_rows_rewrite_only_their_days(warehouse, new_warehouse, spelling):
    rows = log(spelling)
    rows.loc[3, "impression_id"] = 2
    stage(warehouse, rows[:70])
    warehouse.query(f"update ad_effects__stg_impressions set {MARK} = 'kept'; select 1")

    rows.loc[20, "user_id"] = "corrected"
    rows.loc[75, "impression_id"], rows.loc[75, "cost"] = 40, 0.01
    after = assert_equal_to_a_full_refresh(warehouse, new_warehouse, rows.drop(3))
    assert 50 < (after[MARK] == "kept").sum() < 69
    [repeat] = after.query("set_aside == 'repeated_id'").itertuples()
    assert repeat.user_id == rows.user_id[40]


def test_a_log_that_moved_is_not_read_again(warehouse):
    stage(warehouse, log())
    warehouse.query(f"update ad_effects__stg_impressions set {MARK} = 'kept'; select 1")
    warehouse.query("alter table raw.impressions rename to moved; select 1")
    warehouse.build({}, impressions="raw.moved", visits="raw.visits", **STAGING)
    assert warehouse.table("stg_impressions")[MARK].tolist() == ["kept"] * 80


def test_a_changed_time_zone_is_a_change(warehouse, new_warehouse):
    stage(warehouse, log())
    assert_equal_to_a_full_refresh(warehouse, new_warehouse, log(), time_zone="Asia/Tokyo")


def test_a_renamed_category_is_a_change(warehouse, new_warehouse):
    rows = log().drop(columns="impression_id")
    stage(warehouse, rows)
    rows["creative_id"] = rows.creative_id.cat.rename_categories(["C", "D"])
    assert_equal_to_a_full_refresh(warehouse, new_warehouse, rows)


def test_a_column_that_only_a_filter_reads_is_a_change(warehouse, new_warehouse):
    rows, filters = log(), {"impressions": "site = 'news'"}
    stage(warehouse, rows, filters=filters)
    rows.loc[5, "site"] = "test"
    staged = assert_equal_to_a_full_refresh(warehouse, new_warehouse, rows, filters=filters)
    assert staged.set_aside.dropna().tolist() == ["filtered_out"]


def test_a_table_staged_without_parts_is_replaced(warehouse, new_warehouse):
    stage(warehouse, log()[:40])
    warehouse.query("alter table ad_effects__stg_impressions drop column part_key; select 1")
    assert_equal_to_a_full_refresh(warehouse, new_warehouse, log()[20:])
