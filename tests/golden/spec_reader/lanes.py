"""Lists of u32: "Lanes" in spec/encodings.md."""

from itertools import accumulate

KINDS = ["packed", "delta", "runs"]
VECTOR, COLUMNS, U32 = 1024, 16, 2**32


def read_lane(data, length):
    vectors = [_vector(data, min(VECTOR, length - at)) for at in range(0, length, VECTOR)]
    return [value for vector in vectors for value in vector]


def read_words(data, length, width):
    """Numbers of `width` bytes, from a lane for each four of them."""
    lanes = [read_lane(data, length) for _ in range(0, width, 4)]
    return [
        sum(word << 32 * i for i, word in enumerate(words)) for words in zip(*lanes, strict=True)
    ]


def _vector(data, length, allowed=KINDS):
    kind, width = data.number(1, "vector, width", lambda byte: (KINDS[byte & 3], byte >> 2))
    patch_bytes = data.number(1, "patch_bytes")
    size, base = data.number(2, "size of what follows"), data.number(4, "base")
    body = data.part(size)
    assert kind in allowed
    if kind == "packed":
        values = [base + bits for bits in _table(body, length, width)]
        for position, patch in _patches(body, length, patch_bytes):
            values[position] += patch << width
    elif kind == "delta":
        values = [base + total for total in accumulate(_vector(body, length, ["packed"]))]
    else:
        runs = _vector(body, base, ["packed", "delta"]), _vector(body, base, ["packed"])
        values = [value for value, times in zip(*runs, strict=True) for _ in range(times)]
    body.finish()
    assert len(values) == length
    return [value % U32 for value in values]


def _ceil(number, divisor):
    return -(-number // divisor)


def _table(data, length, width):
    rows = _ceil(_ceil(length, COLUMNS) * width, 32)
    table = data.bytes(rows * COLUMNS * 4, "table of bits")
    words = [table[at : at + 4] for at in range(0, len(table), 4)]
    columns = [int.from_bytes(b"".join(words[i::COLUMNS]), "little") for i in range(COLUMNS)]
    return data.explain(
        [(columns[i % COLUMNS] >> i // COLUMNS * width) % (1 << width) for i in range(length)]
    )


def _patches(data, length, patch_bytes):
    """Pairs of a position and a number."""
    if not data.left:
        return []
    if patch_bytes == 1:
        marks = int.from_bytes(data.bytes(_ceil(length, 8), "marks of patches"), "little")
        positions = [i for i in range(length) if marks >> i & 1]
        return zip(positions, _vector(data, len(positions), ["packed"]), strict=True)
    return [
        data.number(patch_bytes, "listed patch", lambda n: (n % VECTOR, n // VECTOR), signed=True)
        for _ in range(data.left // patch_bytes)
    ]
