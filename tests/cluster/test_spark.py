"""A real Spark, with executors in processes of their own."""

import datetime as dt
import decimal
import os
import pickle

import numpy as np
import pyarrow as pa
import pytest

import zebra_table as zt
from servers import SECRET
from spark_cluster import local_cluster

pytestmark = pytest.mark.slow

PUSHDOWN = "spark.sql.python.filterPushdown.enabled"


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    import spark_sources

    with local_cluster(tmp_path_factory.mktemp("spark")) as session:
        zt.spark.register(session)
        session.dataSource.register(spark_sources.Troubled)
        session.dataSource.register(spark_sources.Pushing)
        yield session


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "table")


def read(spark, path, **options):
    return spark.read.format("zebra").options(**options).load(path)


def write(frame, path, mode="append", **options):
    frame.write.format("zebra").options(**options).mode(mode).save(path)


def ids(frame):
    return [row.id for row in frame.collect()]


@pytest.mark.parametrize("place", ["path", "url"])
def test_each_row_once_despite_failures_and_a_straggler(spark, place, request, tmp_path):
    path, rows = request.getfixturevalue(place), 100_000
    (notes := tmp_path / "notes").mkdir()
    frame = spark.range(0, rows, 1, 4).selectExpr("id", "0 AS attempt")
    frame.write.format("troubled").mode("append").save(path, notes=str(notes))

    assert sorted(os.listdir(notes)) == ["failed midway", "failed when prepared", "straggled"]
    assert [part["name"] for part in zt.status(path)["inserters"]] == [
        f"part-{n}" for n in range(4)
    ]
    back = read(spark, path, splits=3)
    assert back.rdd.getNumPartitions() > 1
    table = back.toArrow()
    assert table["id"].to_pylist() == list(range(rows))
    # Only speculation gives the straggler's partition a second attempt.
    assert set(table["attempt"].to_pylist()[: rows * 3 // 4]) == {1}
    assert zt.open(path).verify() == []


@pytest.mark.parametrize("ranges", [False, True])
def test_a_sorted_table(spark, path, ranges):
    frame = spark.range(0, 3000, 1, 3).selectExpr("id * 7 % 3000 AS id", "string(id) AS text")
    if ranges:
        frame = frame.repartitionByRange(3, "id")
    write(frame, path, sort="id DESC", storage="[text] AS texts")
    table = zt.open(path)
    assert pa.table(table)["id"].to_pylist() == list(range(2999, -1, -1))
    assert len(table.info()["parts"]) == (3 if ranges else 1)
    assert "texts" in [group["name"] for group in table.info()["groups"]]


def test_a_failed_job_leaves_no_table_and_blocks_no_other(spark, path):
    failing = spark.range(0, 4, 1, 2).selectExpr("if(id = 3, raise_error('broken'), id) AS id")
    with pytest.raises(Exception, match="broken"):
        write(failing, path)
    with pytest.raises(zt.InvalidState):
        zt.open(path)
    write(failing.limit(0), path, "overwrite")
    assert ids(read(spark, path)) == []


@pytest.mark.parametrize("mode", ["append", "overwrite", "error", "ignore"])
def test_no_mode_touches_a_table_that_exists(spark, path, mode):
    zt.write(path, pa.table({"id": [7]}))
    with pytest.raises(Exception, match=r"already a closed table|SAVE_MODE"):
        write(spark.range(3), path, mode)
    assert pa.table(zt.open(path))["id"].to_pylist() == [7]


def test_columns_where_and_filter(spark, path):
    data = pa.table({"key": [f"k{n:02}" for n in range(30)], "id": range(30), "x": range(30)})
    path += "#1?"
    zt.write(path, data, sort="key")
    options = {"columns": "id, key", "where": "x <> 12", "filter": "PrefixFilter('k1')"}
    frame = read(spark, "file://" + path, splits=2, **options)
    assert frame.collect() == [(n, f"k{n}") for n in range(10, 20) if n != 12]
    for wrong, message in [({"wehre": "x = 1"}, "no option 'wehre'"), ({"where": "y = 1"}, "'y'")]:
        with pytest.raises(Exception, match=message):
            read(spark, path, **wrong)


def test_a_filter_that_counts_rows_is_not_repeated_by_each_split(spark, path):
    data = pa.table({"key": [f"k{n:05}" for n in range(20000)], "id": range(20000)})
    zt.write(path, data, sort="key")
    assert ids(read(spark, path, splits=4, filter="PageFilter(3)")) == [0, 1, 2]


def test_neither_pushdown_trap_catches_zebra(spark, path):
    def two_queries(frame):
        return ids(frame.where("id = 2")), ids(frame)

    zt.write(path, pa.table({"id": range(5)}))
    right = [2], [0, 1, 2, 3, 4]
    with pytest.raises(Exception, match="DATA_SOURCE_PUSHDOWN_DISABLED"):
        two_queries(spark.read.format("Pushing").load())
    assert two_queries(read(spark, path)) == right
    spark.conf.set(PUSHDOWN, "true")
    try:
        # Once this fails, Spark has mended its leak, and filters could be pushed.
        assert two_queries(spark.read.format("Pushing").load()) == ([2], [2])
        assert two_queries(read(spark, path)) == right
    finally:
        spark.conf.unset(PUSHDOWN)


def test_sparks_types_come_back(spark, path):
    values = [
        *["true", "1Y", "2S", "3", "-9223372036854775808L", "0.1F", "double('NaN')", "1.50BD"],
        *["'größe'", "X'00FF'", "DATE '0001-01-01'", "TIMESTAMP '2024-07-01 12:00:00.000001'"],
        *["TIMESTAMP_NTZ '2024-03-10 02:30:00'", "INTERVAL '1 02:03:04.5' DAY TO SECOND", "null"],
        *["array(1, null)", "map('a', array(named_struct('x', 1)))", "named_struct('y', 'z')"],
    ]
    columns = [f"if(id = 0, {value}, null) AS c{n}" for n, value in enumerate(values)]
    frame = spark.range(0, 2, 1, 1).selectExpr("id", *columns)
    write(frame, path)
    back = read(spark, path)
    assert back.schema.simpleString() == frame.schema.simpleString()
    assert repr(back.collect()) == repr(frame.collect())


def test_types_that_spark_lacks_are_widened(spark, path):
    moment = dt.datetime(2024, 7, 1, 12, 0, 1)
    columns = [
        (pa.uint8(), 255, "smallint"),
        (pa.uint16(), 2**16 - 1, "int"),
        (pa.uint32(), 2**32 - 1, "bigint"),
        (pa.uint64(), 2**64 - 1, "decimal(20,0)"),
        (pa.float16(), np.float16(0.1), "float"),
        (pa.decimal32(5, 2), decimal.Decimal("1.25"), "decimal(5,2)"),
        (pa.binary(2), b"ab", "binary"),
        (pa.json_(), "{}", "string"),
        (pa.date64(), moment.date(), "date"),
        (pa.timestamp("s"), moment, "timestamp_ntz"),
        (pa.timestamp("ns", "Asia/Tokyo"), moment.replace(tzinfo=dt.UTC), "timestamp"),
        (pa.duration("ms"), dt.timedelta(milliseconds=-1), "interval day to second"),
        (pa.list_(pa.uint8(), 2), [255, None], "array<smallint>"),
        (
            pa.map_(pa.uint8(), pa.struct({"x": pa.uint16()})),
            [(1, {"x": 2})],
            "map<smallint,struct<x:int>>",
        ),
    ]
    data = pa.table({str(type): pa.array([value, None], type) for type, value, _ in columns})
    zt.write(path, data)
    back = read(spark, path)
    assert [name for _, name in back.dtypes] == [name for _, _, name in columns]
    assert back.toArrow().to_pylist() == data.to_pylist()


def test_what_would_change_is_refused_by_name(spark, path):
    nanosecond = pa.array([[1]], pa.list_(pa.timestamp("ns")))
    zt.write(path, pa.table({"clock": [dt.time(1)], "fine": nanosecond}))
    with pytest.raises(Exception, match=r"no type for the time64\[us\] in the column 'clock'"):
        read(spark, path)
    with pytest.raises(Exception, match="cannot hold a value of the column 'fine'"):
        read(spark, path, columns="fine").collect()
    with pytest.raises(Exception, match="no type for the variant in the column 'v'"):
        write(spark.sql("SELECT array(parse_json('1')) AS v"), path + "-new")


def test_secrets_stay_out_of_plans_and_splits(spark, url, proxy, capsys):
    from spark_sources import ZebraSource

    options = {"s3.endpoint": proxy.options["endpoint"], "s3.secret_access_key": SECRET}
    zt.write(url, pa.table({"id": [1]}))
    frame = read(spark, url, **options)
    frame.explain(extended=True)
    assert ids(frame) == [1]
    assert any(request.path.endswith(".data") for request in proxy.requests)
    assert SECRET not in capsys.readouterr().out
    splits = ZebraSource(options | {"path": url}).reader(frame.schema).partitions()
    assert splits and SECRET.encode() not in pickle.dumps(splits)
