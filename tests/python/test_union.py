"""Opening, explaining and merging unions, and dropping groups, on tables made by hand."""

import functools
import os
import stat

import pyarrow as pa
import pytest

import zebra_table as zt


def rows(scan):
    return pa.table(scan).to_pylist()


def write(path, **columns):
    options = {name: columns.pop(name) for name in ("sort", "storage") if name in columns}
    zt.write(path, pa.table(columns), **options)
    return path


def test_columns_are_merged_by_name(tmp_path):
    required = pa.schema([pa.field(name, pa.int64(), nullable=False) for name in "ab"])
    zt.write(tmp_path / "one", pa.table({"a": [1], "b": [2]}, required))
    zt.write(tmp_path / "two", pa.table({"b": [3]}, pa.schema([required.field("b")])))
    three = write(tmp_path / "three", c=["x"], a=["text"])
    union = zt.open([tmp_path / "two", tmp_path / "one"])
    assert [(field.name, field.nullable) for field in union.schema.fields] == [
        ("b", False),
        ("a", True),
    ]
    assert rows(union) == [{"b": 3, "a": None}, {"b": 2, "a": 1}]
    assert rows(union.read("source_table", "a IS NULL")) == [{"source_table": 0}]
    assert rows(zt.open(three).read("source_table")) == [{"source_table": None}]
    with pytest.raises(zt.InvalidArgument, match=r"'a' is long in .*one, but string in .*three"):
        zt.open([tmp_path / "one", three])
    with pytest.raises(zt.InvalidArgument, match="at least one"):
        zt.open([])


def test_what_order_tables_share(tmp_path):
    by_a = write(tmp_path / "a", a=[1, 3], b=[9, 8], sort="a")
    by_ab = write(tmp_path / "ab", a=[1, 2], b=[0, 0], sort="a, b")
    by_b = write(tmp_path / "b", a=[7, 0], b=[1, 2], sort="b")
    unsorted = write(tmp_path / "none", a=[2, 0], b=[0, 0])
    assert zt.open([by_ab, by_a]).sort_info["columns"] == "a"
    assert pa.table(zt.open([by_a, by_ab]))["b"].to_pylist() == [9, 0, 0, 8]
    for other, values in [(by_b, [1, 3, 7, 0]), (unsorted, [1, 3, 2, 0])]:
        union = zt.open([by_a, other])
        assert union.sort_info is None
        assert pa.table(union)["a"].to_pylist() == values
        with pytest.raises(zt.InvalidArgument, match="is sorted by a"):
            union.read(start=1)
    with pytest.raises(zt.InvalidArgument, match="version column"):
        zt.open(by_a).read(latest=True)


def test_globs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ["day-10", "day-9", "day-[9]", ".day-1", "in[1]/day-1"]:
        write(name, name=[name])
    (tmp_path / "day-notes").write_text("a file is no table")
    assert zt.open("*day-*").paths == ["day-9", "day-10", "day-[9]"]
    assert zt.open("day-[9]").paths == ["day-[9]"]
    assert zt.open(["in[1]/*/", "*/day-1", "day-?"]).paths == ["in[1]/day-1"] * 2 + ["day-9"]
    assert rows(zt.open(tmp_path / "day-?").read("source_table")) == [{"source_table": 0}]
    with pytest.raises(zt.InvalidState, match=r"no table matches week-\*"):
        zt.open("week-*")
    zt.Writer("day-11", "name:string")
    with pytest.raises(zt.InvalidState, match="day-11 is not closed"):
        zt.open("day-*")


def test_only_tables_that_overlap_are_merged(tmp_path):
    ranges = [range(20_000, 30_000), range(10_000), range(25_000, 26_000), range(10_000, 20_001)]
    paths = [write(tmp_path / f"t{i}", k=keys, sort="k") for i, keys in enumerate(ranges)]
    assert zt.open(paths[:2]).read().explain()["notes"] == []
    assert zt.open(paths[:3]).read().explain()["notes"] == [
        f"merged by key: {paths[0]}, {paths[2]}"
    ]
    at_the_seam = pa.table(zt.open(paths).read("k, source_table")).slice(20_000, 2)
    assert at_the_seam.to_pydict() == {"k": [20_000] * 2, "source_table": [0, 3]}


def test_latest_rows_refuse_a_split_that_may_part_a_key(path):
    zt.write(path, pa.table({"k": [1, 1], "at": [1, 2]}), sort="k", version_column="at")
    table = zt.open(path)
    for call in (table.read, table.cursor):
        with pytest.raises(zt.InvalidArgument, match="split by key"):
            call(latest=True, split=table.splits(2)[0])


def test_a_row_id_never_hides_a_column_of_its_name(path):
    zt.write(path, pa.table({"k": [1], "row_id": [7]}), sort="k")
    table = zt.open(path)
    for call in (table.read, table.cursor, functools.partial(table.get, 1)):
        with pytest.raises(zt.InvalidArgument, match="repeat the name"):
            call(row_id=True)


