"""Gets, ranges, takes, cursors and splits agree with picking rows out of a full scan."""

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
@pytest.mark.parametrize("count", [200, 3000])
def test_take_and_get_of_nested_rows(path, seed, count):
    rng = np.random.default_rng(seed)
    rows = random_table(rng, 6000)
    zt.write(path, rows, storage=random_hint(rng, rows.schema), sort="id", memory_budget=4 << 20)
    table = zt.open(path, memory_budget=rng.choice([1 << 14, 1 << 28]))
    picks = rng.integers(len(rows), size=count)
    taken = pa.table(table.take(picks))
    taken.validate(full=True)
    assert taken.equals(pa.table(table).take(picks))
    assert [found[0]["id"] for found in table.get_many(picks)] == picks.tolist()


def test_many_rows_of_a_union_by_position_and_by_key(tmp_path):
    rng = np.random.default_rng(4)
    first = pa.table({"k": np.arange(9000) // 3, "j": np.arange(9000), "v": rng.random(9000)})
    zt.write(tmp_path / "a", first, sort="k, j")
    zt.write(tmp_path / "b", pa.table({"k": range(3000, 6000), "j": range(3000)}), sort="k, j")
    table = zt.open([tmp_path / "a", tmp_path / "b"])
    columns = ["k", "j", "v", "source_table"]
    rows = pa.table(table.read(columns))
    for picks in [rng.integers(len(rows), size=5000), np.arange(0, len(rows), 3), [7] * 2000]:
        assert pa.table(table.take(picks, columns)).equals(rows.take(picks))
    keys = [(k,) for k in rng.integers(6100, size=3000).tolist()]
    keys += [(k, 3 * k + 1) for k in range(0, 3000, 2)]
    assert table.get_many(keys) == [table.get(*key) for key in keys]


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
