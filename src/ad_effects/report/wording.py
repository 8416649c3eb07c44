"""Numbers as a marketer reads them, and no more exactly than they are known."""

import math
from collections.abc import Callable, Sequence
from datetime import date

from ad_effects.report.tables import Row

MINUS, TIMES, ABSENT = "\N{MINUS SIGN}", "\N{MULTIPLICATION SIGN}", "\N{EN DASH}"


def count(value: float | None) -> str:
    return ABSENT if value is None else f"{value:,.0f}"


def number(value: float | None, digits: int = 3) -> str:
    """An estimate, to a few significant digits and never in scientific notation."""
    if value is None:
        return ABSENT
    if abs(value) < 1e-9:
        return "0"
    places = digits - 1 - math.floor(math.log10(abs(value)))
    return f"{round(value, places):,.{max(places, 0)}f}".replace("-", MINUS)


def about(amount: float) -> str:
    """A rough count of outcomes, which a model can put at a sliver of one."""
    return "under 1" if amount < 1 else f"about {number(round(amount), 2).removesuffix('.0')}"


def percent(share: float | None) -> str:
    if share is None:
        return ABSENT
    if abs(share) < 0.0005:
        return "0%"
    return f"{share:,.{1 if abs(share) < 0.0095 else 0}%}".replace("-", MINUS)


def change(share: float | None) -> str:
    return ("+" if share is not None and share >= 0.0005 else "") + percent(share)


def chance(probability: float | None) -> str:
    """A posterior probability. A finite number of draws cannot show certainty."""
    if probability is None:
        return ABSENT
    return (
        "over 99%"
        if probability > 0.99
        else "under 1%"
        if probability < 0.01
        else f"{probability:.0%}"
    )


def times(ratio: float | None) -> str:
    return ABSENT if ratio is None else f"{max(ratio, 0):,.2f}{TIMES}"


def quantiles(row: Row, prefix: str = "") -> tuple[float, float, float]:
    return row[f"{prefix}q025"], row[f"{prefix}q50"], row[f"{prefix}q975"]


def ranged(values: Sequence[float | None], words: Callable[[float | None], str] = number) -> str:
    """Low, middle and high as `12 (9 to 15)`."""
    low, middle, high = values
    if low is None:
        return words(middle)
    return f"{words(middle)} ({words(low)} {'or more' if high is None else 'to ' + words(high)})"


def plural(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}{'' if amount == 1 else 's'}"


def listing(names: Sequence[str], limit: int = 3) -> str:
    shown = [*names[:limit], f"{len(names) - limit} more"] if len(names) > limit + 1 else [*names]
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def day(value: date) -> str:
    return f"{value.day} {value:%B %Y}"
