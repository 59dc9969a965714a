"""Fields (spec/table.md), and how their values are stored (spec/data-file.md)."""

import struct
from dataclasses import dataclass
from decimal import Decimal

INTEGERS = [f"{sign}int{bits}" for sign in ("", "u") for bits in (8, 16, 32, 64)]
FLOATS = {"float16": 2, "float": 4, "double": 8}
TYPES = [
    *["null", "bool", *INTEGERS, *FLOATS, "decimal", "date", "time", "timestamp", "duration"],
    *["string", "bytes", "fixed-size bytes", "record", "list", "fixed-size list", "map"],
]
UNITS = ["day", "second", "millisecond", "microsecond", "nanosecond"]
FLOAT_FORMATS = {2: "<e", 4: "<f", 8: "<d"}


def signed(number, width):
    half = 1 << 8 * width - 1
    return (number + half) % (2 * half) - half


@dataclass(frozen=True)
class Stored:
    """What an encoding knows of a type. It gives text as bytes, and a number as its bits."""

    kind: str  # signed, unsigned, float or text
    width: int = 0

    def _flip(self, bits):
        top = 1 << 8 * self.width - 1
        if self.kind == "float":
            return bits ^ (top - 1) if bits & top else bits
        return bits ^ top if self.kind == "unsigned" else bits

    def rank(self, bits):
        return signed(self._flip(bits), self.width)

    def from_rank(self, rank):
        return self._flip(rank % 256**self.width)

    def float_bits(self, number):
        return int.from_bytes(struct.pack(FLOAT_FORMATS[self.width], number), "little")


TEXT, LONG = Stored("text"), Stored("signed", 8)
UINT8, UINT32 = Stored("unsigned", 1), Stored("unsigned", 4)


@dataclass
class Field:
    name: str
    type: str
    shape: dict
    children: list["Field"]

    @property
    def stored(self):
        type, unit = self.type, UNITS[self.shape["unit"]]
        if type in ("string", "bytes", "fixed-size bytes"):
            return TEXT
        if type in ("null", "bool"):
            return UINT8
        if type in FLOATS:
            return Stored("float", FLOATS[type])
        if type in INTEGERS:
            sign, bits = type.split("int")
            return Stored("unsigned" if sign else "signed", int(bits) // 8)
        if type == "decimal":
            return Stored("signed", self.shape["size"])
        narrow = (type, unit) in [("date", "day"), ("time", "second"), ("time", "millisecond")]
        return Stored("signed", 4 if narrow else 8)

    def value(self, raw):
        """As Python has it, but that a date or a time stays the count of its unit."""
        kind, width = self.stored.kind, self.stored.width
        if raw is None or kind == "text":
            return raw.decode() if raw is not None and self.type == "string" else raw
        if kind == "float":
            return struct.unpack(FLOAT_FORMATS[width], raw.to_bytes(width, "little"))[0]
        if self.type == "decimal":
            return Decimal(f"{signed(raw, width)}e-{self.shape['scale']}")
        return signed(raw, width) if kind == "signed" else bool(raw) if self.type == "bool" else raw


def read_columns(fields):
    ends = fields["name_ends"]
    listed = zip([0, *ends], ends, fields["shape_indexes"], strict=False)

    def field(start, end, index):
        shape = fields["shapes"][index]
        children = [field(*next(listed)) for _ in range(shape["children"])]
        return Field(fields["names"][start:end].decode(), TYPES[shape["type"]], shape, children)

    return [field(*entry) for entry in listed]
