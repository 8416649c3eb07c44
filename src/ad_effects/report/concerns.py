"""The checks that did not pass, each finding said once."""

from dataclasses import dataclass

from ad_effects.report.tables import Row, grouped


@dataclass(frozen=True)
class Concern:
    status: str
    message: str
    subjects: list[str]


def concerns_in(checks: list[Row]) -> list[Concern]:
    """The failures first."""
    findings = grouped((row for row in checks if row["status"] != "pass"), "status", "message")
    concerns = [
        Concern(status, message, sorted({row["subject"] for row in rows if row["subject"]}))
        for (status, message), rows in findings.items()
    ]
    return sorted(concerns, key=lambda concern: concern.status != "fail")
