"""Parquet files to rows."""

from collections.abc import Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from unswayed.core.errors import InputError
from unswayed.data import limits
from unswayed.data.table import Table, table_of_records

# Small, because each row of a batch gets its own copy of a value that the file stores once.
_BATCH_ROWS = 128


def parquet_table(data: bytes, source: str) -> Table:
    try:
        file = pq.ParquetFile(pa.BufferReader(data))
        groups = [file.metadata.row_group(index) for index in range(file.num_row_groups)]
        chunks = [group.column(index) for group in groups for index in range(group.num_columns)]
        limits.ROWS.check(file.metadata.num_rows, source)
        limits.CELLS.check(sum(chunk.num_values for chunk in chunks), source)
        limits.UNPACKED_BYTES.check(sum(chunk.total_uncompressed_size for chunk in chunks), source)
        unpacked = 0
        for batch in file.iter_batches(_BATCH_ROWS):
            unpacked += batch.nbytes
            limits.UNPACKED_BYTES.check(unpacked, source)
        return table_of_records(source, _records(file), "format: Parquet")
    except (pa.ArrowException, OSError, ValueError) as error:
        raise InputError(f"{source} is not a readable Parquet file ({error}). Export it again.") from error


def _records(file: pq.ParquetFile) -> Iterator[tuple[str, object]]:
    records = (record for batch in file.iter_batches() for record in batch.to_pylist(maps_as_pydicts="lossy"))
    return ((f"row {number}", record) for number, record in enumerate(records, 1))
