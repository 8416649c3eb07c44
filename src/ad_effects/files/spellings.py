"""Dates and numbers as a locale spells them, rewritten in the one spelling that the SQL reads.

A column is read one way throughout, and refused when two ways fit it and disagree. A value
that fits no way is left as it is, for the quality gate to name.
"""

import re
from contextlib import suppress
from datetime import datetime

from duckdb import DuckDBPyConnection

from ad_effects.errors import InputError
from ad_effects.files.sql import identifier, literal

STANDARD_TIME = (
    r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d[\d:.]*( ?(Z|UTC|[+-][\d:]+))?)?|0|\d{8,}(\.\d+)?|\s*"
)
DAY_AND_CLOCK = (
    r"(?i)^\s*(.*?)(?:(?:T|,? at |[ ,]+)(\d{1,2})(:\d\d(?::\d\d(?:[.,]\d+)?)?)"
    r"[\s\x{202f}]*([AP]M)?(.*?))?\s*$"
)
SPREADSHEET_DAY = r"[2-6]\d{4}([.,]\d+)?"
PLAIN_FORMATS = [
    *("%Y %m %d", "%Y %b %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y"),
    *("%d %b %y", "%b %d %y"),
]
ORDERS = [["%d %m %Y", "%d %m %y"], ["%m %d %Y", "%m %d %y"], ["%y %m %d"]]

DECIMAL_POINT = r"[+-]?(\d*|[1-9]\d{0,2}(,\d\d\d?)*,\d{3})(\.\d+)?([eE][+-]?\d+)?%?"
DECIMAL_COMMA = r"[+-]?(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?([eE][+-]?\d+)?%?"
DECORATION = r"[\p{Sc}\p{Zs}'\x{2019}]|USD|EUR|GBP|CHF"


def standard_time(connection: DuckDBPyConnection, relation: str, name: str) -> str | None:
    """SQL for the column in ISO 8601, or None when it needs no rewriting."""
    column = identifier(name)
    is_standard = f"regexp_full_match({column}, {literal(STANDARD_TIME)})"
    is_serial = f"regexp_full_match({column}, {literal(SPREADSHEET_DAY)})"
    day, hour, minutes, half, zone = (
        f"regexp_extract({column}, {literal(DAY_AND_CLOCK)}, {group})" for group in range(1, 6)
    )
    days = connection.sql(f"""
        select distinct if({is_serial}, '', {day}) from {relation} where not {is_standard}
        limit 100000
    """).fetchall()
    if not days:
        return None

    dates = _read_days(name, sorted(text for (text,) in days))
    spelt, standard = (", ".join(map(literal, texts)) for texts in (dates, dates.values()))
    date = f"[{standard}][list_position([{spelt}], {day})]" if dates else "null"
    return f"""
        case
            when {is_standard} then {column}
            when {is_serial} then cast(
                timestamp '1899-12-30'
                + to_seconds(round(86400 * cast(replace({column}, ',', '.') as double))) as varchar
            )
            when {hour} = '' then coalesce({date}, {column})
            else coalesce({date} || ' ' || case upper({half})
                when 'AM' then cast({hour} as integer) % 12
                when 'PM' then cast({hour} as integer) % 12 + 12
                else cast({hour} as integer)
            end || replace({minutes}, ',', '.') || {zone}, {column})
        end
    """


def _read_days(name: str, days: list[str]) -> dict[str, str]:
    readings = [
        {day: date for day in days if (date := _read_day(day, PLAIN_FORMATS + order))}
        for order in ORDERS
    ]
    best = max(readings, key=len)
    for other in readings:
        if len(other) == len(best) and other != best:
            day = next(day for day in best if other.get(day) != best[day])
            raise InputError(
                f"{name} has dates such as {day}, and does not show whether the day or the month "
                "comes first. Give the date format, as in "
                """--vars "{ad_effects_date_format: '%d/%m/%Y %H:%M'}"."""
            )
    return best


def _read_day(day: str, formats: list[str]) -> str | None:
    words = re.sub(r"(?i)^(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)", "", day)
    words = re.sub(r"[-/.,\s]+", " ", words).strip()
    for spelling in formats:
        # A two-digit year comes first only between dashes.
        if "-" in day or not spelling.startswith("%y"):
            with suppress(ValueError):
                return datetime.strptime(words, spelling).date().isoformat()
    return None


def standard_number(
    connection: DuckDBPyConnection, relation: str, name: str, *, is_count: bool, semicolons: bool
) -> str | None:
    """SQL for the column as plain numbers, or None when it needs no rewriting."""
    column = identifier(name)
    bare = f"regexp_replace(replace({column}, chr(8722), '-'), {literal(DECORATION)}, '', 'g')"
    with_point, with_comma = (
        f"regexp_full_match({bare}, {literal(pattern)})"
        for pattern in (DECIMAL_POINT, DECIMAL_COMMA)
    )
    # 1.234 is a plain number, unless it is a count or semicolons hint at a decimal comma.
    is_doubtful = f"try_cast({column} as double) is null"
    if is_count or semicolons:
        is_doubtful += f" or ({column} like '%.%' and {with_comma})"
    if not connection.sql(f"from {relation} where {column} != '' and ({is_doubtful}) limit 1"):
        return None

    [(points, commas, either, is_grouped)] = connection.sql(f"""
        select
            count(*) filter ({with_point} and not {with_comma}),
            count(*) filter ({with_comma} and not {with_point}),
            min({column}) filter ({with_point} and {with_comma} and regexp_matches({bare}, '[.,]')),
            -- No format of decimals gives both 12 and 1,500.
            bool_or(regexp_full_match({bare}, '[0-9]+'))
                and bool_or(regexp_matches({bare}, '[.,]..0$'))
        from {relation}
    """).fetchall()
    if either and not points and not commas:
        if not (is_count or is_grouped):
            raise InputError(
                f"{name} has numbers such as {either}, where the mark could be for decimals or "
                "for thousands. Save them with two or four decimals and no thousands mark."
            )
        commas = "." in either

    if commas > points:
        fits, digits = with_comma, f"replace(replace({bare}, '.', ''), ',', '.')"
    else:
        fits, digits = with_point, f"replace({bare}, ',', '')"
    # The note keeps a value in the other spelling from being read as a plain number.
    return f"""
        case
            when {fits} then replace({digits}, '%', 'e-2')
            when {with_point} or {with_comma} then {column} || ' (spelt unlike the others)'
            else {column}
        end
    """


def standard_id(connection: DuckDBPyConnection, relation: str, name: str) -> str | None:
    """SQL for ids that a data frame saved as 7.0 because one was missing, or None."""
    column = identifier(name)
    is_float = rf"regexp_full_match({column}, '(-?\d{{1,15}}\.0)?')"
    if connection.sql(f"from {relation} where not {is_float} limit 1"):
        return None
    return f"replace({column}, '.0', '')"
