from __future__ import annotations

import os

from . import _arguments, _core
from ._schema import Schema

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ._types import Path, SortInfo, TableInfo


class Scan:
    """Rows that are yet to be read. Each Arrow consumer that is given it reads them afresh."""

    __slots__ = ("_reader", "_scan", "_schema")

    def __init__(self, reader: _core.Reader, scan: _core.Scan) -> None:
        self._reader = reader
        self._scan = scan
        self._schema = Schema(reader.check(scan))

    @property
    def schema(self) -> Schema:
        """The columns that the scan returns."""
        return self._schema

    def __arrow_c_schema__(self) -> object:
        return self._schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """A new stream in the plain layouts. A consumer that requests others casts by itself."""
        return self._reader.stream(self._scan)

    def __repr__(self) -> str:
        return f"<zebra_table.Scan of {self._schema}>"


class MetaBlockReader:
    """Streams a meta block out of a table."""

    __slots__ = ("_block",)

    def __init__(self, block: _core.MetaBlockReader) -> None:
        self._block = block

    def read(self, size: int | None = None) -> bytes:
        """The next `size` bytes, fewer only at the end. By default, all that are left."""
        return self._block.read(None if size is None or size < 0 else size)


class Table:
    """A closed table; see `open`. Safe to share between threads."""

    __slots__ = ("_path", "_reader")

    def __init__(self, path: Path, options: _core.Options) -> None:
        self._path = path
        self._reader = _core.Reader(_arguments.folder(path), options)

    @property
    def schema(self) -> Schema:
        """The columns of the table."""
        return Schema(self._reader.schema())

    @property
    def num_rows(self) -> int:
        """The number of stored rows."""
        return self._reader.num_rows()

    @property
    def sort_info(self) -> SortInfo | None:
        """The sort columns, comparator and version column of a sorted table."""
        return self._reader.sort_info()

    def meta_block(self, name: str) -> MetaBlockReader:
        """Opens a meta block; `status` lists them. Raises MetaBlockDoesNotExist."""
        return MetaBlockReader(self._reader.meta_block(name))

    def read(
        self,
        columns: str | Iterable[str] | None = None,
        where: str | None = None,
        *,
        limit: int | None = None,
    ) -> Scan:
        """Plans a scan, in table order. The arguments are checked now; rows are read on demand.

        Args:
            columns: Names, or a projection such as ``'id, "unit price"'``. None means all.
            where: An SQL condition on any columns, such as ``"price < 10 AND name LIKE 'A%'"``.
            limit: The most rows to return.
        """
        if isinstance(columns, str):
            columns = _core.parse_projection(columns)
        names = None if columns is None else [_arguments.text("a column", c) for c in columns]
        limit = None if limit is None else _arguments.count("limit", limit)
        return Scan(self._reader, _core.Scan(names, _arguments.text("where", where), limit))

    def info(self) -> TableInfo:
        """The sizes and encodings of the table's columns, column groups and parts."""
        return self._reader.info()

    def verify(self) -> list[str]:
        """Checks every byte. Returns a message for each damaged place: none if all is sound."""
        return self._reader.verify()

    def __arrow_c_schema__(self) -> object:
        return self.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._reader.stream(_core.Scan(None, "", None))

    def __repr__(self) -> str:
        return f"<zebra_table.Table {os.fsdecode(self._path)!r}, {self.num_rows} rows>"


def open(path: Path, *, threads: int | None = None, memory_budget: int | None = None) -> Table:
    """Opens a closed table. Raises InvalidState if there is none at `path`.

    Args:
        threads: The most threads that one scan keeps busy. By default, every core.
        memory_budget: Roughly the most bytes that one scan holds. By default, 256 MiB.
    """
    return Table(path, _arguments.options(threads, memory_budget))
