"""FlatBuffers as dicts, by the schema that spec/table.md refers to."""

import re
from pathlib import Path

from flatbuffers import number_types
from flatbuffers.table import Table

SCHEMA = re.sub("//.*", "", (Path(__file__).parents[3] / "meta/stored/table.fbs").read_text())
TABLES = {
    name: re.findall(r"(\w+): (\[?\w+\]?)( = null)?", body)
    for name, body in re.findall(r"table (\w+) \{(.*?)\}", SCHEMA, re.DOTALL)
}
SCALARS = {
    "bool": number_types.BoolFlags,
    "ubyte": number_types.Uint8Flags,
    "int": number_types.Int32Flags,
    "uint": number_types.Uint32Flags,
    "ulong": number_types.Uint64Flags,
}
SIZES = {name: flags.bytewidth for name, flags in SCALARS.items()} | {"SortColumn": 8}


def read(data, type):
    """The root, which is of that type. Strings stay bytes, since not all of them are UTF-8."""
    return _value(Table(data, 0), type, 0)


def _value(buffer, type, at):
    if type in SCALARS:
        return buffer.Get(SCALARS[type], at)
    if type == "SortColumn":
        return {"column": _value(buffer, "uint", at), "descending": _value(buffer, "bool", at + 4)}
    if type == "string":
        return buffer.String(at)
    start = buffer.Indirect(at)
    if type in TABLES:
        return dict(_fields(Table(buffer.Bytes, start), type))
    item, count = type.strip("[]"), _value(buffer, "uint", start)
    return [_value(buffer, item, start + 4 + i * SIZES.get(item, 4)) for i in range(count)]


def _fields(table, type):
    for slot, (name, field_type, optional) in enumerate(TABLES[type]):
        if offset := table.Offset(4 + 2 * slot):
            yield name, _value(table, field_type, table.Pos + offset)
        else:
            has_default = field_type in SCALARS and not optional
            yield name, SCALARS[field_type].py_type() if has_default else None
