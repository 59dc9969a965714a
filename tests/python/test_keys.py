"""Gets, ranges, takes, cursors and splits agree with picking rows out of a full scan."""

import datetime as dt
import decimal
import itertools
import os
import pickle
import subprocess
import sys

import numpy as np
import pyarrow as pa
import pytest

import zebra_table as zt
from columns import SHAPES, TYPES, assert_same, column, pool
from nested import random_hint, random_table

SMALL_STRIPES = 1 << 19


def key_values(array):
    """What stands for each value in a key."""
    if pa.types.is_temporal(array.type):
        array = array.view(pa.type_for_alias(f"int{array.type.bit_width}"))
    elif array.type == pa.float16():
        array = array.cast(pa.float64())
    return array.to_pylist()


def same_key(value, comparator):
    if value != value:
        return "NaN"
    if comparator == "ignore-case" and isinstance(value, str | bytes):
        return (value.encode() if isinstance(value, str) else value).lower()
    return value


def write_parts(path, rows, cuts, **layout):
    """`rows` are in order, and so are the parts between the cuts."""
    writer = zt.Writer(path, rows.schema, memory_budget=SMALL_STRIPES, **layout)
    for i, (begin, end) in enumerate(itertools.pairwise([0, *sorted(cuts), len(rows)])):
        inserter = writer.get_inserter(f"part-{i}")
        inserter.insert(rows[begin:end])
        inserter.close()
    writer.close()


