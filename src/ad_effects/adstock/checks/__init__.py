"""Checks of a fit. Each ends in pass, review or fail, with a sentence that says what to do."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

Status = Literal["pass", "review", "fail"]
_SEVERITY: tuple[Status, ...] = ("pass", "review", "fail")


class Check(NamedTuple):
    check_name: str
    subject: str
    status: Status
    value: float | None
    message: str


def grade(value: float, *, review: float, fail: float = float("inf")) -> Status:
    """For a value where more is worse. One that is not a number fails."""
    return "pass" if value <= review else "review" if value <= fail else "fail"


def verdict(checks: Iterable[Check]) -> Status:
    return max((check.status for check in checks), key=_SEVERITY.index, default="pass")
