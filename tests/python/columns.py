"""Seeded columns of every type, in shapes that lead to different encodings."""

import numpy as np
import pyarrow as pa

UNITS = ["s", "ms", "us", "ns"]
TYPES = [
    pa.null(),
    pa.bool_(),
    *[pa.type_for_alias(f"{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)],
    *[pa.float16(), pa.float32(), pa.float64()],
    *[pa.decimal32(9, 2), pa.decimal64(18, 0), pa.decimal128(15, 2), pa.decimal128(38, 10)],
    *[pa.date32(), pa.date64(), pa.time32("s"), pa.time32("ms"), pa.time64("us"), pa.time64("ns")],
    *[pa.timestamp(unit) for unit in UNITS],
    *[pa.timestamp("us", "UTC"), pa.timestamp("ms", "Asia/Kolkata")],
    *[pa.duration(unit) for unit in UNITS],
    *[pa.string(), pa.binary(), pa.binary(1), pa.binary(19)],
]
SHAPES = ["constant", "few", "runs", "ascending", "narrow", "outliers", "spread", "drifting"]
WORDS = ["", "a", "ab", "abc", "b", "zebra ", "é", "日本", "🦓", "%", "_", "'", "\\", "x" * 70]
POOL_SIZE = 20_000


def ranks(rng, shape, rows):
    """Positions in a pool of values."""
    narrow = rng.integers(9000, 9100, rows)
    spread = rng.integers(0, POOL_SIZE, rows)
    if shape == "drifting":  # Each page differs from what a sample would promise.
        parts = [ranks(rng, other, -(-rows // 7)) for other in rng.permutation(SHAPES[:-1])]
        return np.concatenate(parts)[:rows]
    return {
        "constant": np.full(rows, rng.integers(POOL_SIZE)),
        "few": rng.choice([0, 1, POOL_SIZE // 2, 777, POOL_SIZE - 2, POOL_SIZE - 1], rows),
        "runs": spread[np.cumsum(rng.random(rows) < 0.01) % max(rows, 1)],
        "ascending": np.sort(spread),
        "narrow": narrow,
        "outliers": np.where(rng.random(rows) < 0.01, spread, narrow),
        "spread": spread,
    }[shape]


def integer_pool(rng, low, high):
    """Ascending, dense around zero, and with both limits."""
    dense = [min(max(value, low), high) for value in range(-5000, 5000)]
    steps = rng.integers(0, 2**62, POOL_SIZE - len(dense) - 2).tolist()
    return sorted([low, high, *dense, *(low + (high - low) * step // 2**62 for step in steps)])


def from_integers(type, values):
    width = type.byte_width
    data = b"".join((value % 256**width).to_bytes(width, "little") for value in values)
    return pa.Array.from_buffers(type, len(values), [None, pa.py_buffer(data)])


def float_pool(rng, type):
    dtype = np.dtype(f"f{type.byte_width}")
    values = np.frombuffer(rng.bytes(POOL_SIZE * dtype.itemsize), dtype).copy()
    values[5000:15000] = np.arange(-5000, 5000) / 100
    values[[0, 1, 777, -2, -1]] = [-np.inf, -0.0, -np.nan, np.inf, np.nan]
    return pa.array(values)


def text_pool(rng, type):
    picks = rng.integers(0, len(WORDS), (POOL_SIZE, 5))
    texts = sorted("".join(WORDS[word] for word in row[: 1 + row[4] % 4]) for row in picks)
    if type == pa.string():
        return pa.array(texts)
    return pa.array([text.encode().replace(b"b", b"\0").replace(b"c", b"\xff") for text in texts])


def pool(rng, type, calendar=False):
    """With `calendar`, dates and timestamps stay in the years that every engine can show."""
    if pa.types.is_null(type):
        return pa.nulls(POOL_SIZE)
    if pa.types.is_boolean(type):
        return pa.array(np.arange(POOL_SIZE) % 2 == 1)
    if pa.types.is_floating(type):
        return float_pool(rng, type)
    if type in (pa.string(), pa.binary()):
        return text_pool(rng, type)
    if pa.types.is_fixed_size_binary(type):
        return pa.array([rng.bytes(type.byte_width) for _ in range(POOL_SIZE)], type)
    if type == pa.date64():
        return from_integers(type, [day * 86_400_000 for day in integer_pool(rng, -99999, 99999)])
    low, high = -(2 ** (type.bit_width - 1)), 2 ** (type.bit_width - 1) - 1
    a_day = 86_400 * 1000 ** UNITS.index(type.unit) if hasattr(type, "unit") else 1
    if pa.types.is_unsigned_integer(type):
        low, high = 0, high - low
    elif pa.types.is_decimal(type):
        low, high = 1 - 10**type.precision, 10**type.precision - 1
    elif pa.types.is_time(type):
        low, high = 0, a_day - 1
    elif calendar and pa.types.is_temporal(type):
        low, high = -50_000 * a_day, 50_000 * a_day
    return from_integers(type, integer_pool(rng, low, high))


def column(rng, values, shape, rows, nulls=0.0):
    """`nulls` is their share, or "blocks" for stretches longer than a page."""
    missing = np.arange(rows) // 9000 % 3 == 1 if nulls == "blocks" else rng.random(rows) < nulls
    return values.take(pa.array(ranks(rng, shape, rows), pa.int64(), mask=missing))


def assert_same(actual, expected):
    """Equal schemas and values, floats bit for bit."""
    actual.validate(full=True)
    assert actual.schema.equals(expected.schema, check_metadata=True)
    assert actual.num_rows == expected.num_rows
    for name, *pair in zip(actual.column_names, actual.columns, expected.columns, strict=True):
        left, right = (chunks.combine_chunks() for chunks in pair)
        if pa.types.is_floating(left.type):
            bits = pa.type_for_alias(f"int{left.type.bit_width}")
            left, right = left.view(bits), right.view(bits)
        same = left.equals(right)
        assert same, f"column {name} differs"
