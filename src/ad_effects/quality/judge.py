"""Judges a profile and the user's expectations, for the dbt models on both sides of the gate."""

from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any

import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from ad_effects.errors import InputError
from ad_effects.quality.validation import validate

SCHEMA = pa.schema(
    {
        "input": pa.string(),
        "expectation": pa.string(),
        "observed": pa.float64(),
        "is_met": pa.bool_(),
        "severity": pa.string(),
        "message": pa.string(),
        "advice": pa.string(),
    }
)


def judge(
    session: DuckDBPyConnection,
    *,
    profile: DuckDBPyRelation,
    tables: DuckDBPyRelation,
    settings: Mapping[str, Any],
) -> pa.Table:
    """A row for each expectation of `profile`, and for each of the user's on `tables`."""
    judged = _judge_profile(profile.to_arrow_table().to_pylist())
    for name, label, total, query in tables.fetchall():
        try:
            listed = settings["expectations"][name]
            rows = _judge_table(session.sql(query), listed, total)
            judged += [{"input": label, **row} for row in rows]
        except InputError as error:
            judged.append(
                {
                    "input": label,
                    "expectation": "own_expectations_run",
                    "is_met": False,
                    "severity": "fail",
                    "message": str(error),
                    "advice": "The data was not judged. Correct ad_effects_expectations.",
                }
            )
    return pa.Table.from_pylist(judged, SCHEMA)


def _judge_profile(profile: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The measurements become one row, with a column for each to be judged by its bounds."""
    bounded = {
        f"{row['input']}.{row['expectation']}.{number}": row
        for number, row in enumerate(profile)
        if row["observed"] is not None and (row["min_value"], row["max_value"]) != (None, None)
    }
    results = validate(
        pd.DataFrame({column: [row["observed"]] for column, row in bounded.items()}),
        [
            {
                "type": "expect_column_values_to_be_between",
                "column": column,
                "min_value": row["min_value"],
                "max_value": row["max_value"],
            }
            for column, row in bounded.items()
        ],
    )
    for row, result in zip(bounded.values(), results, strict=True):
        row["is_met"] = result.success
    return [{"is_met": True} | row for row in profile]


def _judge_table(table: DuckDBPyRelation, listed: Any, total: int) -> Iterator[dict[str, Any]]:
    if not isinstance(listed, list) or not all(
        isinstance(item, dict) and "type" in item for item in listed
    ):
        raise InputError("Expectations must be a list, and each needs a `type`.")
    expectations = [item | item.get("kwargs", {}) for item in listed]
    severities = [item.get("severity", "fail") for item in expectations]
    if not set(severities) <= {"fail", "review"}:
        raise InputError("An expectation's severity must be fail or review.")

    rows = table.df()
    scope = (
        f"all {total} rows" if len(rows) == total else f"a sample of {len(rows)} of {total} rows"
    )
    ours = ("kwargs", "severity", "name")
    results = validate(
        rows, [{key: item[key] for key in item if key not in ours} for item in expectations]
    )

    names: list[str] = []
    for item, severity, result in zip(expectations, severities, results, strict=True):
        column = f"({item['column']})" if "column" in item else ""
        name = item.get("name", item["type"] + column)
        names.append(name)
        observed = result.result.get("unexpected_count", result.result.get("observed_value"))
        yield {
            "expectation": name if names.count(name) == 1 else f"{name} {names.count(name)}",
            "observed": float(observed) if isinstance(observed, Real) else None,
            "is_met": bool(result.success),
            "severity": severity,
            "message": f"{name}, on {scope}: {_finding(result.result)}.",
            "advice": "Correct the data, or change the expectation in ad_effects_expectations.",
        }


def _finding(result: Mapping[str, Any]) -> str:
    if "unexpected_count" not in result:
        return f"observed {str(result.get('observed_value'))[:200]}"
    examples = sorted({str(value) for value in result.get("partial_unexpected_list", [])})
    return f"{result['unexpected_count']} unexpected" + (
        f", such as {examples[0]}" if examples else ""
    )
