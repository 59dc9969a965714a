"""Long work: its progress bar, and Ctrl-C."""

import os
import pty
import select
import signal
import subprocess
import time
from pathlib import Path

import pytest


def start(zebra, *words, **pipes):
    return subprocess.Popen(
        [zebra.binary, *words],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    )


def read_until(terminal, wanted):
    shown = ""
    while wanted not in shown:
        assert select.select([terminal], [], [], 60)[0], shown
        shown += os.read(terminal, 4096).decode()
    return shown


def last_screen(shown):
    """The lines that a terminal is left with."""
    lines = []
    for text in shown.split("\r\n"):
        line = ""
        for overwrite in text.split("\r"):
            line = overwrite + line[len(overwrite) :]
        lines.append(line.rstrip())
    return lines


@pytest.fixture
def terminal():
    ours, theirs = pty.openpty()
    yield ours, theirs
    os.close(ours)
    os.close(theirs)


def test_an_import_that_takes_long_shows_its_step_and_then_erases_it(zebra, terminal):
    with start(zebra, "import", "-", "t", stdin=subprocess.PIPE, stderr=terminal[1]) as process:
        process.stdin.write(b"a\n" + b"1\n" * 1_000_000)
        process.stdin.flush()
        shown = read_until(terminal[0], "importing 0:")
    shown += read_until(terminal[0], "\n")
    assert last_screen(shown)[0] == "zebra: imported 1,000,000 rows of 1 column into t"


def test_an_export_shows_how_far_it_is(zebra, terminal):
    zebra.run("import", "-", "t", stdin=b"a\n" + b"1\n" * 1_000_000)
    os.mkfifo("slow")
    with start(zebra, "export", "t", "-o", "slow", stderr=terminal[1]), open("slow") as rows:
        assert "exporting [" in read_until(terminal[0], "%")
        assert len(rows.read()) == 2_000_002


@pytest.mark.parametrize(
    ("words", "label"),
    [
        (["verify", "t"], "verifying"),
        (["merge", "t", "new"], "merging"),
        (["salvage", "t", "new"], "salvaging"),
        (["salvage", "t", "new", "--leave-open"], "salvaging"),
    ],
)
def test_long_work_shows_its_bar_and_ctrl_c_leaves_nothing(zebra, terminal, words, label):
    Path("in.csv").write_text("a\n" + "".join(f"{i * 7919}x\n" for i in range(50_000)))
    zebra.run("import", *["in.csv"] * 100, "t", "--storage", "COMPRESS BY lz4")
    before = zebra.files()
    with start(zebra, *words, "--threads", "1", stderr=terminal[1]) as process:
        # It is let run only in snatches, so that it is slow on any machine.
        while process.poll() is None and not select.select([terminal[0]], [], [], 0)[0]:
            process.send_signal(signal.SIGSTOP)
            time.sleep(0.1)
            process.send_signal(signal.SIGCONT)
            time.sleep(0.001)
        process.send_signal(signal.SIGINT)
    assert process.returncode == -signal.SIGINT
    os.write(terminal[1], b"\n")
    shown = read_until(terminal[0], "\n")
    assert f"{label} [" in shown
    assert last_screen(shown) == ["", ""]
    assert zebra.files() == before


def test_ctrl_c_in_a_merge_leaves_the_table_open(zebra):
    zebra.run("create", "t", "--schema", "k:long, v:string", "--sort", "k")
    Path("in.csv").write_text("k,v\n" + "".join(f"{i},{i * 7919}\n" for i in range(400_000)))
    for name in "abcdefgh":
        zebra.run("insert", "t", "in.csv", "--name", name)
    before = set(Path("t/group-0").iterdir())
    with start(zebra, "close", "t", "--merge", "--threads", "1", stderr=subprocess.PIPE) as process:
        while set(Path("t/group-0").iterdir()) == before and process.poll() is None:
            time.sleep(0.001)
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", -signal.SIGINT)
    assert zebra.info()["state"] == "open"
    assert set(Path("t/group-0").iterdir()) == before
    zebra.run("close", "t", "--merge")
    assert zebra.info()["rows"] == 3_200_000
