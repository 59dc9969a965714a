"""Small sparse tables with several families and versions, as cells and as Zebra tables."""

import decimal
import struct
from dataclasses import dataclass

import pyarrow as pa

import zebra_table as zt

NEWEST = 7
KEY_BYTES = [b"ab", b"abc", b"abcd'", b"\x00\x01ab\x7f\x80\xfe\xff"]
QUALIFIERS = [b"", b"a", b"aa", b"ab", b"abc", b"ac", b"b", b"b:\x00", b"ba", b"c", b"\xff"]
TEXTS = ["", "a", "A", "ab", "aB", "abc", "b", "ba", "10", "9", "it's", "a\nb", "b\n", "é", "É"]
TEXTS += ["Straße", "ΟΔΟΣ", "οδος", "İx", "a.b", "😀", "i", "k", "\u212a", "@[`{ A Longer Z"]
VALUES = [text.encode() for text in TEXTS] + [b"\x00", b"\x01\x80", b"a\xffb", b"\xc3", b"\xff\xff"]
LONGS = [-(2**63), -256, -1, 0, 1, 2, 255, 256, 2**63 - 1]
DECIMALS = [decimal.Decimal(n).scaleb(-2) for n in (-(10**17), -129, -100, 0, 1, 100, 128, 10**17)]

# The family "t" holds typed columns; the others are maps.
TYPED = {b"d": pa.decimal128(20, 2), b"n": pa.int64(), b"s": pa.string()}
TYPED_VALUES = {b"d": DECIMALS, b"n": LONGS, b"s": TEXTS}


def cell_bytes(value):
    if isinstance(value, decimal.Decimal):
        unscaled = int(value.scaleb(2))
        size = max(unscaled, ~unscaled).bit_length() // 8 + 1
        return struct.pack(">i", 2) + unscaled.to_bytes(size, "big", signed=True)
    if isinstance(value, int):
        return struct.pack(">q", value)
    return value.encode() if isinstance(value, str) else value


@dataclass
class RandomTable:
    families: dict  # Each one's VERSIONS.
    alphabet: bytes
    keys: list
    versioned: bool
    parts: list  # For each table of a union: {(key, timestamp): {(family, qualifier): value}}.

    def cells(self):
        """Where several tables have a cell, the last wins."""
        cells = {
            (key, family.encode(), qualifier, timestamp): cell_bytes(value)
            for part in self.parts
            for (key, timestamp), row in part.items()
            for (family, qualifier), value in row.items()
        }
        return [(*place, value) for place, value in cells.items()]

    def write(self, folder):
        paths = [folder / f"part-{i}" for i in range(len(self.parts))]
        storage = "; ".join(
            f"[{'d, n, s' if family == 't' else family}] AS {family} VERSIONS {versions}"
            for family, versions in self.families.items()
        )
        for path, part in zip(paths, self.parts, strict=True):
            zt.write(
                path, self._arrow(part), storage, "key", None, "ts" if self.versioned else None
            )
        return zt.open(paths if len(paths) > 1 else paths[0])

    def _arrow(self, part):
        columns = {"key": pa.array([key for key, _ in part], pa.binary())}
        if self.versioned:
            columns["ts"] = pa.array([timestamp for _, timestamp in part], pa.int64())
        for family in self.families:
            if family == "t":
                for name, type in TYPED.items():
                    values = [row.get((family, name)) for row in part.values()]
                    columns[name.decode()] = pa.array(values, type)
            else:
                maps = [
                    [(q, v) for (f, q), v in row.items() if f == family] for row in part.values()
                ]
                columns[family] = pa.array(maps, pa.map_(pa.binary(), pa.binary()))
        return pa.table(columns)


def random_table(rng, rows):
    names = rng.sample(["a", "ab", "b", "t", "z"], rng.randint(1, 4))
    counts = [1, 2, 3, 9] if rng.random() < 0.8 else [9]
    families = {name: rng.choice(counts) for name in names}
    alphabet = rng.choice(KEY_BYTES)
    shortest = rng.randint(1, 4) if rows < 100 else 7
    longest = shortest + rng.choice([0, 1, 3])
    keys = {bytes(rng.choices(alphabet, k=rng.randint(shortest, longest))) for _ in range(rows)}
    keys = sorted(keys)
    versioned = rng.random() < 0.8
    parts = [{} for _ in range(rng.choice([1, 1, 2, 3]))]
    density = {name: rng.choice([0.3, 0.7, 1]) for name in names}

    # Told to leave the empty qualifier, HBase may yet show a filter its older versions.
    has_empty = set()

    def add(part, key, family, timestamp):
        qualifiers = QUALIFIERS[1:] if (key, family) in has_empty else QUALIFIERS
        qualifier = rng.choice([*TYPED] if family == "t" else qualifiers)
        if qualifier == b"":
            has_empty.add((key, family))
        value = rng.choice(TYPED_VALUES[qualifier] if family == "t" else VALUES)
        part.setdefault((key, timestamp), {})[family, qualifier] = value

    # Without versions, rows of one key would not be combined.
    home = {key: rng.choice(parts) for key in keys}
    for key in keys:
        for family in names:
            for _ in range(rng.randint(1, 8) if rng.random() < density[family] else 0):
                if versioned:
                    add(rng.choice(parts), key, family, rng.randint(0, NEWEST))
                else:
                    add(home[key], key, family, 0)
    # HBase shows a filter no key of a family whose files all miss the time range.
    for family in names:
        for timestamp in (0, NEWEST if versioned else 0):
            key = rng.choice(keys)
            add(home[key], key, family, timestamp)
    return RandomTable(families, alphabet, keys, versioned, parts)
