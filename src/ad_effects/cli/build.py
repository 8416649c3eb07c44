"""Build every table, and the report, from a folder of files."""

import argparse
from pathlib import Path

from ad_effects.cli.pipeline import add_input_arguments, print_errors, run_on_files
from ad_effects.cli.report import publish

FIT_GATE = "ad_effects__fit_gate"
"""Fails when some fit did. Every table has been built all the same."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="OUT_DIR", help="where the results go"
    )


def run(options: argparse.Namespace) -> int:
    from ad_effects.cli.findings import print_reviews, print_rows
    from ad_effects.database import connect

    database = options.out / "ad_effects.duckdb"
    if database.exists():
        # A locked file is better found now than after the inputs have been read.
        connect(database, read_only=False).close()

    result = run_on_files(options, ["build"], database)
    if not result.success and result.failed_nodes != [FIT_GATE]:
        print_errors(result)
        return 1
    with connect(database) as connection:
        print_rows(connection)
        print_reviews(connection, ["ad_effects__data_quality"])
    print_errors(result)
    publish(database, options.out / "report.html")
    return 0 if result.success else 1
