"""Run dbt on a warehouse other than DuckDB, with the Python steps on this machine."""

import argparse
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "arguments",
        nargs=argparse.REMAINDER,
        metavar="ARGUMENTS",
        help="as for dbt itself, such as: build --target prod",
    )


def run(options: argparse.Namespace) -> int:
    from ad_effects.remote.steps import run_dbt_with_steps

    result = run_dbt_with_steps(options.arguments or ["build"])
    if result.exception:
        print(f"Error: {result.exception}", file=sys.stderr)
    return 0 if result.success else 1
