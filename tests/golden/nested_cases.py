"""Tables of records, lists and maps: whole, split over groups, and with a group dropped."""

import dataclasses

import pyarrow as pa

import zebra_table as zt
from case import Case, noise, pick

KEYS = ["city", "lang", "os", "theme", "é"]
SPLIT = (
    "[id, pos.x, tags#{os|lang}] AS hot VERSIONS 1;"
    "[pos.more.z, pos.notes#{city}, tags#{city}, extra, inner.a] AS private SECURE BY perm:640;"
    "AS rest"
)


def _required(name, type):
    return pa.field(name, type, nullable=False)


def _value(field, *seed):
    type = field.type
    if field.nullable and noise(5, "null", *seed) == 0:
        return None
    if pa.types.is_struct(type):
        return {child.name: _value(child, child.name, *seed) for child in type}
    if pa.types.is_map(type):
        keys = KEYS if type.key_type == pa.string() else [7, -1, 7, 3]
        keys = [key for i, key in enumerate(keys) if noise(2, "has", i, *seed)]
        return [(key, _value(type.item_field, i, *seed)) for i, key in enumerate(keys)]
    if pa.types.is_nested(type):
        length = type.list_size if pa.types.is_fixed_size_list(type) else noise(4, *seed)
        return [_value(type.value_field, i, *seed) for i in range(length)]
    return pick(KEYS, *seed) if type == pa.string() else noise(100, *seed)


def _filled(fields, **options):
    schema = pa.schema(fields)
    rows = [{field.name: _value(field, field.name, i) for field in schema} for i in range(40)]
    return Case(schema, rows, options)


def nested():
    int, string = pa.int32(), pa.string()
    return _filled(
        [
            ("record", pa.struct([_required("a", int), ("b", pa.struct([("c", string)]))])),
            _required("required", pa.struct([_required("inner", pa.struct([("d", int)]))])),
            ("under", pa.struct([_required("list", pa.list_(int))])),
            ("log", pa.list_(pa.struct([("t", int), ("tags", pa.list_(string))]))),
            _required("matrix", pa.list_(_required("row", pa.list_(_required("cell", int))))),
            ("pairs", pa.list_(_required("item", pa.list_(_required("item", int), 2)), 3)),
            ("by_name", pa.map_(string, pa.list_(int), keys_sorted=True)),
            ("by_number", pa.map_(int, pa.struct([("e", string)]))),
        ]
    )


def split():
    int, texts = pa.int32(), pa.map_(pa.string(), pa.string())
    more = pa.struct([("y", int), ("z", int)])
    fields = [
        _required("id", int),
        ("pos", pa.struct([("x", int), ("more", more), ("notes", texts)])),
        ("tags", texts),
        ("extra", pa.list_(int)),
        ("inner", pa.struct([("a", int)])),
    ]
    return _filled(fields, storage=SPLIT)


def dropped_group():
    whole = split()

    def without_city(entries):
        return entries and [entry for entry in entries if entry[0] != "city"]

    def left_of(row):
        pos = row["pos"] and row["pos"] | {
            "more": row["pos"]["more"] and row["pos"]["more"] | {"z": None},
            "notes": without_city(row["pos"]["notes"]),
        }
        return row | {"pos": pos, "tags": without_city(row["tags"]), "extra": None, "inner": None}

    def write(path):
        whole.write(path)
        zt.drop_group(path, "private")

    return dataclasses.replace(whole, rows=[*map(left_of, whole.rows)], writer=write)


CASES = [nested, split, dropped_group]
