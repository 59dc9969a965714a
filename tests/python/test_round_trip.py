import datetime as dt
import decimal
import pathlib
import uuid

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import polars.testing
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

import zebra_table as zt
from columns import SHAPES, TYPES, assert_same, column, pool

PARQUET_TESTING = pathlib.Path(__file__).parents[3] / "shared/data/parquet-testing"


def round_trip(path, data, **options):
    zt.write(path, data, **options)
    table = zt.open(path)
    assert table.verify() == []
    return pa.table(table.read())


def every_type(rows, shape="spread", nulls=0.2):
    rng = np.random.default_rng(rows)
    return pa.table({str(t): column(rng, POOLS[t], shape, rows, nulls) for t in TYPES})


POOLS = {type: pool(np.random.default_rng(1), type) for type in TYPES}


@pytest.mark.parametrize("type", TYPES, ids=str)
def test_every_shape_of_a_type(path, type):
    rng = np.random.default_rng(2)
    data = pa.table(
        {
            f"{shape} {nulls}": column(rng, POOLS[type], shape, 30_001, nulls)
            for shape in SHAPES
            for nulls in (0, 0.05, 0.99, "blocks")
        }
    )
    assert_same(round_trip(path, data), data)


@pytest.mark.parametrize("rows", [0, 1, 2, 1023, 1025, 4096, 4097, 262_145])
def test_row_counts_around_vectors_pages_and_stripes(path, rows):
    data = every_type(rows, "drifting")
    assert_same(round_trip(path, data), data)


@pytest.mark.parametrize("codec", ["none", "snappy", "lz4", "zstd", "gz"])
def test_codecs_and_groups(path, codec):
    data = every_type(9000)
    hint = f'[string, "double"] AS hot COMPRESS BY {codec}; [] COMPRESS BY {codec}'
    assert_same(round_trip(path, data, storage=hint), data)


def test_only_nulls(path):
    data = every_type(5000, nulls=1)
    assert_same(round_trip(path, data), data)


def test_sliced_and_chunked(path):
    whole = every_type(20_000)
    data = pa.concat_tables(
        whole.slice(*span) for span in [(3, 70), (9, 0), (101, 9000), (19_999, 1), (8, 4091)]
    )
    assert_same(round_trip(path, data), data)


def test_long_values(path):
    data = pa.table({"text": ["", "é" * 3_000_000, None, "a" * 70_000, "b"] * 2})
    assert_same(round_trip(path, data), data)


def test_bytes_of_no_size(path):
    data = pa.table({"nothing": pa.array([b"", None, b""], pa.binary(0))})
    assert_same(round_trip(path, data), data)


def dictionary(index_type, null_encoding="mask"):
    def encode(plain):
        encoded = plain.dictionary_encode(null_encoding)
        return pa.DictionaryArray.from_arrays(encoded.indices.cast(index_type), encoded.dictionary)

    return encode


LAYOUTS = {
    "large string": (pa.string(), lambda plain: plain.cast(pa.large_string())),
    "large binary": (pa.binary(), lambda plain: plain.cast(pa.large_binary())),
    "string view": (pa.string(), lambda plain: plain.cast(pa.string_view())),
    "binary view": (pa.binary(), lambda plain: plain.cast(pa.binary_view())),
    "dictionary of strings": (pa.string(), dictionary(pa.uint16())),
    "dictionary that holds a null": (pa.string(), dictionary(pa.int64(), "encode")),
    "dictionary of bools": (pa.bool_(), dictionary(pa.int8())),
    "dictionary of decimals": (pa.decimal128(38, 10), dictionary(pa.int32())),
    "runs of strings": (pa.string(), lambda plain: pc.run_end_encode(plain, pa.int16())),
    "runs of bools": (pa.bool_(), pc.run_end_encode),
    "runs of integers": (pa.int64(), lambda plain: pc.run_end_encode(plain, pa.int64())),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_read_back_plain(path, layout):
    type, encode = LAYOUTS[layout]
    rng = np.random.default_rng(3)
    chunks = [column(rng, POOLS[type], shape, 6000, 0.1) for shape in ("runs", "spread")]
    encoded = pa.table({"c": pa.chunked_array([encode(chunk)[13:-5] for chunk in chunks])})
    plain = pa.table({"c": pa.chunked_array([chunk[13:-5] for chunk in chunks])})
    assert_same(round_trip(path, encoded), plain)


def test_names_nullability_metadata_and_extension_types(path):
    schema = pa.schema(
        [
            pa.field('a "b", c', pa.int32(), nullable=False, metadata={"unit": b"\0\xff"}),
            pa.field("", pa.uuid()),
            pa.field("日本", pa.json_()),
        ],
        metadata={"origin": "test"},
    )
    data = pa.table([[1], [uuid.UUID(int=7).bytes], ["{}"]], schema=schema)
    assert_same(round_trip(path, data), data)
    assert pa.schema(zt.open(path).schema).equals(schema, check_metadata=True)


def test_polars(path):
    frame = pl.DataFrame(
        {
            "text": ["a", None, "longer than twelve bytes"],
            "at": [dt.datetime(2024, 1, 1, tzinfo=dt.UTC), None, None],
            "price": [decimal.Decimal("1.50"), None, decimal.Decimal("-2.25")],
            "time": [dt.time(1, 2), None, dt.time(23, 59)],
            "nothing": [None, None, None],
            "category": pl.Series(["x", "y", None], dtype=pl.Categorical),
            "choice": pl.Series(["x", "y", None], dtype=pl.Enum(["y", "x"])),
        }
    )
    zt.write(path, frame)
    expected = frame.cast({"category": pl.String, "choice": pl.String})
    polars.testing.assert_frame_equal(pl.DataFrame(zt.open(path).read()), expected)


def test_duckdb(path):
    source = duckdb.sql("""
        SELECT i, i::VARCHAR AS text, (i / 8)::DECIMAL(12, 3) AS eighth,
               nullif(i % 3, 0) = 1 AS one,
               DATE '2000-01-01' + i::INT AS day, to_timestamp(i)::TIMESTAMP AS second
        FROM range(5000) AS numbers(i)""")
    zt.write(path, source)
    assert duckdb.from_arrow(zt.open(path).read()).fetchall() == source.fetchall()


def test_pandas(path):
    frame = pd.DataFrame({"n": np.arange(5000), "x": np.arange(5000) / 3, "s": "text"})
    pd.testing.assert_frame_equal(round_trip(path, frame).to_pandas(), frame)


@pytest.mark.parametrize(
    ("type", "name"),
    [
        (pa.month_day_nano_interval(), "interval"),
        (pa.decimal256(50, 2), r"decimal256\(50,2\)"),
        (pa.decimal128(5, -2), r"decimal128\(5,-2\)"),
    ],
)
def test_other_types_are_refused_by_name(path, type, name):
    with pytest.raises(zt.InvalidArgument, match=f"column 'odd' has the Arrow type {name}"):
        zt.write(path, pa.table({"odd": pa.nulls(1, type)}))
    assert not path.exists()


@pytest.mark.skipif(not PARQUET_TESTING.exists(), reason=f"{PARQUET_TESTING} is absent")
def test_the_files_of_parquet_testing(tmp_path):
    files = sorted(PARQUET_TESTING.glob("*.parquet"))
    assert len(files) > 20
    for file in files:
        # Arrow's C interface, as pyarrow has it, renames the entries of a map.
        data = pa.RecordBatchReader.from_stream(pq.read_table(file)).read_all()
        assert_same(round_trip(tmp_path / file.stem, data), data)
