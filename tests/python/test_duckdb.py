import math
import random
import sys
import uuid
from decimal import Decimal

import duckdb
import pyarrow as pa
import pytest

import zebra_table as zt
from columns import TYPES
from engine_table import SEEDS, STORAGE, WatchedTable, awkward_rows, paths_of

COMPARISONS = ["=", "<>", "<", "<=", ">", ">=", "IS DISTINCT FROM"]
NUMBERS = ["0", "-1", "300", "9007199254740993", "0.1", "-0e0", "2.5", "1e300", "'nan'", "'inf'"]
MOMENTS = ["'infinity'", "'-infinity'", "DATE '1970-01-01'", "TIMESTAMP '1969-12-31 23:59:59.9995'"]


def quoted(text, quote="'"):
    return quote + text.replace(quote, quote * 2) + quote


class Conditions:
    def __init__(self, rng, connection, paths):
        self.rng = rng
        self.subjects = []
        for path in paths:
            subject = ".".join(quoted(name, '"') for name in path)
            (type,) = connection.sql(f"SELECT {subject} FROM copy").types
            texts = connection.sql(f"SELECT {subject}::VARCHAR FROM copy WHERE row % 7 = 0")
            values = ["NULL" if text is None else quoted(text) for (text,) in texts.fetchall()]
            self.subjects.append((subject, type, values))

    def any(self, depth=2):
        kind = self.rng.randrange(6) if depth else 5
        if kind < 2:
            return f"({self.any(depth - 1)} {['AND', 'OR'][kind]} {self.any(depth - 1)})"
        return f"NOT ({self.any(depth - 1)})" if kind == 2 else self.test()

    def test(self):
        rng = self.rng
        subject, type, values = rng.choice(self.subjects)
        if type.id in ("struct", "list", "null") or rng.random() < 0.05:
            return f"{subject} IS {rng.choice(['', 'NOT'])} NULL"
        others = MOMENTS if type.id.startswith(("date", "timestamp")) else NUMBERS

        def literal():
            return rng.choice(others if rng.random() < 0.2 else values)

        present = [value for value in values if value != "NULL"] or values
        members = ", ".join(rng.choices(rng.choice([values, present]), k=rng.choice([1, 3, 500])))
        tests = [
            f"{subject} {rng.choice(COMPARISONS)} {literal()}",
            f"{literal()} {rng.choice(COMPARISONS)} {subject}",
            f"{subject} BETWEEN {literal()} AND {literal()}",
            f"{subject} {rng.choice(['', 'NOT'])} IN ({members})",
        ]
        if type.id == "varchar":
            tests.append(f"{subject} LIKE {quoted(rng.choice(['a%', '%b', 'é_%', 'ab']))}")
        return rng.choice(tests)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_queries_give_the_answers_of_a_table_in_duckdb(path, seed):
    rows = awkward_rows(seed, [type for type in TYPES if type != pa.float16()])  # DuckDB has none.
    zt.write(path, rows, STORAGE)
    table, connection, rng = WatchedTable(path), duckdb.connect(), random.Random(seed)
    connection.execute(f"SET TimeZone = '{['Asia/Tokyo', 'UTC'][seed % 2]}'")
    connection.from_arrow(rows).create("copy")
    zt.to_duckdb(table, connection).create_view("zebra")
    conditions = Conditions(rng, connection, paths_of(rows))
    pushed = 0
    for _ in range(200):
        columns = ", ".join(subject for subject, _, _ in rng.sample(conditions.subjects, 2))
        source = rng.choice(["{}"] * 9 + ["(FROM {} LIMIT 9000)"])
        select = rng.choice(["", f"count(*), sum(hash(row, {columns})::HUGEINT)"])
        where = f"WHERE {conditions.any()}" + ("" if select else " LIMIT 20")

        def run(name, source=source, select=select, where=where):
            query = f"SELECT {select or 'row'} FROM {source.format(name)} {where}"
            return connection.sql(query).fetchall()

        try:
            expected = run("copy")
        except (duckdb.BinderException, duckdb.ConversionException):
            continue  # DuckDB refuses those types.
        table.where = ""
        try:
            actual = run("zebra")
        except duckdb.ConversionException:
            continue  # Its statistics of the copy spared it a cast that fails.
        assert actual == expected, f"{where[:500]} as {table.where[:500]}"
        pushed += bool(table.where)
    assert pushed > 50


@pytest.fixture
def table(path):
    prices = map(Decimal, ["0.04", "0.05", "0.07", "0.08"])
    zt.write(
        path,
        pa.table(
            {
                "n": [1, 2, None, 4],
                "x": [0.0, -0.0, math.nan, 3.5],
                "s": ["it's", "IT'S", "' OR 1=1 --", None],
                "price": pa.array(prices, pa.decimal128(15, 2)),
                "seen": pa.array([0, 1, 2, 3], pa.timestamp("s", "Europe/Oslo")),
                "pos": [{"x": 1}, None, {"x": None}, {"x": 4}],
                "flag": pa.array([0, 1, 2, -1], pa.int8()).view(pa.bool8()),
                "id": pa.array([uuid.UUID(int=n << 126).bytes for n in range(4)], pa.uuid()),
                "N": [9, 8, 7, 6],
                "row": [0, 1, 2, 3],
            }
        ),
    )
    return WatchedTable(path)


