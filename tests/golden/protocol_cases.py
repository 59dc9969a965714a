"""Tables as the commit protocol leaves them: of many parts, merged, salvaged, open and empty."""

import contextlib
import tempfile
from pathlib import Path

import pyarrow as pa

import zebra_table as zt
from case import Case

COLUMNS = {"id": (pa.int64(), int), "name": (pa.string(), "row {}".format)}


def _insert(writer, name, rows):
    with writer.get_inserter(name) as inserter:
        for row in rows:
            inserter.insert(row)


def _put(writer, name, content):
    with writer.create_meta_block(name) as block:
        block.write(content)


def many_parts():
    """Parts come in natural order of name. One is empty, one was replaced and one lost a race."""
    case = Case.of(30, COLUMNS)
    case.meta_blocks = {"notes": b"\0\xff any bytes", "empty": b"", "two chunks": b"z" * 262_150}

    def write(path):
        writer = zt.Writer(path, case.schema, expect=4)
        _insert(writer, "part-2", case.rows[:1])
        zt.drop_part(path, "part-2")
        for number, start, end in [(10, 20, 30), (1, 0, 10), (3, 0, 0), (2, 10, 20), (1, 5, 6)]:
            _insert(writer, f"part-{number}", case.rows[start:end])
        _put(writer, "notes", b"taken back")
        zt.drop_meta_block(path, "notes")
        for name, content in case.meta_blocks.items():
            _put(writer, name, content)
        writer.close()

    case.writer = write
    return case


def merged():
    """Two parts overlap, and the close merges them. The third goes first, by its keys."""
    case = Case.of(30, COLUMNS, sort="id")

    def write(path):
        parts = {"a": case.rows[10::2], "b": case.rows[11::2], "c": case.rows[:10]}
        writer = zt.Writer(path, case.schema, sort="id", expect=[*parts])
        for name, rows in parts.items():
            _insert(writer, name, rows)
        writer.close(merge=True)

    case.writer = write
    return case


def salvaged():
    case = Case.of(10, COLUMNS)

    # The losses name the lost file, so its path is kept relative.
    def write(path):
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            writer = zt.Writer("damaged", case.schema)
            _insert(writer, "lost", case.rows[:3])
            (file,) = Path("damaged").glob("*/*.data")
            _insert(writer, "kept", case.rows)
            writer.close()
            file.unlink()
            zt.salvage("damaged", path)

    case.writer = write
    return case


def still_open():
    """Beside the committed part are one that was dropped and one that was only prepared."""
    case = Case.of(10, COLUMNS)

    def write(path):
        writer = zt.Writer(path, case.schema)
        _insert(writer, "committed", case.rows)
        _insert(writer, "dropped", case.rows[:2])
        zt.drop_part(path, "dropped")
        with writer.get_inserter("prepared") as inserter:
            inserter.insert(case.rows[0])
            inserter.prepare()

    case.writer = write
    return case


def empty():
    return Case.of(0, COLUMNS, sort="name")


CASES = [many_parts, merged, salvaged, still_open, empty]
