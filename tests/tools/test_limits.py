"""Each limit of docs/limits.md refuses by name, within caps on memory and processor time."""

import resource
import subprocess
from pathlib import Path

import pyarrow as pa
import pytest

pytestmark = pytest.mark.unsanitized


def capped(zebra, *words):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    command = [zebra.binary, *words, "--threads", "2"]
    done = subprocess.run(command, preexec_fn=cap, capture_output=True, text=True)
    return done.returncode, done.stderr


def bomb(name, start, repeated):
    """A small file that unpacks to 64 GiB."""
    frames = [start, (repeated * (1 << 24))[: 1 << 24]]
    first, rest = (pa.compress(frame, "zstd", asbytes=True) for frame in frames)
    Path(name).write_bytes(first + rest * 4096)


ROWS = b"a,b\n" + b"1,2\n" * 20


@pytest.mark.parametrize(
    ("name", "start", "repeated", "message"),
    [
        ("a.csv", b"a", b"a", "more than 256 MiB"),
        ("a.csv", b"a", b",", "more than 1048576 fields"),
        ("a.csv", ROWS + b'3,"', b"x\n", "line 22: the row is longer than 256 MiB"),
        ("a.csv", ROWS + b"3", b",", "line 22: the row is longer than 256 MiB"),
        ("a.jsonl", b'{"a":"', b"x", "longer than 256 MiB"),
        ("a.jsonl", b'{"a":', b"[", "longer than 256 MiB"),
    ],
    ids=["name", "header", "quote", "fields", "string", "brackets"],
)
def test_an_endless_row(zebra, name, start, repeated, message):
    bomb(name, start, repeated)
    code, said = capped(zebra, "import", name, "t")
    assert (code, message in said) == (1, True), said
    assert zebra.files() == [name]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", ROWS + b"," * 2_000_000, "line 22: more than 1048576 fields"),
        ("a.jsonl", b'{"a":' + b"[" * 1_000_000 + b"]" * 1_000_000 + b"}", "64 levels"),
    ],
    ids=["fields", "levels"],
)
def test_a_row_that_is_too_wide_or_deep(zebra, name, text, message):
    Path(name).write_bytes(text)
    code, said = capped(zebra, "import", name, "t")
    assert (code, message in said) == (1, True), said


def nested(opening, middle, depth):
    return opening * depth + middle + ")" * depth


@pytest.mark.parametrize(
    ("words", "text", "limit"),
    [
        (["import", "in.csv", "u", "--schema"], lambda n: "a:" + nested("list(", "int", n), 64),
        (["export", "t", "--where"], lambda n: nested("(", "a = 1", n), 256),
    ],
)
def test_nesting_in_a_language(zebra, words, text, limit):
    zebra.load("a\n\n", "--schema", "a:int")
    for depth in (limit + 1, 20_000):
        code, said = capped(zebra, *words, text(depth))
        assert (code, str(limit) in said) == (2, True), said
    code, said = capped(zebra, *words, text(limit))
    assert code == 0, said


def test_far_more_than_real_use_is_taken(zebra):
    Path("long.csv").write_text(f"a,b\n1,{'x' * (64 << 20)}\n")
    names = ",".join(f"c{i}" for i in range(100_000))
    Path("wide.csv").write_text(f"{names}\n{names.replace('c', '')}\n")
    for name in ("long", "wide"):
        assert capped(zebra, "import", f"{name}.csv", name)[0] == 0
        assert capped(zebra, "export", name, "-o", "out.csv")[0] == 0
        assert Path("out.csv").read_bytes() == Path(f"{name}.csv").read_bytes()
