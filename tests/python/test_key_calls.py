"""What gets, takes, cursors and splits accept and return, on tables made by hand."""

import datetime as dt
import decimal

import numpy as np
import pyarrow as pa
import pytest

import zebra_table as zt


def test_get_gives_the_objects_that_pyarrow_does(path):
    noon = dt.datetime(2026, 7, 1, 12, 30, 1, 250_000)
    values = {
        "day": pa.array([noon.date(), dt.date(1, 1, 1)]),
        "price": pa.array([decimal.Decimal("-12.50"), None], pa.decimal128(30, 2)),
        "local": pa.array([noon, None]),
        "zoned": pa.array([noon, noon], pa.timestamp("ms", "Asia/Kolkata")),
        "offset": pa.array([noon, noon], pa.timestamp("us", "-03:30")),
        "time": pa.array([noon.time(), dt.time()]),
        "span": pa.array([dt.timedelta(-3, 5), dt.timedelta()], pa.duration("s")),
        "large": pa.array([2**64 - 1, 0], pa.uint64()),
        "small": pa.array([255, 0], pa.uint8()),
        "real": pa.array([0.5, -1.0], pa.float32()),
        "flag": [True, False],
        "raw": pa.array([b"\xff\0", None], pa.binary(2)),
        "log": [[{"at": "é", "n": [1, None]}, None], []],
        "tags": pa.array([[("a", 1.5)], None], pa.map_(pa.string(), pa.float64())),
        "pair": pa.array([[1, 2], [3, 4]], pa.list_(pa.int8(), 2)),
    }
    zt.write(path, pa.table(values), sort="day DESC, price")
    table, expected = zt.open(path), pa.table(values).to_pylist()
    found = table.get(noon.date(), decimal.Decimal("-12.5")) + table.get(dt.date(1, 1, 1), None)
    assert found == expected
    assert [str(row["zoned"]) for row in found] == [str(row["zoned"]) for row in expected]
    assert table.status() == {
        "bytes": table.info()["bytes"],
        "num_rows": 2,
        "first_key": (noon.date(), decimal.Decimal("-12.50")),
        "last_key": (dt.date(1, 1, 1), None),
    }


def test_what_datetime_cannot_hold_stays_a_count(path):
    zt.write(path, pa.table({"at": pa.array([1, 1000], pa.timestamp("ns"))}), sort="at")
    assert zt.open(path).get_many([1, 1000]) == [
        [{"at": 1}],
        [{"at": dt.datetime(1970, 1, 1, 0, 0, 0, 1)}],
    ]


def test_gets_from_a_versioned_union(tmp_path):
    days = {
        "a": {"k": [1, 1, 2], "v": [1, 5, 1], "x": ["old", None, "two"], "y": [1, 2, 3]},
        "b": {"k": [1, 1, 3], "v": [3, 5, 1], "x": ["mid", None, "three"], "z": [4, 5, 6]},
    }
    for name, rows in days.items():
        zt.write(tmp_path / name, pa.table(rows), sort="k", version_column="v")
    table = zt.open(tmp_path / "*")
    for options in ({}, {"latest": True}, {"columns": "x, source_table", "row_id": True}):
        expected = [pa.table(table.read(where=f"k = {k}", **options)).to_pylist() for k in range(5)]
        assert [table.get(k, **options) for k in range(5)] == expected
        assert (
            table.get_many([*range(5), 4, 1, 1], **options) == expected + [[]] + [expected[1]] * 2
        )
    assert table.get(1, latest=True) == [{"k": 1, "v": 5, "x": "mid", "y": 2, "z": 5}]
    assert pa.table(table.take([5, 0], "k, z")).to_pydict() == {"k": [3, 1], "z": [6, None]}
    cursor = table.cursor("k, x", latest=True)
    assert (cursor.seek_to(2), list(cursor)) == (
        True,
        [{"k": 2, "x": "two"}, {"k": 3, "x": "three"}],
    )


