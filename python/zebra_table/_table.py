from __future__ import annotations

import os

from . import _arguments, _core
from ._errors import Error, InvalidState
from ._keys import Keyed
from ._layouts import cast_stream
from ._scan import Scan, make_key, make_scan
from ._scanner import Cell, Result, Scanner, choose_cells
from ._schema import Schema

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ._scanner import Cells
    from ._types import Path, Progress, SortInfo, Splitting, StorageOptions, TableInfo


class MetaBlockReader:
    """Streams a meta block out of a table."""

    __slots__ = ("_block",)

    def __init__(self, block: _core.MetaBlockReader) -> None:
        self._block = block

    def read(self, size: int | None = None) -> bytes:
        """The next `size` bytes, fewer only at the end. By default, all that are left."""
        return self._block.read(None if size is None or size < 0 else size)


class Table(Keyed):
    """A closed table, or a union of them; see `open`. Safe to share between threads.

    Unpickling one opens the same tables again. Its pickle holds its `storage_options`.
    """

    __slots__ = ("_given_path", "_options", "_storage_options", "_working_folder")

    def __init__(
        self,
        path: Path | Iterable[Path],
        options: _core.Options,
        storage_options: StorageOptions | None,
    ) -> None:
        self._options, self._storage_options = options, storage_options
        if isinstance(path, str | bytes | os.PathLike):
            self._given_path: str | None = os.fsdecode(path)
            self._reader = _core.Reader(_arguments.folder(path, options, storage_options), options)
        else:
            self._given_path = None
            self._reader = _core.Reader(_arguments.folders(path, options, storage_options), options)
        try:
            self._working_folder = os.getcwd()
        except FileNotFoundError:  # Then no path was relative.
            self._working_folder = ""

    @property
    def paths(self) -> list[str]:
        """The tables, in the order that ``source_table`` counts."""
        return [os.fsdecode(path) for path in self._reader.paths()]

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
        filter: str | bytes | None = None,
        versions: int | None = None,
        *,
        cells: Cells | None = None,
        time_range: tuple[int, int] | None = None,
        start: object = None,
        stop: object = None,
        include_start: bool = True,
        include_stop: bool = False,
        reversed: bool = False,
        limit: int | None = None,
        split: Splitting | str | None = None,
        latest: bool = False,
        row_id: bool = False,
    ) -> Scan:
        """Plans a scan, in table order. The arguments are checked now; rows are read on demand.

        Args:
            columns: Names, or a projection such as ``'id, pos.x, "unit price"'``. None means all.
            where: An SQL condition on any columns, such as ``"price < 10 AND name LIKE 'A%'"``.
            filter: With this or any of the next three, the rows hold only what `scanner` returns.
            versions: As for `scanner`.
            cells: What `scanner` takes as `columns`.
            time_range: As for `scanner`.
            start: The key to start at: a value, a tuple of the first sort columns' values, or a
                row key as bytes. None is open.
            stop: The key to stop at. In a reversed scan it is the lower one.
            limit: The most rows to return.
            split: One of `splits`, or its token.
            latest: Gives one row a key, with the newest value of each cell, and tests that row.
            row_id: Puts each row's position first, as the column ``row_id``.
        """
        scan = make_scan(
            self._reader,
            where=where,
            start=start,
            stop=stop,
            include_start=include_start,
            include_stop=include_stop,
            reversed=reversed,
            limit=limit,
            split=split,
            columns=columns,
            latest=latest,
            row_id=row_id,
        )
        return Scan(self._reader, choose_cells(scan, cells, filter, versions, time_range))

    def scanner(
        self,
        columns: Cells | None = None,
        where: str | None = None,
        filter: str | bytes | None = None,
        versions: int | None = None,
        *,
        time_range: tuple[int, int] | None = None,
        start: object = None,
        stop: object = None,
        include_start: bool = True,
        include_stop: bool = False,
        reversed: bool = False,
        limit: int | None = None,
        batch: int | None = None,
        split: Splitting | str | None = None,
    ) -> Scanner:
        """Iterates over rows of cells, as HBase does. The other arguments are those of `read`.

        Args:
            columns: Each is ``"family"``, ``"family:qualifier"`` or such a pair. None means all.
            filter: In HBase's filter language. Give bytes for operands that are not UTF-8.
            versions: The most of each cell, and no more than its group's VERSIONS. By default, 1.
            time_range: The first timestamp, and the one after the last.
            batch: The most cells in one result.
        """
        scan = make_scan(
            self._reader,
            where=where,
            start=start,
            stop=stop,
            include_start=include_start,
            include_stop=include_stop,
            reversed=reversed,
            limit=limit,
            split=split,
        )
        choose_cells(scan, columns, filter, versions, time_range, batch)
        return Scanner(self._reader, scan)

    def get_cells(
        self,
        key: object,
        columns: Cells | None = None,
        filter: str | bytes | None = None,
        versions: int | None = None,
        *,
        time_range: tuple[int, int] | None = None,
    ) -> list[Result]:
        """HBase's Get: what `scanner` gives for one key, which is like its `start`."""
        scan = choose_cells(_core.Scan(), columns, filter, versions, time_range)
        return _core.get_cells(self._reader, make_key(self._reader, key), scan, Result, Cell)

    def merge(
        self, path: Path, *, storage: str | None = None, progress: Progress | None = None
    ) -> None:
        """Writes all that this union reads as one new table, all or nothing.

        Args:
            storage: A hint that takes the place of the tables' own column groups.
            progress: Is called now and then with the rows done and the rows in all.
        """
        _core.merge(*self._for_copy(path), storage, progress)

    def _for_copy(self, path: Path) -> tuple[_core.Reader, _core.Path]:
        """A copy is written through its reader's storage, which must therefore reach `path`."""
        paths = self.paths
        *tables, target = _arguments.folders([*paths, path], self._options, self._storage_options)
        if _arguments.is_s3(path) and not any(map(_arguments.is_s3, paths)):
            return _core.Reader(tables, self._options), target
        return self._reader, target

    def info(self) -> TableInfo:
        """Sizes, nulls, ranges and encodings of columns; groups, parts, and a salvage's losses."""
        return _core.info(self._reader)

    def verify(self) -> list[str]:
        """The messages of `zebra_table.verify`, for each table: none if all is sound."""
        return self._reader.verify()

    def __arrow_c_schema__(self) -> object:
        return self.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        if requested_schema is not None:
            return cast_stream(self, requested_schema)
        return self._reader.stream(_core.Scan(), _core.ArrowLayout())

    def __reduce__(self) -> tuple[object, ...]:
        paths = [
            path if _arguments.is_s3(path) else os.path.join(self._working_folder, path)
            for path in self.paths
        ]
        is_union = self.paths != [self._given_path]  # A list or a glob, even of one table.
        return _reopen, (
            paths if is_union else paths[0],
            self._options.threads,
            self._options.memory_budget,
            self._storage_options,
            self._fingerprint(),
        )

    def _fingerprint(self) -> list[str]:
        """A split's token depends on the IDs of its tables. Without rows there is no split."""
        return [str(self.schema), *(split.token for split in self.splits(1, "part"))]

    def __repr__(self) -> str:
        first, *others = self.paths
        more = f" and {len(others)} more" if others else ""
        return f"<zebra_table.Table {first!r}{more}, {self.num_rows} rows>"


