"""Write the report, one offline HTML file, from tables that are already built."""

import argparse
from pathlib import Path

from ad_effects.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "database",
        type=Path,
        metavar="DATABASE",
        help="the DuckDB file, or the folder that `ad-effects build` wrote it to",
    )
    parser.add_argument(
        "--out",
        type=Path,
        metavar="PATH",
        help="an .html file, or a folder for report.html; default: beside the database",
    )
    parser.add_argument("--title", metavar="TEXT", help="a name for the top of the page")


def run(options: argparse.Namespace) -> int:
    from ad_effects.database import find_database

    database = find_database(options.database)
    path = options.out or database.parent
    if path.suffix.lower() not in (".html", ".htm"):
        if path.is_file():
            raise InputError(f"--out is {path}, which is neither an .html file nor a folder.")
        path /= "report.html"
    publish(database, path, options.title)
    return 0


def publish(database: Path, path: Path, title: str | None = None) -> None:
    """Write the report, and print its decisions and where it is."""
    from ad_effects.cli.findings import print_item
    from ad_effects.database import connect
    from ad_effects.report import read_report, summary_lines, write_page

    with connect(database) as connection:
        report = read_report(connection)
    write_page(report, path, title=title)
    print("\nWhat to do")
    for line in summary_lines(report):
        print_item(line)
    print(f"\nTables: {database}\nReport: {path}")
