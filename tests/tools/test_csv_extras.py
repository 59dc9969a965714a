"""What stands in a file besides its table: totals, units, empty rows and columns, bad rows."""

import bz2
import csv
import gzip
import io
import lzma
import random
import re
import zipfile
from pathlib import Path

import pyarrow as pa
import pyarrow.feather
import pyarrow.orc
import pyarrow.parquet
import pytest

HEADER = "id,name,price,day\n"
BODY = "1,Ada,2.5,2024-02-13\n2,,4.0,2024-03-01\n3,Cy,,2024-03-02\n"
CLEAN = HEADER + BODY


@pytest.mark.parametrize(
    ("text", "flags"),
    [
        (CLEAN + "Total,,6.5,\n\n", ["--skip-last", "1"]),
        (CLEAN + ',"Grand total:",6.5,\n', ["--skip-last", "1"]),
        (HEADER + "-,,EUR,\n" + BODY, ["--skip-first", "1"]),
        ("Who,,What,\n" + CLEAN, ["--skip", "1"]),
        (CLEAN.replace("\n2", "\n,,,\n2") + ",,,\n", ["--skip-empty"]),
        (CLEAN.replace(",2.5", ", 2.5").replace(",4.0", ",4.0 "), ["--trim"]),
        (
            re.sub(r"2024-(..)-(..)", r"\2/\1/24", CLEAN),
            ["--years-from", "1950"],
        ),
        (
            "".join('"' + row.replace(",", '","') + '"\n' for row in CLEAN.splitlines()),
            ["--null", ""],
        ),
    ],
)
def test_a_note_names_the_flag_that_gives_the_clean_table(zebra, text, flags):
    clean = zebra.load(CLEAN)
    assert zebra.load(text) != clean
    assert " ".join(flag or "''" for flag in flags) in zebra.notes
    assert zebra.load(text, *flags) == clean
    assert "note" not in zebra.notes


def test_two_digit_years_fall_in_the_hundred_that_is_named(zebra):
    rows = zebra.load("day\n31/12/49\n1/1/50\n", "--years-from", 1950)
    assert [row["day"] for row in rows] == ["2049-12-31", "1950-01-01"]


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("$34.90", "would lose the '$'"),
        ("12 kg", "would lose the 'kg'"),
        ("7.5%", "would lose the '%'"),
        ("(89.2)", "negative"),
        ("89.2-", "negative"),
        ("12B", None),
        ("1.2.10", None),
    ],
)
def test_a_number_with_more_to_it_stays_text_and_says_why(zebra, value, cause):
    assert zebra.load(f"id,v\n1,{value}\n2,{value}\n")[0]["v"] == value
    assert cause in zebra.notes if cause else "note" not in zebra.notes


def test_a_repeated_header_is_named(zebra):
    zebra.load(CLEAN + CLEAN)
    assert "column 'id' is kept as text: the header is repeated" in zebra.notes


def test_a_footer_is_named_and_passed_over_in_a_long_pipe(zebra):
    text = (HEADER + BODY * 40_000 + "\r\n(120000 rows)\r\nBye").encode()
    message = zebra.fail(1, "import", "-", "t", stdin=text)
    assert "line 120003: expected 4 fields, found 1; if '(120000 rows)'" in message
    zebra.run("import", "-", "t", "--skip-last", 2, stdin=text)
    assert zebra.run("export", "t").decode() == HEADER + BODY * 40_000


@pytest.mark.parametrize(
    "flags", [[], ["--schema", "id:long, name:string, price:double, day:date"]]
)
@pytest.mark.parametrize(("header", "rows"), [(",", ","), (",,", ",,"), ("", ","), (",", "")])
def test_columns_with_no_name_and_no_value_are_left_out(zebra, flags, header, rows):
    text = HEADER.replace("\n", header + "\n") + BODY.replace("\n", rows + "\n")
    assert zebra.load(text, *flags) == zebra.load(CLEAN)


def test_a_late_value_in_a_nameless_column_is_not_lost(zebra):
    text = "a,\n" + "1,\n" * 900_000 + "2,checked\n"
    Path("in.csv").write_text(text)
    zebra.run("import", "in.csv", "t")
    assert zebra.rows("t", "--where", "a = 2") == [{"a": 2, "column2": "checked"}]
    message = zebra.fail(1, "import", "in.csv", "u", "--schema", "a:int")
    assert "line 900002, column 2 ('column2'): 'checked'" in message
    assert zebra.load("1|x|\n2|y|\n", "--schema", "a:int, b:string")[1] == {"a": 2, "b": "y"}


