"""The ways into Polars and DuckDB. Each engine is imported only when it is asked for."""

from __future__ import annotations

from .._table import Table, open

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    import duckdb
    import polars

    from .._types import Path


def _table(source: Table | Path | Iterable[Path]) -> Table:
    return source if isinstance(source, Table) else open(source)


def scan_polars(source: Table | Path | Iterable[Path]) -> polars.LazyFrame:
    """A LazyFrame whose queries read only the columns and rows that they need.

    Args:
        source: An open table, or what `open` takes.
    """
    from . import polars_source

    return polars_source.lazy_frame(_table(source))


def to_duckdb(
    source: Table | Path | Iterable[Path], connection: duckdb.DuckDBPyConnection | None = None
) -> duckdb.DuckDBPyRelation:
    """A DuckDB relation whose queries read only the columns and rows that they need.

    Args:
        source: An open table, or what `open` takes.
        connection: The one that will run the queries. By default, that of ``duckdb.sql``.
    """
    import duckdb

    try:
        from . import duckdb_source
    except ImportError as error:
        raise ImportError(
            f"duckdb {duckdb.__version__} lacks the interface that to_duckdb uses in 2.0. "
            "Install that version, or query zebra_table.open(path).read(...)"
        ) from error
    connection = connection or duckdb.default_connection()
    return connection.from_arrow(duckdb_source.TableSource(_table(source)))
