"""Runs the dbt project on a DuckDB file, from a checkout or from the installed wheel."""

import os
import re
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

import yaml


@dataclass(frozen=True)
class DbtRun:
    """How a dbt command ended, with a message for each node that failed."""

    success: bool
    errors: list[str]
    failed_nodes: list[str]


def project_dir() -> Path:
    """The folder that holds `dbt_project.yml`."""
    package = Path(__file__).resolve().parent
    bundled = package / "dbt_project"
    return bundled if bundled.is_dir() else package.parents[1]


def macro_value(file: str, macro: str) -> Any:
    """What a macro of constants returns, so that Python need not repeat it."""
    from jinja2 import Environment

    returned: list[Any] = []
    source = (project_dir() / "macros" / file).read_text(encoding="utf-8")
    context = {"return": returned.append, "target": {"type": "duckdb"}}
    getattr(Environment(extensions=["jinja2.ext.do"]).from_string(source, context).module, macro)()
    return returned[0]


def run_dbt(
    arguments: Sequence[str],
    *,
    database: Path,
    variables: Mapping[str, Any],
    on_event: Callable[[Any], None] | None = None,
) -> DbtRun:
    """Run a dbt command in this process, silently. Its log goes to `logs/` beside the database."""
    from dbt.cli.main import dbtRunner

    from ad_effects.database import explain_lock

    database = database.resolve()
    environment = {"AD_EFFECTS_DATABASE": str(database), "DO_NOT_TRACK": "1"}
    with tempfile.TemporaryDirectory() as target, patch.dict(os.environ, environment):
        result = dbtRunner(callbacks=[on_event] if on_event else []).invoke(
            [
                *arguments,
                *("--project-dir", str(project_dir()), "--profiles-dir", str(project_dir())),
                *("--target-path", target, "--log-path", str(database.parent / "logs")),
                *("--vars", yaml.safe_dump(dict(variables))),
                *("--log-level", "none", "--no-write-json", "--no-partial-parse"),
            ]
        )
    errors = [_plain(str(result.exception))] if result.exception else []
    nodes = getattr(result.result, "results", [])
    for node in nodes:
        if node.status == "error":
            errors.append(_plain(node.message))
        elif node.status == "fail":
            errors.append(f"The test {node.node.name} failed. {node.node.description}".strip())
    if isinstance(result.exception, KeyboardInterrupt):
        raise result.exception
    errors = [explain_lock(database, error) for error in errors]
    failed = [node.node.name for node in nodes if node.status in ("error", "fail")]
    return DbtRun(result.success, list(dict.fromkeys(errors)), failed)


def _plain(message: str) -> str:
    """The message without the heading, traceback and indentation that dbt puts around our own."""
    message = re.sub(r"^FailFast Error.*\n|(?s:.*ad_effects\.errors\.InputError: )", "", message)
    return re.sub(r"(?m)^  ", "", message).strip()
