"""The key index and the Bloom filter, held against the keys: spec/keys.md."""

import math
from itertools import takewhile

import xxhash

from .cursor import U64
from .schema import TEXT, UINT32

BUILT_IN = ["memcmp", "reverse", "ignore-case"]
NULL, GOLDEN = 0x6E756C6C6E756C6C, 0x9E3779B97F4A7C15


class Keys:
    def __init__(self, sort, columns, layout):
        """Adds its stored columns to the layout."""
        positions = [each["column"] for each in sort["columns"]]
        self.comparator = sort["comparator"].decode()
        self.fields = [columns[position] for position in positions]
        groups = [layout.owners[position,] for position in positions]
        placed = [*zip(self.fields, groups, strict=True)]
        self.indexes = [layout.add(group, field.stored) for field, group in placed]

        def is_covered(pair):
            field, group = pair
            return group == groups[0] and (field.stored != TEXT or self.comparator in BUILT_IN)

        self.covered = [field for field, _ in takewhile(is_covered, placed)]
        self.bloom = layout.add(groups[0], UINT32) if self.covered else None

    def check(self, stripe, rows):
        """Returns whether the stripe has a Bloom filter."""
        step = 32 if self.fields[0].stored == TEXT else 128
        samples = sorted({*range(0, len(rows), step), len(rows) - 1})
        for field, index in zip(self.fields, self.indexes, strict=True):
            expected = [rows[row][field.name] for row in samples]
            assert repr([*map(field.value, stripe(index))]) == repr(expected)

        words = stripe(self.bloom) if self.bloom else []
        for row in rows if words else []:
            h = self._hash(row)
            i = (h >> 32) * (len(words) // 2) >> 32
            for word, shift in [(2 * i, 0), (2 * i, 5), (2 * i + 1, 10), (2 * i + 1, 15)]:
                assert words[word] >> (h >> shift & 31) & 1
        return bool(words)

    def _hash(self, row):
        h = 0
        for field in self.covered:
            h = (h + self._code(field, row[field.name]) + GOLDEN) % U64
            h = (h ^ h >> 30) * 0xBF58476D1CE4E5B9 % U64
            h = (h ^ h >> 27) * 0x94D049BB133111EB % U64
            h ^= h >> 31
        return h

    def _code(self, field, value):
        stored = field.stored
        if value is None:
            return NULL
        if stored == TEXT:
            text = value.encode() if field.type == "string" else value
            return xxhash.xxh3_64_intdigest(
                text.lower() if self.comparator == "ignore-case" else text
            )
        if stored.kind == "float":
            greatest = (1 << 8 * stored.width - 1) - 1
            return greatest if math.isnan(value) else stored.rank(stored.float_bits(value + 0.0))
        if field.type == "decimal":
            numerator, denominator = value.as_integer_ratio()
            return numerator * 10 ** field.shape["scale"] // denominator
        return value