class Sample:
    """Rows in key order, of which a third of the keys are left out of the table.

    `ranks[n]` numbers the distinct keys of the first n + 1 sort columns, for each row.
    """

    def __init__(self, folder, rng, types, comparator=None, tables=1):
        self.rng, size = rng, 12_000
        keys = {}
        for i, type in enumerate(types):
            shape = "few" if i + 1 < len(types) and rng.random() < 0.5 else rng.choice(SHAPES)
            keys[f"k{i}"] = column(rng, pool(rng, type), shape, size, rng.choice([0, 0.1]))
        if comparator == "ignore-case":
            keys["k0"] = pa.array(
                [t and rng.choice([t, t.upper()]) for t in key_values(keys["k0"])]
            )
        sort = ", ".join(name + rng.choice(["", " DESC"]) for name in keys)
        layout = {"sort": sort, "comparator": comparator}
        zt.write(folder / "all", pa.table(keys), **layout)
        rows = pa.table(zt.open(folder / "all")).combine_chunks()
        self.keys = list(zip(*(key_values(each.chunk(0)) for each in rows.columns), strict=True))
        forms = [[same_key(value, comparator) for value in key] for key in self.keys]
        self.ranks = [
            np.cumsum([0] + [a[: n + 1] != b[: n + 1] for a, b in itertools.pairwise(forms)])
            for n in range(len(types))
        ]
        self.stored = np.flatnonzero((rng.random(size) < 0.66)[self.ranks[-1]])
        filler = pa.array(np.frombuffer(rng.bytes(16 * size), "S16"), pa.binary())
        rows = rows.append_column("id", pa.array(np.arange(size))).append_column("filler", filler)
        homes = rng.integers(tables, size=size)
        for home in range(tables):
            own = rows.take(self.stored[homes[self.stored] == home])
            storage = rng.choice(["", "[k0]"])
            cuts = rng.integers(len(own) + 1, size=3)
            write_parts(folder / f"t{home}", own, cuts, storage=storage, **layout)
        self.stored = self.stored[np.lexsort((homes[self.stored], self.ranks[-1][self.stored]))]
        self.table = zt.open(folder / "t0" if tables == 1 else folder / "t*")

    def probe(self):
        """A key or key prefix, and how each stored row stands to it."""
        row, n = self.rng.integers(len(self.keys)), self.rng.integers(len(self.ranks))
        return self.keys[row][: n + 1], np.sign(self.ranks[n][self.stored] - self.ranks[n][row])

    def ids(self, **scan):
        return pa.table(self.table.read(["id"], **scan))["id"].to_pylist()

    def check_gets(self):
        probes = [self.probe() for _ in range(40)]
        expected = [self.stored[order == 0].tolist() for _, order in probes]
        singly = [self.table.get(*key, columns=["id"]) for key, _ in probes]
        assert [[row["id"] for row in rows] for rows in singly] == expected
        assert self.table.get_many([key for key, _ in probes], ["id"]) == singly

    def check_ranges(self):
        for _ in range(8):
            (low, to_low), (high, to_high) = sorted(
                (self.probe(), self.probe()), key=lambda probe: -probe[1].sum()
            )
            with_low, with_high, reversed = self.rng.random(3) < 0.5
            inside = (to_low > -int(with_low)) & (to_high < int(with_high))
            ends = [(low, with_low), (high, with_high)][:: -1 if reversed else 1]
            names = [("start", "include_start"), ("stop", "include_stop")]
            scan = {
                k: v for pair in zip(names, ends, strict=True) for k, v in zip(*pair, strict=True)
            }
            try:
                ids = self.ids(reversed=reversed, **scan)
            except zt.InvalidArgument:
                assert not inside.any()
            else:
                assert ids == self.stored[inside].tolist()[:: -1 if reversed else 1]

    def check_splits(self):
        for by in ("part", "rows", "key"):
            count = self.rng.integers(1, 9)
            splits = pickle.loads(pickle.dumps(self.table.splits(count, by)))
            shares = [self.ids(split=split) for split in splits]
            assert len(splits) <= count
            assert all(0 < len(ids) == s.num_rows for ids, s in zip(shares, splits, strict=True))
            assert sorted(itertools.chain(*shares)) == sorted(self.stored)
        assert list(itertools.chain(*shares)) == self.stored.tolist()
        assert all(
            self.ranks[-1][a[-1]] < self.ranks[-1][b[0]] for a, b in itertools.pairwise(shares)
        )
        distribution = self.table.key_distribution(count)
        assert [share["num_rows"] for share in distribution] == [len(ids) for ids in shares]

    def check_cursor(self):
        reversed = self.rng.random() < 0.5
        step = -1 if reversed else 1
        cursor = self.table.cursor(["id"], reversed=reversed)
        for _ in range(8):
            key, order = self.probe()
            ahead = self.stored[order * step >= 0][::step].tolist()
            if len(ahead) > 90:
                assert cursor.seek_to(key) == (order == 0).any()
                assert [row["id"] for row in itertools.islice(cursor, 90)] == ahead[:90]

    def check(self):
        assert self.ids() == self.stored.tolist()
        assert self.table.verify() == []
        self.check_gets()
        self.check_ranges()
        self.check_splits()
        self.check_cursor()


@pytest.mark.parametrize("seed", range(len(TYPES)), ids=map(str, TYPES))
def test_a_key_of_each_type(tmp_path, seed):
    Sample(tmp_path, np.random.default_rng(seed), [TYPES[seed]]).check()


@pytest.mark.parametrize("seed", range(12))
def test_keys_of_several_columns_and_tables(tmp_path, seed):
    rng = np.random.default_rng(seed)
    types = [TYPES[i] for i in rng.integers(len(TYPES), size=rng.integers(2, 4))]
    Sample(tmp_path, rng, types, tables=1 + seed % 3).check()


