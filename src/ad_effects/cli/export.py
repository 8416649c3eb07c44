"""Write audience lists, caps, weights and the fit as files for an ad server."""

import argparse
from pathlib import Path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "database",
        type=Path,
        metavar="DATABASE",
        help="the DuckDB file, or the folder that `ad-effects build` wrote it to",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where the files go")
    parser.add_argument("--format", choices=["csv", "parquet"], default="csv", help="default: csv")
    parser.add_argument(
        "--verbatim",
        action="store_true",
        help="put no apostrophe before CSV text that a spreadsheet would run as a formula",
    )


def run(options: argparse.Namespace) -> int:
    from ad_effects.database import connect, find_database
    from ad_effects.decisions.export import export

    with connect(find_database(options.database)) as connection:
        exported = export(connection, options.out, options.format, verbatim=options.verbatim)
    print(f"{'File':<26}{'Rows':>12}")
    for name, rows in exported.rows.items():
        print(f"{name:<26}{rows:>12,}")
    if exported.escaped_rows:
        print(
            f"\n{exported.escaped_rows:,} rows have an id that starts with =, +, - or @. It got a "
            "leading apostrophe, so that no spreadsheet runs it. For an upload that must match "
            "those ids, add --verbatim or --format parquet."
        )
    print(f"\nFiles, with the fit for Recommender.load: {options.out}")
    return 0
