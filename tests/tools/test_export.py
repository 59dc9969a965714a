import csv
import io
import json
import os
import pty
import random
import resource
import signal
import subprocess
from pathlib import Path

import duckdb
import pytest

SAMPLE = """
    SELECT i AS id, (hash(i) % 2000001)::BIGINT - 1000000 AS n,
           CASE WHEN i % 7 <> 0 THEN (hash(i, 1) % 1000000) / 100 END AS price,
           sqrt(i) * 10 ** (i % 41 - 20) AS wide, i % 3 = 0 AS flag,
           DATE '1890-01-01' + (hash(i, 2) % 80000)::INT AS day,
           TIMESTAMP '1960-01-01' + to_microseconds((hash(i, 3) % 4e15)::BIGINT) AS moment,
           ['plain', '', NULL, 'a,"b"', 'é' || chr(10) || i,
            repeat('x\\', i % 90)][1 + i % 6] AS note
    FROM range(60000) t(i)
"""


@pytest.fixture
def peer(zebra):
    """DuckDB with the table `sample`, whose CSV is imported as `t`."""
    db = duckdb.connect()
    db.execute(f"CREATE TABLE sample AS {SAMPLE}; COPY sample TO 'in.csv'")
    zebra.run("import", "in.csv", "t")
    return db


def test_duckdb_reads_back_what_it_wrote(zebra, peer):
    assert zebra.types() == [
        "long",
        "long",
        "double",
        "double",
        "bool",
        "date",
        "timestamp(us)",
        "string",
    ]
    columns = {row[0]: row[1] for row in peer.sql("DESCRIBE sample").fetchall()}
    for name, source in [
        ("out.csv", "read_csv('out.csv', allow_quoted_nulls = false)"),
        ("out.jsonl", f"read_json('out.jsonl', columns = {columns})"),
    ]:
        zebra.run("export", "t", "-o", name)
        assert peer.sql(f"FROM {source}").fetchall() == peer.sql("FROM sample").fetchall()
    assert zebra.run("export", "t", "--threads", 1) == Path("out.csv").read_bytes()


def test_columns_where_and_limit(zebra, peer):
    where = "price < 500 AND day >= '2000-01-01' AND note <> 'plain'"
    expected = peer.sql(f"SELECT note, id FROM sample WHERE {where} LIMIT 500").fetchall()
    rows = zebra.rows("t", "--columns", "note,id", "--where", where, "--limit", 500)
    assert [tuple(row.values()) for row in rows] == expected
    assert all(r["row_id"] == r["id"] for r in zebra.rows("t", "--row-id", "--where", where))


def test_awkward_names_come_back(zebra):
    text = '"2024","a;b"," x","#","true"\n1,p;q,3,4,5\n'
    assert list(zebra.load(text)[0]) == ["2024", "a;b", " x", "#", "true"]
    assert zebra.run("export", "t").decode() == text


def test_json_keeps_nan_apart_from_null(zebra):
    assert [row["v"] for row in zebra.load("v\n1.5\nnan\n\n-inf\n")] == [1.5, "nan", None, "-inf"]


def test_a_spreadsheet_gets_no_formula(zebra):
    zebra.load("=a,b\n=1+1,-2\n@x;=y,3\n")
    text = zebra.run("export", "t", "--spreadsheet").decode()
    assert text == "\ufeff\"'=a\",b\n'=1+1,-2\n\"'@x;'=y\",3\n"
    schema = ("--schema", "a:double, b:duration(s), c:date, d:bytes")
    zebra.load("a,b,c,d\n-inf,-PT5S,-0001-01-01,=A1\n-1.5,PT5S,2024-02-29,\n", *schema)
    lines = zebra.run("export", "t", "--spreadsheet").decode().splitlines()
    assert lines[1:] == ["'-inf,'-PT5S,'-0001-01-01,'=A1", "-1.5,PT5S,2024-02-29,"]


@pytest.mark.parametrize(
    "words", [["export"], ["export", "--format", "jsonl"], ["head"], ["info"], ["info", "--json"]]
)
def test_a_terminal_gets_no_control_character(zebra, words):
    zebra.load("a\x1b[1m,b\n\x1b[2J\x07,\x9b\x7f\n")
    ours, theirs = pty.openpty()
    subprocess.run([zebra.binary, *words, "t"], stdout=theirs, check=True)
    shown = os.read(ours, 65536).decode()
    os.close(ours)
    os.close(theirs)
    assert "[1m" in shown
    assert not set(shown) & set("\x1b\x07\x9b\x7f")


def test_a_file_gets_control_characters_as_they_are(zebra):
    assert zebra.load("a,b\n\x1b\x00,\x9b\n") == [{"a": "\x1b\x00", "b": "\x9b"}]
    rows = csv.reader(io.StringIO(zebra.run("export", "t").decode()))
    assert list(rows)[1] == ["\x1b\x00", "\x9b"]


def test_the_output_is_whole_or_untouched(zebra, peer):
    Path("out.csv").write_text("old")
    Path("out.csv").chmod(0o600)
    before = zebra.files()
    done = subprocess.run(
        [zebra.binary, "export", "t", "-o", "out.csv"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (3, b"zebra: cannot write out.csv: File too large\n")
    assert (Path("out.csv").read_text(), zebra.files()) == ("old", before)
    zebra.run("export", "t", "-o", "out.csv", "--format", "jsonl", "--limit", 1)
    assert json.loads(Path("out.csv").read_text())["id"] == 0
    assert Path("out.csv").stat().st_mode & 0o777 == 0o600


def test_the_output_never_replaces_a_file_of_the_table(zebra):
    zebra.load("a\n1\n")
    victim = next(path for path in Path("t").rglob("*") if path.is_file())
    Path("link").symlink_to(victim)
    for path in (victim, "link", "t/../t/new.csv"):
        assert "inside the table" in zebra.fail(2, "export", "t", "-o", path)
    zebra.run("verify", "t")


def test_a_closed_pipe_ends_it_silently(zebra, peer):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([zebra.binary, "export", "t"], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (-signal.SIGPIPE, b"")


@pytest.mark.parametrize("width", [1, 3, 70])
def test_quotes_and_escapes_at_any_place_in_a_value(zebra, width):
    rng = random.Random(width)
    letters = ["x" * 7, "é", '"', '""', ",", ";", "\n", "\\"]
    names = [f"c{i}" for i in range(width)]
    rows = [
        {name: "".join(rng.choices(letters, [20, *[1] * 7], k=rng.randrange(40))) for name in names}
        for _ in range(300)
    ]
    zebra.run("import", "-", "t", "--format", "json", stdin=json.dumps(rows).encode())
    assert zebra.rows() == rows
    text = zebra.run("export", "t").decode()
    assert list(csv.DictReader(io.StringIO(text, newline=""))) == rows
    assert zebra.load(text) == rows
