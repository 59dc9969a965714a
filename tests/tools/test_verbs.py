import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest


def test_every_verb_has_help_with_an_example(zebra):
    verbs = re.findall(r"^  (\S+(?: \S+)?)  ", zebra.run("--help").decode(), re.M)
    assert {"import", "meta put"} <= set(verbs)
    for verb in verbs:
        text = zebra.run(*verb.split(), "--help").decode()
        assert f"zebra {verb} " in text.split("Example:")[1]


@pytest.mark.parametrize(
    ("code", "words", "message"),
    [
        (2, ["imprt"], "no verb"),
        (2, ["import", "in.csv"], "the table"),
        (2, ["import", "in.csv", "u", "--schema", "a:lung"], "lung"),
        (2, ["import", "in.csv", "u", "--storage", "[b]"], "'b'"),
        (2, ["export", "t", "--limit", "-1"], "whole number"),
        (2, ["export", "t", "--format", "xml"], "csv|jsonl"),
        (2, ["export", "t", "--where", "b = 1"], "'b'"),
        (2, ["import", "in.csv", "s3://bucket/t"], "is a URL"),
        (2, ["create", "file:///t", "--schema", "a:int"], "is a URL"),
        (2, ["export", "t", "-o", "x.csv.gz"], "--format"),
        (2, ["export", "t", "-o", "x.Parquet"], "zebra-convert"),
        (2, ["head", "t", "--nonsense"], "--nonsense"),
        (1, ["import", "in.csv", "t"], "t"),
        (1, ["head", "u"], "u"),
        (3, ["import", "absent.csv", "u"], "cannot open absent.csv"),
        (3, ["export", "t", "-o", "absent/out.csv"], "absent/out.csv"),
    ],
)
def test_exit_codes(zebra, code, words, message):
    zebra.load("a\n1\n")
    before = zebra.files()
    assert message in zebra.fail(code, *words)
    assert zebra.files() == before


def test_head_aligns_by_the_width_on_screen(zebra):
    zebra.load('id,name,ok\n1,東京,true\n200,"",\n3,left out,false\n')
    assert zebra.run("head", "t", "-n", 2).decode().splitlines() == [
        "  id  name    ok",
        "long  string  bool",
        "────  ──────  ────",
        "   1  東京    true",
        ' 200  ""      null',
    ]


def test_info(zebra):
    zebra.load("a,b\n1,\n2,x\n", "--storage", "[b] AS notes COMPRESS BY zstd")
    info = zebra.info()
    assert (info["state"], info["rows"], info["schema"]) == ("closed", 2, "a:long, b:string")
    assert [column["nulls"] for column in info["columns"]] == [0, 1]
    assert ("notes", "zstd", ["b"]) in [
        (g["name"], g["codec"], g["columns"]) for g in info["groups"]
    ]
    text = zebra.run("info", "t").decode()
    assert "t: closed, 2 rows in 1 part" in text
    assert "█" in text


