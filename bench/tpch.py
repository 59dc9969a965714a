"""The row in which Polars and DuckDB run TPC-H's Q1 and Q6, on Zebra and on Parquet."""

import datetime as dt
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa

import zebra_table as zt
from datasets import Q6
from engines import DUCKDB
from queries import Query
from race import Entrant, require_equal, timed
from session import Session

Q6_ROWS = Query("Q6", tests=Q6)
Q1_LAST_DAY = dt.date(1998, 9, 2)
PARQUET_FILES = ["polars-uncompressed", "polars-lz4", "duckdb-uncompressed", "duckdb-zstd-v2"]

SQL = {
    "Q1": f"""
        SELECT l_returnflag, l_linestatus, sum(l_quantity), sum(l_extendedprice),
               sum(l_extendedprice * (1 - l_discount)),
               sum(l_extendedprice * (1 - l_discount) * (1 + l_tax)),
               avg(l_quantity), avg(l_extendedprice), avg(l_discount), count(*)
        FROM lineitem WHERE l_shipdate <= DATE '{Q1_LAST_DAY}' GROUP BY ALL ORDER BY ALL""",
    "Q6": f"SELECT sum(l_extendedprice * l_discount) FROM lineitem WHERE {Q6_ROWS.sql()}",
}


def _polars_q1(lineitem: pl.LazyFrame) -> pl.LazyFrame:
    groups = ["l_returnflag", "l_linestatus"]
    discounted = pl.col("l_extendedprice") * (Decimal(1) - pl.col("l_discount"))
    return (
        lineitem.filter(pl.col("l_shipdate") <= Q1_LAST_DAY)
        .group_by(groups)
        .agg(
            pl.col("l_quantity", "l_extendedprice").sum(),
            discounted.sum().alias("discounted"),
            (discounted * (Decimal(1) + pl.col("l_tax"))).sum().alias("charged"),
            # Rounded, since the sum of floats depends on how the rows are cut into batches.
            pl.col("l_quantity", "l_extendedprice", "l_discount")
            .mean()
            .round(4)
            .name.prefix("avg"),
            pl.len(),
        )
        .sort(groups)
    )


def _polars_q6(lineitem: pl.LazyFrame) -> pl.LazyFrame:
    revenue = (pl.col("l_extendedprice") * pl.col("l_discount")).sum()
    return lineitem.filter(Q6_ROWS.expression(pl.col, contains=None)).select(revenue)


def _in_polars(
    query: str, engine: str, scan: Callable[[Path], pl.LazyFrame], path: Path
) -> pa.Table:
    return {"Q1": _polars_q1, "Q6": _polars_q6}[query](scan(path)).collect(engine=engine).to_arrow()


def _in_duckdb(query: str, scan: Callable[[str], duckdb.DuckDBPyRelation], path: Path) -> pa.Table:
    return scan(str(path)).query("lineitem", SQL[query]).to_arrow_table()


def _race(session: Session, name: str, runs: list[tuple[str, str, Callable[[], pa.Table]]]) -> None:
    """The last run, which is on Parquet, gives the answer that all must give."""
    expected = runs[-1][2]
    entrants = [
        Entrant(
            peer, setting, partial(timed, run), lambda run=run: require_equal(run(), expected())
        )
        for peer, setting, run in runs
    ]
    session.race(name, entrants)


def engines(session: Session) -> None:
    if not session.data.name.startswith("lineitem"):
        return
    table = session.stored("zebra-default")
    files = {name: session.stored(name) for name in PARQUET_FILES}
    for query in [query for query in SQL if session.options.query in query]:
        if session.includes("polars"):
            runs = [("zebra", "default", partial(_in_polars, query, "auto", zt.scan_polars, table))]
            runs += [
                (
                    "polars",
                    f"{name}, {engine}",
                    partial(_in_polars, query, engine, pl.scan_parquet, file),
                )
                for name, file in files.items()
                for engine in ("streaming", "in-memory")
            ]
            _race(session, f"engines: {query} in Polars", runs)
        if session.includes("duckdb"):
            to_duckdb = partial(zt.to_duckdb, connection=DUCKDB)
            runs = [("zebra", "default", partial(_in_duckdb, query, to_duckdb, table))]
            runs += [
                ("duckdb", name, partial(_in_duckdb, query, DUCKDB.read_parquet, file))
                for name, file in files.items()
            ]
            _race(session, f"engines: {query} in DuckDB", runs)
