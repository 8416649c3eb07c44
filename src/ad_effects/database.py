"""Opens the DuckDB file that holds the tables."""

from pathlib import Path

import duckdb

from ad_effects.errors import InputError

LOCK_SIGNS = ("Could not set lock", "already open in", "being used by another process")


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
