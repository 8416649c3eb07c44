"""The designs' rules, one user at a time."""

from collections import defaultdict

import pandas as pd


def _by_user(table):
    rows = defaultdict(list)
    for row in table.itertuples():
        rows[row.user_id].append(row)
    return rows


def user_rows(case, comparison):
    """One row per user in the comparison, with their cell and what they did."""
    segments, outcomes = _by_user(case["segments"]), _by_user(case["outcomes"])
    users = []
    for user_id, seen in _by_user(case["exposures"]).items():
        start = min(row.event_at for row in seen)
        end = start + pd.Timedelta(minutes=comparison.window_minutes)
        if comparison.design == "split":
            end = min([end] + [row.event_at for row in seen if row.event_at > start])
        measured = [row for row in seen if row.event_at < end]
        arms = {row.arm for row in (measured if comparison.design == "split" else seen)}
        member_of = {
            row.segment
            for row in segments[user_id]
            if not row.valid_from > start and not row.valid_to <= start
        }
        if arms not in ({comparison.ad_arm}, {comparison.control_arm}):
            continue
        if comparison.control_segment in member_of:
            continue
        within = [row for row in outcomes[user_id] if start <= row.event_at < end]
        before = [row for row in outcomes[user_id] if row.event_at < start]
        users.append(
            {
                "saw_ad": arms == {comparison.ad_arm},
                "is_targeted": comparison.target_segment in member_of,
                "impressions": sum(row.impressions for row in measured),
                "click": any(row.clicked for row in measured),
                "search": any(row.outcome == "search" for row in within),
                "order": any(row.outcome == "order" for row in within),
                "order_value": sum(row.value for row in within if row.outcome == "order"),
                "search_before": any(row.outcome == "search" for row in before),
                "order_before": sum(row.value for row in before if row.outcome == "order"),
            }
        )
    return pd.DataFrame(users).astype(float)


def expanded(cells):
    """The user rows behind four pairs of responders and users."""
    rows = pd.DataFrame(
        [
            (i % 2, i // 2, visit, count)
            for i, (y, n) in enumerate(cells)
            for visit, count in [(1, y), (0, n - y)]
        ],
        columns=["saw_ad", "is_targeted", "visit", "count"],
    )
    return rows.loc[rows.index.repeat(rows.pop("count"))].reset_index(drop=True).astype(float)