def open(
    path: Path | Iterable[Path],
    *,
    threads: int | None = None,
    memory_budget: int | None = None,
    storage_options: StorageOptions | None = None,
) -> Table:
    """Opens a closed table or, given a glob or a list, their union.

    Raises InvalidState if a path has no table, or one that is not closed.

    Args:
        threads: The most threads that one scan keeps busy. By default, every core.
        memory_budget: Roughly the most bytes that one scan holds, and that gets keep cached. By
            default, 256 MiB.
        storage_options: As in `write`, for ``s3://`` URLs. They also serve copies of the table.
    """
    return Table(path, _arguments.options(threads, memory_budget), storage_options)


class _Unopened:
    """Stands for a Table that could not be opened again, and raises the cause when it is used.

    An error while unpickling would kill a worker of `multiprocessing.Pool`, and hang the pool.
    """

    def __init__(self, cause: Error) -> None:
        self._cause = cause

    def __getattr__(self, name: str) -> object:
        raise self._cause


def _reopen(
    path: str | list[str],
    threads: int,
    memory_budget: int,
    storage_options: StorageOptions | None,
    fingerprint: list[str],
) -> Table | _Unopened:
    try:
        table = Table(path, _arguments.options(threads, memory_budget), storage_options)
        if table._fingerprint() != fingerprint:
            raise InvalidState(f"{table!r} is not the table that was pickled, but has replaced it")
    except Error as error:
        return _Unopened(error)
    return table
