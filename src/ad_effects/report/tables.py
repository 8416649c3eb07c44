"""Reads the output tables. No query returns a row per user."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection

from ad_effects.database import find_table
from ad_effects.errors import InputError

Row = dict[str, Any]
Rows = dict[str, list[Row]]
"""Each table's rows, under its name without the prefix. A table that was not built has none."""

SHARED = {"checks": "true", "data_quality": "true", "input_rows": "true"}
CREATIVE = {
    "campaigns": "true",
    "fits": "true",
    "creative_scorecard": "true",
    "default_creative": "true",
    "response_curves": "true",
    "incrementality": "outcome != 'value'",
    "policy_comparison": "weeks_ahead is null and outcome = 'visits'",
    "frequency_caps": "creative_id is null or status = 'cap'",
    "frequency_values": "creative_id is null",
    "predictions": "grouped_by = 'week'",
}
TARGETING = {
    "did_verdicts": "true",
    "did_campaigns": "true",
    "did_decomposition": "measure = 'did_lift'",
    "segment_ranking": "rank is not null and status != 'failed_checks'",
}
FITTED = (
    *(name for name in CREATIVE if name not in ("campaigns", "fits")),
    *("checks", "draws", "parameters", "next_creative", "audiences", "plans", "suppressions"),
    *("serving_weights", "what_ifs", "plan_gains", "policy_mix", "weekly_incrementality"),
    *("model_comparison", "model_errors"),
)
"""The outputs that name the fit they come from."""

_QUOTED_VALUES = re.compile(r"(, such as |: user_id looks like |: observed ).*", re.DOTALL)


@dataclass(frozen=True)
class Tables:
    rows: Rows
    stale: list[str]
    """The tables with rows from another fit than the current one. Those rows are left out."""


def read_tables(connection: DuckDBPyConnection) -> Tables:
    listed = connection.sql("select table_name from information_schema.tables").fetchall()
    built = {name.rpartition("ad_effects__")[2] for (name,) in listed if "ad_effects__" in name}
    if "data_quality" not in built:
        raise InputError(
            "The database has no ad_effects__data_quality. "
            "Run `ad-effects build` or `dbt build` on it first."
        )
    rows: Rows = {name: [] for name in SHARED | CREATIVE | TARGETING}

    def read(tables: dict[str, str]) -> None:
        for name in tables.keys() & built:
            found = find_table(connection, name).filter(tables[name]).order("all")
            columns = found.columns
            rows[name] = [
                dict(zip(columns, map(_finite, values), strict=True)) for values in found.fetchall()
            ]

    read(SHARED)
    # dbt keeps the tables of a half whose inputs are no longer given.
    inputs = {row["input"] for row in rows["input_rows"]}
    read(CREATIVE if "impressions" in inputs else {})
    read(TARGETING if "experiments" in inputs else {})

    current = {None, *(fit["fit_id"] for fit in rows["fits"])}
    stale = []
    for name in FITTED:
        if name in built and rows["fits"]:
            fit_ids = find_table(connection, name).select("fit_id").distinct().fetchall()
            if any(fit_id not in current for (fit_id,) in fit_ids):
                stale.append(f"ad_effects__{name}")
        if name in rows:
            rows[name] = [row for row in rows[name] if row["fit_id"] in current]

    # An expectation quotes a value that broke it, which may be a user's id.
    for row in rows["data_quality"]:
        row["message"] = _QUOTED_VALUES.sub(
            ". The details are in ad_effects__data_quality.", row["message"]
        )
    rows["checks"] = [row for row in rows["checks"] if row["campaign_id"] or row["experiment_id"]]
    return Tables(rows, sorted(stale))


def where(rows: Iterable[Row], **values: Any) -> list[Row]:
    return [row for row in rows if all(row[name] == value for name, value in values.items())]


def first(rows: Iterable[Row], **values: Any) -> Row | None:
    return next(iter(where(rows, **values)), None)


def grouped(rows: Iterable[Row], *columns: str) -> dict[tuple[Any, ...], list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(row[column] for column in columns)].append(row)
    return dict(groups)


def _finite(value: Any) -> Any:
    return None if isinstance(value, float) and not math.isfinite(value) else value
