"""Reading a table by key, by row number and in splits."""

from __future__ import annotations

from . import _arguments, _core
from ._arguments import convert_value
from ._errors import InvalidArgument
from ._layouts import cast_stream
from ._scan import make_key, make_scan, projection
from ._schema import Schema

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, Literal, SupportsIndex

    from ._types import KeyShare, ReaderStatus, Splitting

    Columns = str | Iterable[str] | None

_SPLIT_KINDS = ("part", "rows", "key")


def _converter(column_type: str) -> Callable[[Any], object]:
    from . import _objects  # Its imports take longer than all the rest of the package.

    return _objects.converter(column_type)


def _items(columns: Columns) -> list[str] | None:
    return None if columns is None else projection(columns)


def _listed(values: Any) -> list[Any]:
    """The items of any iterable; those of an Arrow or NumPy array as plain Python objects."""
    if hasattr(values, "to_pylist"):
        return list(values.to_pylist())
    # NumPy would list a time as a bare count, which loses its unit.
    is_time = getattr(getattr(values, "dtype", None), "kind", None) in ("M", "m")
    return list(values.tolist() if hasattr(values, "tolist") and not is_time else values)


class Split:
    """A share of a table's rows, for `Table.read` in any process. Its token alone will do."""

    __slots__ = ("num_rows", "token")

    def __init__(self, token: str, num_rows: int) -> None:
        self.token = token
        self.num_rows = num_rows

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Split) and self.token == other.token

    def __hash__(self) -> int:
        return hash(self.token)

    def __repr__(self) -> str:
        return f"zebra_table.Split({self.token!r}, {self.num_rows})"


class Take:
    """Rows that are yet to be read. Each Arrow consumer that is given it reads them afresh."""

    __slots__ = ("_take",)

    def __init__(self, take: _core.Take) -> None:
        self._take = take

    @property
    def schema(self) -> Schema:
        """The columns that it returns."""
        return Schema(self._take.schema())

    def __arrow_c_schema__(self) -> object:
        return self.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        if requested_schema is not None:
            return cast_stream(self, requested_schema)
        return self._take.stream()


class Cursor:
    """A place among the rows of a scan. Iterating gives the rows from there on."""

    __slots__ = ("_cursor", "_reader")

    def __init__(self, reader: _core.Reader, scan: _core.Scan) -> None:
        self._reader = reader
        self._cursor = _core.Cursor(reader, scan, _converter)

    @property
    def row(self) -> dict[str, Any] | None:
        """The row that it is on, or None at the end."""
        return self._cursor.row()

    def advance(self) -> bool:
        """Goes to the next row. Returns False on reaching the end."""
        return self._cursor.advance()

    def seek_to(self, key: object) -> bool:
        """Goes, back if need be, to the first row not before `key`, and tells if that has the key.

        The key is as `start` takes it. A cursor that is at the end stays there.
        """
        return self._cursor.seek_to(make_key(self._reader, key))

    def seek_to_end(self) -> None:
        """Goes to the end, for good."""
        self._cursor.seek_to_end()

    def __iter__(self) -> Iterator[dict[str, Any]]:
        while (row := self.row) is not None:
            yield row
            self.advance()


class Keyed:
    """The calls of a Table that go by keys and row numbers."""

    __slots__ = ("_last_lookup", "_reader")

    _reader: _core.Reader
    _last_lookup: tuple[object, _core.Lookup]

    def _lookup(self, columns: Columns, latest: bool, row_id: bool) -> _core.Lookup:
        wanted = (_items(columns), bool(latest), bool(row_id))
        last = getattr(self, "_last_lookup", None)
        if last is None or last[0] != wanted:
            last = self._last_lookup = wanted, _core.Lookup(self._reader, *wanted, _converter)
        return last[1]

    def _key(self, values: object) -> _core.Key:
        row = tuple(values) if isinstance(values, tuple | list) else (values,)
        return _core.Key.from_values(self._reader, row, convert_value)

    def get(
        self,
        *key_values: object,
        columns: Columns = None,
        latest: bool = False,
        row_id: bool = False,
    ) -> list[dict[str, Any]]:
        """The stored rows that have a key or, given fewer values, whose keys start so.

        The other arguments are those of `read`.
        """
        key = _core.Key.from_values(self._reader, key_values, convert_value)
        return self._lookup(columns, latest, row_id).get(key)

    def get_many(
        self,
        keys: Iterable[object],
        columns: Columns = None,
        *,
        latest: bool = False,
        row_id: bool = False,
    ) -> list[list[dict[str, Any]]]:
        """What `get` gives for each key, which is a value or a tuple of them."""
        if isinstance(keys, str | bytes):
            raise TypeError(f"keys must be a list of keys, not one {type(keys).__name__}")
        wanted = [self._key(key) for key in _listed(keys)]
        return self._lookup(columns, latest, row_id).get_many(wanted)

    def take(self, row_numbers: Iterable[SupportsIndex], columns: Columns = None) -> Take:
        """The rows at those positions, in that order. They may repeat, but must be there."""
        return Take(_core.Take(self._reader, _listed(row_numbers), _items(columns)))

    def cursor(
        self,
        columns: Columns = None,
        where: str | None = None,
        *,
        start: object = None,
        stop: object = None,
        include_start: bool = True,
        include_stop: bool = False,
        reversed: bool = False,
        split: Splitting | str | None = None,
        latest: bool = False,
        row_id: bool = False,
    ) -> Cursor:
        """A cursor on the first row of what `read` would give."""
        scan = make_scan(
            self._reader,
            where=where,
            start=start,
            stop=stop,
            include_start=include_start,
            include_stop=include_stop,
            reversed=reversed,
            limit=None,
            split=split,
            columns=columns,
            latest=latest,
            row_id=row_id,
        )
        return Cursor(self._reader, scan)

    def splits(
        self, count: int, by: Literal["rows", "part", "key"] = "rows", columns: Columns = None
    ) -> list[Split]:
        """At most `count` splits, none empty, that have each row once.

        Args:
            by: "rows" gives equal shares of the bytes of `columns`. "key" does too, but keeps the
                rows of a key together. "part" gives runs of parts or, for a count of 0, each part.
        """
        if by not in _SPLIT_KINDS:
            raise InvalidArgument(f"by must be 'rows', 'part' or 'key', not {by!r}")
        count, kind = _arguments.count("count", count), _SPLIT_KINDS.index(by)
        return [Split(*each) for each in _core.splits(self._reader, count, kind, _items(columns))]

    def key_distribution(self, count: int, columns: Columns = None) -> list[KeyShare]:
        """The first key, the rows and the bytes of each split by key."""
        count = _arguments.count("count", count)
        return _core.key_distribution(self._reader, count, _items(columns), _converter)

    def status(self) -> ReaderStatus:
        """The bytes of the groups that are not dropped, the rows, and the first and last key."""
        return _core.reader_status(self._reader, _converter)
