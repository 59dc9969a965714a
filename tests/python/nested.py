"""Seeded nested columns, the layouts that they may come in, and hints that split them."""

import functools

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from columns import SHAPES, TYPES, column, pool

KEYS = ["a", "b", "c", "lang", "os", "z9"]
KEY_TYPES = [pa.string(), pa.string(), pa.string(), pa.int32(), pa.binary(), pa.date32()]


@functools.cache
def values_of(type):
    values = pool(np.random.default_rng(1), type)
    if pa.types.is_floating(type):  # Arrow holds no nested NaN equal to itself.
        return values.filter(pc.invert(pc.is_nan(values.cast(pa.float64())))).take(
            np.arange(len(values)) % 19_000
        )
    return values


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def random_field(rng, name, depth):
    kind = rng.integers(6) if depth else 0
    if kind <= 1:
        type = pick(rng, TYPES)
    elif kind == 2:
        names = ["x", "y z", "é", "item"][: rng.integers(1, 5)]
        type = pa.struct([random_field(rng, each, depth - 1) for each in names])
    elif kind == 3:
        type = pa.list_(random_field(rng, pick(rng, ["item", "element"]), depth - 1))
    elif kind == 4:
        type = pa.list_(random_field(rng, "item", depth - 1), int(rng.integers(1, 4)))
    else:
        type = pa.map_(pick(rng, KEY_TYPES), random_field(rng, "value", depth - 1))
    nullable = pa.types.is_null(type) or rng.random() < 0.8
    return pa.field(name, type, nullable, {"of": name} if rng.random() < 0.2 else None)


def random_keys(rng, type, lengths):
    """Distinct and ascending in each row, as a split map gives them back."""
    starts = np.repeat(np.cumsum(lengths) - lengths, lengths)
    skipped = np.repeat(rng.integers(0, 3, len(lengths)), lengths)
    ranks = np.arange(len(starts)) - starts + skipped
    if type == pa.string():
        return pa.array(KEYS).take(ranks)
    return values_of(type).unique().take(ranks)


def random_array(rng, field, rows):
    """Its null lists may have items, and its null records values."""
    type = field.type
    nulls = pick(rng, [0, 0.1, 0.1, 0.9, 1]) if field.nullable else 0
    if not pa.types.is_nested(type):
        return column(rng, values_of(type), pick(rng, SHAPES), rows, nulls)
    mask = rng.random(rows) < nulls
    buffers = [pa.array(~mask).buffers()[1] if nulls else None]
    if pa.types.is_struct(type):
        children = [random_array(rng, child, rows) for child in type]
    elif pa.types.is_fixed_size_list(type):
        children = [random_array(rng, type.value_field, rows * type.list_size)]
    else:
        lengths = rng.integers(0, pick(rng, [1, 2, 5, 5]), rows) * (~mask | (rng.random() < 0.3))
        buffers.append(pa.py_buffer(np.cumsum([0, *lengths], dtype="i4")))
        items = int(lengths.sum())
        if pa.types.is_map(type):
            pair = [
                random_keys(rng, type.key_type, lengths),
                random_array(rng, type.item_field, items),
            ]
            children = [pa.StructArray.from_arrays(pair, fields=list(type.field(0).type))]
        else:
            children = [random_array(rng, type.value_field, items)]
    return pa.Array.from_buffers(type, rows, buffers, children=children)


def random_table(rng, rows):
    """`id` is a shuffled row number."""
    fields = [random_field(rng, f"c{i}", 3) for i in range(4)]
    arrays = [pa.array(rng.permutation(rows)), *(random_array(rng, f, rows) for f in fields)]
    return pa.Table.from_arrays(arrays, schema=pa.schema([pa.field("id", pa.int64()), *fields]))


def with_children(rng, array):
    """The same values, with children in other layouts, and perhaps other offsets."""
    type, mask = array.type, array.is_null()
    if pa.types.is_struct(type):
        children = [another_layout(rng, array.field(i)) for i in range(type.num_fields)]
        return pa.StructArray.from_arrays(children, [field.name for field in type], mask=mask)
    if pa.types.is_fixed_size_list(type):
        items = another_layout(rng, array.values)
        return pa.FixedSizeListArray.from_arrays(items, type.list_size, mask=mask)
    if pa.types.is_map(type):
        keys, items = (another_layout(rng, array.values.field(i)) for i in range(2))
        return pa.MapArray.from_arrays(array.offsets, keys, items, mask=mask)
    items, offsets = another_layout(rng, array.values), array.offsets.to_numpy()
    if rng.random() < 0.5:
        return pick(rng, [pa.ListArray, pa.LargeListArray]).from_arrays(offsets, items, mask=mask)
    view = pick(rng, [pa.ListViewArray, pa.LargeListViewArray])
    return view.from_arrays(offsets[:-1], np.diff(offsets), items, mask=mask)


def another_layout(rng, array):
    """`array` must not be sliced."""
    rows, way = len(array), rng.integers(6)
    if way == 0 and rows:
        order = rng.permutation(rows)
        indices = pa.array(np.argsort(order), pa.int32())
        return pa.DictionaryArray.from_arrays(indices, array.take(order))
    if way == 1 and rows:
        return pa.RunEndEncodedArray.from_arrays(np.arange(1, rows + 1), array)
    if way == 2 and rows:
        return array.take([0, 0, 0, *range(rows)]).slice(3)
    if pa.types.is_nested(array.type):
        return with_children(rng, array)
    if array.type == pa.string():
        return array.cast(pick(rng, [pa.large_string(), pa.string_view()]))
    return array


def record_paths(path, type):
    """It and the fields within it, each with its type."""
    yield path, type
    for field in type if pa.types.is_struct(type) else []:
        yield from record_paths((*path, field.name), field.type)


def spelled(path):
    return ".".join(f'"{name}"' for name in path)


def random_pieces(rng, path, type):
    if pa.types.is_struct(type) and rng.random() < 0.8:
        for field in type:
            yield from random_pieces(rng, (*path, field.name), field.type)
    elif pa.types.is_map(type) and type.key_type == pa.string() and rng.random() < 0.8:
        yield from (spelled(path) + keys for keys in ["#{a|lang}", "#{c}", ""])
    else:
        yield spelled(path)


def random_hint(rng, schema):
    groups = [[], [], [], []]
    for field in schema:
        for piece in random_pieces(rng, (field.name,), field.type):
            pick(rng, groups).append(piece)
    return "; ".join(f"[{', '.join(group)}]" for group in groups[1:] if group)