def rejects():
    with open("bad.csv", newline="", errors="surrogateescape") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("share", [0.0005, 0.3])
def test_each_row_is_in_the_table_or_among_the_rejects(zebra, share):
    rng = random.Random(share)
    faults = [
        ("x,y", "n"),
        ("1", ""),
        ("1,2,3", ""),
        ('1,"a"b', "s"),
        ("1,\udce9", ""),
        (",z", "n"),
    ]
    lines, good, bad, number = ["n,s", *["0,a"] * 20], [0] * 20, [], 22
    for i in range(int(100 / share**0.9) + 50_000):
        if rng.random() < share:
            text, column = rng.choice(faults)
            bad.append((str(number), column, text))
        else:
            text = f'{i},"two\nlines"' if i % 3 else f"{i},{'long ' * 5}"
            good.append(i)
        lines.append(text)
        number += 1 + text.count("\n")
    text = "\r\n".join(lines).encode(errors="surrogateescape")
    rows = zebra.load(text, "--schema", "n:int NOT NULL, s:string", "--rejects", "bad.csv")
    assert [row["n"] for row in rows] == good
    assert [(row["line"], row["column"], row["text"]) for row in rejects()] == bad
    assert f"left out {len(bad):,} bad rows; see bad.csv" in zebra.notes


def test_rejects_are_listed_once_when_the_types_are_found_anew(zebra):
    Path("in.csv").write_text("a,b\n1,2\n3\n" + "4,5\n" * 600_000 + "6.5,7\n")
    for words in (["import", "in.csv", "t"], ["schema", "in.csv"]):
        zebra.run(*words, "--rejects", "bad.csv")
        assert [list(row.values())[:2] for row in rejects()] == [["in.csv", "3"]]
    assert (zebra.types(), zebra.info()["rows"]) == (["double", "long"], 600_002)


def test_rejects_replace_no_input_and_hide_no_open_quote(zebra):
    Path("in.csv").write_text('a,b\n1\n2,"x\n3,y\n')
    Path("link").hardlink_to("in.csv")
    for path in ("in.csv", "./link", "t/bad.csv", "-"):
        zebra.fail(2, "import", "in.csv", "t", "--rejects", path)
    assert "line 3, column 2" in zebra.fail(1, "import", "in.csv", "t", "--rejects", "bad.csv")
    assert zebra.files() == ["in.csv", "link"]


def saved(write):
    file = io.BytesIO()
    write(pa.table({"a": [1]}), file)
    return file.getvalue()


def as_stream(table, file):
    with pa.ipc.new_stream(file, table.schema) as writer:
        writer.write(table)


def as_zip(_, file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("a.csv", CLEAN)


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        (saved(pyarrow.parquet.write_table), "a Parquet file; zebra-convert"),
        (gzip.compress(saved(pyarrow.parquet.write_table)), "a Parquet file"),
        (saved(pyarrow.orc.write_table), "an ORC file; zebra-convert"),
        (saved(pyarrow.feather.write_feather), "an Arrow file; zebra-convert"),
        (saved(as_stream), "an Arrow stream; zebra-convert"),
        (saved(as_zip), "save it as CSV"),
        (bz2.compress(CLEAN.encode()), "bzip2; unpack"),
        (lzma.compress(CLEAN.encode()), "xz; unpack"),
        (b"<!DOCTYPE html>\n<p>a, b</p>\n", "a web page"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_formats_are_named_with_the_remedy(zebra, content, remedy):
    assert remedy in zebra.fail(1, "import", "-", "t", stdin=content)
    assert zebra.files() == []


def test_other_paths_are_named_with_the_remedy(zebra):
    assert zebra.load("ORCID,PAR1\n1,2\n") == [{"ORCID": 1, "PAR1": 2}]
    assert "t is a table" in zebra.fail(2, "import", "t", "in.csv")
    assert "FOLDER/*.csv" in zebra.fail(2, "import", ".", "u")
    assert "is a URL" in zebra.fail(2, "import", "file:///in.csv", "u")
