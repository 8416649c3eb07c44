"""A temporary DuckDB warehouse that tests load with inputs and build the dbt project on."""

from pathlib import Path

import duckdb

from ad_effects.project import run_dbt

FIT = "tag:ad_effects_fit+"


class Warehouse:
    def __init__(self, folder):
        self.path = Path(folder) / "ad_effects.duckdb"

    def run(self, inputs, *, select=None, exclude=FIT, command="build", **settings):
        """Load the inputs (data frames, Arrow tables, CSV or Parquet paths) and run dbt.

        Settings go without their `ad_effects_` prefix. With no inputs the demo runs.
        """
        variables = {f"ad_effects_{name}": value for name, value in settings.items()}
        with duckdb.connect(self.path) as connection:
            connection.execute("create schema if not exists raw")
            for name, rows in inputs.items():
                if not isinstance(rows, Path):
                    connection.register("given", rows)
                elif rows.suffix == ".parquet":
                    connection.register("given", connection.read_parquet(str(rows)))
                else:
                    connection.register("given", connection.read_csv(str(rows), all_varchar=True))
                connection.execute(f"create or replace table raw.{name} as from given")
                variables[f"ad_effects_{name}"] = f"raw.{name}"
        arguments = [command]
        if select:
            arguments += ["--select", select]
        if exclude:
            arguments += ["--exclude", exclude]
        return run_dbt(arguments, database=self.path, variables=variables)

    def build(self, inputs, **options):
        """As `run`, for a build that must succeed."""
        result = self.run(inputs, **options)
        assert result.success, "\n".join(result.errors)
        return self

    def error(self, inputs, **options):
        """As `run`, for a build that must fail. Returns what the user is told."""
        result = self.run(inputs, **options)
        assert not result.success
        return "\n".join(result.errors)

    def query(self, sql):
        with duckdb.connect(self.path) as connection:
            return connection.sql(sql).df()

    def table(self, name):
        """The table `ad_effects__<name>`, sorted by all its columns."""
        return self.query(f"from ad_effects__{name} order by all")
