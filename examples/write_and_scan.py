"""Writes an Arrow table, then scans it with pyarrow, Polars and DuckDB.

python examples/write_and_scan.py NEW_TABLE
"""

import sys

import duckdb
import polars as pl
import pyarrow as pa

import zebra_table as zt

path = sys.argv[1]
zt.write(path, pa.table({"city": ["Oslo", "Lima", "Oslo"], "rain": [3.5, 0.0, 12.0]}))

table = zt.open(path)
print(table.schema)

wet = table.read(where="rain > 1")
print(pa.table(wet).to_pydict())
print(pl.DataFrame(wet)["rain"].sum())
print(duckdb.sql("SELECT city, max(rain) FROM wet GROUP BY city").fetchall())
