"""Reads little-endian fields, and notes what each one was."""

from dataclasses import dataclass

import xxhash

U64 = 2**64


def checksum(data, id, offset):
    low, high = (int.from_bytes(half, "little") for half in (id[:8], id[8:]))
    return xxhash.xxh3_64_intdigest(data, seed=((low ^ high) + offset) % U64)


@dataclass
class Note:
    offset: int | None  # In the file. Bytes that were decompressed have none.
    data: bytes
    label: str
    value: object = None


class Cursor:
    def __init__(self, data, offset, notes):
        self.data, self.offset, self.notes = data, offset, notes
        self.at = 0

    @property
    def left(self):
        return len(self.data) - self.at

    def part(self, size):
        """A cursor over the next bytes, which this one steps over."""
        assert 0 <= size <= self.left
        start, self.at = self.at, self.at + size
        offset = None if self.offset is None else self.offset + start
        return Cursor(self.data[start : self.at], offset, self.notes)

    def bytes(self, size, label, meaning=lambda data: None):
        part = self.part(size)
        self.notes.append(Note(part.offset, part.data, label, meaning(part.data)))
        return part.data

    def number(self, size, label, meaning=lambda number: number, signed=False):
        self.bytes(size, label, lambda data: meaning(int.from_bytes(data, "little", signed=signed)))
        return self.notes[-1].value

    def choice(self, label, names, size=1):
        return self.number(size, label, lambda number: names[number])

    def explain(self, value):
        """Gives the last field a value, once that is known."""
        self.notes[-1].value = value
        return value

    def block(self, size, id):
        """The next bytes, which their checksum follows."""
        block = self.part(size)
        stored = self.bytes(8, "checksum")
        assert int.from_bytes(stored, "little") == checksum(block.data, id, block.offset)
        return block

    def finish(self):
        assert self.left == 0
