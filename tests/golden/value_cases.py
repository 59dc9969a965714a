"""Tables of every scalar type, encoding, prediction and codec."""

import math
import struct
from decimal import Decimal

import pyarrow as pa

from case import Case, noise, pick

UNITS = ["s", "ms", "us", "ns"]
SYLLABLES = ["ze", "bra", "co", "lum", "nar", "ta", "ble", "stri", "pe", "é", "日本"]
SPECIAL_FLOATS = [math.nan, math.inf, -math.inf, -0.0, 0.0]


def rounded(number, format):
    return struct.unpack(format, struct.pack(format, number))[0]


def word(*seed):
    return "".join(pick(SYLLABLES, i, *seed) for i in range(2 + noise(3, *seed)))


def _limits(type):
    if pa.types.is_decimal(type):
        return 1 - 10**type.precision, 10**type.precision - 1
    if pa.types.is_time(type):
        return 0, 86_400 * 1000 ** UNITS.index(type.unit) - 1
    low = 0 if pa.types.is_unsigned_integer(type) else -(2 ** (type.bit_width - 1))
    return low, low + 2**type.bit_width - 1


def _numbers(type):
    low, high = _limits(type)
    numbers = [low, high, 0, 1, *(low + noise(high - low, i) for i in range(3))]
    if pa.types.is_decimal(type):
        return [Decimal(f"{number}e-{type.scale}") for number in numbers]
    return numbers


def types():
    numbers = [
        *(pa.type_for_alias(f"{sign}int{bits}") for sign in ("", "u") for bits in (8, 16, 32, 64)),
        *[pa.decimal32(9, 2), pa.decimal64(18, 0), pa.decimal128(15, 2), pa.decimal128(38, 10)],
        *[pa.date32(), pa.time32("s"), pa.time32("ms"), pa.time64("us"), pa.time64("ns")],
        *(type(unit) for type in (pa.timestamp, pa.duration) for unit in UNITS),
        *[pa.timestamp("us", "UTC"), pa.timestamp("ms", "+05:30")],
    ]
    floats = {pa.float16(): "e", pa.float32(): "f", pa.float64(): "d"}
    pools = {
        pa.null(): [None],
        pa.bool_(): [True, False],
        **{type: _numbers(type) for type in numbers},
        **{type: [*SPECIAL_FLOATS, rounded(0.1, code), -2.5] for type, code in floats.items()},
        pa.date64(): [0, -86_400_000, 20_000 * 86_400_000],
        pa.string(): ["", "zebra", "é日本🦓", "a\0b", "x" * 300],
        pa.binary(): [b"", b"\0", b"\xff\xfe", bytes(range(40))],
        pa.binary(3): [b"\0\0\0", b"abc", b"\xff\0\xff"],
    }
    columns = {
        str(type): (type, lambda i, pool=pool: [*pool, None][i % (len(pool) + 1)])
        for type, pool in pools.items()
    }
    case = Case.of(16, columns | {"required": (pa.int32(), int)})
    required = pa.field("required", pa.int32(), nullable=False, metadata={"unit": b"\xb5m"})
    case.schema = case.schema.set(len(columns), required).with_metadata({"about": "every type"})
    return case


