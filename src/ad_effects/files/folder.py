"""Finds each input's files in a folder, and makes one relation of them."""

import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import duckdb
from python_calamine import CalamineError

from ad_effects.errors import InputError
from ad_effects.files.delimited import find_header, open_texts, write_parquet
from ad_effects.files.spellings import standard_id, standard_number, standard_time
from ad_effects.files.sql import identifier, plain_name, read_parquet
from ad_effects.project import macro_value

DATA_FILE = re.compile(r"(?i)(?P<name>[^.~_].*?)\.((csv|tsv|txt|log)(\.gz)?|parquet|xlsx?|ods)")
COUNTS = {"users", "responders", "impressions", "window_minutes"}
SPECS = macro_value("inputs/input_specs.sql", "input_specs")


def find_inputs(folder: Path) -> tuple[dict[str, list[Path]], list[Path]]:
    """The files of each input in the folder, and the data files that belong to none."""
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Give the folder that holds your files.")
    names = {plain_name(name): name for name in SPECS}
    entries: dict[str, Path] = {}
    others = []
    for entry in sorted(folder.iterdir()):
        match = DATA_FILE.fullmatch(entry.name)
        name = names.get(plain_name(match["name"] if match else entry.name))
        if name in entries:
            raise InputError(f"Both {entries[name]} and {entry} could be {name}. Keep one.")
        if name and (match or entry.is_dir()):
            entries[name] = entry
        elif match:
            others.append(entry)
    if not entries:
        raise InputError(
            f"{folder} has no input. For creative effects it needs impressions.csv and visits.csv; "
            "for targeting, experiments.csv and its data."
        )
    return {name: _files(entries[name]) for name in SPECS if name in entries}, others


def _files(entry: Path) -> list[Path]:
    if not entry.is_dir():
        return [entry]
    files = [path for path in entry.rglob("*") if path.is_file() and DATA_FILE.fullmatch(path.name)]
    if not files:
        raise InputError(f"The folder {entry} is empty: it has no CSV, Parquet or Excel file.")
    return sorted(files)


def prepare_input(
    name: str, files: Sequence[Path], scratch: Path, variables: Mapping[str, Any]
) -> str:
    """SQL for one relation over the files. What had to be converted is kept in `scratch`."""
    spec = SPECS[name]
    mapping = _for_input(variables.get("ad_effects_columns"), name)
    mapping = mapping if isinstance(mapping, dict) else {}
    theirs = {
        column: plain_name(str(mapping.get(column, column)))
        for column in spec["required"] | spec["optional"]
    }
    required = {theirs[column] for column in spec["required"]}
    config: dict[str, Any] = {"autoinstall_known_extensions": False, "temp_directory": str(scratch)}
    with duckdb.connect(config=config) as connection:
        connection.execute("set enable_progress_bar = false")
        parts, semicolons = _convert(connection, files, required, scratch / name)
        relation = read_parquet(parts)
        table = connection.sql(f"from {relation}")
        texts = {
            plain_name(column): column
            for column, kind in zip(table.columns, table.types, strict=True)
            if kind == "VARCHAR"
        }

        date_format = variables.get("ad_effects_date_format")
        has_format = isinstance(date_format, str) or _for_input(date_format, name)
        rewritten = {}
        try:
            for ours, kind in (spec["required"] | spec["optional"]).items():
                column = texts.get(theirs[ours])
                if column and kind == "time" and not has_format:
                    rewritten[column] = standard_time(connection, relation, column)
                elif column and ours.endswith("_id"):
                    rewritten[column] = standard_id(connection, relation, column)
                elif column and kind == "number":
                    rewritten[column] = standard_number(
                        connection, relation, column, is_count=ours in COUNTS, semicolons=semicolons
                    )
        except InputError as error:
            raise InputError(f"In {name}, {error}") from None

        if changes := [f"{sql} as {identifier(key)}" for key, sql in rewritten.items() if sql]:
            target = scratch / f"{name}.parquet"
            query = f"select * replace ({', '.join(changes)}) from {relation}"
            connection.sql(query).write_parquet(str(target))
            return read_parquet([target])
        return relation


def _for_input(setting: Any, name: str) -> Any:
    return setting.get(name) if isinstance(setting, dict) else None


def _convert(
    connection: duckdb.DuckDBPyConnection, files: Sequence[Path], required: set[str], folder: Path
) -> tuple[list[Path], bool]:
    """The files as Parquet with one spelling of each column, and whether any used semicolons."""
    folder.mkdir()
    parts: dict[Path, Path] = {}
    columns: dict[Path, list[str]] = {}
    spellings: dict[str, str] = {}
    semicolons = False
    for path in files:
        try:
            if path.suffix.lower() == ".parquet":
                parts[path] = path
                columns[path] = connection.sql(f"from {read_parquet([path])}").columns
                continue
            with ExitStack() as stack:
                for text in open_texts(path, required, stack):
                    if header := find_header(text, required):
                        header.names[:] = [spellings.get(plain_name(n), n) for n in header.names]
                        spellings |= {plain_name(name): name for name in header.names}
                        semicolons = semicolons or header.delimiter == ";"
                        part = folder / f"{len(parts)}.parquet"
                        write_parquet(connection, text, header, part)
                        parts[part], columns[part] = path, header.names
        except (InputError, OSError, EOFError, UnicodeError, CalamineError, duckdb.Error) as error:
            cause = str(error).split("\n\n")[0].split("\nPossible fixes")[0]
            raise InputError(f"{path} cannot be read: {cause}") from None
    if not parts:
        raise InputError(f"{files[0]} is empty. It needs a header row and data.")

    needed = {name for names in columns.values() for name in names if plain_name(name) in required}
    for part, names in columns.items():
        if missing := {name.lower() for name in needed} - {name.lower() for name in names}:
            raise InputError(f"{parts[part]} has no column {min(missing)}, as the others have.")
    return list(parts), semicolons
