"""A table as a source of Polars' lazy queries."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator

import polars as pl
from polars.io.plugins import register_io_source

from .. import _core
from .._table import Table
from .polars_predicate import push_down

# Each filter is a query of its own, which is slow to start and has a thread for each batch.
_BYTES_FILTERED_AT_ONCE = 16 << 20


def lazy_frame(table: Table) -> pl.LazyFrame:
    return register_io_source(
        functools.partial(_frames, table),
        schema=pl.Series(table.read(limit=0)).struct.schema,  # A DataFrame renames a column "".
        is_pure=True,
        explain_name="zebra",
    )


def _frames(
    table: Table,
    columns: list[str] | None,
    predicate: pl.Expr | None,
    limit: int | None,
    batch_size: int | None,
) -> Iterator[pl.DataFrame]:
    """Polars does not test `predicate` again, and `limit` counts the rows before it."""
    where, is_whole = "", False
    if predicate is not None and limit is None:
        where, is_whole = push_down(table, predicate)
    scan = table.read(columns, where, limit=limit)._in_layout(_core.ArrowLayout.views())
    frames = map(pl.DataFrame, scan.batches())
    if predicate is None or is_whole:
        return frames
    return (frame.filter(predicate) for frame in _joined(frames))


def _joined(frames: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    held: list[pl.DataFrame] = []
    size = 0.0
    for frame in frames:
        held.append(frame)
        size += frame.estimated_size()
        if size >= _BYTES_FILTERED_AT_ONCE:
            yield pl.concat(held, rechunk=False)
            held, size = [], 0
    if held:
        yield pl.concat(held, rechunk=False)
