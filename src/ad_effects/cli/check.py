"""Say what a folder of files holds and which questions it can answer, without fitting."""

import argparse
import tempfile
from pathlib import Path

from ad_effects.cli.pipeline import add_input_arguments, print_errors, run_on_files

MODELS = ["quality_gate", "questions", "log_checks"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_arguments(parser)


def run(options: argparse.Namespace) -> int:
    from ad_effects.cli.findings import print_item, print_reviews, print_rows
    from ad_effects.database import connect

    with tempfile.TemporaryDirectory(prefix="ad-effects-") as scratch:
        database = Path(scratch) / "ad_effects.duckdb"
        selection = [f"+ad_effects__{model}" for model in MODELS]
        result = run_on_files(options, ["run", "--select", *selection], database)
        with connect(database, read_only=False) as connection:
            built = {name for (name,) in connection.sql("show tables").fetchall()}
            if "ad_effects__data_quality" in built:
                print_rows(connection)
                tables = sorted(built & {"ad_effects__data_quality", "ad_effects__log_checks"})
                print_reviews(connection, tables)
            if not result.success:
                print_errors(result)
                return 1
            for subject, answers in connection.sql("""
                select
                    subject,
                    list(question || ' ' || answer || '. ' || evidence order by position)
                from ad_effects__questions
                group by subject
                order by subject
            """).fetchall():
                print(f"\n{subject}: what can this data answer?")
                for answer in answers:
                    print_item(answer)
    return 0
