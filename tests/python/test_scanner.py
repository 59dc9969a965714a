import os
import random

import pyarrow as pa
import pytest

import zebra_table as zt
from cell_tables import FLAT, NESTED, Sample
from random_filters import RandomFilters, unplanned

CASES = int(os.environ.get("ZEBRA_SCAN_CASES", "150"))
TEXTS = [f"{a}{b}_{c}" for a in "ak" for b in "123" for c in "0123"] + ["", "a", "k1"]
BY_TEXT = (pa.string(), "k", TEXTS)
VERSIONED = {"version_column": "ts"}
SAMPLES = {
    "typed": (FLAT, (pa.string(), "k", [*TEXTS, None]), {}),
    "nested": (NESTED, BY_TEXT, {}),
    "typed versions": (FLAT, BY_TEXT, VERSIONED),
    "nested versions": (NESTED, BY_TEXT, VERSIONED),
    "union": (NESTED, BY_TEXT, {"tables": 3, "rows": 25}),
    "union of versions": (NESTED, BY_TEXT, {**VERSIONED, "tables": 3, "rows": 25}),
    "descending": (FLAT, (pa.string(), "k DESC", TEXTS), VERSIONED),
    "any case": (
        NESTED,
        (pa.string(), "k", TEXTS[:12] + [text.upper() for text in TEXTS[:12]]),
        {**VERSIONED, "comparator": "ignore-case"},
    ),
    "counted": (FLAT, (pa.int32(), "k", range(0, 900, 30)), {}),
    "signed": (FLAT, (pa.int32(), "k", [*range(-300, 300, 30), None]), VERSIONED),
    "flags": (FLAT, (pa.bool_(), "k", [False, True, None]), VERSIONED),
    "fixed": (FLAT, (pa.binary(2), "k", [b"ab", b"a\0", b"\0\0", b"\xff\xff", None]), VERSIONED),
    "unsorted": (NESTED, (pa.string(), None, TEXTS), {"tables": 2, "rows": 30}),
}


@pytest.fixture(scope="module", params=SAMPLES)
def sample(request, tmp_path_factory):
    columns, keys, layout = SAMPLES[request.param]
    folder = tmp_path_factory.mktemp("cells")
    return Sample(folder, random.Random(request.param), columns, keys, **layout)


def random_scans(table, seed, count):
    filters = RandomFilters(random.Random(seed), list(table.scanner(versions=9, limit=500)))
    return [filters.scan() for _ in range(count)]


def walked(table, scan):
    return list(table.scanner(**{**scan, "filter": unplanned(scan["filter"])}))


@pytest.mark.parametrize("versions", [1, 2, 9])
def test_cells_are_as_specified(sample, versions):
    table = sample.open()
    expected = sample.results(pa.table(table.read(row_id=True)).to_pylist(), versions)
    assert list(table.scanner(versions=versions)) == expected
    assert list(table.scanner(versions=versions, reversed=True)) == expected[::-1]
    assert walked(table, {"filter": None, "versions": versions}) == expected


def test_the_planned_scan_equals_the_walk(sample):
    alone, parallel = sample.open(threads=1), sample.open(threads=3)
    filled = 0
    for scan in random_scans(alone, 1, CASES):
        expected = walked(alone, scan)
        filled += bool(expected)
        assert list(alone.scanner(**scan)) == expected, scan
        assert list(parallel.scanner(**scan)) == expected, scan
    assert filled > CASES / 4


