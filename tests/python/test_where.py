"""Conditions must pick the rows that DuckDB picks."""

import decimal
import math
import random

import duckdb
import numpy as np
import pyarrow as pa
import pytest

import zebra_table as zt
from columns import SHAPES, TYPES, WORDS, assert_same, column, pool

ROWS = 270_000  # More than a stripe.
OPERATORS = ["=", "<>", "!=", "<", "<=", ">", ">="]
# DuckDB has no half float, and reads these durations and times as microseconds.
LACKING = [pa.float16(), pa.duration("ns"), pa.time64("ns")]
KINDS = [type for type in TYPES if type not in LACKING and not pa.types.is_duration(type)]


class Pair:
    """The same rows in Zebra and in DuckDB."""

    def __init__(self, path, data):
        self.data = data.append_column("id", pa.array(np.arange(data.num_rows)))
        zt.write(path, self.data)
        self.table = zt.open(path)
        self.duckdb = duckdb.connect()
        self.duckdb.execute("SET TimeZone = 'UTC'; PRAGMA disable_optimizer")
        self.duckdb.from_arrow(self.data).create("data")

    def check(self, where, columns=()):
        ids = self.duckdb.execute(f"SELECT id FROM data WHERE {where}").fetchnumpy()["id"]
        columns = ["id", *columns]
        actual = pa.table(self.table.read(columns, where))
        try:
            assert_same(actual, self.data.select(columns).take(np.sort(ids)))
        except AssertionError as error:
            error.add_note(f"WHERE {where}")
            raise


def quote(text):
    return "'" + text.replace("'", "''") + "'"


def number_literal(rand, value, type):
    if pa.types.is_floating(type):
        if not math.isfinite(value):
            return rand.choice([f"'{value}'", f"'{value}'::DOUBLE"])
        short = f"{value:.2f}" if abs(value) < 1000 else "0"
        return rand.choice([f"{value:.17e}", f"{value:.3e}", quote(repr(value)), short, "-0.0"])
    exact = decimal.Context(60)
    near = exact.add(value, decimal.Decimal(rand.choice(["1", "-1", "0.5", "-0.005"])))
    return rand.choice(
        [f"{decimal.Decimal(value):f}", f"'{decimal.Decimal(value):f}'", f"{near:f}"]
    )


def literal(rand, values):
    """Near to a value of the column."""
    type, scalar = values.type, values[rand.randrange(len(values))]
    if not scalar.is_valid:
        scalar = values[0]
    if not scalar.is_valid or rand.random() < 0.02:
        return "NULL"
    if pa.types.is_temporal(type):
        text = scalar.cast(pa.string()).as_py()
        if pa.types.is_time(type):
            return rand.choice([f"'{text}'", f"TIME '{text[:8]}.5'"])
        if getattr(type, "tz", None):
            local = [f"'{text[:19]}'"] if type.tz == "UTC" else []
            return rand.choice([f"'{text}'", f"TIMESTAMPTZ '{text[:19]}-03:30'", *local])
        return rand.choice(
            [f"'{text}'", f"DATE '{text[:10]}'", f"TIMESTAMP '{text[:10]} 12:00:00.5'"]
        )
    value = scalar.as_py()
    if isinstance(value, bool):
        return rand.choice(["TRUE", "false", "'1'", "0"])
    if isinstance(value, str):
        return quote(rand.choice([value, value, value[:-1], value + "a"]))
    if isinstance(value, bytes):
        return quote("".join(f"\\x{byte:02X}" for byte in rand.choice([value, value[:-1]])))
    return number_literal(rand, value, type)


def like(rand):
    pieces = rand.choices(["%", "%", "%", "_", "!%", "!_", *WORDS], k=rand.randint(0, 4))
    return "LIKE " + quote("".join(pieces)) + rand.choice(["", " ESCAPE '!'"])


def comparison(rand, data):
    name = rand.choice(data.column_names)
    values = data[name]
    twins = [field.name for field in data.schema if field.type == values.type]
    maybe_not = rand.choice(["", "NOT "])
    if values.type == pa.string() and rand.random() < 0.5:
        return f"{name} {maybe_not}{like(rand)}"
    # DuckDB gives the literals of one list a common type, so they differ only where that is exact.
    several = [literal(rand, values) for _ in range(rand.randint(2, 6))]
    if pa.types.is_floating(values.type) or pa.types.is_temporal(values.type):
        several = [text for text in several if text.endswith("'") and text[0] == "'"] or ["NULL"]
    return rand.choice(
        [
            f"{name} {rand.choice(OPERATORS)} {literal(rand, values)}",
            f"{name} {rand.choice(OPERATORS)} {literal(rand, values)}",
            f"{literal(rand, values)} {rand.choice(OPERATORS)} {name}",
            f"{name} {rand.choice(OPERATORS)} {rand.choice(twins)}",
            f"{name} {maybe_not}BETWEEN {several[0]} AND {several[-1]}",
            f"{name} {maybe_not}IN ({', '.join(several)})",
            f"{name} IS {maybe_not}NULL",
        ]
    )


