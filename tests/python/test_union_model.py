"""Unions, their order and their latest rows, against a plain model."""

import functools
import random

import pyarrow as pa
import pytest

import zebra_table as zt

POINT = pa.struct([pa.field("x", pa.int32(), nullable=False), ("y", pa.string())])
TYPES = {
    "k": pa.string(),
    "n": pa.int32(),
    "at": pa.int64(),
    "v": pa.int64(),
    "s": pa.string(),
    "pos": POINT,
    "tags": pa.map_(pa.string(), pa.int32()),
    "log": pa.list_(pa.int16()),
}
CELLS = ["v", "s", "pos", "tags", "log"]


def rows(scan):
    return pa.table(scan).to_pylist()


def random_row(rng, low, high):
    def maybe(value):
        return None if rng.random() < 0.4 else value

    key = rng.randint(low, high)
    return {
        "k": None if key == 0 else f"{rng.choice('kK')}{key // 3:06}",
        "n": key % 3,
        "at": rng.randrange(4),
        "v": maybe(rng.randrange(100)),
        "s": maybe(f"s{rng.randrange(1000)}"),
        "pos": maybe({"x": rng.randrange(9), "y": maybe(rng.choice("abc"))}),
        "tags": maybe([(name, maybe(rng.randrange(9))) for name in "abc" if rng.random() < 0.5]),
        "log": maybe([rng.randrange(9)] * rng.randrange(3)),
    }


class Model:
    """Some versioned tables that overlap in part, and the rows of their union in order."""

    def __init__(self, folder, seed):
        rng = random.Random(seed)
        self.comparator = rng.choice(["memcmp", "reverse", "ignore-case"])
        self.descending = rng.random() < 0.5
        self.paths, self.stored = [], []
        span = rng.choice([3, 300, 9000])
        for number in range(rng.randint(1, 5)):
            low = span * rng.randrange(4)
            count = rng.choice([0, 1, 500, 6000])
            table = [random_row(rng, low, low + rng.choice([1, 2]) * span) for _ in range(count)]
            lacks = rng.choice([*CELLS, None]) if number else None
            schema = pa.schema([(name, type) for name, type in TYPES.items() if name != lacks])
            self.paths.append(folder / f"t{number}")
            zt.write(
                self.paths[-1],
                pa.Table.from_pylist(table, schema),
                storage="" if lacks else rng.choice(["", "[v, pos.y]; [tags#{b}]"]),
                sort="k, n DESC" if self.descending else "k, n",
                comparator=self.comparator,
                version_column="at",
            )
            for row in sorted(table, key=self.place):
                row |= {"source_table": number, "row_id": len(self.stored)}
                self.stored.append(row | {lacks: None} if lacks else row)
        self.stored.sort(key=self.place)
        self.table = zt.open(self.paths, memory_budget=1 << 18, threads=rng.choice([1, 3]))

    def key(self, row):
        text = (row["k"] or "").encode()
        text = text.lower() if self.comparator == "ignore-case" else text
        text = bytes(255 - byte for byte in text) if self.comparator == "reverse" else text
        return text, -row["n"] if self.descending else row["n"]

    def place(self, row):
        return self.key(row), -row["at"]

    def latest(self):
        versions = {}
        for row in self.stored:
            versions.setdefault(self.key(row), []).append(row)
        by_age = [sorted(each, key=lambda row: row["at"]) for each in versions.values()]
        return [functools.reduce(overlay, each) for each in by_age]


def overlay(old, new):
    if old is None or new is None:
        return old if new is None else new
    if isinstance(new, dict):
        return {
            name: overlay(old[name], value) if name != "tags" else overlay_maps(old[name], value)
            for name, value in new.items()
        }
    return new


def overlay_maps(old, new):
    if old is None or new is None:
        return overlay(old, new)
    old, new = dict(old), dict(new)
    return [(key, overlay(old.get(key), new.get(key))) for key in sorted(old | new)]


def only(names, some_rows):
    return [{name: row[name] for name in names} for row in some_rows]


@pytest.fixture(scope="module", params=range(12))
def model(request, tmp_path_factory):
    return Model(tmp_path_factory.mktemp("union"), request.param)


