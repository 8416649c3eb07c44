"""Runs dbt with this process as the place where its Python models are submitted."""

import os
from collections.abc import Sequence
from functools import partial
from typing import Any
from unittest.mock import patch

import duckdb
import pandas as pd
import pyarrow as pa
from dbt.adapters.contracts.connection import AdapterResponse
from dbt.adapters.factory import FACTORY
from dbt.cli.main import dbtRunner, dbtRunnerResult
from dbt_common.exceptions import DbtRuntimeError

from ad_effects.errors import InputError
from ad_effects.remote.tables import RemoteTables


class RemoteSession:
    """What a model is given in place of a DuckDB connection. Its queries run in the warehouse."""

    def __init__(self, tables: RemoteTables, old_table: str | None) -> None:
        self.tables, self.old_table = tables, old_table
        self.local = duckdb.connect(config={"autoinstall_known_extensions": False})

    def sql(self, query: str) -> duckdb.DuckDBPyRelation:
        return self.local.from_arrow(self.tables.read(query))

    def table(self, name: str) -> duckdb.DuckDBPyRelation:
        return self.sql(f"select * from {name}")


def run_dbt_with_steps(arguments: Sequence[str]) -> dbtRunnerResult:
    """As the dbt command with these arguments. Other packages' Python models run as they did."""

    def on_event(event: Any) -> None:
        if event.info.name == "ConcurrencyLine":
            for adapter in FACTORY.adapters.values():
                adapter.submit_python_job = partial(_submit, adapter)  # type: ignore[attr-defined]

    with patch.dict(os.environ, AD_EFFECTS_PYTHON_STEPS="1"):
        return dbtRunner(callbacks=[on_event]).invoke(list(arguments))


def _submit(adapter: Any, model: dict, code: str) -> AdapterResponse:
    if model["config"]["materialized"] == "ad_effects_step":
        return _run_step(RemoteTables(adapter), code)
    return type(adapter).submit_python_job(adapter, model, code)


def _run_step(tables: RemoteTables, code: str) -> AdapterResponse:
    names: dict[str, Any] = {}
    exec(code, names)
    session = RemoteSession(tables, names["OLD_TABLE"])
    with session.local:
        try:
            rows = names["model"](names["dbtObj"](session.table), session)
        except InputError as error:
            raise DbtRuntimeError(str(error)) from None
        if isinstance(rows, pd.DataFrame):
            rows = pa.Table.from_pandas(rows, preserve_index=False)
        tables.write(names["NEW_TABLE"], pa.RecordBatchReader.from_stream(rows))
    return AdapterResponse("OK")
