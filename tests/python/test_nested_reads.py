"""Conditions and projections on nested columns, however they are split over groups."""

import random

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

import zebra_table as zt

KEYS = ["a", "b", "os", "two words", ""]
POINT = pa.struct({"x": pa.float64(), "name": pa.string()})
SCHEMA = pa.schema(
    {
        "id": pa.int64(),
        "r": pa.struct({"n": pa.int32(), "p": POINT, "m": pa.map_(pa.string(), pa.int64())}),
        "tags": pa.map_(pa.string(), pa.string()),
        "seen": pa.map_(pa.int32(), pa.struct({"p": POINT, "m": pa.map_(pa.string(), pa.bool_())})),
        "log": pa.list_(POINT),
    }
)
HINTS = [
    "",
    '[r.p.x, tags#{a|"two words"}] AS hot; [r.m#{os}, tags#{b}, log] AS warm COMPRESS BY zstd',
]


def random_value(rand, type):
    if rand.random() < 0.15:
        return None
    if pa.types.is_struct(type):
        return {field.name: random_value(rand, field.type) for field in type}
    if pa.types.is_map(type):
        keys = rand.sample(KEYS if type.key_type == pa.string() else range(5), rand.randrange(4))
        return [(key, random_value(rand, type.item_type)) for key in sorted(keys)]
    if pa.types.is_list(type):
        return [random_value(rand, type.value_type) for _ in range(rand.randrange(4))]
    number = rand.randrange(6)
    return {pa.string(): f"v{number}", pa.bool_(): number < 3}.get(type, number)


@pytest.fixture(scope="module")
def data():
    rand = random.Random(4)
    rows = [{field.name: random_value(rand, field.type) for field in SCHEMA} for _ in range(2000)]
    picks = np.random.default_rng(4).integers(0, len(rows), 20_000)
    table = pa.Table.from_pylist(rows, SCHEMA).take(picks)
    return table.set_column(0, "id", pa.array(np.arange(len(picks))))


def random_test(rand):
    key, other = (f"['{rand.choice(KEYS)}']" for _ in range(2))
    seen = f"seen[{rand.randrange(6)}]"
    number = rand.choice(["r.n", "r.p.x", '"r".p."x"', f"r.m{key}", f"{seen}.p.x"])
    text = rand.choice(["r.p.name", f"tags{key}", f"{seen}.p.name"])
    nested = rand.choice(["r", "r.p", "r.m", "log", seen, f"{seen}.m", f"{seen}.m{key}"])
    no = rand.choice(["", "NOT "])
    return rand.choice(
        [
            f"{number} {rand.choice(['=', '<>', '<', '>='])} {rand.randrange(6)}",
            f"{rand.randrange(6)} < {number}",
            f"{number} {no}BETWEEN 1 AND 3",
            f"{text} {no}IN ('v1', 'v4')",
            f"{text} {no}LIKE '%2'",
            f"{rand.choice([number, text, nested])} IS {no}NULL",
            f"{seen}.m{other} {rand.choice(['', f'IS {no}TRUE', f'IS {no}FALSE'])}",
            "r.n <= r.p.x",
        ]
    )


@pytest.mark.parametrize("hint", HINTS)
def test_conditions_pick_the_rows_that_duckdb_picks(path, data, hint):
    zt.write(path, data, storage=hint)
    table, rand, judge = zt.open(path), random.Random(5), duckdb.connect()
    judge.from_arrow(data).create("data")
    passed = 0
    for _ in range(150):
        tests = [random_test(rand) for _ in range(3)]
        where = rand.choice(["{}", "NOT ({})", "({}) AND ({})", "NOT (({}) OR ({})) OR ({})"])
        where = where.format(*tests)
        ids = judge.execute(f"SELECT id FROM data WHERE {where} ORDER BY id").fetchnumpy()["id"]
        actual = pa.table(table.read(where=where))
        actual.validate(full=True)
        assert actual.equals(data.take(ids)), where
        passed += 0 < len(ids) < len(data)
    assert passed > 100


@pytest.mark.parametrize("hint", HINTS)
def test_projections(path, data, hint):
    zt.write(path, data, storage=hint)
    items = 'r.p.x, tags#{b|"two words"|none},, r.m#{os}, r.p, r.p.x, source_table,,'
    result = pa.table(zt.open(path).read(items, "id >= 4000"))
    rows = data.slice(4000)

    def only(maps, keys):
        return [
            entries
            and [(key, value) for key, value in entries if key in keys and value is not None]
            for entries in maps.to_pylist()
        ]

    names = ["r.p.x", 'tags#{b|"two words"|none}', "", "r.m#{os}", "r.p", "r.p.x", "source_table"]
    assert result.column_names == names
    assert result[0].equals(
        pc.struct_field(
            rows["r"],
            "p",
        ).flatten()[0]
    )
    assert result[1].to_pylist() == only(rows["tags"], ["b", "two words"])
    assert result[2].null_count == result[6].null_count == len(rows)
    assert result[3].to_pylist() == only(pc.struct_field(rows["r"], "m"), ["os"])
    assert result[4].equals(pc.struct_field(rows["r"], "p"))
    assert result[5].equals(result[0])


