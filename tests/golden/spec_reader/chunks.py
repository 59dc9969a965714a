"""One stored column of one stripe: its head, pages and statistics in spec/data-file.md."""

import bisect
import zlib
from dataclasses import dataclass

import cramjam

from .cursor import Cursor
from .encodings import read_header
from .lanes import U32, read_lane
from .schema import TEXT

CODECS = {
    "none": None,
    "snappy": lambda data, size: cramjam.snappy.decompress_raw(data),
    "lz4": lambda data, size: cramjam.lz4.decompress_block(data, output_len=size),
    "zstd": lambda data, size: cramjam.zstd.decompress(data),
    "gz": lambda data, size: zlib.decompress(data),
}
PREDICTIONS = ["none", "offset", "one source", "two sources"]
I64 = 2**63


@dataclass
class Chunk:
    values: list  # None for a null.
    codes: list  # 0 for a null. Empty if the encoding has no codes.


def _read_bounds(data):
    return [data.number(8, f"{which} bound", signed=True) for which in ("least", "greatest")]


def _check_bounds(bounds, values, stored, prefix=b""):
    for value in values:
        if value is None:
            continue
        if stored == TEXT:
            assert value.startswith(prefix)
            bound = int.from_bytes(value[len(prefix) :][:8].ljust(8, b"\0"), "big") - I64
        else:
            bound = min(max(stored.rank(value), -I64), I64 - 1)
        assert bounds[0] <= bound <= bounds[1]


def _decompressed(data, codec, size):
    if codec != "none":
        content = CODECS[codec](data.bytes(data.left, "compressed"), size)
        data = Cursor(bytes(content), None, data.notes)
    assert data.left == size
    return data


class Entry:
    """Of a chunk, in a directory."""

    SIZE = 48

    def __init__(self, data):
        self.offset = data.number(8, "offset of the first page")
        self.pages_size = data.number(8, "size of the pages")
        self.head_size = data.number(4, "size of the head")
        self.count, self.nulls = data.number(4, "values"), data.number(4, "nulls")
        self.decoded_size = data.number(4, "size of the decoded values")
        self.bounds = _read_bounds(data)


class PageEntry:
    def __init__(self, head):
        self.bounds = _read_bounds(head)
        self.size = head.number(4, "size of the page")
        self.decompressed_size = head.number(4, "size once decompressed")
        self.nulls = head.number(2, "nulls")
        self.codec = head.choice("codec of the page", [*CODECS])


def _read_prediction(head, codes_of):
    """The guess for each row, or None."""
    kind = head.choice("prediction", PREDICTIONS)
    if kind == "none":
        return None
    first = codes_of(head.number(4, "source"))
    if kind == "offset":
        return first
    second = codes_of(head.number(4, "second source")) if kind == "two sources" else None
    size, stride = head.number(4, "size"), head.number(4, "stride")
    guesses = read_lane(head, size)
    if second:
        return [guesses[a * stride + b] for a, b in zip(first, second, strict=True)]
    return [guesses[code] for code in first]


def _read_presence(page, rows):
    count = page.number(2, "changes")
    if not count:
        bits = int.from_bytes(page.bytes((rows + 7) // 8, "a bit for each row"), "little")
        return [bits >> row & 1 for row in range(rows)]
    changes = read_lane(page, count)
    return [1 - bisect.bisect_right(changes, row) % 2 for row in range(rows)]


def _read_page(page, rows, nulls, decoder, stored, guesses):
    present = _read_presence(page, rows) if 0 < nulls < rows else [not nulls] * rows
    assert present.count(0) == nulls
    keeps_nulls = stored == TEXT and not decoder.of_code
    kept = [row for row in range(rows) if present[row] or keeps_nulls]
    codes = {}
    if decoder.of_code:
        lane = zip(kept, read_lane(page, len(kept)), strict=True)
        codes = {row: (code + guesses[row]) % U32 for row, code in lane}
        values = {row: decoder.of_code(code) for row, code in codes.items()}
    else:
        values = dict(zip(kept, decoder.read(page, len(kept)), strict=True))
    page.finish()
    return Chunk(
        [values[row] if present[row] else None for row in range(rows)],
        [codes.get(row, 0) for row in range(rows)] if decoder.of_code else [],
    )


def read_chunk(file, id, entry, stored, codes_of):
    """`file` stands at the first page. `codes_of` gives the codes of another column's chunk."""
    if entry.nulls == entry.count:
        return Chunk([None] * entry.count, [])
    pages = file.part(entry.pages_size)
    head = file.block(entry.head_size, id)

    page_rows = head.number(2, "rows in each page")
    page_entries = {start: PageEntry(head) for start in range(0, entry.count, page_rows)}
    prefix = head.bytes(head.number(1, "length of the bounds' prefix"), "prefix", bytes)
    guesses = _read_prediction(head, codes_of) or [0] * entry.count
    codec = head.choice("codec of the header", [*CODECS])
    header = _decompressed(head, codec, head.number(4, "size once decompressed"))
    decoder = read_header(header, stored)
    header.finish()

    chunk = Chunk([], [])
    for start, each in page_entries.items():
        page = _decompressed(pages.block(each.size, id), each.codec, each.decompressed_size)
        share = guesses[start : start + page_rows]
        read = _read_page(page, len(share), each.nulls, decoder, stored, share)
        _check_bounds(each.bounds, read.values, stored, prefix)
        chunk.values += read.values
        chunk.codes += read.codes
    pages.finish()
    _check_bounds(entry.bounds, chunk.values, stored)
    if stored != TEXT:
        assert entry.decoded_size == entry.count * stored.width
    assert chunk.values.count(None) == entry.nulls
    return chunk
