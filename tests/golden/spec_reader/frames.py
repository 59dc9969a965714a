"""Metadata files and meta blocks: spec/table.md."""

from dataclasses import dataclass

from . import flat
from .cursor import checksum

KINDS = ["Open", "Closing", "Closed", "Dropped", "Record", "Drop marker"]
BODIES = {"Open": ("Summary", None), "Closed": ("Summary", "Contents"), "Record": ("Record", None)}
CHUNK = 256 * 1024


@dataclass
class Frame:
    kind: str
    table_id: bytes
    head: dict | None
    tail: dict | None


def fingerprint(data, table_id):
    first = checksum(data, table_id, 0)
    return first.to_bytes(8, "little") + checksum(data, table_id, first).to_bytes(8, "little")


def read_start(file, magic):
    assert file.bytes(4, "magic", bytes.decode) == magic
    assert file.number(4, "format version") == 1


def _read_section(file, label):
    """Reads what the frame says of a head or tail, and gives a function that reads that itself."""
    size = file.number(8, f"length of the {label}")
    stored = int.from_bytes(file.bytes(8, f"checksum of the {label}"), "little")

    def read(id, type):
        offset, data = file.at, file.bytes(size, label)
        assert checksum(data, id, offset) == stored
        return file.explain(flat.read(data, type)) if data else None

    return read


def read_frame(file, name):
    read_start(file, b"ZBRM")
    kind = file.choice("kind", KINDS, size=8)
    id, table_id = file.bytes(16, "ID of this file"), file.bytes(16, "ID of the table")
    head, tail = _read_section(file, "head"), _read_section(file, "tail")
    expected = checksum(file.data[:80], id, checksum(name.encode(), bytes(16), 0))
    assert file.bytes(8, "checksum of the frame") == expected.to_bytes(8, "little")

    head_type, tail_type = BODIES.get(kind, (None, None))
    frame = Frame(kind, table_id, head(id, head_type), tail(id, tail_type))
    file.finish()
    return frame


def read_meta_block(file, attempt, size):
    read_start(file, b"ZBRB")
    chunks = [file.block(min(CHUNK, size - at), attempt).data for at in range(0, size, CHUNK)]
    file.finish()
    return b"".join(chunks)