def encodings():
    """Two pages. Costly columns are mostly null, to keep the table small."""

    def sparse(value, one_in=25):
        return lambda i: None if noise(one_in, "null", i) else value(i)

    def skewed(i):
        return noise(2**12 if noise(5, "rare", i) == 0 else 2, "skewed", i)

    def stray(i):
        return SPECIAL_FLOATS[i // 500 % 5] if i % 500 == 7 and i < 4096 else i // 3 / 100

    long, double, string = pa.int64(), pa.float64(), pa.string()
    colours = ["red", "green", "", "blue", None]
    columns = {
        "constant": (long, lambda i: -7),
        "ascending": (long, lambda i: 10**15 + 3 * i + noise(3, i)),
        "descending": (pa.uint32(), lambda i: 2**32 - 1 - i),
        "stepped": (pa.timestamp("ms"), lambda i: 60_000 * noise(4, "step", i)),
        "runs": (pa.int16(), lambda i: noise(2**16, i // 90) - 2**15),
        "outliers": (
            pa.int32(),
            lambda i: noise(4, i) + (i % 300 == 0) * (noise(2**21, i) - 2**20),
        ),
        "skewed": (pa.uint16(), skewed),
        "null_runs": (pa.int8(), lambda i: None if i // 300 % 2 == 0 else i % 3),
        "null_page": (pa.int8(), lambda i: None if i < 4096 else i % 100),
        "wide": (pa.uint64(), sparse(lambda i: noise(2**64, "wide", i))),
        "huge": (pa.decimal128(38), sparse(lambda i: Decimal(noise(10**38, i) - 10**37), 50)),
        "few_numbers": (long, lambda i: noise(2**62, noise(4, "few", i))),
        "prices": (double, sparse(lambda i: noise(10**5, "price", i) / 100)),
        "long_prices": (double, sparse(lambda i: noise(10**13, "price", i) / 1000)),
        "single_prices": (pa.float32(), sparse(lambda i: rounded(noise(9999, i) / 10, "f"))),
        "strays": (double, stray),
        "measured": (double, sparse(lambda i: (noise(2**53, "real", i) - 2**52) / 2**50)),
        "single": (pa.float32(), sparse(lambda i: (noise(2**24, "real", i) - 2**23) / 2**60)),
        "widened": (double, sparse(lambda i: (noise(2**24, "half", i) - 2**23) / 2**60)),
        "few_texts": (string, lambda i: pick(colours, "colour", i)),
        "few_fixed": (pa.binary(2), lambda i: pick([b"ab", b"\0\xff", None], "fixed", i)),
        "sorted_texts": (string, lambda i: f"https://example.org/item/{i:07}"),
    }
    return Case.of(4_500, columns, storage="COMPRESS BY none")


def texts():
    def sentence(i):
        return " ".join(word(noise(40, "word", i, n)) for n in range(4 + i % 9))

    columns = {
        "random": (pa.binary(), lambda i: noise(2**64, i).to_bytes(8)[: i % 9] if i % 7 else None),
        "random_fixed": (pa.binary(5), lambda i: noise(2**40, i).to_bytes(5) if i % 7 else None),
        "sentences": (pa.string(), lambda i: sentence(i) if i % 11 else None),
    }
    return Case.of(900, columns, storage="COMPRESS BY none")


def large_dictionary():
    """Its values take two pages, and are compressed."""
    columns = {"name": (pa.string(), lambda i: f"name-{i * 11 % 4_200:04}")}
    return Case.of(40_000, columns, storage="COMPRESS BY zstd")


def dictionary_by_use():
    """Its most used texts come first, but behind the empty one that null rows have."""

    def name(i):
        rank = noise(2 if noise(5, "common", i) else 64, "rank", i)
        return f"name-{(rank * 37 + 20) % 64}" if i % 50 else None

    return Case.of(5_000, {"name": (pa.string(), name)})


def predictions():
    def day(i):
        return 19_000 + noise(2**9, "day", i)

    def place(*seed):
        return noise(12, "place", *seed)

    def route(i):
        return place("from", i), place("to", i)

    columns = {
        "ordered": (pa.date32(), lambda i: day(i) if i % 400 else None),
        "shipped": (pa.date32(), lambda i: day(i) + noise(2, "wait", i) if i % 300 else None),
        "origin": (pa.string(), lambda i: f"port-{place('from', i)}"),
        "destination": (pa.int32(), lambda i: place("to", i)),
        "distance": (pa.float64(), lambda i: noise(5000, *route(i)) / 10),
        "product": (pa.int32(), lambda i: noise(32, "product", i)),
        "label": (pa.string(), lambda i: word(noise(32, "product", i)) if i % 500 else None),
    }
    return Case.of(8_300, columns)


def codecs():
    """Long repeats of random bytes are left for a codec to find."""

    def value(i):
        return bytes([i]) + b"".join(noise(2**256, i // 8, n).to_bytes(32) for n in range(2))

    names = ["none", "snappy", "lz4", "zstd", "gz", "auto"]
    storage = "; ".join(f"[{name}] COMPRESS BY {name}" for name in names)
    return Case.of(32, dict.fromkeys(names, (pa.binary(), value)), storage=storage)


CASES = [types, encodings, texts, large_dictionary, dictionary_by_use, predictions, codecs]
