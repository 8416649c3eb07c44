"""Generated histories, and their panels worked out one row at a time in plain pandas."""

import numpy as np
import pandas as pd


def generate_logs(seed, campaigns=6):
    """Campaigns of different lengths around a new year with ISO week 53 and a clock change."""
    rng = np.random.default_rng(seed)

    def events(campaign, start, days, count):
        seconds = rng.integers(0, days * 86400, count)
        return pd.DataFrame(
            {
                "campaign_id": campaign,
                "user_id": rng.choice(["7", "007", "a", "A", *map(str, range(10, 30))], count),
                "event_at": start + pd.to_timedelta(seconds, unit="s"),
            }
        )

    impressions, visits = [], []
    for number in range(campaigns):
        start = pd.Timestamp("2020-10-01") + pd.Timedelta(days=int(rng.integers(60)))
        days = int(rng.integers(30, 120))
        impressions.append(events(f"c{number}", start, days, int(rng.integers(20, 400))))
        later = start + pd.Timedelta(days=int(rng.integers(-15, 15)))
        visits.append(events(f"c{number}", later, days, int(rng.integers(20, 80))))
    impressions = pd.concat(impressions, ignore_index=True)
    impressions["creative_id"] = rng.choice(["10", "2", "b", "A"], len(impressions))
    visits = pd.concat(visits, ignore_index=True)
    visits["visit_id"] = visits.index.astype(str)
    conversions = visits.sample(frac=0.2, random_state=seed)
    return {"impressions": impressions, "visits": visits, "conversions": conversions}


def panels(logs, time_zone, first_weekday):
    """`user_weeks` and `user_creative_weeks`."""

    def with_weeks(events):
        days = events.event_at.dt.tz_localize("UTC").dt.tz_convert(time_zone).dt.tz_localize(None)
        days = days.dt.normalize()
        into_week = pd.to_timedelta((days.dt.day_of_week - first_weekday) % 7, unit="D")
        return events.assign(week=days - into_week)

    def history(shown, week):
        earlier = [other for other in shown if other < week]
        return {
            "week_start": week,
            "week_index": (week - first).days // 7 + 1,
            "impressions": shown.count(week),
            "prior_impressions": len(earlier),
            "weeks_since_last_impression": (week - max(earlier)).days // 7 if earlier else np.nan,
        }

    all_visits = with_weeks(logs["visits"])
    user_weeks, creative_weeks = [], []
    for campaign, impressions in with_weeks(logs["impressions"]).groupby("campaign_id"):
        visits = all_visits[all_visits.campaign_id == campaign]
        shared = set(impressions.week) & set(visits.week)
        first = min(shared)
        for user in {*impressions.user_id, *visits.user_id}:
            key = {"campaign_id": campaign, "user_id": user}
            shown = impressions[impressions.user_id == user]
            visited = visits[visits.user_id == user]
            converted = visited[visited.visit_id.isin(logs["conversions"].visit_id)]
            for week in pd.date_range(first, max(shared), freq="7D"):
                counts = {
                    "visits": list(visited.week).count(week),
                    "conversions": list(converted.week).count(week),
                }
                user_weeks.append(key | history(list(shown.week), week) | counts)
            for creative, weeks in shown.groupby("creative_id").week:
                for week in set(weeks):
                    row = history(list(weeks), week)
                    creative_weeks.append(key | {"creative_id": creative} | row)
    return pd.DataFrame(user_weeks), pd.DataFrame(creative_weeks)