@pytest.mark.parametrize("comparator", ["reverse", "ignore-case"])
@pytest.mark.parametrize("seed", range(3))
def test_comparators(tmp_path, comparator, seed):
    types = [pa.string(), pa.binary()][: 1 + seed % 2]
    Sample(tmp_path, np.random.default_rng(seed), types, comparator, 1 + seed // 2).check()


@pytest.mark.parametrize("comparator", [None, "reverse", "ignore-case"])
@pytest.mark.parametrize("sort", ["t, n, x", "n DESC, t DESC", "x", "x DESC, n"])
def test_where_on_sort_columns_answers_as_on_unsorted_rows(tmp_path, sort, comparator):
    rng = np.random.default_rng(7)
    values = {
        "t": [None, "", "a", "A", "a\0", "ab", "B", "b", "c"],
        "n": [None, -128, -1, 0, 1, 2, 127],
        "x": [None, -np.nan, -np.inf, -1.5, -0.0, 0.0, 2.5, np.inf, np.nan],
    }
    rows = pa.table(
        {k: pa.array(v).take(rng.integers(len(v), size=5000)) for k, v in values.items()}
    )
    rows = rows.append_column("id", pa.array(np.arange(len(rows))))
    zt.write(tmp_path / "plain", rows)
    zt.write(tmp_path / "sorted", rows, sort=sort, comparator=comparator)
    literals = {
        "t": ["''", "'a'", "'B'", "'bb'"],
        "n": ["-1", "0", "1.5", "127"],
        "x": ["0", "2.5", "-2"],
    }

    def condition(depth):
        if depth and rng.random() < 0.7:
            terms = [condition(depth - 1) for _ in range(rng.integers(2, 4))]
            return rng.choice(["", "", "NOT "]) + f"({rng.choice([' AND ', ' OR ']).join(terms)})"
        name = rng.choice(list(literals))
        a, b = rng.choice(literals[name], 2)
        tests = [f"{op} {a}" for op in ("=", "=", "<>", "<", "<=", ">", ">=")]
        return f"{name} {rng.choice([*tests, f'IN ({a}, {b})', 'IS NULL', 'IS NOT NULL'])}"

    tables = zt.open(tmp_path / "plain"), zt.open(tmp_path / "sorted")
    for where in ["t LIKE 'a%'", *(condition(2) for _ in range(60))]:
        plain, found = (pa.table(t.read(["id"], where))["id"].to_numpy() for t in tables)
        assert np.array_equal(np.sort(found), plain), where


@pytest.mark.parametrize("nulls", [0, 0.3, "blocks"])
@pytest.mark.parametrize("shape", SHAPES)
def test_take_of_every_type(path, shape, nulls):
    rng = np.random.default_rng(3)
    rows = pa.table({str(t): column(rng, POOLS[t], shape, 20_000, nulls) for t in TYPES})
    zt.write(path, rows)
    picks = np.concatenate([rng.integers(len(rows), size=700), [0, 0, len(rows) - 1]])
    assert_same(pa.table(zt.open(path).take(picks)), rows.take(picks))


POOLS = {type: pool(np.random.default_rng(1), type) for type in TYPES}


@pytest.mark.parametrize("seed", range(12))
def test_take_and_get_of_nested_rows(path, seed):
    rng = np.random.default_rng(seed)
    rows = random_table(rng, 6000)
    zt.write(path, rows, storage=random_hint(rng, rows.schema), sort="id", memory_budget=4 << 20)
    table = zt.open(path, memory_budget=rng.choice([1 << 14, 1 << 28]))
    picks = rng.integers(len(rows), size=200)
    taken = pa.table(table.take(picks))
    taken.validate(full=True)
    assert taken.equals(pa.table(table).take(picks))
    assert [found[0]["id"] for found in table.get_many(picks)] == picks.tolist()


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


def test_many_parts_under_a_small_limit_on_open_files(path):
    rows = pa.table({"k": range(600), "v": range(600)})
    write_parts(path, rows, range(2, 600, 2), sort="k", storage="[v]")
    script = """
import resource, sys, zebra_table as zt
resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64))
table = zt.open(sys.argv[1])
assert all(table.get(k) == [{"k": k, "v": k}] for k in range(600))
assert len(table.splits(0, "part")) == 300 and len(table.splits(7, "key")) == 7
"""
    subprocess.run([sys.executable, "-c", script, os.fspath(path)], check=True)


def test_a_take_keeps_the_metadata_of_the_schema(path):
    zt.write(path, pa.table({"n": [1, 2]}, metadata={"origin": "here"}))
    assert pa.table(zt.open(path).take([1])).schema.metadata == {b"origin": b"here"}