def condition(rand, data, depth):
    if depth == 0:
        return comparison(rand, data)
    terms = [condition(rand, data, rand.randrange(depth)) for _ in range(rand.randint(2, 3))]
    text = terms[0] + "".join(rand.choice([" AND ", " OR "]) + term for term in terms[1:])
    return rand.choice(["({})", "NOT ({})"]).format(text)


def random_table(seed, types, shapes, rows):
    rng = np.random.default_rng(seed)
    pools = {type: pool(rng, type, calendar=True) for type in types}
    nulls = [0, 0.1, "blocks"]
    columns = [
        column(rng, pools[type], shape, rows, nulls[rng.integers(3)])
        for type, shape in zip(types, shapes, strict=True)
    ]
    return pa.table(columns, names=[f"c{i}" for i in range(len(columns))])


@pytest.mark.parametrize("seed", range(len(KINDS)), ids=lambda seed: str(KINDS[seed]))
def test_one_type_in_every_shape(path, seed):
    data = random_table(seed, [KINDS[seed]] * len(SHAPES), SHAPES, 20_000)
    pair, rand = Pair(path, data), random.Random(seed)
    for _ in range(400 if KINDS[seed] == pa.string() else 60):
        pair.check(condition(rand, data, rand.choice([0, 0, 1])), rand.sample(data.column_names, 2))


def test_mixed_conditions_across_stripes(path):
    rand = random.Random(1)
    types = KINDS + [pa.string()] * 4
    data = random_table(1, types, rand.choices(SHAPES, k=len(types)), ROWS)
    pair = Pair(path, data)
    for _ in range(60):
        pair.check(condition(rand, data, rand.randrange(4)), rand.sample(data.column_names, 3))


@pytest.mark.parametrize("shared", [0, 250, 300])
def test_strings_that_differ_past_the_end_of_their_statistics(path, shared):
    rand = random.Random(shared)
    tails = sorted("".join(rand.choices(["a", "b" * 7, "é"], k=9)) for _ in range(10_000))
    data = pa.table({"text": ["p" * shared + tail for tail in tails]})
    pair = Pair(path, data)
    for _ in range(60):
        pair.check(condition(rand, data, rand.choice([0, 0, 1])))


def test_corners(path):
    limits = [-(2**63), 2**53, 2**53 + 1, 0, 2**63 - 1, None]
    cents = [decimal.Decimal(text) for text in ["0.05", "0.07", "-0.01", "0", "999.99"]]
    data = {
        "n": limits,
        "u": pa.array([0, 2**64 - 1, 2**63, 0, 5, 1], pa.uint64()),
        "f": pa.array([0.1, -0.0, math.nan, math.inf, 2**24, None], pa.float32()),
        "d": pa.array([*cents, None], pa.decimal128(5, 2)),
        "b": [True, False, None, True, False, None],
    }
    pair = Pair(path, pa.table(data))
    for where in [
        *["n = -9223372036854775808", "n < 9223372036854775808", "n > -99999999999999999999999"],
        *["n = 9007199254740992e0", "n = 9007199254740992.0", "n < 'nan'::DOUBLE", "n < 1e300"],
        *["u > -1", "u = 18446744073709551615", "n < u", "u >= n"],
        *["f = 0.1", "f = 1e-1", "f = 16777217", "f = 0", "f > 1e300", "f > 'inf'", "f = f"],
        *["f = CAST('nan' AS FLOAT)", "f = 0.1::FLOAT", "f <> 'NaN'", "NOT f < 1"],
        *["d = 7e-2", "d BETWEEN .05 AND 0.07", "d > -0.001", "d < 100000", "d = 0.0700"],
        *["b", "NOT b", "b IS NOT TRUE", "NOT b IS FALSE", "b = 1", "b < TRUE", "NOT NOT b"],
        *["NULL", "NOT NULL", "TRUE", "1 = 1", "2 < 1.5", "'a' < 'b'", "NULL IS NULL"],
        *["n IN ()", "n NOT IN (0, NULL)", "0 IN (n, u)", "n NOT BETWEEN 1 AND NULL"],
    ]:
        pair.check(where)


def test_types_that_duckdb_lacks(path):
    data = {
        "half": pa.array(np.array([0.1, -0.0, np.nan, 65504], np.float16)),
        "span": pa.array([1, 90 * 10**9, -5, None], pa.duration("ns")),
        "time": pa.array([0, 1, 2, 3], pa.time64("ns")),
        "id": [0, 1, 2, 3],
    }
    zt.write(path, pa.table(data))
    for where, ids in {
        "half = 0.1": [0],
        "half <= 0": [1],
        "half > 70000": [2],
        "span = 'PT1M30S'": [1],
        "span <= 1": [0, 2],
        "time > '00:00:00.000000001'": [2, 3],
    }.items():
        assert pa.table(zt.open(path).read("id", where))["id"].to_pylist() == ids, where
