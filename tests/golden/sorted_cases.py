"""Sorted tables: orders, comparators, versions, key indexes and Bloom filters."""

import math
from decimal import Decimal

import pyarrow as pa

import zebra_table as zt
from case import Case, noise, pick
from value_cases import word


def canonical(value, comparator):
    """Equal for keys that are equal, and ascending as they do. Requires a value."""
    if isinstance(value, str):
        return value.encode().lower() if comparator == "ignore-case" else value.encode()
    if isinstance(value, float):
        return (True, 0.0) if math.isnan(value) else (False, value)
    return value


def _sorted(count, keys, sort, **options):
    # Rows must be large enough for a Bloom filter to be worth its room.
    payload = (pa.binary(12), lambda i: noise(2**96, "payload", i).to_bytes(12))
    case = Case.of(count, keys | {"payload": payload}, sort=sort, **options)
    shuffled, comparator = case.arrow(), options.get("comparator")
    case.writer = lambda path: zt.write(path, shuffled, **case.options)

    versions = [f"{options['version_column']} DESC"] if "version_column" in options else []
    for name, *descending in map(str.split, reversed([*sort.split(","), *versions])):
        is_reversed = comparator == "reverse" and keys[name][0] == pa.string()
        values = [row for row in case.rows if row[name] is not None]
        values.sort(
            key=lambda row: canonical(row[name], comparator),
            reverse=bool(descending) != is_reversed,
        )
        case.rows = [row for row in case.rows if row[name] is None] + values
    return case


def _name(i):
    return pick([str.lower, str.title], "case", i)(word("name", i // 2)) if i % 50 else None


def by_text():
    return _sorted(150, {"name": (pa.string(), _name)}, "name")


def by_reverse():
    return _sorted(70, {"name": (pa.string(), _name)}, "name", comparator="reverse")


def by_any_case():
    return _sorted(70, {"name": (pa.string(), _name)}, "name", comparator="ignore-case")


def by_many_types():
    """The last sort column is in another group, so the Bloom filter does not cover it."""
    floats = [None, -math.inf, -1.5, -0.0, 0.0, 2.25, math.inf, math.nan]
    keys = {
        "single": (pa.float32(), lambda i: pick(floats, "single", i)),
        "double": (pa.float64(), lambda i: pick(floats, "double", i)),
        "signed": (pa.int16(), lambda i: pick([None, -300, 5], "signed", i)),
        "unsigned": (pa.uint32(), lambda i: pick([1, 2**32 - 1], "unsigned", i)),
        "flag": (pa.bool_(), lambda i: pick([False, True], "flag", i)),
        "amount": (pa.decimal128(30, 2), lambda i: Decimal(pick(["-1.25", f"{10**25}.00"], i))),
        "apart": (pa.int64(), int),
    }
    sort = "single, double DESC, signed DESC, unsigned, flag, amount, apart"
    return _sorted(260, keys, sort, storage="[apart] AS apart")


def versions():
    columns = {
        "id": (pa.int64(), lambda i: i % 30),
        "version": (pa.int64(), lambda i: noise(4, "version", i)),
        "note": (pa.string(), lambda i: word(i) if i % 3 else None),
    }
    return _sorted(100, columns, "id", version_column="version", storage="VERSIONS 2")


def stripes():
    columns = {"id": (pa.int64(), lambda i: 2 * i), "filler": (pa.string(), lambda i: "-" * 1000)}
    return Case.of(200, columns, sort="id", memory_budget=1 << 20)


def no_bloom_filter():
    """Its rows are too small to be worth one."""
    return Case.of(5_000, {"id": (pa.int32(), int)}, sort="id")


CASES = [by_text, by_reverse, by_any_case, by_many_types, versions, stripes, no_bloom_filter]
