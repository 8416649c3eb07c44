"""Opens the DuckDB file that holds the tables."""

from pathlib import Path
from typing import Any

import duckdb

from ad_effects.errors import InputError

LOCK_SIGNS = ("Could not set lock", "already open in", "being used by another process")


def find_database(path: Path) -> Path:
    """The file itself, or the one in a folder that `ad-effects build` wrote."""
    database = path / "ad_effects.duckdb" if path.is_dir() else path
    if not database.is_file():
        raise InputError(f"There is no {database}. Run `ad-effects build` or `dbt build` first.")
    return database


def connect(path: Path, *, read_only: bool = True) -> duckdb.DuckDBPyConnection:
    try:
        return duckdb.connect(
            path, read_only=read_only, config={"autoinstall_known_extensions": False}
        )
    except duckdb.IOException as error:
        raise InputError(explain_lock(path, str(error))) from None


def explain_lock(path: Path, message: str) -> str:
    """Plain words for DuckDB's complaint about a lock. Any other message stays as it is."""
    if any(sign in message for sign in LOCK_SIGNS):
        return (
            f"{path} is open in another program, such as a BI tool or another build. "
            "Close it there and run this again. Nothing was lost."
        )
    return message


def find_table(connection: duckdb.DuckDBPyConnection, name: str) -> duckdb.DuckDBPyRelation:
    """`ad_effects__<name>`, in whichever schema and under whichever prefix the project put it."""
    table = f"ad_effects__{name}"
    query = """
        select table_schema, table_name
        from information_schema.tables
        where ends_with(table_name, ?)
        qualify length(table_name) = min(length(table_name)) over ()
        order by all
    """
    places = connection.execute(query, [table]).fetchall()
    if not places:
        raise InputError(
            f"The database has no {table}. Build it from impressions and visits first."
        )
    if len(places) > 1:
        raise InputError(
            f"{table} is in several schemas: {', '.join(schema for schema, _ in places)}. "
            "Drop the stale ones, or build each target into a file of its own."
        )
    return connection.sql('from "{}"."{}"'.format(*(x.replace('"', '""') for x in places[0])))


def previous_result(session: Any, this: Any) -> duckdb.DuckDBPyRelation | None:
    """For a dbt Python model: the table that it made last time, if there is one."""
    if hasattr(session, "old_table"):  # A `RemoteSession`.
        return session.table(session.old_table) if session.old_table else None
    exists = session.execute(
        "from duckdb_tables() where [database_name, schema_name, table_name] = ?",
        [[this.database, this.schema, this.identifier]],
    ).fetchall()
    return session.sql(f"from {this}") if exists else None
