"""Random tables, and what their cells are by spec/cells.md."""

import collections
import datetime
import decimal
import json
import math
import struct

import pyarrow as pa

import zebra_table as zt

NAN = struct.unpack(">d", b"\xff\xf8" + bytes(6))[0]  # Its sign bit is set.
WORDS = ["", "a", "ab", "abc", "b", "Ba", "it's", "é"]
QUALIFIERS = ["", "a", "ab", "ac", "b", "k1", "k2", "z"]
PACKED = {
    pa.int8(): ">b", pa.int32(): ">i", pa.int64(): ">q", pa.uint16(): ">H",
    pa.float32(): ">f", pa.float64(): ">d",
}  # fmt: skip
SCALARS = {
    pa.int8(): [-128, -1, 0, 1, 97],
    pa.int32(): [-70000, -1, 0, 1, 256, 2**31 - 1],
    pa.int64(): [-(2**63), -5, 0, 5, 6, 2**40],
    pa.uint16(): [0, 1, 0x6162, 0x8000, 65535],
    pa.float32(): [-1.5, -0.0, 0.0, 2.5, math.inf],
    pa.float64(): [NAN, -math.inf, -2.5, -0.0, 0.0, 2.5, math.nan],
    pa.bool_(): [False, True],
    pa.decimal128(9, 2): [decimal.Decimal(n) for n in ("-1.29", "0.00", "2.50", "300.00")],
    pa.date32(): [datetime.date(1969, 12, 31), datetime.date(2024, 2, 29)],
    pa.string(): WORDS,
    pa.binary(): [b"", b"\0", b"a", b"ab", b"b\xff", b"\xff"],
    pa.binary(2): [b"ab", b"\0\0", b"\xff\x01"],
}
CLASSIC = pa.map_(pa.string(), pa.binary())
FLAT = {f"c{i:02}": kind for i, kind in enumerate(SCALARS)}
NESTED = {
    "cf": CLASSIC,
    "m": pa.map_(pa.string(), pa.int32()),
    "n": pa.map_(pa.int32(), pa.list_(pa.int8())),
    "r": pa.struct({"x": pa.int64(), "s": pa.struct({"t": pa.string(), "u": CLASSIC})}),
    "a": pa.string(),
    "l": pa.list_(pa.int32()),
}
# A family's versions, and what it holds. The last holds all else.
FLAT_FAMILIES = {"f": (2, ["c00", "c02", "c09"]), "g": (1, ["c05", "c10"]), "rest": (3, [])}
NESTED_FAMILIES = {"cf": (2, ["cf"]), "f": (1, ["m#{a|k1}", "r.x", "a"]), "rest": (3, [])}


def to_bytes(kind, value):
    if kind in PACKED:
        return struct.pack(PACKED[kind], value)
    if pa.types.is_list(kind):
        return json.dumps(value, separators=(",", ":")).encode()
    if isinstance(value, bool):
        return b"\xff" if value else b"\0"
    if isinstance(value, decimal.Decimal):
        unscaled = int(value * 100)
        size = max(unscaled, ~unscaled).bit_length() // 8 + 1
        return struct.pack(">i", 2) + unscaled.to_bytes(size, signed=True)
    if isinstance(value, datetime.date):
        return struct.pack(">i", (value - datetime.date(1970, 1, 1)).days)
    return value.encode() if isinstance(value, str) else value


def random_value(rng, kind, nulls, *, may_repeat=True):
    if rng.random() < nulls:
        return None
    if pa.types.is_struct(kind):
        return {field.name: random_value(rng, field.type, nulls) for field in kind}
    if pa.types.is_map(kind):
        pool = QUALIFIERS if kind.key_type == pa.string() else [-1, 2, 10]
        keys = (rng.choices if may_repeat else rng.sample)(pool, k=rng.randrange(4))
        return [(key, random_value(rng, kind.item_type, 0.15)) for key in keys]
    if pa.types.is_list(kind):
        return [random_value(rng, kind.value_type, 0.1) for _ in range(rng.randrange(3))]
    return rng.choice(SCALARS[kind])


