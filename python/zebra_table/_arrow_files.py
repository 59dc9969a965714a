"""Parquet, ORC and Arrow IPC files as streams of batches, through pyarrow."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.orc
import pyarrow.parquet

from ._errors import Error

BATCH_BYTES = 16 << 20
GROUP_BYTES = 64 << 20
MOST_BATCH_ROWS = 1 << 17
GROWTH = 32

Batches = tuple[Any, Iterable[Any]]  # A schema, and batches that are yet to be read.


def _read_parquet(source: BinaryIO) -> Batches:
    file = pyarrow.parquet.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
    groups = [file.metadata.row_group(i) for i in range(file.num_row_groups)]
    stored = max((g.total_byte_size // g.num_rows for g in groups if g.num_rows), default=0)

    def batches() -> Iterator[Any]:
        # Codes may be far smaller than the values they stand for, so each batch sizes the next.
        for batch in file.iter_batches(1):
            row_bytes = max(batch.get_total_buffer_size() // max(len(batch), 1), stored, 1)
            rows = min(BATCH_BYTES // row_bytes + 1, MOST_BATCH_ROWS, GROWTH * max(len(batch), 1))
            file.reader.set_batch_size(rows)
            yield batch

    return file.schema_arrow, batches()


def _read_orc(source: BinaryIO) -> Batches:
    file = pyarrow.orc.ORCFile(source)
    return file.schema, map(file.read_stripe, range(file.nstripes))


def _read_arrow(source: BinaryIO) -> Batches:
    file = pa.ipc.open_file(source)
    return file.schema, map(file.get_batch, range(file.num_record_batches))


def _read_arrow_stream(source: BinaryIO) -> Batches:
    stream = pa.ipc.open_stream(source)
    return stream.schema, stream


READERS = {
    b"PAR1": _read_parquet,
    b"ORC": _read_orc,
    b"ARROW1": _read_arrow,
    b"\xff\xff\xff\xff": _read_arrow_stream,
}


def read(source: io.BufferedReader) -> Batches:
    """Reads a file in the format that its first bytes show."""
    start = source.peek(8)
    for magic, reader in READERS.items():
        if not start.startswith(magic):
            continue
        if reader is not _read_arrow_stream and not source.seekable():
            raise Error("of these formats, only an Arrow stream can be read from a pipe")
        return reader(source)
    raise Error("it is not Parquet, ORC or Arrow IPC; zebra import reads CSV and JSON")


# Each takes a file, a schema and a codec, and gives something with `write` and `close`.
WRITERS: dict[str, Callable[[BinaryIO, Any, str | None], Any]] = {
    "parquet": lambda file, schema, codec: pyarrow.parquet.ParquetWriter(
        file, schema, compression=codec or "zstd"
    ),
    "orc": lambda file, schema, codec: pyarrow.orc.ORCWriter(
        file, compression={None: "zstd", "none": "uncompressed", "gzip": "zlib"}.get(codec, codec)
    ),
    "arrow": lambda file, schema, codec: pa.ipc.new_file(file, schema, options=_ipc(codec)),
    "arrows": lambda file, schema, codec: pa.ipc.new_stream(file, schema, options=_ipc(codec)),
}


def _ipc(codec: str | None) -> Any:
    return pa.ipc.IpcWriteOptions(compression=None if codec == "none" else codec)


def _groups(stream: Any) -> Iterator[Any]:
    """Tables large enough for a row group. There is one even if the stream is empty."""
    batches: list[Any] = []
    size = 0
    for batch in stream:
        if size >= GROUP_BYTES:
            yield pa.Table.from_batches(batches)
            batches, size = [], 0
        batches.append(batch)
        size += batch.get_total_buffer_size()
    yield pa.Table.from_batches(batches, stream.schema)


def _write(tables: Iterable[Any], schema: Any, file: BinaryIO, form: str, codec: str | None) -> int:
    rows = 0
    with WRITERS[form](file, schema, codec) as writer:
        for table in tables:
            writer.write(table)
            rows += table.num_rows
    return rows


def _refuse_foreign_type(schema: Any, form: str) -> None:
    """pyarrow does not say which column it cannot write."""
    for field in schema:
        alone = pa.schema([field])
        try:
            _write([alone.empty_table()], alone, io.BytesIO(), form, None)
        except pa.ArrowException:
            raise Error(
                f"{form} cannot hold the column {field.name!r} of type {field.type}; "
                "leave it out with --columns"
            ) from None


def write(data: object, file: BinaryIO, form: str, codec: str | None) -> int:
    """Writes any Arrow stream, and returns its number of rows."""
    stream = pa.RecordBatchReader.from_stream(data)
    try:
        return _write(_groups(stream), stream.schema, file, form, codec)
    except pa.ArrowException:
        _refuse_foreign_type(stream.schema, form)
        raise


def as_stream(schema: Any, batches: Iterable[Any]) -> Any:
    return pa.RecordBatchReader.from_batches(schema, batches)
