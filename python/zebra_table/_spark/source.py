"""Spark's side of a read and of a write. Instances are pickled, and run in other processes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql.datasource import (
    DataSource,
    DataSourceArrowWriter,
    DataSourceReader,
    InputPartition,
    WriterCommitMessage,
)
from pyspark.sql.types import StructType

from .. import _arguments, _core, _table
from .._errors import InvalidArgument, InvalidState
from .._scan import Scan
from .._schema import Schema
from .options import Options, threads
from .type_mapping import arrow_schema, convert, spark_schema

READ_OPTIONS = ("columns", "where", "filter", "splits")
WRITE_OPTIONS = ("storage", "sort", "comparator", "version_column")
ROWS_PER_SPLIT = 1 << 20


class ZebraSource(DataSource):
    @classmethod
    def name(cls) -> str:
        return "zebra"

    def schema(self) -> StructType:
        return _Reader(Options(self.options, READ_OPTIONS)).schema

    def reader(self, schema: StructType) -> DataSourceReader:
        reader = _Reader(Options(self.options, READ_OPTIONS))
        if schema != reader.schema:
            raise InvalidArgument(
                f"the read gives {reader.schema.simpleString()}, not {schema.simpleString()}: "
                "either the table was replaced, or a schema was given in place of 'columns'"
            )
        return reader

    def writer(self, schema: StructType, overwrite: bool) -> DataSourceArrowWriter:
        # Neither mode touches a table that exists. To overwrite it would have to be dropped first,
        # and a job that then failed, or that reads it, would have lost it.
        return _Writer(Options(self.options, WRITE_OPTIONS), schema)


# It has no pushFilters. With one, every read fails unless a setting is on; and if it is on, Spark
# keeps what one query pushed for the next query on the same DataFrame.
class _Reader(DataSourceReader):
    def __init__(self, options: Options) -> None:
        self._options = options
        self.schema = spark_schema(pa.schema(self._scan(self._open(), None)))

    def partitions(self) -> list[InputPartition]:
        table = self._open()
        count = self._options.number("splits") or 1 + table.num_rows // ROWS_PER_SPLIT
        cell_filter = self._options.get("filter")
        if cell_filter and _core.filter_remembers_rows(cell_filter):
            count = 1  # Each split would start it afresh, and so give other rows.
        has_versions = table.sort_info and table.sort_info["version_column"]
        splits = table.splits(
            count, "key" if has_versions else "rows", self._options.get("columns")
        )
        return [InputPartition(split.token) for split in splits]

    def read(self, partition: InputPartition | None) -> Iterator[pa.RecordBatch]:
        if partition is None:  # Spark makes one task even of no splits.
            return
        scan = self._scan(self._open(), partition.value)
        yield from convert(pa.RecordBatchReader.from_stream(scan), self.schema)

    def _open(self) -> _table.Table:
        options = self._options
        return _table.open(
            options.paths[0] if len(options.paths) == 1 else options.paths,
            threads=threads(),
            memory_budget=options.memory_budget,
            storage_options=options.storage_options,
        )

    def _scan(self, table: _table.Table, split: str | None) -> Scan:
        option = self._options.get
        return table.read(option("columns"), option("where"), filter=option("filter"), split=split)


@dataclass
class _Prepared(WriterCommitMessage):
    token: str


# A one-shot write: attempts publish nothing, so only those that Spark chose can get in.
class _Writer(DataSourceArrowWriter):
    def __init__(self, options: Options, schema: StructType) -> None:
        self._options = options
        self._schema = schema
        self._loader()  # A bad hint or a taken path fails before any task runs.

    def write(self, iterator: Iterator[pa.RecordBatch]) -> WriterCommitMessage:
        task = TaskContext.get()
        assert task is not None
        inserter = self._loader().get_inserter(f"part-{task.partitionId()}")
        try:
            for batch in convert(iterator, self._schema):  # From the session's time zone.
                inserter.insert_stream(batch.__arrow_c_stream__())
            return _Prepared(inserter.prepare())
        finally:
            inserter.abort()  # It leaves prepared files alone.

    def commit(self, messages: list[WriterCommitMessage | None]) -> None:
        loader = self._loader()
        for number, message in enumerate(messages):
            if not isinstance(message, _Prepared) or loader.commit(message.token) != "committed":
                raise InvalidState(f"Spark gave no part of its own for the partition {number}")
        loader.close()

    def _loader(self) -> _core.Loader:
        given = self._options
        options = _arguments.options(threads(), given.memory_budget)
        options.version_column = given.get("version_column") or ""
        folder = _arguments.folder(given.paths[0], options, given.storage_options)
        layout = _arguments.layout(given.get("storage"), given.get("sort"), given.get("comparator"))
        schema = Schema(arrow_schema(self._schema))._schema
        return _core.Loader(folder, schema, *layout, options)
