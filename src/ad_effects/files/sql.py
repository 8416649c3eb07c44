"""Names and text, safe in DuckDB's SQL."""

import glob
import re
from collections.abc import Iterable
from pathlib import Path


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def read_parquet(paths: Iterable[Path]) -> str:
    listed = ", ".join(literal(glob.escape(str(path.resolve()))) for path in paths)
    return f"read_parquet([{listed}], union_by_name = true)"


def plain_name(name: str) -> str:
    """`User ID`, `userId` and `user-id` all name user_id, as in the macro of this name."""
    return re.sub(r"[\s_-]", "", name.lower())