class Sample:
    """Some tables that are read as one. `keys` is a type, its sort order, and values to draw."""

    def __init__(self, folder, rng, columns, keys, *, rows=60, tables=1, **layout):
        self.columns = columns
        self.families = FLAT_FAMILIES if columns is FLAT else NESTED_FAMILIES
        self.key_type, sort, pool = keys
        self.versioned = "version_column" in layout
        self.ignores_case = layout.get("comparator") == "ignore-case"
        self.sorted = sort is not None
        schema = pa.schema({"k": self.key_type, "ts": pa.int64(), **columns})
        keys_and_versions = "[k, ts] AS keys;" if self.versioned else ""
        hint = keys_and_versions + ";".join(
            f"[{', '.join(held)}] AS {name} VERSIONS {versions}"
            for name, (versions, held) in self.families.items()
        )
        self.paths = [folder / f"t{i}" for i in range(tables)]
        for path in self.paths:
            data = [self.random_row(rng, pool) for _ in range(rows)]
            zt.write(path, pa.Table.from_pylist(data, schema), storage=hint, sort=sort, **layout)

    def random_row(self, rng, keys):
        nulls = rng.choice([0.1, 0.6, 1])
        row = {
            name: random_value(rng, kind, nulls, may_repeat=name != "m")
            for name, kind in self.columns.items()
        }
        if nulls == 1 and not self.versioned:
            return {"k": rng.choice(keys) if self.sorted else None, **row}
        return {"k": rng.choice(keys), "ts": rng.randrange(5), **row}

    def open(self, **options):
        return zt.open(self.paths if len(self.paths) > 1 else self.paths[0], **options)

    def leaves(self, name, kind, value):
        if value is None:
            return
        if pa.types.is_struct(kind):
            for field in kind:
                yield from self.leaves(f"{name}.{field.name}", field.type, value[field.name])
        elif pa.types.is_map(kind):
            for key, item in value:
                if item is not None:
                    yield f"{name}#{key}", to_bytes(kind.item_type, item)
        else:
            yield name, to_bytes(kind, value)

    def cells_of(self, row):
        """The values of a stored row, by family and qualifier."""
        columns = dict(self.columns)
        if not self.versioned:
            columns["ts"] = pa.int64()
        if not self.sorted:
            columns["k"] = self.key_type
        cells = {}
        for column, kind in columns.items():
            for name, value in self.leaves(column, kind, row[column]):
                held = "m#{a|k1}" if name in ("m#a", "m#k1") else name
                family = next((f for f, (_, has) in self.families.items() if held in has), "rest")
                if column == "cf":
                    family, name = "cf", name.removeprefix("cf#")
                cells[family.encode(), name.encode()] = value
        return cells

    def key_of(self, row):
        if not self.sorted:
            return struct.pack(">Q", row["row_id"])
        return b"" if row["k"] is None else to_bytes(self.key_type, row["k"])

    def results(self, rows, versions):
        """What a scanner makes of stored rows that are in table order."""
        runs = []
        for row in rows:
            key = row["k"].lower() if self.ignores_case else row["k"]
            if not (self.versioned and runs and runs[-1][0] == key):
                runs.append((key, []))
            runs[-1][1].append(row)
        return [self.result(run, versions) for _, run in runs]

    def result(self, rows, versions):
        columns = collections.defaultdict(dict)
        for row in rows:
            for column, value in self.cells_of(row).items():
                columns[column][row["ts"] if self.versioned else 0] = value
        cells = [
            (*column, time, value)
            for column, by_time in sorted(columns.items())
            for time, value in sorted(by_time.items(), reverse=True)[
                : min(versions, self.families[column[0].decode()][0])
            ]
        ]
        newest = [row for row in rows if row["ts"] == rows[0]["ts"]][-1]
        return self.key_of(newest), cells or [
            (b"", b"", newest["ts"] if self.versioned else 0, b"")
        ]
