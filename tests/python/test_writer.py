import datetime as dt
import decimal
import subprocess
import sys
import zoneinfo

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import zebra_table as zt
from columns import assert_same, column, pool

SCHEMA = "id:long, name:string"


def rows(path):
    return [tuple(row.values()) for row in pa.table(zt.open(path)).to_pylist()]


def insert(writer, name, *data):
    inserter = writer.get_inserter(name)
    for each in data:
        inserter.insert(each)
    return inserter.close()


def test_rows_in_every_form(path):
    writer = zt.Writer(path, SCHEMA)
    batch = pa.record_batch({"id": [4], "name": ["d"]})
    insert(writer, "only", (1, "a"), [2, None], {"name": "c", "id": 3}, batch)
    writer.close()
    assert rows(path) == [(1, "a"), (2, None), (3, "c"), (4, "d")]


VALUES = [
    ("bool", True),
    ("bool", np.True_),
    ("long", -(2**63)),
    ("uint64", 2**64 - 1),
    ("int", np.int16(7)),
    ("float", np.float32(0.1)),
    ("double", 3),
    ("bytes", b"\0\xff"),
    ("decimal(38,0)", 1 - 10**38),
    ("decimal(38,38)", decimal.Decimal("1e-38")),
    ("decimal(5,2)", decimal.Decimal("-1.500")),
    ("decimal(5,2)", decimal.Decimal("1e2")),
    ("date", dt.date(1969, 12, 31)),
    ("date(ms)", dt.date(2024, 2, 29)),
    ("time(ms)", dt.time(23, 59, 59, 5000)),
    ("timestamp(us)", dt.datetime(1, 1, 1, 0, 0, 0, 1)),
    ("timestamp(s,UTC)", dt.datetime(2024, 7, 1, tzinfo=zoneinfo.ZoneInfo("Europe/Oslo"))),
    ("timestamp(ns)", pd.Timestamp("1969-12-31 23:59:59.999999999")),
    ("duration(ms)", dt.timedelta(milliseconds=-1)),
]


def test_python_values(path):
    writer = zt.Writer(path, ", ".join(f"c{i}:{type}" for i, (type, _) in enumerate(VALUES)))
    row = tuple(value for _, value in VALUES)
    insert(writer, "only", row)
    writer.close()
    assert rows(path) == [row]


@pytest.mark.parametrize(
    ("type", "value"),
    [
        ("int8", 128),
        ("long", 1.5),
        ("long", "1"),
        ("long", 10**40),
        ("long", object()),
        ("long", dt.date(2024, 1, 1)),
        ("decimal(5,2)", decimal.Decimal("0.001")),
        ("decimal(5,2)", decimal.Decimal("NaN")),
        ("decimal(5,2)", decimal.Decimal("1e999999")),
        ("date", dt.datetime(2024, 1, 1, 12)),
        ("timestamp(s)", dt.datetime(2024, 1, 1, microsecond=1)),
        ("timestamp(s)", np.datetime64(1, "ns")),
        ("timestamp(s,UTC)", np.datetime64("2024-01-01")),
        ("timestamp(ns)", dt.datetime(1, 1, 1)),
        ("timestamp(us)", dt.datetime(2024, 1, 1, tzinfo=dt.UTC)),
        ("timestamp(us,UTC)", dt.datetime(2024, 1, 1)),
    ],
)
def test_a_value_that_does_not_fit_is_refused_and_the_inserter_goes_on(path, type, value):
    writer = zt.Writer(path, f"id:int, odd:{type}")
    with writer.get_inserter("only") as inserter:
        with pytest.raises(zt.InvalidArgument, match="odd"):
            inserter.insert((1, value))
        inserter.insert((2, None))
    writer.close()
    assert rows(path) == [(2, None)]


def test_a_dict_must_name_every_column(path):
    with pytest.raises(zt.InvalidArgument, match=r"\['name', 'nmae'\]"):
        insert(zt.Writer(path, SCHEMA), "only", {"id": 1, "nmae": "a"})


def test_the_first_rival_wins_and_parts_come_in_natural_order(path):
    zt.Writer(path, SCHEMA)
    writer = zt.Writer(path)
    slow = writer.get_inserter("part-10")
    slow.insert((0, "slow"))
    assert insert(writer, "part-10", (10, "fast")) == "committed"
    assert slow.close() == "superseded"
    insert(writer, "part-2", (2, "other"))
    writer.close()
    assert rows(path) == [(2, "other"), (10, "fast")]
    with pytest.raises(zt.TableClosed):
        zt.Writer(path)


def test_what_is_not_committed_is_not_in_the_table(path):
    writer = zt.Writer(path, SCHEMA)
    writer.get_inserter("forgotten").insert((1, "a"))
    with pytest.raises(ZeroDivisionError), writer.get_inserter("failed") as inserter:
        inserter.insert((2, "b"))
        inserter.insert((1 / 0, "c"))
    with writer.get_inserter("prepared") as inserter:
        inserter.insert((3, "d"))
        inserter.prepare()
    writer.close()
    assert rows(path) == []


def test_each_batch_is_taken_by_its_own_schema(path):
    with zt.Writer(path, "a:long, b:string").get_inserter("only") as inserter:
        inserter.insert(pa.table({"a": [1], "b": ["x"]}))
        inserter.insert(pa.table({"a": pa.array([2], pa.int8()), "b": ["y"]}))
        for _ in range(2):
            with pytest.raises(zt.InvalidArgument, match="has 'c' in its place"):
                inserter.insert(pa.table({"a": [0], "c": ["x"]}))
        inserter.insert(pa.table({"a": pa.array([3], pa.int8()), "b": ["y"]}))
        inserter.insert(pa.table({"a": [4], "b": pa.array(["z"]).dictionary_encode()}))
    zt.close(path)
    assert pa.table(zt.open(path)).to_pydict() == {"a": [1, 2, 3, 4], "b": ["x", "y", "y", "z"]}


