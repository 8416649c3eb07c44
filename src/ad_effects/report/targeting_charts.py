"""The charts of the experiments."""

from statistics import median

from ad_effects.report.charts import (
    COLOURS,
    MOST_ROWS,
    Chart,
    by_row,
    ends,
    interval,
    span,
    tick,
)
from ad_effects.report.tables import Row, grouped
from ad_effects.report.wording import change, number, ranged, times

VERDICT_COLOURS = {"worth it": "green", "not worth it": "red"}


def break_even(row: Row) -> list[float | None]:
    return [row["break_even_low"], row["break_even_premium"], row["break_even_high"]]


def break_even_chart(verdicts: list[Row], qualifier: str) -> Chart | None:
    rows = [row for row in _sound(verdicts) if any(x is not None for x in break_even(row))]
    if not rows:
        return None
    # One vague estimate must not squeeze the others, so the axis may stop short of its end.
    typical = median(max(row["break_even_premium"] or 0, 1) for row in rows)
    prices = [row["premium"] or 1 for row in rows]
    reached = max(x or 0 for row in rows for x in break_even(row))
    lows = [row["break_even_low"] or 0 for row in rows]
    edge = 1.1 * max(*prices, *lows, min(reached, 3 * max(typical, *prices)))
    values = []
    for row, label in zip(rows, _labels(rows), strict=True):
        low, middle, high = break_even(row)
        values.append(
            {
                "low": min(max(low or 0, 0), edge),
                "middle": None if middle is None or middle > edge else max(middle, 0),
                "high": edge if high is None else min(max(high, 0), edge),
                "price": row["premium"],
                "colour": COLOURS[VERDICT_COLOURS.get(row["verdict"], "slate")],
                "label": label,
                "tip": f"{label}: {ranged(break_even(row), times)}. {row['reason']}",
            }
        )
    layers = [*interval(None), tick("price", "ink")]
    return Chart(
        f"What premium is each segment worth{qualifier}?",
        "A segment pays when its break-even premium is above its price. "
        f"A range that reaches the edge goes on past it.{_rest(rows)}",
        by_row(values, layers, "Multiple of the plain price", "~r", domain=[0, edge], nice=False),
        [
            ("tick", "ink", "Price"),
            ("dot", "green", "Worth it"),
            ("dot", "red", "Not worth it"),
            ("dot", "slate", "Undecided"),
        ],
    )


def lift_chart(verdicts: list[Row], qualifier: str) -> Chart | None:
    rows = [row for row in _sound(verdicts) if None not in (row["naive_lift"], *row["real_lift"])]
    if not rows:
        return None
    values = []
    for row, label in zip(rows, _labels(rows), strict=True):
        naive, real = row["naive_lift"], row["real_lift"][1]
        # Parts of opposite signs go to opposite sides of zero.
        start = real if real * (naive - real) > 0 else 0
        values.append(
            ends(row["real_lift"])
            | {"zero": 0, "start": start, "end": start + naive - real, "label": label}
            | {"tip": f"{label}: naive {change(naive)}, real {ranged(row['real_lift'], change)}"}
        )
    layers = [
        span("bar", "start", "end", "grey", size=14, opacity=0.5),
        span("bar", "zero", "middle", "blue", size=14),
        span("rule", "low", "high", "ink", strokeWidth=1.5),
    ]
    return Chart(
        f"How much of the lift{qualifier} is real?",
        "The two parts add up to the naive lift in the response rate. "
        f"Selection is what the segment would have done without the ad.{_rest(rows)}",
        by_row(values, layers, "Lift over other users", ",~%"),
        [
            ("bar", "blue", "Real effect"),
            ("line", "ink", "95% range"),
            ("bar", "grey", "Selection"),
        ],
    )


def ranking_chart(segments: list[Row]) -> Chart:
    colours = {"better than the rest": "green", "worse than the rest": "red"}
    values = []
    for row in sorted(segments, key=lambda row: row["rank"]):
        effect = [1000 * row[x] for x in ("q025", "shrunk_effect", "q975")]
        values.append(
            ends(effect)
            | {"label": row["segment"], "colour": COLOURS[colours.get(row["finding"], "slate")]}
            | {"tip": f"{row['segment']}: {ranged(effect)}, {row['finding']}"}
        )
    row = segments[0]
    return Chart(
        f"{row['experiment_id']}: {row['ad_arm']} on {row['outcome']}",
        f"Without targeting, the ad adds {number(1000 * row['effect_everyone'])} responders "
        f"per 1,000 users.{_rest(values)}",
        by_row(values, interval(None), "Added per 1,000 users", "~r"),
        [
            ("dot", "green", "Better than the rest"),
            ("dot", "red", "Worse"),
            ("dot", "slate", "No clear difference"),
        ],
    )


def _sound(verdicts: list[Row]) -> list[Row]:
    return [row for row in verdicts if row["status"] != "failed_checks"]


def _labels(rows: list[Row]) -> list[str]:
    uses = grouped(rows, "segment")
    return [
        row["segment"] + (f": {row['measured']}" if len(uses[(row["segment"],)]) > 1 else "")
        for row in rows
    ]


def _rest(rows: list[Row]) -> str:
    return f" These are the first {MOST_ROWS} of {len(rows):,}." if len(rows) > MOST_ROWS else ""
