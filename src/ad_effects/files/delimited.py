"""Delimited text and spreadsheets, as Parquet files whose every column is text."""

import csv
import glob
import gzip
from collections.abc import Iterator, Set
from contextlib import ExitStack
from dataclasses import dataclass
from io import StringIO
from itertools import islice
from pathlib import Path
from typing import IO, Any

import charset_normalizer
from duckdb import DuckDBPyConnection
from python_calamine import CalamineWorkbook

from ad_effects.errors import InputError
from ad_effects.files.sql import identifier, literal, plain_name

DELIMITERS = ",;\t|"
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
HEADER_WITHIN_LINES = 100
BLOCK_SIZE = 1 << 20


@dataclass(frozen=True)
class Header:
    line: int
    delimiter: str
    names: list[str]
    is_complete: bool


def open_texts(path: Path, required: Set[str], stack: ExitStack) -> list[IO[str]]:
    """The file as text: for a workbook, each sheet that has the required columns."""
    if path.suffix.lower() not in (".xlsx", ".xls", ".ods"):
        return [stack.enter_context(_open(path, "rt", encoding=_encoding(path)))]
    sheets = list(_sheets(path))
    return [
        sheet for sheet in sheets if (header := find_header(sheet, required)) and header.is_complete
    ] or sheets[:1]


def find_header(text: IO[str], required: Set[str]) -> Header | None:
    """The first row that holds the required columns. Failing that, the first of the fullest."""
    lines = [line[:100_000] for line in islice(text, HEADER_WITHIN_LINES)]
    text.seek(0)
    headers = []
    for number, line in enumerate(lines):
        for delimiter in DELIMITERS:
            cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
            names = [cell.strip() for cell in cells]
            if any(names):
                is_complete = bool(required) and required <= set(map(plain_name, names))
                headers.append(Header(number, delimiter, names, is_complete))
    complete = [header for header in headers if header.is_complete]
    candidates = [header for header in complete if header.line == complete[0].line] or headers
    return max(candidates, key=lambda header: sum(map(bool, header.names)), default=None)


def write_parquet(
    connection: DuckDBPyConnection, text: IO[str], header: Header, target: Path
) -> None:
    """Write the rows below the header, leaving out blank rows and repeats of the header."""
    named = {f"c{number}": name for number, name in enumerate(header.names) if name}
    if len({name.lower() for name in named.values()}) < len(named):
        raise InputError(f"two columns have the same name: {', '.join(named.values())}.")

    # DuckDB reads UTF-8 with one kind of line end. Title lines stay, empty, to keep line numbers.
    utf8 = target.with_suffix(".csv")
    has_quotes = False
    with utf8.open("w", encoding="utf-8", newline="\n") as copy:
        copy.writelines("\n" for _ in islice(text, header.line + 1))
        while block := text.read(BLOCK_SIZE):
            has_quotes = has_quotes or '"' in block
            copy.write(block)

    columns = ", ".join(f"c{number}: 'varchar'" for number in range(len(header.names)))
    selected = ", ".join(f"{column} as {identifier(name)}" for column, name in named.items())
    is_blank = " and ".join(f"coalesce(ltrim({column}), '') = ''" for column in named)
    is_header = " and ".join(f"{column} = {literal(name)}" for column, name in named.items())
    connection.sql(f"""
        select {selected}
        from read_csv(
            {literal(glob.escape(str(utf8)))}, auto_detect = false, header = false,
            columns = {{{columns}}}, delim = {literal(header.delimiter)}, quote = '"', escape = '"',
            new_line = '\\n', null_padding = true, parallel = {not has_quotes}
        )
        where not ({is_blank}) and ({is_header}) is not true
    """).write_parquet(str(target))
    utf8.unlink()


def _open(path: Path, mode: str, encoding: str | None = None) -> Any:
    return (gzip.open if path.suffix.lower() == ".gz" else open)(path, mode, encoding=encoding)


def _encoding(path: Path) -> str:
    """Judged on the first lines that are not plain ASCII."""
    with _open(path, "rb") as stream:
        blocks = iter(lambda: stream.read(BLOCK_SIZE) + stream.readline(), b"")
        sample = next((block for block in blocks if not block.isascii()), b"")
    # The null completes a line end that was cut in half, which happens in UTF-16.
    matches = charset_normalizer.from_bytes(
        sample + b"\0" * (len(sample) % 2),
        cp_isolation=ENCODINGS,
        threshold=float("inf"),
        preemptive_behaviour=False,
    )
    # The library's own ranking can put Windows-1252 above valid UTF-8.
    fitting = {name for match in matches for name in match.could_be_from_charset}
    if not fitting:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return min(fitting, key=ENCODINGS.index).replace("utf_8", "utf_8_sig")


def _sheets(path: Path) -> Iterator[IO[str]]:
    with CalamineWorkbook.from_path(path) as workbook:
        for name in workbook.sheet_names:
            text = StringIO(newline=None)
            rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python()
            csv.writer(text).writerows(map(_cell_text, row) for row in rows)
            text.seek(0)
            yield text


def _cell_text(cell: Any) -> str:
    """Spreadsheets hold every number as a float, which keeps 15 digits of a whole number."""
    if isinstance(cell, float) and cell.is_integer():
        return f"{cell:.0f}" if abs(cell) < 2**53 else f"{cell:.15E}"
    return str(cell)