EVERYTHING = [*TYPES, "source_table"]


@pytest.mark.parametrize("backwards", [False, True])
def test_a_sorted_union_is_merged(model, backwards):
    expected = model.stored[::-1] if backwards else model.stored
    read = functools.partial(model.table.read, reversed=backwards, row_id=True)
    assert rows(read(EVERYTHING)) == expected
    assert rows(read(["log"], limit=7)) == only(["row_id", "log"], expected[:7])
    passing = [row for row in expected if row["v"] == 5 or row["source_table"] == 1]
    assert rows(read([], "v = 5 OR source_table = 1", limit=900)) == only(["row_id"], passing[:900])


@pytest.mark.parametrize("backwards", [False, True])
def test_bounds(model, backwards):
    keyed = [row for row in model.stored if row["k"]]
    if not keyed:
        return
    low, high = keyed[len(keyed) // 4], keyed[len(keyed) // 2]
    inside = [row for row in model.stored if model.key(low) <= model.key(row) <= model.key(high)]
    start, stop = [(row["k"], row["n"]) for row in ((high, low) if backwards else (low, high))]
    scan = model.table.read(
        [], start=start, stop=stop, include_stop=True, reversed=backwards, row_id=True
    )
    assert rows(scan) == only(["row_id"], inside[::-1] if backwards else inside)


@pytest.mark.parametrize("backwards", [False, True])
def test_latest_rows(model, backwards):
    expected = model.latest()[:: -1 if backwards else 1]
    read = functools.partial(model.table.read, reversed=backwards, latest=True)
    assert rows(read(EVERYTHING, row_id=True)) == expected
    assert rows(read(["pos.x"], limit=3)) == [
        {"pos.x": row["pos"] and row["pos"]["x"]} for row in expected[:3]
    ]
    for where, passes in {
        "v IS NULL": lambda row: row["v"] is None,
        "v < 50 AND s IS NOT NULL": lambda row: (
            (row["v"] or 0) < 50 and None not in (row["v"], row["s"])
        ),
        "k >= 'k000100' AND tags['a'] = 3": lambda row: (
            (row["k"] or "") >= "k000100" and dict(row["tags"] or []).get("a") == 3
        ),
        "k IS NULL OR SOURCE_TABLE = 1": lambda row: not row["k"] or row["source_table"] == 1,
    }.items():
        assert rows(read(CELLS, where)) == only(CELLS, filter(passes, expected)), where


def test_a_merged_table_answers_as_its_union_did(model, path):
    model.table.merge(path)
    merged = zt.open(path)
    assert (merged.schema, merged.sort_info) == (model.table.schema, model.table.sort_info)
    assert rows(merged) == only(TYPES, model.stored)
    assert rows(merged.read(latest=True)) == only(TYPES, model.latest())
    assert merged.verify() == []
    assert list(merged.scanner(versions=9, limit=300)) == list(
        model.table.scanner(versions=9, limit=300)
    )


def test_splits_and_gets_of_latest_rows(model):
    latest = only(TYPES, model.latest())
    splits = model.table.splits(3, by="key")
    assert [
        row for split in splits for row in rows(model.table.read(split=split, latest=True))
    ] == latest
    for row in latest[:: len(latest) // 5 + 1]:
        assert model.table.get(row["k"], row["n"], latest=True) == [row]


def test_a_small_table_is_merged_into_a_large_one(tmp_path):
    rng = random.Random(1)
    schema = pa.schema(TYPES).remove(0)
    large = [random_row(rng, 1, 1) | {"n": n, "at": 1} for n in range(20_000)]
    small = [row | {"at": 2, "v": 7, "s": None} for row in large[::150]]
    for name, table in [("large", large), ("small", small)]:
        zt.write(
            tmp_path / name, pa.Table.from_pylist(table, schema), sort="n", version_column="at"
        )
    union = zt.open([tmp_path / "large", tmp_path / "small"])
    assert rows(union) == only(schema.names, sorted(small + large, key=lambda row: row["n"]))
    latest = [row | {"at": 2, "v": 7} if row["n"] % 150 == 0 else row for row in large]
    assert rows(union.read(latest=True)) == only(schema.names, latest)
