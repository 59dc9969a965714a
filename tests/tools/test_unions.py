import json
import shutil
from pathlib import Path

import pytest

OLD = 'city,day,at,rain,sun\nOslo,2026-01-01,1,5,1\n"A,B",2026-01-01,1,,2\nOslo,2026-01-02,1,6,\n'
NEW = "city,day,at,rain,sun\nOslo,2026-01-01,2,,9\nRome,2026-01-01,1,0,8\n"


@pytest.fixture
def tables(zebra):
    for name, text in [("t1", OLD), ("t2", NEW)]:
        flags = ["--sort", "city, day", "--version-column", "at", "--storage", "[sun] AS sun"]
        zebra.run("import", "-", name, *flags, stdin=text.encode())


def suns(zebra, *words):
    return (
        zebra.run("export", *words, "--columns", "sun").decode().replace('""', "").split("\n")[1:-1]
    )


@pytest.mark.usefixtures("tables")
def test_export_of_a_union(zebra):
    assert suns(zebra, "t1", "t2") == suns(zebra, "t?") == ["2", "9", "1", "", "8"]
    assert suns(zebra, "t?", "--start", "Oslo,2026-01-02") == ["", "8"]
    assert suns(zebra, "t?", "--start", '"A,B"', "--stop", "Oslo") == ["2"]
    assert suns(zebra, "t?", "--start", "Oslo", "--reversed", "-n", 2) == ["", "1"]
    assert suns(zebra, "t?", "--latest", "--where", "rain = 5") == ["9"]
    assert suns(zebra, "t?", "--row-id", "--where", "source_table = 1") == ["3,9", "4,8"]
    assert "'day'" in zebra.fail(2, "export", "t?", "--start", "Oslo,noon")
    assert "3 values" in zebra.fail(2, "export", "t?", "--start", "a,b,c")
    zebra.fail(2, "export", "t?", "-o", "t2/out.csv")
    assert "no table matches" in zebra.fail(1, "export", "u?")
    explained = zebra.run("export", "t1", "--explain", "--columns", "sun", "--start", "Oslo")
    assert b"sun read; CG0 skipped by projection" in explained
    assert b"2 of 3 read, 1 skipped by key range" in explained


def test_the_key_of_an_unsorted_table_is_its_row_number(zebra):
    zebra.load("sun\n7\n8\n9\n")
    assert suns(zebra, "t", "--start", 1, "--stop", 2) == ["8"]
    assert "not sorted" in zebra.fail(2, "export", "t", "t", "--start", 1)


@pytest.mark.usefixtures("tables")
def test_merge_and_drop_group(zebra):
    zebra.run("merge", "t?", "all")
    assert zebra.run("export", "all") == zebra.run("export", "t1", "t2")
    assert "being read" in zebra.fail(2, "merge", "t?", "t2")
    assert "already" in zebra.fail(1, "merge", "t1", "all")
    zebra.fail(2, "merge", "t1")
    zebra.run("drop-group", "all", "sun")
    zebra.run("drop-group", "all", "sun")
    assert suns(zebra, "all") == [""] * 5
    assert not Path("all/group-0").exists()
    assert "sort column" in zebra.fail(2, "drop-group", "all", "CG0")


@pytest.mark.usefixtures("tables")
@pytest.mark.parametrize("sources", [["t?"], ["t1", "t2", "./t3/"]])
def test_what_a_killed_merge_left_is_no_source_for_the_next(zebra, sources):
    zebra.run("merge", "t1", "t3")
    shutil.rmtree("t3/state")
    zebra.fail(1, "merge", *sources, "elsewhere")
    zebra.run("merge", *sources, "t3")
    assert zebra.rows("t3") == zebra.rows("t1", "t2")
    assert "being read" in zebra.fail(2, "merge", *sources, "t3")


@pytest.mark.usefixtures("tables")
def test_verify_and_info_take_each_match_of_a_glob_by_itself(zebra):
    zebra.run("create", "t10", "--schema", "a:int")
    assert zebra.run("verify", "u*", "t*", code=1) == b"u*: unreadable\nt1: ok\nt2: ok\nt10: open\n"
    shown = map(json.loads, zebra.run("info", "t*", "--json").splitlines())
    assert [(one["table"], one["rows"]) for one in shown] == [("t1", 3), ("t2", 2), ("t10", 0)]
    assert b"\n\nt2: closed" in zebra.run("info", "t?")
    assert "no table matches" in zebra.fail(1, "info", "u*")


def test_explain_tells_skipped_pages_among_the_rows(zebra):
    zebra.load("a\n" + "".join(f"{i}\n" for i in range(20_000)))
    lines = zebra.run("export", "t", "--explain", "--where", "a = 5").decode().splitlines()
    assert lines[4].split() == ["pages", "1", "read"]
    assert lines[5].endswith("skipped by page statistics")