def test_explain(path):
    writer = zt.Writer(path, "k:long, v:long, s:long", "[k] AS k; [v] AS v; AS s", sort="k")
    for part in range(4):
        keys = range(100_000 * part, 100_000 * (part + 1))
        with writer.get_inserter(f"p{part}") as inserter:
            inserter.insert(pa.table({"k": keys, "v": keys, "s": keys}))
    writer.close()
    explained = zt.open(path).read("v", "v < 100010", start=100_000).explain()
    (table,) = explained["tables"]
    assert explained["num_rows"] == 10
    assert (table["groups_read"], table["groups_skipped"]) == (["v"], ["k", "s"])
    assert (table["parts"]["skipped_by_key_range"], table["stripes_skipped"]) == (1, 2)
    assert table["rows"] == {
        "total": 400_000,
        "read": 4096,
        "skipped_by_split": 0,
        "skipped_by_key_range": 100_000,
        "skipped_by_statistics": 300_000 - 4096,
        "skipped_by_limit": 0,
    }
    assert table["pages_read"] == 1
    assert 0 < table["bytes_read"] < table["bytes"]
    (table,) = zt.open(path).read(split=zt.open(path).splits(4, by="part")[1]).explain()["tables"]
    assert (table["parts"]["skipped_by_split"], table["rows"]["read"]) == (3, 100_000)
    for backwards in (False, True):
        (table,) = zt.open(path).read(limit=5, reversed=backwards).explain()["tables"]
        assert (table["rows"]["read"], table["pages_read"]) == (5, 3)


def test_merge_keeps_groups_and_meta_blocks(tmp_path, path):
    for name, hint in [("old", "[a] AS g VERSIONS 1"), ("new", "[a] AS g SECURE BY perm:600")]:
        writer = zt.Writer(tmp_path / name, "a:long, b:long", hint)
        with writer.get_inserter("p") as inserter:
            inserter.insert((1, 2))
        for block in (name, "both"):
            with writer.create_meta_block(block) as stream:
                stream.write(name.encode())
        writer.close()
    union = zt.open([tmp_path / "old", tmp_path / "new"])
    seen = []
    union.merge(path, progress=lambda *counts: seen.append(counts))
    merged = zt.open(path)
    assert seen[-1] == (2, 2)
    assert [merged.meta_block(name).read() for name in ("old", "both")] == [b"old", b"new"]
    assert [stat.S_IMODE(file.stat().st_mode) for file in path.glob("group-0/*")] == [0o600]

    exposing = zt.open([write(tmp_path / "open", a=[1], b=[2]), tmp_path / "new"])
    with pytest.raises(zt.InvalidArgument, match="secures the column 'a'"):
        exposing.merge(tmp_path / "out")
    exposing.merge(tmp_path / "out", storage="SECURE BY perm:600")


def test_merge_is_all_or_nothing_and_spares_its_inputs(tmp_path, path):
    source = zt.open(write(tmp_path / "in", a=[1]))
    os.symlink(tmp_path / "in", tmp_path / "link")
    for target in ("in", "in/sub", "link"):
        with pytest.raises(zt.InvalidArgument, match="which is being read"):
            source.merge(tmp_path / target)
    with pytest.raises(ZeroDivisionError):
        source.merge(path, progress=lambda done, total: done / 0)
    assert not path.exists()


def test_dropped_groups(tmp_path, path):
    point = pa.struct([pa.field("x", pa.int32(), nullable=False), ("y", pa.string())])
    fields = [pa.field("k", pa.int64()), pa.field("a", pa.int64(), False), pa.field("pos", point)]
    data = pa.table([[1], [2], [{"x": 3, "y": "y"}]], schema=pa.schema(fields))
    zt.write(path, data, storage="[k] AS key; [a, pos.x] AS gone", sort="k")
    before = zt.open(path)
    assert [zt.drop_group(path, "gone"), zt.drop_group(path, "gone")] == [True, False]
    after = pa.table(zt.open(path))
    after.validate(full=True)
    assert after.to_pylist() == [{"k": 1, "a": None, "pos": {"x": None, "y": "y"}}]
    assert after.schema.field("a").nullable and after.schema.field("pos").type.field("x").nullable
    assert rows(zt.open(path).read("k", "a IS NULL")) == [{"k": 1}]
    with pytest.raises(Exception, match=r"'gone' .* was dropped after"):
        rows(before)
    zt.open(path).merge(tmp_path / "copy")
    assert pa.table(zt.open(tmp_path / "copy")) == after
    with pytest.raises(zt.InvalidArgument, match="holds the sort column 'k'"):
        zt.drop_group(path, "key")
    with pytest.raises(zt.InvalidArgument, match="did you mean 'gone'"):
        zt.drop_group(path, "gon")

    zt.drop_group(write(tmp_path / "all", a=[1]), "CG0")
    assert (zt.open(tmp_path / "all").num_rows, rows(zt.open(tmp_path / "all"))) == (0, [])
    assert zt.drop(path) and not path.exists()
