"""Writes the decisions as files that an ad server can take."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import Literal, NamedTuple

from duckdb import DuckDBPyConnection, DuckDBPyRelation, IOException

from ad_effects.database import find_table
from ad_effects.decisions.stored import FIT_TABLES
from ad_effects.errors import InputError

TABLES = (
    "next_creative",
    "default_creative",
    "suppressions",
    "plans",
    "serving_weights",
    "frequency_caps",
)
_OURS = re.compile(rf"audiences|fit|({'|'.join(TABLES)})\.(csv|parquet)")
_FORMULA = r"""(regexp_matches({0}, '^[=+\-@\t\r]') and not regexp_full_match({0}, '[+-]\d+'))"""


class Exported(NamedTuple):
    rows: dict[str, int]
    """By file or folder."""
    escaped_rows: int
    """Rows with text that a spreadsheet would run as a formula, and so got an apostrophe."""


def export(
    connection: DuckDBPyConnection,
    folder: Path,
    file_format: Literal["csv", "parquet"] = "csv",
    *,
    verbatim: bool = False,
) -> Exported:
    """Fill `folder`, which is new, empty or an earlier export. Other files in it are kept."""
    tables = {name: find_table(connection, name) for name in (*TABLES, "audiences", *FIT_TABLES)}
    _check_fits(tables)
    old = [path for path in folder.glob("*") if _OURS.fullmatch(path.name)]
    if old and not (folder / "fit" / f"{FIT_TABLES[0]}.parquet").is_file():
        raise InputError(
            f"{folder} holds {old[0].name}, which no export wrote. Export to another folder."
        )
    files = {f"{name}.{file_format}": tables[name].order("all") for name in TABLES}
    served = tables["audiences"].filter("not is_suppressed")
    files["audiences"] = served.select("campaign_id, creative_id, user_id").order("all")

    folder.mkdir(parents=True, exist_ok=True)
    rows, escaped_rows = {}, 0
    # Written aside first, so that a failure leaves the last export as it was.
    with tempfile.TemporaryDirectory(prefix=".export-", dir=folder) as scratch:
        for name, table in files.items():
            rows[name] = _count(table)
            partitions = ["campaign_id", "creative_id"] if name == "audiences" else []
            if file_format == "csv" and not verbatim:
                table, escaped = _as_plain_text(table, partitions)
                escaped_rows += escaped
            write = table.write_csv if file_format == "csv" else table.write_parquet
            try:
                write(str(Path(scratch, name)), partition_by=partitions or None)
            except IOException as error:
                raise InputError(
                    f"{name} could not be written, so nothing changed. {error}"
                ) from None
        Path(scratch, "fit").mkdir()
        for name in FIT_TABLES:
            tables[name].write_parquet(str(Path(scratch, "fit", f"{name}.parquet")))
        new, replaced = list(Path(scratch).iterdir()), Path(tempfile.mkdtemp(dir=scratch))
        for path in old:
            shutil.move(path, replaced)
        for path in new:
            shutil.move(path, folder)
    return Exported(rows, escaped_rows)


def _check_fits(tables: dict[str, DuckDBPyRelation]) -> None:
    current = tables["decision_campaigns"].select("campaign_id, fit_id")
    if not _count(current):
        raise InputError("No campaign has decisions, as every fit failed. See ad_effects__checks.")
    for name in (*TABLES, "audiences"):
        if _count(tables[name].select("campaign_id, fit_id").distinct().except_(current)):
            raise InputError(f"ad_effects__{name} is from another fit. Finish the build first.")


def _count(table: DuckDBPyRelation) -> int:
    [(count,)] = table.count("*").fetchall()
    return count


def _as_plain_text(table: DuckDBPyRelation, unwritten: list[str]) -> tuple[DuckDBPyRelation, int]:
    """The table with an apostrophe before each would-be formula, and how many rows have one."""
    types = zip(table.columns, table.types, strict=True)
    tests = {c: _FORMULA.format(c) for c, kind in types if kind == "VARCHAR" and c not in unwritten}
    escaped = ", ".join(f"if({test}, '''' || {c}, {c}) as {c}" for c, test in tests.items())
    return table.select(f"* replace ({escaped})"), _count(table.filter(" or ".join(tests.values())))