def rows_where(table, condition, connection=None):
    return [row for (row,) in zt.to_duckdb(table, connection).filter(condition)["row"].fetchall()]


@pytest.mark.parametrize(
    ("condition", "rows"),
    [
        ("n > 1", [1, 3]),
        ("N_1 > 7", [0, 1]),
        (f"n IN {tuple(range(2, 20_000, 2))}", [1, 3]),
        ("x > 2", [2, 3]),
        ("x IN (0, 7)", [0, 1]),
        ("s = ''' OR 1=1 --'", [2]),
        ("price BETWEEN 0.05 AND 0.07", [1, 2]),
        ("seen > TIMESTAMPTZ '1970-01-01 01:00:01.5+01'", [2, 3]),
        ("pos.x = 4 OR n IS NULL", [2, 3]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_predicate_is_pushed_down(table, condition, rows):
    assert rows_where(table, condition) == rows
    assert len(table.columns) <= 3
    assert pa.table(table.read(["row"], table.where))["row"].to_pylist() == rows


def test_what_cannot_be_pushed_down_is_still_applied(table):
    assert rows_where(table, "row > 0 AND n % 4 = 0") == [3]
    assert table.where == '"row" > 0'


def test_duckdb_keeps_its_own_order_of_values(table):
    assert rows_where(table, "flag = true") == [1, 2, 3]
    assert rows_where(table, "id < '80000000-0000-0000-0000-000000000000'") == [0, 1]
    assert rows_where(table, "s COLLATE NOCASE = 'It''s'") == [0, 1]
    ignoring_case = duckdb.connect(config={"default_collation": "nocase"})
    assert rows_where(table, "s = 'It''s'", ignoring_case) == [0, 1]
    assert rows_where(table, "s IN ('It''s', 'b', 'c')", ignoring_case) == [0, 1]


def test_a_relation_is_read_many_times_and_written(tmp_path):
    zt.write(tmp_path / "a", duckdb.sql("SELECT range AS n, [n, NULL] AS pair FROM range(300000)"))
    numbers = zt.to_duckdb(tmp_path / "a")
    scan = zt.open(tmp_path / "a").read(["n"], "n < 10")
    for _ in range(2):
        join = "SELECT count(*) FROM numbers a JOIN numbers b ON a.n = b.n + 1 WHERE b.n >= 100"
        assert duckdb.sql(join).fetchall() == [(299_899,)]
        assert duckdb.sql("SELECT sum(n) FROM scan").fetchall() == [(45,)]
    del scan
    zt.write(tmp_path / "b", numbers.filter("n > 299998"))
    assert pa.table(zt.open(tmp_path / "b")).to_pylist() == [
        {"n": 299_999, "pair": [299_999, None]}
    ]


def test_values_and_types_are_those_of_the_plain_layouts(path):
    rows = awkward_rows(7, [type for type in TYPES if type != pa.float16()])
    for precision in (1, 4, 5, 9, 10, 18, 19):
        extremes = [Decimal(10**precision - 1), None, Decimal(1 - 10**precision)]
        values = pa.array(extremes * (len(rows) // 3), pa.decimal128(precision))
        rows = rows.append_column(f"decimal{precision}", values)
    rows = rows.append_column("json", pa.array(["[1]", None] * (len(rows) // 2), pa.json_()))
    rows = rows.append_column("nulls", pa.nulls(len(rows), pa.string()))
    zt.write(path, rows, STORAGE)
    connection = duckdb.connect()
    ours, plain = zt.to_duckdb(path, connection), connection.from_arrow(rows)
    assert ours.types == plain.types
    for condition in ("true", "row % 1000 = 7", "row < 3", "row > 5000"):
        actual, expected = (
            each.filter(condition).select("COLUMNS(*)::VARCHAR").to_arrow_table()
            for each in (ours, plain)
        )
        assert actual == expected


def test_each_batch_is_read_with_its_own_dictionary(path):
    label = "CASE WHEN n % 7 > 0 THEN 'number ' || n // 3000 END"
    rows = duckdb.sql(f"SELECT range AS n, {label} AS s FROM range(1000000)")
    zt.write(path, rows)
    query = "SELECT s, count(*), sum(n) FROM t GROUP BY ALL ORDER BY ALL"
    assert zt.to_duckdb(path).query("t", query).fetchall() == rows.query("t", query).fetchall()


def test_a_duckdb_without_the_interface_is_named(table, monkeypatch):
    monkeypatch.delitem(sys.modules, "zebra_table._engines.duckdb_source", raising=False)
    monkeypatch.delattr(zt._engines, "duckdb_source", raising=False)
    monkeypatch.setitem(sys.modules, "duckdb._sources", None)
    with pytest.raises(ImportError, match=f"duckdb {duckdb.__version__} lacks the interface"):
        zt.to_duckdb(table)


def test_a_damaged_page_is_an_error(damaged_file, path):
    with pytest.raises(duckdb.Error, match=damaged_file.name):
        zt.to_duckdb(path).sum("n").fetchall()
