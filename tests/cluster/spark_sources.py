"""Data sources that Spark's workers import."""

import pathlib
import time

import pyarrow as pa
from pyspark import TaskContext
from pyspark.sql.datasource import DataSource, DataSourceArrowWriter, DataSourceReader, EqualTo

from zebra_table._spark.source import ZebraSource


class Troubled(ZebraSource):
    """Zebra, but the first attempts at three partitions go wrong. Each leaves a note."""

    @classmethod
    def name(cls):
        return "troubled"

    def writer(self, schema, overwrite):
        notes = pathlib.Path(self.options.pop("notes"))
        return TroubledWriter(super().writer(schema, overwrite), notes)


class TroubledWriter(DataSourceArrowWriter):
    def __init__(self, writer, notes):
        self.writer = writer
        self.notes = notes

    def write(self, iterator):
        task = TaskContext.get()
        trouble = None if task.attemptNumber() else task.partitionId()

        def stamped():
            for batch in iterator:
                attempts = pa.array([task.attemptNumber()] * len(batch), pa.int32())
                yield batch.set_column(1, batch.field(1), attempts)
                if trouble == 0:
                    (self.notes / "failed midway").touch()
                    raise RuntimeError("a task fails midway")

        prepared = self.writer.write(stamped())
        if trouble == 1:
            (self.notes / "failed when prepared").touch()
            raise RuntimeError("a task fails when it has prepared")
        if trouble == 2:
            (self.notes / "straggled").touch()
            time.sleep(120)
        return prepared

    def commit(self, messages):
        self.writer.commit(messages)


class Pushing(DataSource):
    """The numbers below 5, from a reader that takes over tests for equality."""

    def schema(self):
        return "id long"

    def reader(self, schema):
        return PushingReader()


class PushingReader(DataSourceReader):
    def __init__(self):
        self.wanted = []

    def pushFilters(self, filters):
        self.wanted = [each.value for each in filters if isinstance(each, EqualTo)]
        return [each for each in filters if not isinstance(each, EqualTo)]

    def read(self, partition):
        return ((id,) for id in range(5) if all(id == value for value in self.wanted))
