import datetime as dt
import functools
import math
import operator
import random
import subprocess
import sys
from decimal import Decimal

import polars as pl
import pyarrow as pa
import pytest
from polars.testing import assert_frame_equal

import zebra_table as zt
from engine_table import SEEDS, STORAGE, WatchedTable, awkward_rows, paths_of

COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]
NUMBERS = [0, -1, 300, 2**53 + 1, 0.1, -0.0, 2.5, 1e300, math.nan, math.inf, Decimal("0.125")]
CASTS = [pl.Int8, pl.Int64, pl.UInt32, pl.Float32, pl.Float64, pl.Decimal(38, 4), pl.Decimal(20, 1)]
PATTERNS = ["", "a", "ab", "%", "_", "'", "\\", "!", "é", "a.", "x" * 70]


class Predicates:
    def __init__(self, rng, frame, paths):
        self.rng, self.frame, self.paths = rng, frame, paths

    def any(self, depth=2):
        kind = self.rng.randrange(6) if depth else 5
        if kind < 2:
            return [operator.and_, operator.or_][kind](self.any(depth - 1), self.any(depth - 1))
        return ~self.any(depth - 1) if kind == 2 else self.test()

    def test(self):
        rng = self.rng
        name, *fields = rng.choice(self.paths)
        subject = functools.reduce(lambda r, field: r.struct.field(field), fields, pl.col(name))
        values = self.frame.select(subject).to_series()
        if values.dtype.is_nested() or values.dtype == pl.Null or rng.random() < 0.05:
            return rng.choice([subject.is_null(), subject.is_not_null()])

        def sample(count):
            return values.sample(count, with_replacement=True, seed=rng.getrandbits(32))

        def near_value():
            """Perhaps of another type, or finer than the column."""
            value = sample(1).item()
            if value is None or rng.random() < 0.5:
                return value
            if isinstance(value, dt.datetime | dt.timedelta):
                return rng.choice([value + dt.timedelta(microseconds=rng.choice([-1, 700])), 1000])
            return rng.choice([float(value), *NUMBERS]) if values.dtype.is_numeric() else value

        def literal():
            if values.dtype.is_temporal() and rng.random() < 0.3:
                return pl.lit(sample(1).to_physical().item(), pl.Int64).cast(values.dtype)
            return pl.lit(near_value())

        members = sample(rng.choice([0, 1, 3, 2000]))
        tests = [
            lambda: rng.choice(COMPARISONS)(subject, literal()),
            lambda: rng.choice(COMPARISONS)(subject, literal()),
            lambda: rng.choice(COMPARISONS)(literal(), subject),
            lambda: subject.is_between(
                literal(), literal(), rng.choice(["both", "left", "right", "none"])
            ),
            lambda: subject.is_in(members.implode(), nulls_equal=rng.random() < 0.2),
            lambda: subject.is_in(members.to_list()),
            lambda: subject.is_in([near_value()]),
            lambda: subject.eq_missing(literal()),
        ]
        if values.dtype.is_numeric():
            cast = subject.cast(rng.choice(CASTS), strict=False)
            tests += [lambda: rng.choice(COMPARISONS)(cast, literal()), subject.is_nan]
        if values.dtype == pl.Boolean:
            tests += [lambda: subject] * 3
        if values.dtype == pl.String:
            text, pattern = subject.str, rng.choice(PATTERNS)
            tests += [
                lambda: text.starts_with(pattern),
                lambda: text.ends_with(pattern),
                lambda: text.contains(pattern, literal=True),
                lambda: text.contains(pattern),
            ]
        return rng.choice(tests)()


@pytest.mark.parametrize("seed", SEEDS)
def test_random_queries_give_the_answers_of_a_frame_in_memory(path, seed):
    rows = awkward_rows(seed)
    zt.write(path, rows, STORAGE)
    table, frame, rng = WatchedTable(path), pl.DataFrame(rows), random.Random(seed)
    lazy = zt.scan_polars(table)
    predicates = Predicates(rng, frame, paths_of(rows))
    assert_frame_equal(lazy.collect(), frame, check_exact=True)
    pushed = 0
    for _ in range(300):
        before, after = (rng.choice([None] * 7 + [0, 5, 9000]) for _ in range(2))
        columns = ["row", *rng.sample(frame.columns[1:], 2)]

        def run(source, predicate, before=before, after=after, columns=columns):
            source = source if before is None else source.head(before)
            source = source.filter(predicate).select(columns)
            return (source if after is None else source.head(after)).collect()

        try:
            predicate = predicates.any()
            expected = run(frame.lazy(), predicate)
        except (pl.exceptions.PolarsError, TypeError, OverflowError):
            continue  # Polars refuses those types.
        actual = run(lazy, predicate)
        assert actual.schema == expected.schema
        assert actual.equals(expected), f"{predicate} as {table.where[:500]}"
        pushed += bool(table.where)
    assert pushed > 100


@pytest.fixture
def table(path):
    zt.write(
        path,
        pa.table(
            {
                "n": [1, 2, None, 4],
                "x": [0.0, -0.0, math.nan, 3.5],
                "s": ["it's", "100%", "' OR 1=1 --", None],
                "price": pa.array(
                    map(Decimal, ["0.04", "0.05", "0.07", "0.08"]), pa.decimal128(15, 2)
                ),
                "at": pa.array([0, 1, 2, 3], pa.timestamp("s", "Europe/Oslo")),
                "pos": [{"x": 1}, None, {"x": None}, {"x": 4}],
                "row": [0, 1, 2, 3],
            }
        ),
    )
    return WatchedTable(path)


