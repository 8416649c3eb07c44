"""Moves small tables between a warehouse and this machine, through any dbt adapter."""

import math
from collections.abc import Iterator
from typing import Any

import pyarrow as pa

_ARROW_TYPES = {
    "boolean": (pa.bool_(), bool),
    "integer": (pa.int64(), int),
    "float": (pa.float64(), float),
    "decimal": (pa.float64(), float),
}
"""By the family of a warehouse's type. All others travel as text, which no driver reinterprets."""
_TIME_TYPES = {"date": pa.date32(), "timestamp": pa.timestamp("us")}
_VALUES_PER_INSERT = 40_000


class RemoteTables:
    def __init__(self, adapter: Any) -> None:
        self.adapter = adapter

    def read(self, query: str) -> pa.Table:
        columns = self.adapter.get_column_schema_from_query(
            f"select * from ({query}) as given where 1 = 0"
        )
        families = {c.name: self._macro("type_family", dtype=c.dtype) for c in columns}
        quoted, text = map(self.adapter.quote, families), self._macro("type_string", "dbt")
        selected = ", ".join(
            name if family in _ARROW_TYPES else f"cast({name} as {text}) as {name}"
            for name, family in zip(quoted, families.values(), strict=True)
        )
        _, rows = self.adapter.execute(f"select {selected} from ({query}) as given", fetch=True)
        arrays = {}
        for (name, family), column in zip(families.items(), rows.columns, strict=True):
            kind, convert = _ARROW_TYPES.get(family, (pa.string(), str))
            array = pa.array([x if x is None else convert(x) for x in column.values()], kind)
            arrays[name.lower()] = array.cast(_TIME_TYPES.get(family, kind))
        return pa.table(arrays)

    def write(self, table: str, rows: pa.RecordBatchReader) -> None:
        """Create `table`, whose name is already SQL."""
        columns = ", ".join(f"{field.name} {self._sql_type(field.type)}" for field in rows.schema)
        self.adapter.execute(f"create table {table} ({columns})", auto_begin=True)
        for batch in rows:
            for part in _parts(batch):
                values = zip(*map(self._literals, part.columns), strict=True)
                self.adapter.execute(
                    f"insert into {table} ({', '.join(part.column_names)}) values "
                    + ", ".join(f"({', '.join(row)})" for row in values)
                )

    def _sql_type(self, kind: pa.DataType) -> str:
        if pa.types.is_floating(kind):
            return self._macro("type_double")
        macros = {
            pa.bool_(): "type_boolean",
            pa.int32(): "type_int",
            pa.int64(): "type_bigint",
            pa.timestamp("us"): "type_timestamp",
        }
        return self._macro(macros.get(kind, "type_string"), "dbt")

    def _literals(self, column: pa.Array) -> list[str]:
        distinct, kind = column.drop_null().unique().to_pylist(), column.type
        if pa.types.is_floating(kind):
            double = self._sql_type(kind)
            # With an exponent it is a float on every engine, and 17 digits give it back exactly.
            return [
                "null" if x is None else f"{x:.16e}" if math.isfinite(x) else _special(x, double)
                for x in column.to_pylist()
            ]
        if pa.types.is_timestamp(kind):
            written = [f"timestamp '{moment}'" for moment in distinct]
        elif pa.types.is_integer(kind) or pa.types.is_boolean(kind):
            written = list(map(str, distinct))
        else:
            written = self._macro("literals", values=distinct)
        literal = dict(zip(distinct, written, strict=True))
        return [literal.get(value, "null") for value in column.to_pylist()]

    def _macro(self, name: str, package: str = "ad_effects", **arguments: Any) -> Any:
        result = self.adapter.execute_macro(name, project=package, kwargs=arguments)
        return result.strip() if isinstance(result, str) else result


def _special(number: float, double: str) -> str:
    """NaN means missing, as it does when DuckDB reads a data frame."""
    return "null" if math.isnan(number) else f"cast('{'-' * (number < 0)}Infinity' as {double})"


def _parts(batch: pa.RecordBatch) -> Iterator[pa.RecordBatch]:
    """Pieces small enough for one statement, each without the columns that it leaves empty."""

    def filled(rows: pa.RecordBatch) -> pa.RecordBatch:
        return rows.select([i for i, x in enumerate(rows.columns) if x.null_count < len(rows)])

    size = _VALUES_PER_INSERT // max(filled(batch).num_columns, 1)
    return (filled(batch[start : start + size]) for start in range(0, len(batch), size))