def test_half_a_stream_cannot_be_committed(path):
    inserter = zt.Writer(path, "id:long", sort="id").get_inserter("only")
    with pytest.raises(zt.InvalidArgument):
        inserter.insert(pa.table({"id": pa.chunked_array([[5, 6], [1]])}))
    with pytest.raises(zt.InvalidState):
        inserter.close()


def test_an_inserter_takes_one_call_at_a_time(path):
    writer = zt.Writer(path, "id:long")
    inserter = writer.get_inserter("only")
    batches = (inserter.insert((1,)) for _ in range(1))
    with pytest.raises(zt.Error, match="another call"):
        inserter.insert(pa.RecordBatchReader.from_batches(pa.schema(writer.schema), batches))


def test_a_token_is_committed_by_another_process(path):
    writer = zt.Writer(path, SCHEMA)
    inserter = writer.get_inserter("only")
    inserter.insert((1, "a"))
    token = inserter.prepare()
    script = "import sys, zebra_table as zt; print(zt.commit(*sys.argv[1:]))"
    assert subprocess.check_output([sys.executable, "-c", script, path, token]) == b"committed\n"
    assert writer.commit(token) == "committed"
    zt.close(path)
    assert rows(path) == [(1, "a")]


def test_a_process_may_exit_with_an_inserter_at_work(path):
    script = """if True:
        import sys, numpy as np, pyarrow as pa, zebra_table as zt
        inserter = zt.Writer(sys.argv[1], "id:long").get_inserter("only")
        for _ in range(4):
            inserter.insert(pa.table({"id": np.arange(1_000_000)}))"""
    subprocess.run([sys.executable, "-c", script, path], check=True, timeout=120)
    assert zt.status(path)["inserters"] == []


def test_close_names_what_is_missing_and_leaves_the_table_open(path):
    writer = zt.Writer(path, SCHEMA, expect=["north", "south"])
    insert(writer, "north", (1, "wrong"))
    with pytest.raises(zt.InvalidState, match="south"):
        zt.close(path)
    status = zt.status(path)
    assert (status["state"], [part["name"] for part in status["inserters"]]) == ("open", ["north"])
    assert zt.drop_part(path, "north")
    insert(writer, "north", (1, "right"))
    insert(writer, "south")
    writer.close()
    assert rows(path) == [(1, "right")]
    assert zt.drop(path)
    assert not zt.drop(path)


def test_sorted_parts_that_overlap_are_merged_when_asked(path):
    writer = zt.Writer(path, SCHEMA, sort="id DESC")
    assert writer.sort_info == {
        "columns": "id DESC",
        "comparator": "memcmp",
        "version_column": None,
    }
    insert(writer, "a", (3, "a"), (1, "a"))
    with writer.get_sorting_inserter("b") as inserter:
        inserter.insert((0, "b"))
        inserter.insert((2, "b"))
    with pytest.raises(zt.InvalidState, match="overlap"):
        writer.close()
    zt.close(path, merge=True)
    assert rows(path) == [(3, "a"), (2, "b"), (1, "a"), (0, "b")]


def test_meta_blocks(path):
    writer = zt.Writer(path, SCHEMA)
    with pytest.raises(TypeError), writer.create_meta_block("broken") as block:
        block.write("not bytes")
    with writer.create_meta_block("notes") as block:
        block.write(b"abc")
        block.write(bytearray(b"de"))
    with pytest.raises(zt.MetaBlockAlreadyExists):
        writer.create_meta_block("notes")
    with pytest.raises(zt.InvalidState):
        writer.get_inserter("late")
    assert zt.status(path)["meta_blocks"] == [{"name": "notes", "size": 5}]
    writer.create_meta_block("dropped").close()
    assert zt.drop_meta_block(path, "dropped")
    writer.close()
    notes = zt.open(path).meta_block("notes")
    assert [notes.read(2), notes.read(), notes.read(2**60)] == [b"ab", b"cde", b""]
    with pytest.raises(zt.MetaBlockDoesNotExist):
        zt.open(path).meta_block("dropped")


@pytest.mark.parametrize("memory_budget", [None, 4 << 20])
def test_write_sorts_stably(path, memory_budget):
    rng = np.random.default_rng(1)
    data = pa.table(
        {
            "text": column(rng, pool(rng, pa.string()), "spread", 300_000, 0.1),
            "number": column(rng, pool(rng, pa.int32()), "few", 300_000, 0.1),
            "position": np.arange(300_000),
        }
    )
    zt.write(path, data, sort="number DESC, text", memory_budget=memory_budget)
    order = [("number", "descending", "at_start"), ("text", "ascending", "at_start")]
    assert_same(pa.table(zt.open(path)), data.sort_by(order))


def test_write_with_a_comparator_and_versions(path):
    data = pa.table({"key": ["b", "A", "a", "B"], "version": [1, 1, 2, 3]})
    zt.write(path, data, sort="key", comparator="ignore-case", version_column="version")
    assert rows(path) == [("a", 2), ("A", 1), ("B", 3), ("b", 1)]
    assert zt.open(path).sort_info["version_column"] == "version"
