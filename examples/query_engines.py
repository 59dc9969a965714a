"""Queries one table with Polars, DuckDB and pandas. Each query reads only what it needs.

python examples/query_engines.py NEW_TABLE
"""

import sys

import duckdb
import polars as pl

import zebra_table as zt

path = sys.argv[1]
zt.write(
    path, duckdb.sql("SELECT range AS trip, range % 7 AS day, range % 90 AS delay FROM range(1000)")
)

print(zt.scan_polars(path).filter(pl.col("delay") > 60).select(pl.col("day").mean()).collect())

print(zt.open(path).read(["trip", "delay"], where="trip < 3").to_pandas())

trips = zt.to_duckdb(path)
print(duckdb.sql("SELECT count(*) FROM trips WHERE day IN (0, 6) AND delay > 60").fetchall())
