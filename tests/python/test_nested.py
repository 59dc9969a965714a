import datetime as dt
import decimal
import os
import shutil
import subprocess
import uuid

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pytest

import zebra_table as zt
from columns import assert_same
from nested import another_layout, pick, random_hint, random_table, record_paths, spelled


def read(path, **scan):
    return pa.table(zt.open(path).read(**scan))


@pytest.mark.parametrize("seed", range(60))
def test_any_schema_hint_layout_and_order_reads_back(path, seed):
    rng = np.random.default_rng(seed)
    data = random_table(rng, pick(rng, [1, 70, 1100, 9000]))
    arrays = [another_layout(rng, column.chunk(0)) for column in data.columns]
    given = pa.table(arrays, names=data.column_names)
    cut = int(rng.integers(data.num_rows))
    sort = pick(rng, [None, "id"])
    budget = pick(rng, [None, 1 << 18])
    writer = zt.Writer(path, data.schema, random_hint(rng, data.schema), sort, memory_budget=budget)
    with (writer.get_sorting_inserter if sort else writer.get_inserter)("part") as inserter:
        inserter.insert(given.slice(0, cut))
        inserter.insert(given.slice(cut))
    writer.close()

    expected = data.sort_by("id") if sort else data
    assert_same(read(path), expected)
    assert_same(read(path, limit=cut), expected.slice(0, cut))
    paths = [each for field in data.schema for each, _ in record_paths((field.name,), field.type)]
    chosen = [pick(rng, paths) for _ in range(3)]
    low = data.num_rows // 3
    projected = read(path, columns=", ".join(map(spelled, chosen)), where=f"id >= {low}")
    expected = expected.filter(pc.field("id") >= low)
    for (name, *fields), values in zip(chosen, projected.columns, strict=True):
        wanted = pc.struct_field(expected[name], fields) if fields else expected[name]
        assert values.type == wanted.type
        # A field of the null type, taken from a null record, equals no other in pyarrow.
        assert values.null_count == len(values) == wanted.null_count or values.equals(wanted)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_export_then_import_gives_the_same_table(tmp_path, seed, format):
    command = os.environ.get("ZEBRA") or shutil.which("zebra") or pytest.skip("no zebra command")
    data = random_table(np.random.default_rng(seed), 300)
    first, text, second = tmp_path / "first", tmp_path / f"rows.{format}", tmp_path / "second"
    zt.write(first, data)
    subprocess.run([command, "export", first, "-o", text], check=True)
    schema = str(zt.open(first).schema)
    subprocess.run([command, "import", text, second, "--schema", schema], check=True)
    assert read(second).equals(data)


def test_rows(path):
    schema = (
        "pos:record(x:float NOT NULL, at:date), tags:map(list(decimal(5,2))), "
        "log:collection(record(t:string)), v:list(int8, 2)"
    )
    day, price = dt.date(2024, 2, 29), decimal.Decimal("1.50")
    good = [
        ({"at": day, "x": 1.5}, {"a": [price, None]}, [{"t": "é"}, None], np.array([1, 2])),
        ((2, None), [("k", None), ("k", [])], [{}], (None, 4)),
        (None, None, None, None),
    ]
    bad = {
        "'pos.x' .float. cannot hold null": ({}, None, None, None),
        "cannot hold the key 'y'": ({"y": 1}, None, None, None),
        "cannot hold a record of 1 fields": ((1,), None, None, None),
        "'tags.key' .string. cannot hold null": (None, {None: []}, None, None),
        "'log.item.t' .string. cannot hold the integer 1": (None, {"z": [None]}, [("z",), (1,)], 0),
        "cannot hold the text 'ab'": (None, None, "ab", None),
        "cannot hold a list of 3 items": (None, None, [None, ("lost",)], [1, 2, 3]),
        "'v.item' .int8. cannot hold the integer 300": (None, None, None, [None, 300]),
    }
    writer = zt.Writer(path, schema)
    with writer.get_inserter("part") as inserter:
        for i in range(30_000):
            inserter.insert(good[i % 3])
            for message, row in bad.items() if i < 6 else []:
                with pytest.raises(zt.InvalidArgument, match=message):
                    inserter.insert(row)
    writer.close()
    assert [tuple(row.values()) for row in read(path).to_pylist()] == 10_000 * [
        ({"x": 1.5, "at": day}, [("a", [price, None])], [{"t": "é"}, None], [1, 2]),
        ({"x": 2, "at": None}, [("k", None), ("k", [])], [{"t": None}], [None, 4]),
        (None, None, None, None),
    ]


