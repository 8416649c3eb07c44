"""Build every table from a folder of files."""

import argparse
from pathlib import Path

from ad_effects.cli.pipeline import add_input_arguments, print_errors, run_on_files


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
    if not result.success:
        print_errors(result)
        return 1
    with connect(database) as connection:
        print_rows(connection)
        print_reviews(connection, ["ad_effects__data_quality"])
    print(f"\nTables: {database}")
    return 0
