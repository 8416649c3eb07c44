"""Sorts more rows than memory holds into numbered groups, in one pass."""

from collections import defaultdict
from tempfile import TemporaryFile

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyRelation

_ROWS_PER_READ = 1_000_000


class Shelves:
    """The rows of a relation by its column `shelf`, kept in a temporary file until closed."""

    def __init__(self, rows: DuckDBPyRelation) -> None:
        self._file = TemporaryFile()  # noqa: SIM115
        reader = rows.to_arrow_reader(_ROWS_PER_READ)
        self._schema = reader.schema.remove(reader.schema.get_field_index("shelf"))
        self._pieces: defaultdict[int, list[int]] = defaultdict(list)
        with pa.ipc.new_file(self._file, self._schema) as writer:
            for part in reader:
                shelf = part["shelf"].to_numpy()
                # NumPy sorts by radix when the numbers are narrow.
                narrow = shelf.astype(np.min_scalar_type(shelf.max(initial=0)))
                in_order = part.drop_columns("shelf").take(narrow.argsort(kind="stable"))
                sizes = np.bincount(shelf)
                starts = np.cumsum(sizes) - sizes
                for number in np.flatnonzero(sizes):
                    self._pieces[int(number)].append(writer.stats.num_record_batches)
                    writer.write_batch(in_order.slice(starts[number], sizes[number]))
        self._stored = pa.ipc.open_file(self._file)

    def __getitem__(self, shelf: int) -> pa.Table:
        pieces = map(self._stored.get_batch, self._pieces[shelf])
        return pa.Table.from_batches(pieces, self._schema).combine_chunks()

    def close(self) -> None:
        self._file.close()
