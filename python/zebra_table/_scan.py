"""Turns the arguments of a read into a scan."""

from __future__ import annotations

from . import _arguments, _core
from ._arguments import convert_value
from ._errors import InvalidArgument, InvalidState
from ._layouts import cast_stream
from ._schema import Schema

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    import pandas

    from ._types import Explanation, Splitting


class Batch:
    """Some rows of a scan, for one Arrow consumer, such as ``pyarrow.record_batch``."""

    __slots__ = ("_array", "_scan")

    def __init__(self, scan: Scan, array: object) -> None:
        self._scan = scan
        self._array: object | None = array

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        array, self._array = self._array, None
        if array is None:
            raise InvalidState("this batch was already consumed")
        return self._scan.__arrow_c_schema__(), array


class Scan:
    """Rows that are yet to be read. Each Arrow consumer that is given it reads them afresh."""

    __slots__ = ("_layout", "_reader", "_scan", "_schema")

    def __init__(self, reader: _core.Reader, scan: _core.Scan) -> None:
        self._reader = reader
        self._scan = scan
        self._schema = Schema(reader.check(scan))
        self._layout = _core.ArrowLayout()

    @property
    def schema(self) -> Schema:
        """The columns that the scan returns."""
        return self._schema

    def explain(self) -> Explanation:
        """Runs the scan, and tells what it read and skipped. Its "text" is for people."""
        return self._reader.explain(self._scan)

    def batches(self) -> Iterator[Batch]:
        """Reads the rows in bounded memory. Unlike Arrow's stream, it raises Zebra's exceptions."""
        batches = _core.Batches(self._reader, self._scan)
        while (array := batches.next_array(self._layout)) is not None:
            yield Batch(self, array)

    def to_pandas(self) -> pandas.DataFrame:
        """Reads the rows, with large integers exact even beside nulls. It needs pyarrow."""
        from ._engines import pandas_frame

        keeps_order = not self._scan.reversed and self._reader.sort_info() is None
        return pandas_frame.data_frame(self, keeps_order and len(self._reader.paths()) == 1)

    def _in_layout(self, layout: _core.ArrowLayout) -> Scan:
        self._layout = layout
        return self

    def __arrow_c_schema__(self) -> object:
        return self._schema._schema.to_capsule(self._layout)

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        """A new stream, in the plain layouts unless others are requested."""
        if requested_schema is not None:
            return cast_stream(self, requested_schema)
        return self._reader.stream(self._scan, self._layout)

    def __repr__(self) -> str:
        return f"<zebra_table.Scan of {self._schema}>"


def projection(columns: str | Iterable[str]) -> list[str]:
    if isinstance(columns, str):
        return _core.parse_projection(columns)
    return [_arguments.text("a column", column) for column in columns]


def make_key(reader: _core.Reader, key: object) -> _core.Key:
    """Bytes are a row key, a tuple holds the values of the first sort columns, and all else one."""
    if isinstance(key, bytes):
        return _core.Key.from_bytes(key)
    values = tuple(key) if isinstance(key, tuple | list) else (key,)
    if not values:
        raise InvalidArgument("a key needs at least one value")
    return _core.Key.from_values(reader, values, convert_value)


def make_scan(
    reader: _core.Reader,
    *,
    where: str | None,
    start: object,
    stop: object,
    include_start: bool,
    include_stop: bool,
    reversed: bool,
    limit: int | None,
    split: Splitting | str | None,
    columns: str | Iterable[str] | None = None,
    latest: bool = False,
    row_id: bool = False,
) -> _core.Scan:
    """All of a scan but its cells. The scanner has no use for the last three."""
    scan = _core.Scan()
    scan.where = _arguments.text("where", where)
    if start is not None:
        scan.start = make_key(reader, start)
    if stop is not None:
        scan.stop = make_key(reader, stop)
    scan.include_start, scan.include_stop = bool(include_start), bool(include_stop)
    scan.reversed = bool(reversed)
    if limit is not None:
        scan.limit = _arguments.count("limit", limit)
    if split is not None:
        scan.set_split(split if isinstance(split, str) else split.token)
    if columns is not None:
        scan.columns = projection(columns)
    scan.latest, scan.row_id = bool(latest), bool(row_id)
    return scan