def test_a_cursor_stays_in_its_range_and_at_its_end(path):
    zt.write(path, pa.table({"k": range(0, 20_000, 2)}), sort="k")
    cursor = zt.open(path).cursor(where="k <> 50", start=10, stop=15_000)
    steps = [(cursor.seek_to(key), cursor.row["k"]) for key in (40, 41, 50, 12, 4)]
    assert steps == [(True, 40), (False, 42), (False, 52), (True, 12), (False, 10)]
    assert (cursor.seek_to(14_998), cursor.advance(), cursor.seek_to(40)) == (True, False, False)
    cursor = zt.open(path).cursor()
    assert [row["k"] for row in cursor] == list(range(0, 20_000, 2))
    cursor = zt.open(path).cursor()
    cursor.seek_to_end()
    assert (cursor.seek_to(0), cursor.row) == (False, None)


def test_splits_weigh_the_projected_bytes(path):
    rng = np.random.default_rng(1)
    blobs = [rng.bytes(200) if i < 10_000 else b"" for i in range(40_000)]
    rows = pa.table({"k": rng.random(len(blobs)).cumsum(), "blob": blobs})
    zt.write(path, rows, sort="k", memory_budget=4 << 20)
    for by in ("rows", "key"):
        assert 4000 < zt.open(path).splits(2, by, ["blob"])[0].num_rows < 6000
        assert 17_000 < zt.open(path).splits(2, by, ["k"])[0].num_rows < 23_000


def test_a_table_without_rows(path):
    zt.write(path, pa.table({"k": pa.array([], pa.string())}), sort="k")
    table = zt.open(path)
    assert table.get("a") == table.get_many([]) == table.key_distribution(3) == []
    assert [table.splits(3, by) for by in ("part", "rows", "key")] == [[], [], []]
    assert pa.table(table.take([])).num_rows == pa.table(table.read(start="a")).num_rows == 0
    assert (table.status()["first_key"], table.cursor().row) == (None, None)


def test_keys_may_come_in_arrays(path):
    times = [dt.datetime(2026, 1, 31), dt.datetime(2026, 1, 31, 0, 0, 1)]
    data = pa.table({"at": pa.array(times, pa.timestamp("ms"))})
    zt.write(path, data, sort="at")
    table, found = zt.open(path), [[{"at": time}] for time in times]
    assert table.get_many(data["at"]) == found
    for unit in ("s", "us", "ns"):
        assert table.get_many(np.array([*times, None], f"M8[{unit}]")) == [*found, []]
    assert table.get(np.datetime64("2026-01-31")) == found[0]
    for key in (np.datetime64(1, "ns"), np.datetime64(1, "ps"), np.timedelta64(1, "s")):
        with pytest.raises(zt.InvalidArgument, match="does not fit"):
            table.get(key)


def test_mistakes_are_named(tmp_path):
    rows = pa.table({"k": pa.array([1, 2], pa.int8())})
    zt.write(tmp_path / "sorted", rows, sort="k")
    zt.write(tmp_path / "plain", rows)
    table, plain = zt.open(tmp_path / "sorted"), zt.open(tmp_path / "plain")
    assert table.get(300) == table.get(None) == []
    for message, call in [
        ("cannot hold the text '1'", lambda: table.get("1")),
        ("has 2 values", lambda: table.get(1, 2)),
        ("at least one value", table.get),
        ("not sorted", lambda: plain.get(1)),
        ("not sorted", lambda: plain.read(start=1)),
        ("not sorted", lambda: plain.splits(2, "key")),
        ("must not come after", lambda: table.read(start=2, stop=1)),
        ("must not come before", lambda: table.read(start=1, stop=2, reversed=True)),
        ("version column", lambda: table.get(1, latest=True)),
        ("no row 2", lambda: table.take([0, 2])),
        ("no row -1", lambda: table.take([-1])),
        ("0 shares", lambda: table.splits(0)),
        ("other tables", lambda: table.read(split=plain.splits(1)[0])),
        ("not the token", lambda: table.read(split="1-2")),
    ]:
        with pytest.raises(zt.InvalidArgument, match=message):
            call()
    with pytest.raises(TypeError, match="not bools"):
        table.take(np.array([True, False]))


def test_a_take_keeps_the_metadata_of_the_schema(path):
    zt.write(path, pa.table({"n": [1, 2]}, metadata={"origin": "here"}))
    assert pa.table(zt.open(path).take([1])).schema.metadata == {b"origin": b"here"}