@pytest.mark.parametrize(
    ("predicate", "rows"),
    [
        (pl.col("n") > 1, [1, 3]),
        (~pl.col("n").is_in([*range(2, 50_000), None]), [0]),
        (pl.col("x") > 2, [2, 3]),
        (pl.col("x") == 0, [0, 1]),
        (pl.col("s") == "' OR 1=1 --", [2]),
        (pl.col("s").str.ends_with("%"), [1]),
        (pl.col("price").is_between(0.05, 0.07), [1, 2]),
        (pl.col("price") < Decimal("0.055"), [0, 1]),
        (pl.col("at") >= pl.lit(2000).cast(pl.Datetime("ms", "Europe/Oslo")), [2, 3]),
        (pl.col("pos").struct.field("x").is_null(), [1, 2]),
        (pl.any_horizontal(pl.col("n") == n for n in range(2, 1000)), [1, 3]),
        (pl.all_horizontal(pl.col("n") != n for n in range(2, 1000)), [0]),
        (pl.any_horizontal(pl.col("n") == n for n in range(2, 100)), [1, 3]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_predicate_is_pushed_down(table, predicate, rows):
    assert zt.scan_polars(table).filter(predicate).select("row").collect()["row"].to_list() == rows
    assert set(table.columns) == {"row", *predicate.meta.root_names()}
    assert pa.table(table.read(["row"], table.where))["row"].to_pylist() == rows


def test_what_cannot_be_pushed_down_is_still_applied(table):
    query = zt.scan_polars(table).filter(pl.col("row") > 0, pl.col("n") % 4 == 0)
    assert query.collect()["row"].to_list() == [3]
    assert table.where == '("row" > 0)'


@pytest.mark.parametrize("engine", ["in-memory", "streaming"])
def test_limits_counts_sorts_and_joins(table, engine):
    lazy = zt.scan_polars(table)

    def rows(query):
        return query.collect(engine=engine).to_series(-1).to_list()

    assert rows(lazy.head(2).filter(pl.col("row") > 0)) == [1]
    assert table.limit == 2
    assert rows(lazy.filter(pl.col("row") > 0).head(2)) == [1, 2]
    assert rows(lazy.filter(pl.col("row") > 9)) == []
    assert rows(lazy.filter(pl.col("row") < 3).sort("row", descending=True).head(1)) == [2]
    assert rows(lazy.tail(3).filter(pl.col("row") != 2)) == [1, 3]
    assert rows(lazy.select(pl.len())) == [4]
    assert rows(lazy.with_columns(one=1).select("one")) == [1] * 4
    assert rows(lazy.with_row_index().select("index")) == [0, 1, 2, 3]
    assert rows(lazy.select("n").join(lazy, left_on="n", right_on="row").select("n").sort("n")) == [
        1,
        2,
    ]


def test_names_that_polars_would_read_as_patterns(path):
    zt.write(path, pa.table({"*": [1, 2], "^a.*$": [3, 4], "ab": [5, 6], "": [7, 8]}))
    assert zt.scan_polars(path).filter(pl.col("ab") > 5).collect().rows() == [(2, 4, 6, 8)]
    assert zt.scan_polars(path).filter(pl.col("") > 7).select("").collect().rows() == [(8,)]


def test_slices_of_many_batches(path):
    zt.write(path, pl.DataFrame({"n": pl.arange(1_000_000, eager=True)}))
    for offset, length in [
        (0, 3),
        (500_000, 300_000),
        (999_999, 5),
        (-7, 3),
        (10**6, 1),
        (9, None),
    ]:
        numbers = zt.scan_polars(path).slice(offset, length).collect()["n"]
        assert numbers.equals(pl.arange(1_000_000, eager=True).slice(offset, length))


@pytest.mark.filterwarnings("ignore::polars.exceptions.PolarsInefficientMapWarning")
def test_a_filter_that_calls_python(table):
    is_odd = pl.col("row").map_elements(lambda row: row % 2 == 1, return_dtype=pl.Boolean)
    assert zt.scan_polars(table).filter(is_odd, pl.col("n") > 2).collect()["row"].to_list() == [3]


def test_two_tables_of_one_schema_are_told_apart(tmp_path):
    for n in (1, 2):
        zt.write(tmp_path / str(n), pl.DataFrame({"n": [n]}))
    both = pl.concat([zt.scan_polars(tmp_path / name) for name in "121"])
    assert both.collect()["n"].to_list() == [1, 2, 1]


def test_a_program_ends_with_a_query_half_read(path):
    zt.write(path, pl.DataFrame({"n": pl.arange(20_000_000, eager=True)}))
    program = "import sys, zebra_table as zt; "
    program += "batches = iter(zt.scan_polars(sys.argv[1]).collect_batches()); next(batches)"
    subprocess.run([sys.executable, "-c", program, path], check=True, timeout=60)


def test_python_objects_are_refused(path):
    frame = pl.DataFrame({"n": [1], "things": pl.Series([object()], dtype=pl.Object)})
    for data in (frame, frame.lazy()):
        with pytest.raises(zt.InvalidArgument, match="'things' holds Python objects"):
            zt.write(path, data)


def test_a_damaged_page_is_an_error(damaged_file, path):
    with pytest.raises(Exception, match=damaged_file.name):
        zt.scan_polars(path).collect()


def test_frames_are_written_and_read_back(tmp_path):
    frame = pl.DataFrame({"day": [dt.date(2024, 2, 29), None], "tags": [["a"], []], "s": ["é", ""]})
    zt.write(tmp_path / "eager", frame)
    zt.write(tmp_path / "lazy", frame.lazy())
    scan = zt.open(tmp_path / "eager").read()
    for _ in range(2):
        assert_frame_equal(pl.DataFrame(scan), frame)
        assert_frame_equal(zt.scan_polars(tmp_path / "*").collect(), pl.concat([frame, frame]))
