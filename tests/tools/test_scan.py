import json
import random
from pathlib import Path

import pytest

USERS = "id,age,name\nu1,31,Ada\nu2,7,\x1b[2J\nv1,,\n"
SCHEMA = ("--schema", "id:string, age:int, name:string", "--sort", "id", "--storage", "AS info")


@pytest.fixture
def users(zebra):
    zebra.load(USERS, *SCHEMA)
    return zebra


def cells(zebra, *flags, table="t"):
    lines = zebra.run("scan", table, "--format", "jsonl", *flags).splitlines()
    return [tuple(json.loads(line).values()) for line in lines]


def escaped(data):
    return "".join(chr(b) if 32 <= b < 127 and b != 92 else f"\\x{b:02X}" for b in data)


def line(row, family, qualifier, timestamp, value):
    texts = {"row": row, "family": family, "qualifier": qualifier, "value": value}
    return json.dumps({"timestamp": timestamp, **texts}) + "\n"


def test_scan_prints_like_the_shell(users):
    assert users.run("scan", "t", "--stop", "v").decode().splitlines() == [
        "ROW                            COLUMN+CELL",
        " u1                             column=info:age, timestamp=0, value=\\x00\\x00\\x00\\x1F",
        " u1                             column=info:name, timestamp=0, value=Ada",
        " u2                             column=info:age, timestamp=0, value=\\x00\\x00\\x00\\x07",
        " u2                             column=info:name, timestamp=0, value=\\x1B[2J",
        "2 row(s)",
    ]


def test_flags_choose_cells(users):
    assert cells(users, "--reversed", "--limit", 1) == [("v1", "", "", 0, "")]
    assert [c[0] for c in cells(users, "--columns", "info:name", "--start", r"u\x32")] == ["u2"]
    assert cells(users, "--filter", r"ValueFilter(=, 'binary:\x00\x00\x00\x1F')") == [
        ("u1", "info", "age", 0, r"\x00\x00\x00\x1F")
    ]
    assert len(cells(users, "--where", "age < 9", "--time-range", ",1")) == 2
    assert cells(users, "--time-range", "1,") == []


def test_export_takes_a_filter(users):
    older = "SingleColumnValueFilter('info', 'age', >, 'int:9', true, true)"
    assert users.rows("t", "--filter", older, "--columns", "name") == [{"name": "Ada"}]
    assert users.stderr == ""
    assert users.rows("t", "--filter", "ValueFilter(=, 'substring:ada')") == [
        {"id": "u1", "age": None, "name": "Ada"}
    ]


@pytest.mark.parametrize(
    ("column", "warning"),
    [
        ("'info', 'age'", "'info:age', which is not selected"),
        ("'info', 'nam'", "does not exist; did you mean 'info:name'"),
        ("'cf', 'age'", "does not exist; did you mean 'info:age'"),
        ("'info', 'id'", "is part of the row key"),
    ],
)
def test_a_column_that_is_tested_in_vain_gets_a_warning(users, column, warning):
    text = f"KeyOnlyFilter() AND SingleColumnValueFilter({column}, =, 'binary:x')"
    assert len(cells(users, "--columns", "info:name", "--filter", text)) == 2
    assert warning in users.stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--columns", "inf"), "no family 'inf'"),
        (("--columns", ""), "name a family"),
        (("--time-range", "5"), "--time-range: it needs a comma"),
        (("--time-range", "a,b"), "--time-range"),
        (("--versions", 0), "at least 1"),
        (("--filter", "PrefixFilter("), "filter"),
    ],
)
def test_bad_flags(users, flags, message):
    assert message in users.fail(2, "scan", "t", *flags)


