"""Conditions on text that is stored as symbols, where a word can be cut at any place."""

import random

import duckdb
import pyarrow as pa
import pytest

import zebra_table as zt

SYLLABLES = ["a", "ab", "aba", "ra", "cad", "é", "über", "longer syllable than a symbol", " "]


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    rng = random.Random(1)
    values = ["".join(rng.choices(SYLLABLES, k=rng.randrange(30))) for _ in range(9000)]
    values = [None if rng.random() < 0.1 else value for value in values]
    path = tmp_path_factory.mktemp("texts") / "table"
    rows = pa.table({"id": range(len(values)), "text": values})
    zt.write(path, rows, "COMPRESS BY none")
    table = zt.open(path)
    assert table.info()["columns"][1]["encodings"] == ["symbols"]
    return table, rows, [value for value in values if value]


@pytest.mark.parametrize(
    "condition",
    [
        "text LIKE '%{piece}%'",
        "text NOT LIKE '%{piece}%'",
        "text LIKE '%{piece}%a_'",
        "text NOT LIKE '{start}%' AND id > 3000",
        "text = '{whole}' OR id = 7",
        "text <> '{whole}'",
        "text BETWEEN '{start}a' AND '{start}z'",
        "text IN ('{whole}', '{whole}a')",
    ],
)
def test_rows_are_those_that_duckdb_finds(texts, condition):
    table, rows, values = texts
    rng = random.Random(condition)
    for length in [1, 2, 3, 4, 5, 7, 11, 15, 16, 17, 25, 40] * 2:
        whole = rng.choice(values)
        piece = whole[rng.randrange(len(whole)) :][:length]
        where = condition.format(piece=piece, start=whole[:length], whole=whole)
        expected = duckdb.from_arrow(rows).filter(where).select("id").order("id").fetchall()
        assert pa.table(table.read(["id"], where))["id"].to_pylist() == [i for (i,) in expected]
