"""A table as a source of Polars' lazy queries."""

from __future__ import annotations

import functools
from collections.abc import Iterator

import polars as pl
from polars.io.plugins import register_io_source

from ._polars_predicate import push_down
from ._table import Table


def lazy_frame(table: Table) -> pl.LazyFrame:
    return register_io_source(
        functools.partial(_frames, table),
        schema=pl.DataFrame(table.read(limit=0)).schema,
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
    for batch in table.read(columns, where, limit=limit).batches():
        frame = pl.DataFrame(batch)
        yield frame if predicate is None or is_whole else frame.filter(predicate)
