"""A quick slice of compare_scans.py, the faults of HBase that Zebra corrects, and the dump."""

import collections
import json
import random
import shutil
import subprocess

import pytest
from compare_scans import compare, zebra_results
from hbase_judge import Judge
from random_tables import RandomTable, random_table

import zebra_table as zt


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    if not (shutil.which("javac") and shutil.which("mvn")):
        pytest.skip("real HBase needs a JDK and Maven; scripts/setup test installs them")
    with Judge(tmp_path_factory.mktemp("hbase")) as judge:
        yield judge


@pytest.mark.parametrize("seed", range(12))
def test_random_scans_agree(judge, tmp_path, seed):
    counts = collections.Counter()
    assert list(compare(judge, tmp_path, seed, 160, counts)) == []
    assert counts["  with cells"] > 40


@pytest.mark.parametrize(
    ("text", "reversed", "in_hbase", "in_zebra"),
    [
        (b"MultipleColumnPrefixFilter('a', 'ab')", False, [], [b"a", b"b", b"c"]),
        (b"WHILE InclusiveStopFilter('b')", True, [], [b"c", b"b"]),
        (b"ColumnPrefixFilter('ac') OR ColumnPrefixFilter('x')", True, [], [b"c", b"b", b"a"]),
        (b"PrefixFilter('a\x01')", False, [b"a"], []),
    ],
)
def test_faults_are_corrected(judge, tmp_path, text, reversed, in_hbase, in_zebra):
    keys, row = [b"a", b"b", b"c"], {("f", b""): b"", ("f", b"ac"): b""}
    data = RandomTable({"f": 1}, b"", keys, False, [{(key, 0): row for key in keys}])
    judge.load(data.families, data.cells())
    scan = {"filter": text, **({"reversed": True} if reversed else {})}
    assert [cells[0][0] for cells in judge.results(**scan)] == in_hbase
    assert [result.row for result in data.write(tmp_path).scanner(**scan)] == in_zebra


@pytest.mark.parametrize("seed", range(3))
def test_a_dump_imports_to_equal_cells(judge, tmp_path, seed):
    data = random_table(random.Random(seed), rows=60)
    every_byte = bytes(range(256)) + b'\\x41"'
    odd = (every_byte, next(iter(data.families)).encode(), every_byte, 2**62, every_byte)
    judge.load(data.families, [*data.cells(), odd], flush=True)
    dump, table = tmp_path / "cells.jsonl", tmp_path / "table"
    dump.write_text(judge.ask("dump"))
    subprocess.run(["zebra", "import", dump, table, "--format", "cells"], check=True)

    assert zebra_results(zt.open(table), {"versions": 100}) == judge.results(versions=100)
    again = subprocess.check_output(["zebra", "scan", table, "--versions=100", "--format=jsonl"])
    assert [*map(json.loads, again.splitlines())] == [
        *map(json.loads, dump.read_text().splitlines())
    ]
