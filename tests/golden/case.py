"""What a golden table is written from, and so what it must read as."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

import zebra_table as zt

TABLES = Path(__file__).with_name("tables")


def noise(bound, *seed):
    """Like a random number below `bound`, but the same in every version of Python."""
    return int.from_bytes(hashlib.sha256(repr(seed).encode()).digest()) % bound


def pick(values, *seed):
    return values[noise(len(values), *seed)]


@dataclass
class Case:
    """Rows are dicts of plain values. A date or a time is the count of its unit."""

    schema: pa.Schema
    rows: list[dict]  # As they are read.
    options: dict = field(default_factory=dict)  # Of `zt.write`.
    meta_blocks: dict[str, bytes] = field(default_factory=dict)
    writer: Callable[[Path], None] | None = None  # If `zt.write` will not do.

    @staticmethod
    def of(count, columns, **options):
        """`columns` has, for each name, a type and a function of the row's number."""
        schema = pa.schema([(name, type) for name, (type, _) in columns.items()])
        rows = [{name: value(i) for name, (_, value) in columns.items()} for i in range(count)]
        return Case(schema, rows, options)

    def arrow(self, rows=None):
        return pa.Table.from_pylist(self.rows if rows is None else rows, self.schema)

    def write(self, path):
        if self.writer:
            self.writer(path)
        else:
            zt.write(path, self.arrow(), **self.options)