def test_a_batch_is_held_to_the_table(path):
    writer = zt.Writer(path, "r:record(x:int8 NOT NULL, l:list(double NOT NULL, 1))")
    fields = [pa.array([1, None, 999]), pa.array([[1], [None], []])]
    hidden = pa.StructArray.from_arrays(fields, ["x", "l"], mask=pa.array([False, True, True]))
    exact = pa.struct([("x", pa.int8()), ("l", pa.list_(pa.float64(), 1))])
    with writer.get_inserter("part") as inserter:
        inserter.insert(pa.table({"r": hidden}))
        for message, array in {
            "'item' in it is NOT NULL, but is null in row 2": pa.array([None, (1, [None])], exact),
            "cannot hold the integer 999": pa.array([{"x": 999, "l": [1]}]),
            "but the batch has record.y": pa.array([{"y": 1, "l": [1]}]),
        }.items():
            with pytest.raises(zt.InvalidArgument, match=message):
                inserter.insert(pa.table({"r": array}))
    writer.close()
    assert read(path)["r"].to_pylist() == [{"x": 1, "l": [1]}, None, None]


def test_names_flags_and_extensions_are_kept(path):
    ids = pa.array([uuid.UUID(int=1).bytes, None], pa.uuid())
    tensor = pa.FixedShapeTensorArray.from_numpy_ndarray(np.arange(8).reshape(2, 2, 2))
    sorted_map = pa.map_(pa.int8(), pa.field("value", pa.string(), False), keys_sorted=True)
    data = pa.table(
        {
            "ids": pa.ListArray.from_arrays([0, 2, 2], ids),
            "tensor": tensor,
            "map": pa.array([[(1, "a")], None], sorted_map),
            "none": pa.array([[], None], pa.list_(pa.field("element", pa.int8()), 0)),
        }
    )
    zt.write(path, data)
    assert_same(read(path), data)
    key, value = zt.open(path).schema.fields[2].children[0].children
    assert (key.type, value.type, value.nullable) == ("int8", "string", False)


def test_a_reader_gives_the_layouts_that_are_requested(path):
    data = pa.table({name: ["a", None, "a"] for name in "abc"} | {"l": [["a"], None, []]})
    zt.write(path, data)
    types = [pa.large_string(), pa.string_view(), pa.dictionary(pa.int32(), pa.string())]
    wanted = pa.schema(zip("abcl", [*types, pa.large_list(pa.string_view())], strict=True))
    for source in (zt.open(path), zt.open(path).read()):
        given = pa.RecordBatchReader.from_stream(source, wanted).read_all()
        assert given.schema == wanted
        assert given.to_pylist() == data.to_pylist()


def test_polars_both_ways(path):
    frame = pl.DataFrame({"a": [[{"s": "long enough to be apart", "l": [1]}, None], None, []]})
    zt.write(path, frame)
    assert pl.DataFrame(zt.open(path).read()).equals(frame)


@pytest.mark.parametrize(
    ("type", "message"),
    [
        (pa.list_(pa.dense_union([pa.field("a", pa.int8())])), "union"),
        (pa.struct([("a", pa.month_day_nano_interval())]), "interval"),
        (pa.map_(pa.string(), pa.decimal256(40, 0)), "decimal256"),
        (pa.struct([]), "a record without fields"),
        (pa.struct([("a", pa.int8()), ("a", pa.int8())]), "two fields named 'a'"),
        (pa.map_(pa.list_(pa.int8()), pa.int8()), "a map whose keys are"),
    ],
)
def test_what_cannot_be_kept_is_refused_by_name(type, message):
    with pytest.raises(zt.InvalidArgument, match=f"column 'c' .*{message}"):
        zt.Schema(pa.schema([("c", type)]))


def test_the_deepest_value(path):
    value = 7
    for _ in range(64):
        value = {"k": value}
    writer = zt.Writer(path, "id:int, m:" + "map(" * 64 + "int" + ")" * 64)
    with writer.get_inserter("part") as inserter:
        inserter.insert((1, value))
    writer.close()
    assert zt.open(path).verify() == []
    type = pa.int8()
    for _ in range(65):
        type = pa.list_(type)
    with pytest.raises(zt.InvalidArgument, match="more than 64 levels"):
        zt.Schema(pa.schema([("c", type)]))


def test_only_scalars_order_a_table(path):
    with pytest.raises(zt.InvalidArgument, match="only scalars"):
        zt.Writer(path, "a:list(int)", sort="a")
    with pytest.raises(zt.InvalidArgument, match="not long or timestamp"):
        zt.Writer(path, "a:int, v:list(long)", sort="a", version_column="v")
