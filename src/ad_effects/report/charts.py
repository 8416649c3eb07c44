"""The chart forms, as Vega-Lite specifications. Users' text only ever goes into their data."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ad_effects.report.tables import Row

Spec = dict[str, Any]

COLOURS = {
    "blue": "#2458b3",
    "orange": "#c9650e",
    "grey": "#aab3c0",
    "ink": "#18212f",
    "green": "#17784a",
    "red": "#b93232",
    "slate": "#66728a",
}
MOST_ROWS = 20
"""A chart with a row for each creative or segment stops here. A table has the rest."""


@dataclass(frozen=True)
class Chart:
    title: str
    caption: str
    spec: Spec
    legend: Sequence[tuple[str, str, str]] = ()
    """The shape (`dot`, `bar`, `line` or `tick`), colour and label of each key."""


def by_row(
    rows: list[Row], layers: list[Spec], title: str, number_format: str, **scale: Any
) -> Spec:
    """One line for each row, which has a `label`, a `tip` and the fields that the layers name."""
    rows = rows[:MOST_ROWS]
    # Placed by position, since two rows may share a label.
    axis = {"labelExpr": "labels[datum.value]", "title": None}
    return {
        "data": {"values": [row | {"place": place} for place, row in enumerate(rows)]},
        "params": [{"name": "labels", "value": [row["label"] for row in rows]}],
        "height": len(rows) * (38 if len(rows) < 6 else 24),
        "encoding": {
            "y": {"field": "place", "type": "ordinal", "axis": axis},
            "x": _quantity(title, number_format, scale={"padding": 8, **scale}),
            "tooltip": {"field": "tip"},
        },
        "layer": layers,
    }


def by_step(
    rows: list[Row], layers: list[Spec], x_title: str, title: str, number_format: str
) -> Spec:
    """Curves over a whole-numbered `step`."""
    steps = _quantity(x_title, "d", scale={"zero": False, "nice": False, "padding": 6})
    steps["axis"] |= {"grid": False, "tickMinStep": 1}
    return {
        "data": {"values": rows},
        "height": 190,
        "encoding": {
            "x": {"field": "step", **steps},
            "y": _quantity(title, number_format),
            "tooltip": {"field": "tip"},
        },
        "layer": layers,
    }


def interval(colour: str | None = "blue") -> list[Spec]:
    """A dot at `middle` on a line from `low` to `high`. With no colour, each row has its own."""
    return [
        span("rule", "low", "high", colour, strokeWidth=2.5, opacity=0.55),
        dot("middle", colour),
    ]


def span(mark: str, start: str, end: str, colour: str | None, **style: Any) -> Spec:
    return _layer(mark, colour, {"x": start, "x2": end}, style)


def dot(field: str, colour: str | None, axis: str = "x", size: int = 80) -> Spec:
    return _layer("circle", colour, {axis: field}, {"size": size, "opacity": 1})


def tick(field: str, colour: str) -> Spec:
    return _layer("tick", colour, {"x": field}, {"thickness": 2.5, "size": 16, "opacity": 1})


def threshold(step: int, colour: str) -> Spec:
    """An upright line in a chart by step."""
    mark = {"type": "rule", "color": COLOURS[colour], "strokeDash": [4, 3]}
    return {"data": {"values": [{"step": step}]}, "mark": mark, "encoding": {"y": None}}


def line(field: str, colour: str, **style: Any) -> Spec:
    return _layer("line", colour, {"y": field}, {"strokeWidth": 2, **style})


def band(colour: str, prefix: str = "") -> list[Spec]:
    """A line through `middle` in a band from `low` to `high`."""
    ends = {"y": f"{prefix}low", "y2": f"{prefix}high"}
    return [_layer("area", colour, ends, {"opacity": 0.15}), line(f"{prefix}middle", colour)]


def ends(values: Sequence[float | None], prefix: str = "") -> Row:
    """Low, middle and high under the names that `interval` and `band` read."""
    return {prefix + end: x for end, x in zip(("low", "middle", "high"), values, strict=True)}


def _quantity(title: str, number_format: str, **more: Any) -> Spec:
    return {"type": "quantitative", "axis": {"title": title, "format": number_format}, **more}


def _layer(mark: str, colour: str | None, fields: dict[str, str], style: Spec) -> Spec:
    encoding: Spec = {channel: {"field": field} for channel, field in fields.items()}
    encoding["color"] = {"value": COLOURS[colour]} if colour else {"field": "colour", "scale": None}
    return {"mark": {"type": mark, **style}, "encoding": encoding}
