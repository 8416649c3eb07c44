"""What `build` and `check` share: a folder of files and vars, run through the dbt project."""

import argparse
import difflib
import os
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import yaml

from ad_effects.errors import InputError
from ad_effects.project import DbtRun, macro_value, run_dbt

PREFIX = "ad_effects_"
STAGES = {
    "ad_effects__settings": "Checking the inputs",
    "ad_effects__campaign_impressions": "Building the weekly panels",
    "ad_effects__comparisons": "Analysing the experiments",
    "ad_effects__stored_fits": "Fitting the creative model",
    "ad_effects__decision_campaigns": "Choosing creatives, plans and caps",
}
"""By the model with which each begins."""


def add_input_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "data_dir",
        type=Path,
        metavar="DATA_DIR",
        help="a folder with <input>.csv, .csv.gz, .parquet or .xlsx, or a subfolder per input",
    )
    parser.add_argument(
        "--vars",
        default="{}",
        metavar="YAML",
        help="settings, such as '{ad_effects_time_zone: Europe/Paris}', or a YAML file of them",
    )


def run_on_files(options: argparse.Namespace, arguments: Sequence[str], database: Path) -> DbtRun:
    """Run a dbt command on the files in `options.data_dir`, and say what is going on."""
    from ad_effects.files import find_inputs, prepare_input

    variables = read_variables(options.vars)
    inputs, others = find_inputs(options.data_dir)
    for path in others:
        print(f"Ignoring {path.name}, which is not named after an input", flush=True)
    print(f"Reading {', '.join(inputs)}", flush=True)
    with tempfile.TemporaryDirectory(prefix="ad-effects-") as scratch:
        for name, files in inputs.items():
            relation = prepare_input(name, files, Path(scratch), variables)
            # dbt renders a var as Jinja, and a path may hold braces.
            variables[PREFIX + name] = relation.replace("{", "{{ '{' }}")
        database.parent.mkdir(parents=True, exist_ok=True)
        return run_dbt(arguments, database=database, variables=variables, on_event=_show_progress)


def read_variables(text: str) -> dict[str, Any]:
    """The vars in a YAML string or file. The `ad_effects_` prefix may be left out."""
    try:
        given = yaml.safe_load(Path(text).read_bytes() if os.path.isfile(text) else text) or {}
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"--vars is not valid YAML: {error}") from None
    if not isinstance(given, dict):
        raise InputError(
            f"--vars is neither a file nor a YAML mapping: {text}. "
            "Write it as '{ad_effects_time_zone: Europe/Paris}'."
        )
    settings = {str(name).removeprefix(PREFIX): value for name, value in given.items()}
    known = macro_value("settings/setting.sql", "setting_defaults")
    for name in settings.keys() - known:
        close = "".join(
            f" Did you mean {PREFIX}{match}?" for match in difflib.get_close_matches(name, known, 1)
        )
        raise InputError(f"--vars has {PREFIX}{name}, which is no setting.{close}")
    return {PREFIX + name: value for name, value in settings.items()}


def print_errors(result: DbtRun) -> None:
    sys.stdout.flush()
    for error in result.errors:
        print(f"Error: {error}", file=sys.stderr)


def _show_progress(event: Any) -> None:
    """Prints a line as each stage begins, and whatever the models log."""
    if event.info.name == "LogStartLine" and event.data.node_info.node_name in STAGES:
        print(STAGES[event.data.node_info.node_name], flush=True)
    elif event.info.name == "AdapterEventInfo":
        print(f"  {event.info.msg.partition(' adapter: ')[2]}", flush=True)
