"""A table's cells, as HBase returns them."""

from __future__ import annotations

from collections import namedtuple

from . import _arguments, _core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import NamedTuple, Self, TypeAlias

    Name: TypeAlias = str | bytes
    Cells: TypeAlias = Name | Iterable[Name | tuple[Name, Name]]

    class Cell(NamedTuple):
        family: bytes
        qualifier: bytes
        timestamp: int
        value: bytes

    class Result(NamedTuple):
        row: bytes
        cells: list[Cell]
else:  # Importing typing takes longer than all of this package.
    Cell = namedtuple("Cell", "family qualifier timestamp value")
    Result = namedtuple("Result", "row cells")

_MOST_VERSIONS = 2**31 - 1


class Scanner:
    """An iterator of Results, for one thread at a time. `close` stops it early."""

    __slots__ = ("_ready", "_scanner")

    def __init__(self, reader: _core.Reader, scan: _core.Scan) -> None:
        self._scanner = _core.Scanner(reader, scan)
        self._ready: Iterator[Result] = iter(())

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Result:
        for result in self._ready:
            return result
        self._ready = iter(self._scanner.next_results(Result, Cell))
        return next(self._ready)

    def close(self) -> None:
        """Lets go of the scan's files and memory."""
        self._ready = iter(())
        self._scanner.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _encoded(what: str, name: Name) -> bytes:
    if not isinstance(name, str | bytes):
        raise TypeError(f"{what} must be a str or bytes, not {type(name).__name__}")
    return name.encode() if isinstance(name, str) else name


def _selected(item: Name | tuple[Name, Name]) -> tuple[bytes, bytes | None]:
    if isinstance(item, tuple):
        family, qualifier = item
        return _encoded("a family", family), _encoded("a qualifier", qualifier)
    family, colon, qualifier = _encoded("a column", item).partition(b":")
    return family, qualifier if colon else None


def _listed(cells: Cells | None) -> Iterable[Name | tuple[Name, Name]]:
    if isinstance(cells, str | bytes):
        return [item.strip() for item in _encoded("columns", cells).split(b",")]
    return cells or ()


def choose_cells(
    scan: _core.Scan,
    cells: Cells | None,
    filter: Name | None,
    versions: int | None,
    time_range: tuple[int, int] | None,
    batch: int | None = None,
) -> _core.Scan:
    """Sets the members of `scan` that speak of cells."""
    if versions is not None:
        versions = min(_arguments.count("versions", versions), _MOST_VERSIONS)
    if time_range is not None:
        first, end = (_arguments.count("each end of time_range", time) for time in time_range)
        time_range = first, end
    _core.choose_cells(
        scan,
        [_selected(item) for item in _listed(cells)],
        None if filter is None else _encoded("filter", filter),
        versions,
        time_range,
        None if batch is None else _arguments.count("batch", batch),
    )
    return scan