@pytest.mark.parametrize("shuffled", [False, True])
def test_imported_cells_scan_back_equal(zebra, shuffled):
    rng = random.Random(1)
    qualifiers = {b"row": [b"", b"q", "é".encode()], b'a "b"': [b"\xff", b"\0", b"\\", b'"']}
    dump = {}
    for _ in range(30_000):
        family = rng.choice(list(qualifiers))
        row = rng.randrange(4000).to_bytes(2)
        dump[row, family, rng.choice(qualifiers[family]), -rng.randrange(7)] = rng.randbytes(3)
    dump[b"\xff", b"late", b"q", -(2**63 - 1)] = b""  # Beyond the lines that are sampled.
    dump[b"\xff\xff", b"", b"", -3] = b""
    expected = [
        (*map(escaped, names), -age, escaped(value))
        for (*names, age), value in sorted(dump.items())
    ]
    lines = [line(*cell) for cell in expected]
    if shuffled:
        rng.shuffle(lines)
    overwritten = line(*expected[0][:4], "old")
    zebra.run(
        "import", "-", "t", "--format", "cells", stdin="".join([overwritten, *lines]).encode()
    )
    assert cells(zebra, "--versions", 99) == expected
    assert zebra.types() == ["bytes", "long", "map(bytes, bytes)", "map(bytes)", "map(bytes)"]
    if not shuffled:
        assert len(zebra.rows()) == len({(cell[0], cell[3]) for cell in expected})


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        (line("r", "f", "q", -1, ""), "line 2: the timestamp is negative"),
        (line("r", "", "q", 1, ""), "line 2: the family is empty"),
        (line("r", r"\xFF", "q", 1, ""), "line 2: the family is not UTF-8"),
        (
            '{"row": "r", "family": "f", "qualifier": "q", "value": ""}',
            "line 2, column 'timestamp'",
        ),
    ],
)
def test_a_bad_cell_is_named_or_set_aside(zebra, bad, message):
    Path("in").write_text(line("r", "f", "q", 1, "v") + bad)
    assert message in zebra.fail(1, "import", "in", "t", "--format", "cells")
    zebra.run("import", "in", "t", "--format", "cells", "--rejects", "bad.csv")
    assert cells(zebra) == [("r", "f", "q", 1, "v")]


def test_cells_need_a_table_of_their_shape(zebra):
    Path("in").write_text(line("r", "f", "q", 1, "v"))
    load = ("import", "in", "t", "--format", "cells")
    assert "sorted by 'row'" in zebra.fail(2, *load, "--sort", "timestamp")
    assert "a map(bytes) for each family" in zebra.fail(2, *load, "--schema", "f:int")
    assert "no family 'f'" in zebra.fail(1, *load, "--schema", "k:bytes, t:long, g:map(bytes)")


@pytest.mark.parametrize(("clauses", "versions"), [("COMPRESS BY zstd", 5), ("versions 2;", 2)])
def test_storage_clauses_apply_to_each_family(zebra, clauses, versions):
    dump = [("r", family, "q", time, "v") for family in "fg" for time in (4, 3, 2, 1, 0)]
    Path("in").write_text("".join(line(*cell) for cell in dump))
    zebra.run("import", "in", "t", "--format", "cells", "--storage", clauses)
    assert cells(zebra, "--versions", 9) == dump[:versions] + dump[5:][:versions]


def test_cells_are_inserted_only_into_a_table_with_versions(zebra):
    Path("in").write_text(line("r", "f", "q", 1, "v"))
    shape = ("--schema", "k:bytes, t:long, f:map(bytes)", "--storage", "[f] AS f")
    insert = ("in", "--name", "p", "--format", "cells")
    for table, order in ("unsorted", ()), ("sorted", ("--sort", "k")):
        zebra.run("create", table, *shape, *order)
        assert "--version-column 't'" in zebra.fail(2, "insert", table, *insert)
    zebra.run("create", "t", *shape, "--sort", "k", "--version-column", "t")
    zebra.run("insert", "t", *insert)
    zebra.run("close", "t")
    assert cells(zebra) == [("r", "f", "q", 1, "v")]


def test_an_escaped_byte_in_a_regex_is_no_operator(zebra):
    keys = [escaped(bytes([0, byte])) for byte in range(256)]
    Path("in").write_text("".join(line(key, "f", "q", 1, "v") for key in keys))
    zebra.run("import", "in", "t", "--format", "cells")
    for byte in b"\n$(*+.?[\\^|\xff":
        found = cells(zebra, "--filter", rf"RowFilter(=, 'regexbytes:^\x00\x{byte:02X}\z')")
        assert [cell[0] for cell in found] == [keys[byte]]


def test_a_start_past_its_stop_gives_no_rows_as_in_hbase(users):
    assert cells(users, "--start", "v", "--stop", "u") == []
    assert cells(users, "--start", "u", "--stop", "v", "--reversed") == []
    assert {cell[0] for cell in cells(users, "--start", "u2", "--stop", "u1", "--reversed")} == {
        "u2"
    }
    assert "must not come after" in users.fail(2, "export", "t", "--start", "v", "--stop", "u")