def test_a_name_with_a_dot_wins_over_a_path(path):
    zt.write(path, pa.table({"a.b": [1], "a": [{"b": 2, "c.d": 3}]}), storage="[a]")
    table = zt.open(path)
    assert [column[0].as_py() for column in pa.table(table.read('a.b, "a".b, a.c.d'))] == [1, 2, 3]
    assert pa.table(table.read(where='a.b = 1 AND "a".b = 2')).num_rows == 1


@pytest.mark.parametrize(
    ("call", "text", "message"),
    [
        ("storage", "[r.q]", "column 4: 'r' has no field 'q'"),
        ("storage", "[r.p.nome]", "did you mean 'name'"),
        ("storage", "[r.n]; [r.n]", "'r.n' is placed twice"),
        ("storage", "[tags#{a}]; [tags#{b|a}]", "column 22: 'a' is placed twice"),
        ("storage", "[r]; [r.n]", "both whole and by its fields"),
        ("storage", "[r.p.x]; [r.p]", "both whole and by its fields"),
        ("storage", "[id.x]", "only a record has fields"),
        ("storage", "[log.x]", "only a record has fields"),
        ("storage", "[r#{a}]", "needs a map"),
        ("storage", "[seen#{a}]", "string or bytes keys"),
        ("storage", "[tags#a]", r"map#\{a\|b\}"),
        ("storage", "[tags#{a}.x]", "cannot be taken apart"),
        ("storage", "[tags#{}]", "expected a key"),
        ("columns", "id, tag#{a}", "unknown column 'tag'; did you mean 'tags'"),
        ("columns", "id, tags#{a", "column 12: expected '|' or '}'"),
        ("columns", "log.x", "only a record has fields"),
        ("columns", ["i d"], "unknown column 'i d'; did you mean 'id'"),
        ("where", "r = 1", "cannot compare the record"),
        ("where", "log[1] IS NULL", "only a map has keys"),
        ("where", "tags[1] = 'x'", "cannot compare"),
        ("where", "r.m['a'] = id", "only with a literal"),
    ],
)
def test_errors_name_the_cause(path, call, text, message):
    with pytest.raises(zt.InvalidArgument, match=message):
        zt.write(path, SCHEMA.empty_table(), storage=text if call == "storage" else None)
        zt.open(path).read(**{call: text})


def test_a_split_map_comes_back_in_key_order_and_refuses_a_repeated_key(path, tmp_path):
    def maps(*keys):
        entries = [(key, i) for i, key in enumerate(keys)]
        return pa.table({"m": pa.array([entries], pa.map_(pa.string(), pa.int64()))})

    zt.write(path, maps("c", "b", "a"), storage="[m#{b}]")
    assert pa.table(zt.open(path))["m"].to_pylist() == [[("a", 2), ("b", 1), ("c", 0)]]
    with pytest.raises(zt.InvalidArgument, match=r"'m'.*'c' twice"):
        zt.write(tmp_path / "other", maps("c", "b", "c"), storage="[m#{b}]")


def test_what_lies_under_a_null_is_not_stored(path):
    secret = pa.array(["kept", "hidden-secret"])
    lists = pa.ListArray.from_arrays([0, 1, 2], secret)
    pairs = pa.FixedSizeListArray.from_arrays(secret, 1)
    record = pa.StructArray.from_arrays(
        [secret, lists, pairs], list("slp"), mask=pa.array([False, True])
    )
    zt.write(path, pa.table({"r": record}), storage="COMPRESS BY none")
    stored = b"".join(file.read_bytes() for file in path.rglob("*.data"))
    assert b"kept" in stored
    assert b"secret" not in stored


def test_many_stripes_of_vectors_and_one_huge_list(path):
    rng = np.random.default_rng(6)
    lengths = rng.integers(0, 4, 30_000)
    lengths[20_000] = 17_000_000  # More than a stripe of several rows may hold.
    offsets = np.append(0, lengths.cumsum()).astype(np.int32)
    vectors = pa.FixedSizeListArray.from_arrays(
        rng.random(len(lengths) * 384, np.float32), 384, mask=pa.array(lengths == 0)
    )
    lists = pa.ListArray.from_arrays(offsets, rng.integers(0, 100, offsets[-1], np.int8))
    data = pa.table({"length": lengths, "vector": vectors, "list": lists})
    zt.write(path, data)
    table = zt.open(path)
    assert pa.table(table).equals(data)
    assert pa.table(table.read(where="length > 2")).equals(data.filter(lengths > 2))
    assert table.verify() == []