def test_a_flipped_byte_is_found_and_never_exported(zebra):
    zebra.load("a\n" + "".join(f"{i * i % 9973}\n" for i in range(20_000)))
    zebra.run("import", "in.csv", "sound")
    victim = max((p for p in Path("t").rglob("*") if p.is_file()), key=lambda p: p.stat().st_size)
    data = bytearray(victim.read_bytes())
    data[len(data) // 2] ^= 1
    victim.chmod(0o600)
    victim.write_bytes(data)
    assert victim.name in zebra.fail(1, "export", "t", "-o", "out.csv")
    assert not Path("out.csv").exists()
    zebra.run("create", "open", "--schema", "a:long")
    lines = zebra.run("verify", "sound", "t", "open", "absent", "--json", code=1).splitlines()
    verdicts = [json.loads(line) for line in lines]
    assert [verdict["status"] for verdict in verdicts] == ["ok", "damaged", "open", "unreadable"]
    assert victim.name in verdicts[1]["problems"][0]["file"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_import_leaves_nothing(zebra, number):
    with subprocess.Popen(
        [zebra.binary, "import", "-", "t"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        process.stdin.write(b"a,b\n" + b"1,x\n" * 2_000_000)
        process.stdin.flush()
        process.send_signal(number)
        assert (process.communicate()[1], process.returncode) == (b"", -number)
    assert zebra.files() == []


def shards(*texts):
    for i, text in enumerate(texts):
        Path(f"{i}.csv").write_text(text)
    return [f"{i}.csv" for i in range(len(texts))]


def test_many_files_keep_their_order_and_share_one_schema(zebra):
    paths = shards("", *(f"a,b\n{i},x\n" for i in range(11)), "b;a\ny;0.5\n")
    assert zebra.run("schema", *paths) == b"a:double, b:string\n"
    zebra.run("import", *reversed(paths), "t")
    assert [row["a"] for row in zebra.rows()] == [0.5, *reversed(range(11))]


@pytest.mark.parametrize(("last", "code"), [("x", 0), ("x,y", 1)])
def test_many_files_are_all_or_nothing(zebra, last, code):
    paths = shards("a\n1\n", "a\n" + "2\n" * 1_000_000 + f"{last}\n", "a\n3\n")
    zebra.run("import", *paths, "t", code=code)
    if code == 0:
        assert (zebra.types(), zebra.info()["rows"]) == (["string"], 1_000_003)
    else:
        assert "1.csv, line 1000002" in zebra.stderr
        assert zebra.files() == paths


def test_a_sorted_import(zebra):
    paths = shards("k,at\nb,1\nA,1\n", "k,at\nB,2\nc,1\n")
    order = ["--sort", "k", "--comparator", "ignore-case", "--version-column", "at"]
    zebra.run("import", *paths, "t", *order)
    assert [row["k"] for row in zebra.rows()] == ["A", "B", "b", "c"]
    assert list(zebra.info()["sort"].values()) == ["k", "ignore-case", "at"]


def test_many_writers_exactly_once(zebra):
    def insert(name, text):
        return zebra.run("insert", "t", "-", "--name", name, stdin=text)

    zebra.run("create", "t", "--schema", "id:long", "--sort", "id")
    assert insert("p1", b"id\n3\n1\n") == b"committed\n"
    assert insert("p1", b"id\n9\n") == b"superseded\n"
    assert "line 2" in zebra.fail(1, "insert", "t", "-", "--name", "p2", stdin=b"id\nx\n")
    zebra.fail(1, "close", "t", "--expect", 2)
    insert("p2", b"id\n8\n")
    zebra.run("drop-part", "t", "p2")
    assert "no part 'p2'" in zebra.fail(1, "drop-part", "t", "p2")
    insert("p2", b"id\n2\n")
    info = zebra.info()
    assert (info["state"], [part["rows"] for part in info["parts"]]) == ("open", [2, 1])
    assert "t: open, 3 rows in 2 parts" in zebra.run("info", "t").decode()
    assert "overlap" in zebra.fail(1, "close", "t")
    zebra.run("close", "t", "--expect", 2, "--merge")
    zebra.run("close", "t")
    assert insert("p2", b"id\n7\n") == b"superseded\n"
    assert "closed" in zebra.fail(1, "insert", "t", "-", "--name", "p3", stdin=b"id\n7\n")
    assert zebra.run("export", "t") == b"id\n1\n2\n3\n"
    zebra.run("drop", "t")
    assert zebra.files() == []


def test_meta_blocks(zebra):
    data = bytes(range(256)) * 5000
    Path("data").write_bytes(data)
    zebra.run("create", "t", "--schema", "id:long")
    zebra.run("meta", "put", "t", "notes", stdin=b"first")
    assert "notes" in zebra.fail(1, "meta", "put", "t", "notes", "data")
    zebra.run("meta", "drop", "t", "notes")
    zebra.fail(1, "meta", "drop", "t", "notes")
    zebra.run("meta", "put", "t", "notes", "data")
    zebra.run("close", "t")
    assert zebra.run("meta", "list", "t") == b"notes\t1280000\n"
    assert zebra.run("meta", "get", "t", "notes") == data
    assert "other" in zebra.fail(1, "meta", "get", "t", "other")


def test_a_message_keeps_its_own_lines(zebra):
    zebra.load("a,b\n1,2\n")
    message = zebra.fail(2, "import", "in.csv", "u", "--schema", "a:int,b:lung")
    assert message.splitlines()[1:] == ["  a:int,b:lung", "          ^"]


def test_users_text_adds_no_line_to_a_message(zebra):
    odd = "x\n  y\x1b"
    zebra.load("a\n1\n")
    zebra.run("create", odd, "--schema", "a:long")
    for code, *words in [
        (1, "head", odd),
        (1, "drop-part", odd, odd),
        (1, "meta", "drop", odd, odd),
        (1, "head", "t", odd),
        (2, "export", "t", "-o", f"t/{odd}"),
        (2, "export", "t", "-o", f"{odd}.gz"),
        (2, "import", "in.csv", "u", "--encoding", odd),
        (3, "import", f"{odd}.csv", "u"),
    ]:
        assert r"x\x0A  y\x1B" in zebra.fail(code, *words)
        assert zebra.stderr.count("\n") == 1


def test_the_ending_of_the_output_chooses_the_format(zebra):
    zebra.load("a\n1\n")
    for name in ("x.json", "x.ndjson", "x.JSONL"):
        zebra.run("export", "t", "-o", name)
        assert json.loads(Path(name).read_text()) == {"a": 1}
    for name, *flags in [("x.txt",), ("x.gz", "--format", "csv")]:
        zebra.run("export", "t", "-o", name, *flags)
        assert Path(name).read_text() == "a\n1\n"


def test_close_lists_the_expected_names_that_are_missing(zebra):
    zebra.run("create", "--expect-name", "a", "--expect-name", "b", "t", "--schema", "id:long")
    for name in "ax":
        zebra.run("insert", "t", "-", "--name", name, stdin=b"id\n1\n")
    assert "missing: 'b'" in zebra.fail(1, "close", "t", "--expect", 2)
    zebra.run("close", "t", "--expect-name", "a", "--expect-name", "x")


def test_a_retry_after_a_meta_block_is_superseded(zebra):
    (path,) = shards("id\n1\n")
    zebra.run("create", "t", "--schema", "id:long")
    zebra.run("insert", "t", path, "--name", "a")
    zebra.run("meta", "put", "t", "notes", path)
    assert zebra.run("insert", "t", path, "--name", "a") == b"superseded\n"
    assert "meta block" in zebra.fail(1, "insert", "t", path, "--name", "b")


def test_a_closer_checks_the_size_of_a_file_that_it_may_not_read(zebra):
    def run(*words):
        # Without its capabilities, root obeys a file's mode too.
        plain = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.getuid() == 0 else []
        return subprocess.run([*plain, zebra.binary, *words], capture_output=True, text=True)

    zebra.run("create", "t", "--schema", "id:long", "--storage", "SECURE BY perm:200")
    zebra.run("insert", "t", "-", "--name", "a", stdin=b"id\n1\n")
    (victim,) = Path("t/group-0").iterdir()
    os.truncate(victim, 10)
    assert "of 'a' has 10 bytes" in run("close", "t").stderr
    zebra.run("drop-part", "t", "a")
    zebra.run("insert", "t", "-", "--name", "a", stdin=b"id\n1\n")
    assert run("close", "t").returncode == 0
    refused = run("export", "t")
    assert refused.returncode == 3
    assert "Permission denied" in refused.stderr


def test_help_takes_a_verb(zebra):
    assert zebra.run("help", "meta", "put") == zebra.run("meta", "put", "--help")
    assert zebra.run("help") == zebra.run("--help")


def test_a_dash_names_no_table(zebra):
    Path("in.csv").write_text("a\n1\n")
    zebra.fail(2, "import", "in.csv", "-")
    assert zebra.files() == ["in.csv"]
