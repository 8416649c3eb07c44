"""The charts of one campaign."""

import math

from ad_effects.report.advice import PERIODS, SMALL_SAVING, best_cap
from ad_effects.report.charts import (
    MOST_ROWS,
    Chart,
    band,
    by_row,
    by_step,
    dot,
    ends,
    interval,
    line,
    span,
    threshold,
    tick,
)
from ad_effects.report.tables import Row, Rows, first, grouped, where
from ad_effects.report.wording import change, count, day, percent, quantiles, ranged

POLICIES = {
    "recommended": "Chosen per user",
    "best_creative": "Best creative only",
    "even_rotation": "Even rotation",
}
CURVES = {
    "wearout": ("Wearout", "How an ad fades as it repeats.", "Impression"),
    "restoration": ("Restoration", "How it recovers after three views.", "Weeks of rest"),
    "carryover": ("Carryover", "How long an impression keeps working.", "Weeks since it was seen"),
}
LEVELS = {"campaign": ("blue", "The campaign"), "creative": ("orange", "One creative")}


def decision_charts(rows: Rows, names: dict[str, str]) -> list[Chart]:
    found = [_creatives(rows, names), _caused(rows, names), _policies(rows), _frequency(rows)]
    return [chart for chart in found if chart]


def curve_charts(rows: Rows) -> list[Chart]:
    charts = []
    for curve, (title, caption, x_title) in CURVES.items():
        if not (points := where(rows["response_curves"], curve=curve)):
            continue
        values = []
        for (step,), levels in grouped(points, "step").items():
            value: Row = {"step": step}
            for row in levels:
                value |= ends(quantiles(row), row["level"])
            tips = (f"{LEVELS[x['level']][1]}: {ranged(quantiles(x), percent)}" for x in levels)
            values.append(value | {"tip": f"{x_title}: {step}. {'. '.join(tips)}"})
        drawn = {level: style for level, style in LEVELS.items() if first(points, level=level)}
        layers = [
            layer
            for level, (colour, _) in drawn.items()
            for layer in (*band(colour, level), dot(f"{level}middle", colour, "y", 22))
        ]
        spec = by_step(values, layers, x_title, "Effect left", ".0%")
        charts.append(Chart(title, caption, spec, [("line", *style) for style in drawn.values()]))
    return charts


def prediction_charts(rows: Rows) -> list[Chart]:
    charts = []
    for outcome in ("visits", "conversions"):
        weeks = where(rows["predictions"], outcome=outcome)
        if not any(week["observed"] for week in weeks):
            continue
        values = [
            ends(quantiles(week))
            | {"step": week["step"], "observed": week["observed"]}
            | {"tip": f"{count(week['observed'])}; predicted {ranged(quantiles(week), count)}"}
            for week in weeks
        ]
        inside = sum(week["q025"] <= week["observed"] <= week["q975"] for week in weeks)
        layers = [*band("blue"), dot("observed", "ink", "y", 45)]
        charts.append(
            Chart(
                f"Observed and predicted {outcome}",
                f"Weeks inside the model's range: {inside} of {len(weeks)}.",
                by_step(values, layers, "Week", outcome.capitalize(), ",~r"),
                [("dot", "ink", "Observed"), ("line", "blue", "Predicted")],
            )
        )
    return charts


def first_impression_lift(creative: Row) -> list[float | None]:
    """The effect on the log visit rate, as a change in the visit rate."""
    return [None if x is None else math.expm1(x) for x in quantiles(creative, "effect_")]


def _creatives(rows: Rows, names: dict[str, str]) -> Chart | None:
    creatives = [row for row in rows["creative_scorecard"] if row["effect_q50"] is not None]
    if not creatives:
        return None
    values = [
        ends([math.exp(effect) for effect in quantiles(row, "effect_")])
        | {"label": names[row["creative_id"]], "no_ad": 1}
        | {"tip": f"{names[row['creative_id']]}: {ranged(first_impression_lift(row), change)}"}
        for row in sorted(creatives, key=lambda row: -row["effect_q50"])
    ]
    # On a log scale, a creative that was barely shown does not squeeze all the others.
    title = "Multiple of the rate with no ad"
    spec = by_row(values, [tick("no_ad", "ink"), *interval()], title, "~r", type="log", nice=False)
    return Chart(
        "Which creative works best?",
        "What a first impression does to a user's visit rate." + _rest(values, "strongest"),
        spec,
        [("dot", "blue", "Estimate and 95% range"), ("tick", "ink", "No ad")],
    )


