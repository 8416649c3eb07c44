"""What the report says, apart from how it is shown."""

from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from ad_effects.report.campaigns import Campaign, read_campaigns
from ad_effects.report.concerns import Concern, concerns_in
from ad_effects.report.tables import Row, grouped, read_tables, where
from ad_effects.report.targeting import Targeting, read_targeting
from ad_effects.report.wording import count, listing


@dataclass(frozen=True, kw_only=True)
class Report:
    warnings: list[str]
    """What to know before reading anything else."""
    campaigns: list[Campaign]
    targeting: Targeting | None
    data_concerns: list[Concern]
    inputs: list[dict[str, str]]
    passed: list[dict[str, str]]


def read_report(connection: DuckDBPyConnection) -> Report:
    tables = read_tables(connection)
    rows = tables.rows
    warnings = []
    if failed := sorted({row["input"] for row in where(rows["data_quality"], status="fail")}):
        warnings.append(
            f"The latest build stopped, because {listing(failed)} failed a data check. "
            "Any results here may be out of date or wrong. Correct the data and build again."
        )
    if tables.stale:
        warnings.append(
            f"Some tables come from different fits: {listing(tables.stale)}. Their old rows are "
            "left out of this report. Build the whole package again before you act."
        )
    quality = [
        row | {"check_name": row["expectation"], "subject": row["input"]}
        for row in rows["data_quality"]
    ]
    return Report(
        warnings=warnings,
        campaigns=read_campaigns(rows),
        targeting=read_targeting(rows),
        data_concerns=concerns_in(quality),
        inputs=[_input(found) for found in grouped(rows["input_rows"], "input").values()],
        passed=[
            {
                "Check": check["check_name"].replace("_", " "),
                "On": ": ".join(filter(None, [check.get("campaign_id"), check["subject"]])),
                "Finding": check["message"],
            }
            for check in where(rows["checks"] + quality, status="pass")
        ],
    )


def _input(outcomes: list[Row]) -> dict[str, str]:
    set_aside = [
        f"{count(row['row_count'])} {row['outcome'].replace('_', ' ')}"
        for row in outcomes
        if row["outcome"] != "used"
    ]
    return {
        "Input": outcomes[0]["input"],
        "Read": count(sum(row["row_count"] for row in outcomes)),
        "Used": count(sum(row["row_count"] for row in where(outcomes, outcome="used"))),
        "Set aside": ", ".join(set_aside) or "none",
    }
