"""Messy logs, with each case packed into one build under a user or a campaign of its own."""

import io

import pandas as pd
import pytest

IMPRESSIONS = """\
campaign_id,user_id,event_at,creative_id,impression_id,cost
main,early,2025-12-20 12:00,A,,
main,007,2026-01-05 12:00,A,,
main,7,2026-01-06 12:00,O'Brien; --,,
main,7,2026-01-06 12:00,O'Brien; --,,
main,twice,2026-01-07 12:00,<script>,i1,0.5
,twice,2026-01-07 12:00,<script>,i1,
main,twice,2026-01-07 12:00,<script>,i1,
main,offset,2026-01-11T23:30:00-02:00,A,,
main,epoch,1768219200000,A,,
main,dated,2026-01-13,A,,
main,007,2026-01-21 12:00,=1+1,i2,
main,007,1970-01-01 00:00,A,,
main,007,2099-06-01 12:00,A,,
main,,2026-01-07 12:00,A,,
main,007,,A,,
main,007,2026-01-07 12:00,,,
main,-1,2026-01-07 12:00,A,,
other,007,2026-01-14 12:00,B,i2,
lonely,007,2025-11-01 12:00,A,,
"""
VISITS = """\
campaign_id,user_id,event_at,visit_id
,before,2025-12-10 12:00,v
main,007,2026-01-05 13:00,v
main,session,2026-01-11 23:50,v
,session,2026-01-12 00:10,v
main,by_id,2026-01-06 09:00,first
main,by_id,2026-01-06 15:00,second
main,by_time,2026-01-06 09:00,first
main,by_time,2026-01-06 15:00,second
main,by_day,2026-01-06 09:00,v
main,too_late,2026-01-06 09:00,v
,everywhere,2026-01-14 12:00,v
main,cookie,2026-01-21 12:00,v
unknown,007,2026-01-14 12:00,w
"""
CONVERSIONS = """\
user_id,event_at,visit_id,value,conversion_id
by_id,2026-01-06 15:05,first,10,c1
by_id,2026-01-06 15:05,first,10,c1
by_id,2026-01-06 15:06,first,2.5,
by_time,2026-01-06 15:20,,,
by_day,2026-01-06,,,
too_late,2026-01-08 18:00,,,
"""
CREATIVES = """\
creative_id,name,is_active,updated_at
A,Old name,yes,2025-12-01
A,New name,no,2026-01-01
B,Only in other,yes,
new,Never shown,,
"""


def rows(text):
    return pd.read_csv(io.StringIO(text), dtype=str)


def flood(user_id, count):
    times = pd.Timestamp("2026-01-05 01:00") + pd.to_timedelta(range(count), unit="s") * 30
    return pd.DataFrame(
        {"campaign_id": "main", "user_id": user_id, "event_at": times, "creative_id": "A"}
    ).astype(str)


@pytest.fixture(scope="module")
def built(new_warehouse):
    return new_warehouse().build(
        {
            "impressions": pd.concat([rows(IMPRESSIONS), flood("bot", 100_000), flood("0", 300)]),
            "visits": rows(VISITS),
            "conversions": rows(CONVERSIONS),
            "creatives": rows(CREATIVES),
            "users": rows("campaign_id,user_id\nmain,silent\nmain,007\nmain,0"),
            "id_map": rows("site_user_id,user_id\ncookie,7\ntorn,a\ntorn,b"),
        },
        python_models=False,
    )


def main(warehouse, table, user_id=None):
    found = warehouse.table(table).query("campaign_id == 'main'")
    return found if user_id is None else found[found.user_id == user_id]


def test_every_row_is_accounted_for(built):
    outcomes = built.table("input_rows").set_index(["input", "outcome"]).row_count
    assert outcomes["impressions"].to_dict() == {
        "used": 10,
        "bot": 100_000,
        "placeholder_user": 301,
        "repeated_id": 2,
        "outlying_date": 2,
        "missing_user": 1,
        "missing_time": 1,
        "missing_creative": 1,
        "campaign_without_window": 1,
    }
    assert outcomes["visits"].to_dict() == {
        "used": 10,
        "same_visit": 1,
        "outside_window": 1,
        "campaign_without_window": 1,
    }
    assert outcomes["conversions"].to_dict() == {"used": 5, "repeated_id": 1}
    assert outcomes["users"].to_dict() == {"used": 2, "placeholder_user": 1}
    assert outcomes["id_map"].to_dict() == {"used": 1, "several_user_ids": 2}


def test_the_window_ignores_bots_and_outlying_dates(built):
    campaign = main(built, "campaigns").iloc[0]
    assert campaign.first_week_start == pd.Timestamp("2026-01-05")
    assert (campaign.weeks, campaign.observed_from, campaign.observed_to) == (3, 0, 17)
    assert (campaign.as_of, campaign.as_of_week_index) == (pd.Timestamp("2026-01-22"), 3)


def test_outlying_dates_and_a_campaign_left_out_are_named(built):
    checks = built.table("log_checks")
    assert list(checks.query("check_name == 'no_window'").campaign_id) == ["lonely"]
    [message] = built.table("data_quality").query(
        "expectation == 'no_outlying_dates' and status == 'review'"
    )["message"]
    assert "1970-01-01" in message
    assert "2099-06-01" in message