def _caused(rows: Rows, names: dict[str, str]) -> Chart | None:
    creatives = [
        row
        for row in where(rows["incrementality"], outcome="visits")
        if row["creative_id"] is not None
    ]
    if not creatives:
        return None
    values = []
    for row in sorted(creatives, key=lambda row: -row["q50"]):
        name = names.get(row["creative_id"], row["creative_id"])
        tip = f"{name}: caused {ranged(quantiles(row))}; last-touch {count(row['last_touch'])}"
        values.append(
            ends(quantiles(row))
            | {"label": name, "zero": 0, "last_touch": row["last_touch"], "tip": tip}
        )
    layers = [span("bar", "zero", "last_touch", "grey", size=14, opacity=0.5), *interval()]
    return Chart(
        "Visits caused, against last-touch",
        "Last-touch also credits visits that would have come anyway." + _rest(values, "largest"),
        by_row(values, layers, "Visits", ",~r"),
        [("dot", "blue", "Caused"), ("bar", "grey", "Credited by last-touch")],
    )


def _policies(rows: Rows) -> Chart | None:
    policies = [row for x in POLICIES for row in where(rows["policy_comparison"], policy=x)]
    if not policies:
        return None
    values = [
        ends(gain := quantiles(row, "gain_share_"))
        | {"label": POLICIES[row["policy"]], "zero": 0, "tip": ranged(gain, change)}
        for row in policies
    ]
    spec = by_row(values, [tick("zero", "ink"), *interval()], "Change in visits", ",~%")
    return Chart(
        "What would another rotation gain?",
        f"The impressions of the week of {day(policies[0]['replayed_week'])}, served another way. "
        "It counts the visits of that week and the next three.",
        spec | {"height": 190},
        [("dot", "blue", "Estimate and 95% range"), ("tick", "ink", "Present rotation")],
    )


def _frequency(rows: Rows) -> Chart | None:
    cap = best_cap(rows)
    if cap and cap["share_saved"] < SMALL_SAVING:
        cap = None
    period, limit = (cap["period"], cap["cap"]) if cap else ("campaign", 0)
    steps = where(rows["frequency_values"], period=period)
    # Far along, a point stands for a handful of users, and its noise would hide the trend.
    common = sum(row["impressions"] >= 30 for row in steps)
    steps = [row for row in steps if row["frequency"] <= max(5, min(common, 30), 1.5 * limit)]
    if not steps:
        return None
    priced = all(row["value_q50"] is not None and row["cost"] is not None for row in steps)
    measure = "value" if priced else "visits"
    values = []
    for row in steps:
        added = [1000 * x for x in quantiles(row, f"{measure}_")]
        values.append(
            ends(added)
            | {"step": row["frequency"], "cost": 1000 * row["cost"] if priced else None}
            | {"tip": f"Impression {row['frequency']}: {ranged(added)}"}
        )
    layers = [*band("blue"), dot("middle", "blue", "y", 18)]
    legend = [("line", "blue", f"{measure.capitalize()} added")]
    caption = "What each further impression adds to those before it."
    if priced:
        layers.append(line("cost", "orange"))
        legend.append(("line", "orange", "Cost"))
    if cap:
        caption += f" The best cap is {cap['cap']:,} {PERIODS[period]}."
        layers.append(threshold(limit, "ink"))
        legend.append(("tick", "ink", "Cap"))
    x_title = f"A user's impressions {'in a week' if period == 'week' else 'in the campaign'}"
    spec = by_step(values, layers, x_title, "Per 1,000 impressions", ",~r")
    return Chart("When does another impression stop paying?", caption, spec, legend)


def _rest(values: list[Row], adjective: str) -> str:
    shown = f" These are the {MOST_ROWS} {adjective} of {len(values):,}."
    return shown if len(values) > MOST_ROWS else ""
