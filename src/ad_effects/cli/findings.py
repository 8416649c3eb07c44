"""Prints what was read and what deserves a look."""

import shutil
import textwrap
from collections.abc import Sequence

from duckdb import DuckDBPyConnection


def print_rows(connection: DuckDBPyConnection) -> None:
    rows = connection.sql("""
        select
            input,
            sum(row_count),
            coalesce(sum(row_count) filter (outcome = 'used'), 0),
            string_agg(
                format('{:,} {}', row_count, replace(outcome, '_', ' ')), ', '
                order by row_count desc, outcome
            ) filter (outcome != 'used')
        from ad_effects__input_rows
        group by input
        order by 2 desc, input
    """).fetchall()
    print(f"\n{'Input':<12}{'Read':>13}{'Used':>13}  Set aside")
    for name, read, used, set_aside in rows:
        print(f"{name:<12}{read:>13,}{used:>13,}  {set_aside or 'none'}")


def print_reviews(connection: DuckDBPyConnection, tables: Sequence[str]) -> None:
    """The rows that ask for a review in tables shaped like data_quality or checks."""
    union = " union all by name ".join(f"from {table}" for table in tables)
    reviews = connection.sql(f"""
        select concat_ws(', ', *columns('^(input|campaign_id|experiment_id|subject)$')), message
        from ({union})
        where status = 'review'
        order by all
    """).fetchall()
    if reviews:
        print("\nTo review")
    for subject, message in reviews:
        print_item(f"{subject}: {message}")


def print_item(text: str) -> None:
    width = min(shutil.get_terminal_size((100, 24)).columns, 100)
    print(textwrap.fill(text, width, initial_indent="  - ", subsequent_indent="    "))