def test_a_campaign_running_when_the_logs_begin_gets_a_review(built, page_views):
    assert "already_running" in set(page_views.table("log_checks").check_name)
    assert "already_running" not in set(main(built, "log_checks").check_name)


def test_known_users(built):
    users = main(built, "campaign_users").set_index("user_id")
    assert {"007", "7", "silent", "early", "before"} <= set(users.index)
    assert not {"bot", "0", "-1", "cookie"} & set(users.index)
    assert (users.loc[["silent", "early", "before"], ["impressions", "visits"]] == 0).all(axis=None)
    assert built.table("campaigns").set_index("campaign_id").has_audience.to_dict() == {
        "main": True,
        "other": False,
    }


def test_identical_rows_count_and_mapped_ids_join_them(built):
    user = main(built, "campaign_users", "7").iloc[0]
    assert (user.impressions, user.visits) == (2, 1)


def test_a_repeated_id_keeps_its_fullest_row(built):
    assert list(main(built, "campaign_impressions", "twice").cost) == [0.5]


@pytest.mark.parametrize(
    ("user_id", "event_day", "is_date", "week_index"),
    [
        ("offset", 7 + 1.5 / 24, False, 2),
        ("epoch", 7.5, False, 2),
        ("dated", 8, True, 2),
        ("early", -15.5, False, -2),
    ],
)
def test_times(built, user_id, event_day, is_date, week_index):
    row = main(built, "campaign_impressions", user_id).iloc[0]
    assert (row.event_day, row.is_date, row.week_index) == (event_day, is_date, week_index)


def test_earlier_impressions_count_as_history(built):
    first_week = main(built, "user_weeks", "early").iloc[0]
    assert (first_week.prior_impressions, first_week.weeks_since_last_impression) == (1, 3)


def test_a_session_is_one_visit_at_its_earliest_time(built):
    visits = built.table("campaign_visits").query("user_id == 'session'")
    assert visits[["campaign_id", "week_index"]].to_numpy().tolist() == [["main", 1]]


def test_a_visit_with_no_campaign_counts_for_each(built):
    visits = built.table("campaign_visits").query("user_id == 'everywhere'")
    assert list(visits.campaign_id) == ["main", "other"]


@pytest.mark.parametrize(
    ("user_id", "converted"),
    [
        ("by_id", [True, False]),
        ("by_time", [False, True]),
        ("by_day", [True]),
        ("too_late", [False, True]),
    ],
)
def test_conversions_find_their_visit(built, user_id, converted):
    assert list(main(built, "campaign_visits", user_id).converted) == converted


def test_the_values_of_a_visits_conversions_add_up(built):
    assert main(built, "campaign_visits", "by_id").value.iloc[0] == 12.5


def test_creatives(built):
    creatives = main(built, "campaign_creatives").set_index("creative_id")
    assert set(creatives.index) == {"A", "<script>", "=1+1", "O'Brien; --", "new"}
    assert (creatives.name["A"], creatives.is_active["A"]) == ("New name", False)
    assert (creatives.impressions["new"], creatives.is_active["new"]) == (0, True)


@pytest.fixture(scope="module")
def page_views(new_warehouse):
    """Numbered users, page views, dates stored as midnights, and a window set by hand."""
    days = pd.to_datetime(["2026-03-02", "2026-03-04", "2026-03-09", "2026-03-16", "2026-03-20"])
    impressions = pd.DataFrame({"Who": [0.0, 0, 1, 2, 3], "Day": days, "ad": list("abcde")})
    start = pd.Timestamp("2026-03-05 17:00", tz="UTC")
    minutes = [0, 5, 10, 39, 41, 72, 73, 9 * 1440]
    visits = pd.DataFrame({"user_id": 0, "event_at": start + pd.to_timedelta(minutes, unit="m")})
    return new_warehouse().build(
        {"impressions": impressions, "visits": visits},
        columns={"impressions": {"user_id": "who", "event_at": "Day", "creative_id": "upper(ad)"}},
        time_zone="America/New_York",
        start_date="2026-03-04",
        end_date="2026-03-12",
        as_of="2026-03-18",
        python_models=False,
    )


def test_page_views_merge_by_their_gaps(page_views):
    visits = page_views.table("campaign_visits")
    assert list(visits.event_day) == pytest.approx([3.5, 3.5 + 72 / 1440])
    assert "page_views_merged" in set(page_views.table("log_checks").check_name)


def test_midnights_are_local_dates_and_user_0_can_be_real(page_views):
    impressions = page_views.table("campaign_impressions")
    assert impressions[["user_id", "creative_id", "event_day"]].to_numpy().tolist() == [
        ["0", "A", 0],
        ["0", "B", 2],
        ["1", "C", 7],
        ["2", "D", 14],
    ]
    assert impressions.is_date.all()


def test_a_window_set_by_hand(page_views):
    campaign = page_views.table("campaigns").iloc[0]
    assert (campaign.weeks, campaign.observed_from, campaign.observed_to) == (2, 2, 11)
    assert (campaign.as_of_week_index, campaign.users) == (3, 3)
    week = page_views.table("user_weeks").iloc[0]
    assert (week.impressions, week.prior_impressions, week.visits) == (1, 1, 2)