def test_the_reader_returns_the_scanners_cells(sample):
    table = sample.open()
    for scan in random_scans(table, 2, CASES // 2):
        results = list(table.scanner(**scan))
        cells = scan.pop("columns")
        read = pa.table(table.read(cells=cells, row_id=True, **scan))
        read.validate(full=True)
        fold = bytes.lower if sample.ignores_case else bytes
        found = [
            (fold(sample.key_of(row)), *column, row["ts"] if sample.versioned else 0, value)
            for row in read.to_pylist()
            for column, value in sample.cells_of(row).items()
        ]
        expected = [(fold(row), *cell) for row, each in results for cell in each if cell.family]
        keys = {fold(sample.key_of(row)) for row in read.to_pylist()}
        assert keys == {fold(result.row) for result in results}, scan
        if b"KeyOnlyFilter(" in (scan["filter"] or b"").replace(b"FirstKeyOnly", b""):
            assert set(found) <= set(expected), scan
        else:
            assert sorted(found) == sorted(expected), scan

        last = list(sample.columns)[-1]
        projected = pa.table(table.read([last], cells=cells, **scan))
        assert projected[last].to_pylist() == read[last].to_pylist(), scan


def test_a_get_is_a_scan_of_one_row(sample):
    table = sample.open()
    rng = random.Random(3)
    keys = [result.row for result in table.scanner() if result.row]
    for scan in random_scans(table, 3, CASES // 2):
        for name in ("where", "reversed", "limit"):
            scan.pop(name, None)
        key = rng.choice(keys)
        one_row = {"start": key, "stop": key, "include_stop": True}
        assert table.get_cells(key, **scan) == list(table.scanner(**scan, **one_row)), (key, scan)
        assert table.get_cells(key) == list(table.scanner(**one_row))


@pytest.fixture(scope="module", params=[False, True], ids=["plain", "versions"])
def large(request, tmp_path_factory):
    """Many batches, with one key that outlasts several, and values from rare to common."""
    rng = random.Random(4)
    folder = tmp_path_factory.mktemp("large")
    for name in "xy":
        numbers = [rng.randrange(20_000) for _ in range(30_000)] + [777] * 10_000
        data = {
            "k": [f"{n // 5000}_{n % 5000:04}" for n in numbers],
            "ts": [rng.randrange(5) for _ in numbers],
            "v": [rng.randrange(20_000) if rng.random() < 0.9 else None for _ in numbers],
        }
        versions = {"version_column": "ts"} if request.param else {}
        zt.write(folder / name, pa.table(data), storage="[v] AS f", sort="k", **versions)
    return folder


@pytest.mark.parametrize("tables", ["x", "?"])
@pytest.mark.parametrize("reverse", [False, True])
def test_large_scans_equal_the_walk(large, tables, reverse):
    table = zt.open(large / tables, threads=3, memory_budget=1 << 18)
    filters = [
        *(f"ValueFilter(<, 'long:{most}')" for most in (8, 400, 12_000)),
        "SingleColumnValueFilter('f', 'v', <, 'long:300', true, true)",
        "FuzzyRowFilter('?_07', '1000', '?_?999', '101000')",
        "FuzzyRowFilter('?_???7', '101110') AND PageFilter(1500)",
        "PageFilter(9000) AND SingleColumnValueFilter('f', 'v', <, 'long:300')",
        "MultiRowRangeFilter('0_00', '3_49') AND WHILE ValueFilter(>=, 'long:0')",
    ]
    for text in filters:
        scan = {"filter": text.encode(), "columns": "f", "versions": 2, "reversed": reverse}
        expected = walked(table, scan)
        assert expected
        assert list(table.scanner(**scan)) == expected, text
        read = pa.table(table.read(["k"], cells=scan.pop("columns"), **scan))
        assert read["k"].unique().to_pylist() == list({row.decode(): 0 for row, _ in expected})


@pytest.fixture
def users(path):
    rows = [
        {"id": "ann", "age": 31, "cf": [("b", b"2"), ("a", b"1"), ("c", None)], "at": {"x": 1}},
        {"id": "bob", "age": None, "cf": [], "at": {"x": None}},
        {"id": "cy", "age": 7, "cf": [("b", b"3")], "at": None},
    ]
    fields = {"id": pa.string(), "age": pa.int8(), "cf": pa.map_(pa.string(), pa.binary())}
    schema = pa.schema({**fields, "at": pa.struct({"x": pa.int8()})})
    zt.write(path, pa.Table.from_pylist(rows, schema), storage="[cf] AS cf; AS info", sort="id")
    return zt.open(path)


def test_batch_cuts_rows_and_limit_counts_them(users):
    results = list(users.scanner(batch=3, limit=2))
    assert [(row, len(cells)) for row, cells in results] == [(b"ann", 3), (b"ann", 1), (b"bob", 1)]
    assert results[1].cells == [zt.Cell(b"info", b"at.x", 0, b"\1")]


def test_a_key_filter_leaves_rows_as_they_are(users):
    for text in ("RowFilter(<, 'binary:c')", unplanned(b"RowFilter(<, 'binary:c')")):
        assert pa.table(users.read(filter=text)).to_pylist() == pa.table(users).to_pylist()[:2]


def test_the_reader_drops_rejected_entries_and_empties_others(users):
    read = pa.table(users.read(["cf", "age"], filter="ColumnPrefixFilter('a') AND KeyOnlyFilter()"))
    assert read.to_pylist() == [
        {"cf": [("a", None), ("c", None)], "age": None},
        {"cf": None, "age": None},
    ]
    read = pa.table(users.read("cf#{a|b}", filter="ValueFilter(>, 'binary:1')"))
    assert read.column(0).to_pylist() == [[("b", b"2")], [("b", b"3")]]


def test_a_dropped_family_has_no_cells(users, path):
    zt.drop_group(path, "cf")
    table = zt.open(path)
    assert [len(cells) for _, cells in table.scanner()] == [2, 1, 1]
    assert list(table.scanner("cf")) == []
    assert len(list(table.scanner(filter="SingleColumnValueFilter('cf', 'b', =, 'binary:')"))) == 3


def test_a_long_list_of_keys_to_leave_out(users):
    keys = ["bob", *map(str, range(30_000))]
    text = " AND ".join(f"RowFilter(!=, 'binary:{key}')" for key in keys)
    assert [result.row for result in users.scanner(filter=text)] == [b"ann", b"cy"]


def test_a_regex_has_one_budget_for_all_places_in_a_value(path):
    values = ["a" * 9 + "!" + "a" * 9, "a" * 12 + "!", ("a" * 20 + "!") * 3000]
    zt.write(path, pa.table({"v": values}))
    for regex in ("(a+)+$", r"(a+)+$\Q", "(?x)(a+)+$ # to the end", "b|(a+)+$"):
        scanner = zt.open(path).scanner(filter=f"ValueFilter(=, 'regexstring:{regex}')")
        assert next(scanner).cells[0].value == values[0].encode()
        with pytest.raises(zt.InvalidArgument, match=r"backtracks too much on 'a{20}!"):
            next(scanner)


def test_explain_tells_the_plan(users):
    older = "SingleColumnValueFilter('info', 'age', >, 'byte:9')"
    text = f"PrefixFilter('a') AND {older} AND PageFilter(1)"
    notes = users.read(filter=text).explain()["notes"]
    assert "PageFilter became a limit" in notes
    assert "the filter needs no walk over cells" in notes


def test_a_filter_that_fails_gives_the_rows_before(users):
    text = "PrefixFilter('a') OR PrefixFilter('c') AND ValueFilter(=, 'int:1')"
    assert len(list(users.scanner("cf", filter=text, limit=1))) == 1
    scanner = users.scanner("cf", filter=text)
    assert next(scanner).row == b"ann"
    with pytest.raises(zt.InvalidArgument, match="not of its type"):
        next(scanner)
    with pytest.raises(zt.InvalidArgument, match="not of its type"):
        next(scanner)


@pytest.mark.parametrize(
    ("scan", "message"),
    [
        ({"columns": "inf"}, "no family 'inf'; did you mean 'info'"),
        ({"versions": 0}, "at least 1"),
        ({"time_range": (5, 1)}, "inverted"),
        ({"batch": 1, "filter": "PageFilter(1)"}, "whole rows"),
    ],
)
def test_bad_scans_are_refused(users, scan, message):
    with pytest.raises(zt.InvalidArgument, match=message):
        users.scanner(**scan)


@pytest.mark.parametrize(
    "schema", ['r:record(x:int), "r.x":int', 'm:map(int), "m#k":int', 'm:map(int), "m#":map(int)']
)
def test_qualifiers_may_collide_only_across_families(tmp_path, schema):
    with pytest.raises(zt.InvalidArgument, match="would share the qualifier"):
        zt.Writer(tmp_path / "a", schema)
    zt.Writer(tmp_path / "b", schema, storage=f"[{schema[0]}]").close()
