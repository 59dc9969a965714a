"""One column group of one part: "Blocks" in spec/data-file.md."""

from .chunks import Entry, read_chunk
from .cursor import Cursor
from .frames import read_start

HEADER_SIZE, TRAILER_SIZE, CHECKSUM_SIZE = 24, 16, 8


class DataFile:
    def __init__(self, file, id, types):
        """`types` are those of its stored columns."""
        self.file, self.id, self.types = file, id, types
        header = file.block(HEADER_SIZE, id)
        read_start(header, b"ZBRD")
        assert header.bytes(16, "file ID") == id

        trailer = self._at(len(file.data) - TRAILER_SIZE - CHECKSUM_SIZE).block(TRAILER_SIZE, id)
        tail = self._at(trailer.number(8, "offset of the first directory"))
        columns, stripes = trailer.number(4, "columns"), trailer.number(4, "stripes")
        assert columns == len(types)

        directories = [tail.block(stripes * Entry.SIZE, id) for _ in range(columns)]
        self.entries = [[Entry(each) for _ in range(stripes)] for each in directories]
        table = tail.block(stripes * 4, id)
        self.stripe_rows = [table.number(4, "rows of the stripe") for _ in range(stripes)]
        assert tail.left == TRAILER_SIZE + CHECKSUM_SIZE
        self.chunks = {}

    def _at(self, offset):
        return Cursor(self.file.data[offset:], offset, self.file.notes)

    def chunk(self, column, stripe):
        def codes_of(source):
            return self.chunk(source, stripe).codes

        if (column, stripe) not in self.chunks:
            entry, type = self.entries[column][stripe], self.types[column]
            chunk = read_chunk(self._at(entry.offset), self.id, entry, type, codes_of)
            self.chunks[column, stripe] = chunk
        return self.chunks[column, stripe]
