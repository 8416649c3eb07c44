"""The `ad-effects` command. Each subcommand is a module with `add_arguments` and `run`.

They import heavy libraries inside `run`, so that `--help` answers at once.
"""

import argparse
import io
import sys
from collections.abc import Sequence

from ad_effects import __version__
from ad_effects.cli import build, check, dbt, export, report, simulate
from ad_effects.errors import InputError

COMMANDS = {
    "build": build,
    "check": check,
    "dbt": dbt,
    "export": export,
    "report": report,
    "simulate": simulate,
}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="ad-effects",
        description="Which creative to show each person next, and whether targeting is worth it.",
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    subparsers = parser.add_subparsers(dest="command", required=True)
    for name, command in COMMANDS.items():
        summary = command.__doc__
        command.add_arguments(subparsers.add_parser(name, help=summary, description=summary))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    options = parser.parse_args(arguments)
    try:
        return COMMANDS[options.command].run(options)
    except (InputError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. Every table is whole; run the command again to finish.", file=sys.stderr)
        return 130
