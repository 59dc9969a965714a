"""The library and the spec's reader must read each golden table as what it was written from."""

import functools
import shutil

import pyarrow as pa
import pytest

import zebra_table as zt
from case import TABLES
from cases import CASES
from columns import assert_same
from sorted_cases import canonical
from spec_reader import Table


@functools.cache
def case_of(name):
    return CASES[name]()


@pytest.fixture(params=CASES)
def name(request):
    return request.param


@pytest.fixture
def case(name):
    return case_of(name)


@pytest.fixture
def path(name, tmp_path):
    if name != "still_open":
        return TABLES / name
    copy = shutil.copytree(TABLES / name, tmp_path / name)
    assert zt.verify(copy)["status"] == "open"
    zt.close(copy)
    return copy


def assert_rows(actual, expected):
    """As text, which tells -0 from 0 and takes NaN for NaN."""
    for left, right in zip(actual, expected, strict=True):
        assert repr(left) == repr(right)


def some(rows):
    return rows[:: len(rows) // 5 + 1] + rows[-1:]


def test_spec_reader(name, case):
    table = Table(TABLES / name)
    assert_rows(table.rows, case.rows)
    assert case.meta_blocks.items() <= table.meta_blocks.items()


def test_spec_reader_reads_what_the_library_writes_now(case, tmp_path):
    case.write(tmp_path / "new")
    assert_rows(Table(tmp_path / "new").rows, case.rows)


def test_scan(path, case):
    assert_same(pa.table(zt.open(path).read()), case.arrow())


def test_verify(path):
    report = zt.verify(path)
    assert (report["status"], report["skipped"]) == ("ok", [])


def test_take(path, case):
    positions = some(list(range(len(case.rows))))[::-1]
    taken = pa.table(zt.open(path).take(positions))
    assert_same(taken, case.arrow([case.rows[i] for i in positions]))


def conditions(field, values):
    """Pairs of a test in SQL, and the same in Python."""
    yield "IS NULL", lambda value: value is None
    is_decimal = pa.types.is_decimal(field.type)
    if is_decimal or pa.types.is_integer(field.type) or field.type in (pa.string(), pa.float64()):
        for bound in some([value for value in values if value is not None and value == value]):
            literal = f"{bound:f}" if is_decimal else f"'{bound}'"
            yield f"= {literal}", lambda value, bound=bound: value == bound
            yield f"< {literal}", lambda value, bound=bound: value is not None and value < bound


def test_where(path, case):
    table = zt.open(path)
    for field in case.schema:
        values = [row[field.name] for row in case.rows]
        for test, passes in conditions(field, values):
            where = f'"{field.name}" {test}'
            found = pa.table(table.read([], where=where, row_id=True))["row_id"].to_pylist()
            assert found == [i for i, value in enumerate(values) if passes(value)], where


def test_get(path, case):
    table = zt.open(path)
    if "sort" not in case.options:
        assert table.sort_info is None
        return
    names = [each.split()[0] for each in case.options["sort"].split(",")]

    def key(row):
        return [canonical(row[name], case.options.get("comparator")) for name in names]

    for wanted in some(case.rows):
        expected = [row for row in case.rows if key(row) == key(wanted)]
        assert_rows(table.get(*(wanted[name] for name in names)), expected)
    assert table.get("absent" if names == ["name"] else -99) == []


def test_meta_blocks(path, case):
    for name, content in case.meta_blocks.items():
        assert zt.open(path).meta_block(name).read() == content


def test_versions_that_a_scan_shows():
    rows = [row for row in case_of("versions").rows if row["id"] == 1]
    newest = sorted({row["version"] for row in rows}, reverse=True)
    ((_, cells),) = zt.open(TABLES / "versions").get_cells(1, columns=["CG0:payload"], versions=9)
    assert len(newest) > 2
    assert [timestamp for _, _, timestamp, _ in cells] == newest[:2]


def test_losses_of_a_salvage():
    assert b"lost" in zt.open(TABLES / "salvaged").meta_block("zebra.losses").read()
