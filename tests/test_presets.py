"""Each vendor's export, as a small fixture in its own column names."""

import io

import pandas as pd
import pyarrow as pa

NOON = 1767614400  # 2026-01-05 12:00 UTC
MICROS = NOON * 10**6
OPTIONS = {
    "select": "+ad_effects__campaign_visits +ad_effects__campaign_creatives",
    "python_models": False,
}


def rows(text):
    return pd.read_csv(io.StringIO(text), dtype=str)


def results(warehouse):
    impressions = warehouse.table("campaign_impressions")
    visits = warehouse.table("campaign_visits").fillna({"value": 0})
    return (
        impressions[["campaign_id", "user_id", "creative_id", "event_day"]].to_numpy().tolist(),
        visits[["user_id", "event_day", "converted", "value"]].to_numpy().tolist(),
    )


def test_cm360(warehouse):
    impressions = rows(f"""Event Time,User ID,Campaign ID,Rendering ID
{MICROS},AMsy,12,900
{MICROS},AMsy,12,900
{MICROS},0,12,900""")
    activities = rows(f"""Event_Time,User_ID,Campaign_ID,Activity_ID,Total_Revenue
{MICROS},AMsy,0,1,
{MICROS},AMsy,0,1,
{MICROS + 60 * 10**6},AMsy,12,2,30
{MICROS + 60 * 10**6},AMsy,12,2,30""")
    creatives = rows(
        "Rendering ID,Creative,Creative Last Modified Date\n900,a,20260101\n900,b,20260102"
    )
    inputs = {
        "impressions": impressions,
        "visits": activities,
        "conversions": activities,
        "creatives": creatives,
    }
    warehouse.build(
        inputs,
        presets=dict.fromkeys(inputs, "cm360"),
        filters={"visits": "Activity_ID = '1'", "conversions": "Activity_ID = '2'"},
        **OPTIONS,
    )
    assert results(warehouse) == ([["12", "AMsy", "900", 0.5]], [["AMsy", 0.5, True, 30]])
    assert list(warehouse.table("campaign_creatives").name) == ["b"]


def test_xandr_with_ga4(warehouse):
    user = 2**62 + 1
    impressions = pd.DataFrame(
        {
            "date_time": NOON,
            "auction_id_64": range(5),
            "user_id_64": [user, user, user, 0, -1],
            "creative_id": 5,
            "event_type": ["imp", "click", "imp", "imp", "imp"],
            "is_control": [0, 0, 1, 0, 0],
        }
    )
    events = pa.Table.from_pylist(
        [
            {
                "event_timestamp": MICROS + minute * 60 * 10**6,
                "user_pseudo_id": pseudo_id,
                "event_name": name,
                "event_value_in_usd": value,
                "event_params": [
                    {"key": "page_title", "value": {"int_value": None}},
                    {"key": "ga_session_id", "value": {"int_value": 77}},
                ],
            }
            for minute, pseudo_id, name, value in [
                (0, "1.2", "session_start", None),
                (90, "1.2", "purchase", 9.5),
                (0, "3.4", "page_view", None),
                (0, None, "page_view", None),
            ]
        ]
    )
    warehouse.build(
        {
            "impressions": impressions,
            "visits": events,
            "conversions": events,
            "id_map": pd.DataFrame({"site_user_id": ["1.2"], "user_id": [user]}),
        },
        presets={"impressions": "xandr", "visits": "ga4", "conversions": "ga4"},
        **OPTIONS,
    )
    assert results(warehouse) == (
        [["all", str(user), "5", 0.5]],
        [["3.4", 0.5, False, 0], [str(user), 0.5, True, 9.5]],
    )


def test_snowplow(warehouse):
    events = rows("""event_id,event_name,derived_tstamp,network_userid,domain_sessionid,\
bannerId,campaignId,tr_total
e1,ad_impression,2026-01-05 12:00:00.000,n,,b,c,
e1,ad_impression,2026-01-05 12:00:00.000,n,,b,c,
e2,page_view,2026-01-05 18:00:00.000,n,s,,,
e3,page_view,2026-01-05 18:01:00.000,n,s,,,
e4,transaction,2026-01-05 18:02:00.000,n,s,,,4
e4,transaction,2026-01-05 18:02:00.000,n,s,,,4""")
    inputs = dict.fromkeys(["impressions", "visits", "conversions"], events)
    warehouse.build(inputs, presets=dict.fromkeys(inputs, "snowplow"), **OPTIONS)
    assert results(warehouse) == ([["c", "n", "b", 0.5]], [["n", 0.75, True, 4]])
