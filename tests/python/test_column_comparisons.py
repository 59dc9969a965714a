"""Every pair of types is either refused or compared as DuckDB compares it."""

import datetime as dt
import itertools
import math
import random
from decimal import Decimal

import duckdb
import pyarrow as pa

import zebra_table as zt

WHOLE = [-100, -1, 0, 1, 2, 100]
FRACTIONS = [*WHOLE, -0.0, 0.5, -2.25]
FLOATS = [*FRACTIONS, math.nan, -math.nan, math.inf, -math.inf]
DAYS = [dt.datetime(2020, 1, day) for day in (1, 2, 3)]
TEXTS = ["", "a", "ab", "b", "é"]
COLUMNS = {
    "flag": (pa.bool_(), [False, True]),
    "i8": (pa.int8(), WHOLE),
    "i64": (pa.int64(), [*WHOLE, -(2**63)]),
    "u8": (pa.uint8(), [0, 1, 100, 255]),
    "u64": (pa.uint64(), [0, 1, 100, 2**64 - 1]),
    "f16": (pa.float16(), FLOATS),
    "f32": (pa.float32(), FLOATS),
    "f64": (pa.float64(), FLOATS),
    "whole": (pa.decimal128(20, 0), WHOLE),
    "cents": (pa.decimal128(9, 2), [*map(Decimal, FRACTIONS)]),
    "more_cents": (pa.decimal128(30, 2), [*map(Decimal, FRACTIONS)]),
    "days": (pa.date32(), [day.date() for day in DAYS]),
    "seconds": (pa.timestamp("s"), DAYS),
    "micros": (pa.timestamp("us"), DAYS),
    "name": (pa.string(), TEXTS),
    "blob": (pa.binary(), [text.encode() for text in TEXTS]),
    "pair": (pa.binary(2), [b"ab", b"a\0", "é".encode()]),
}


def test_two_columns_compare_as_in_duckdb(path):
    rng = random.Random(1)
    columns = {
        name: pa.array(rng.choices([*values, None], k=300), type)
        for name, (type, values) in COLUMNS.items()
    }
    zt.write(path, pa.table({"id": range(300), **columns}))
    table = zt.open(path)
    # DuckDB has no float16, and takes only ASCII text for a BLOB.
    columns["f16"] = columns["f16"].cast(pa.float32())
    columns["name"] = columns["name"].cast(pa.binary())
    judge = duckdb.connect()
    judge.from_arrow(pa.table({"id": range(300), **columns})).create("rows")

    compared = set()
    for (left, right), relation in zip(
        itertools.product(COLUMNS, repeat=2), itertools.cycle(["<", "=", ">=", "<>", ">"])
    ):
        where = f'"{left}" {relation} "{right}"'
        try:
            found = pa.table(table.read(["id"], where))["id"].to_pylist()
        except zt.InvalidArgument:
            continue
        expected = judge.sql(f"SELECT id FROM rows WHERE {where} ORDER BY id").fetchall()
        assert found == [row for (row,) in expected], where
        compared.add((left, right))
    assert {("i64", "u64"), ("i8", "f64"), ("f16", "f32"), ("cents", "f64")} <= compared
    assert all((name, name) in compared for name in COLUMNS)
