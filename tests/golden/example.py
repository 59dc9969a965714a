"""The table of spec/example.md, and the dumps of its files in that page."""

import re
import textwrap
from pathlib import Path

import pyarrow as pa

from case import TABLES, Case
from spec_reader import Table

PAGE = Path(__file__).parents[2] / "spec/example.md"
DUMP = re.compile(r"^```text\n(.*?)^```$", re.MULTILINE | re.DOTALL)
BYTES_A_LINE = 16
ENDS_OF_BLOCKS = ["checksum", "checksum of the frame", "head", "tail"]


def example():
    return Case.of(
        48,
        {
            "price": (pa.int32(), lambda i: 100 + 10 * (i * 5 % 8)),
            "city": (pa.string(), lambda i: ["Oslo", None, "Oslo"][i] if i < 3 else "Rome"),
        },
    )


def blocks(notes):
    """The fields of a file in order, as a list for each block."""
    block = []
    for note in sorted((note for note in notes if note.data), key=lambda note: note.offset):
        block.append(note)
        if note.label in ENDS_OF_BLOCKS:
            yield block
            block = []


def _show(value):
    if isinstance(value, dict):
        fields = (f"{name}: {_show(each)}" for name, each in value.items() if each)
        return "{" + ", ".join(fields) + "}"
    if isinstance(value, list | tuple):
        text = ", ".join(map(_show, value))
        return f"[{text}]" if isinstance(value, list) else text
    return f'"{value.decode()}"' if isinstance(value, bytes) else str(value)


def _lines(note):
    starts = range(0, len(note.data), BYTES_A_LINE)
    rows = [f"{note.offset + at:3}  {note.data[at : at + BYTES_A_LINE].hex(' ')}" for at in starts]
    meaning = note.label if note.value is None else f"{note.label}: {_show(note.value)}"
    words = textwrap.wrap(meaning, 56)
    for i in range(max(len(rows), len(words))):
        yield f"{''.join(rows[i : i + 1]):54}{''.join(words[i : i + 1])}".rstrip() + "\n"


def page_with_present_dumps():
    """Its prose stays. The dumps are the blocks of the manifest, then those of the data file."""
    dumps = [
        "".join(line for note in block for line in _lines(note))
        for notes in Table(TABLES / "example").notes.values()
        for block in blocks(notes)
    ]
    return DUMP.sub(lambda _: f"```text\n{dumps.pop(0)}```", PAGE.read_text())


CASES = [example]
