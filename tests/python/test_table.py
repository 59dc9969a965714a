import decimal
import os
import pathlib
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pytest

import zebra_table as zt

DATA = pa.table({"id": np.arange(10_000), "unit price": np.arange(10_000) / 4})


@pytest.fixture
def table(path):
    zt.write(path, DATA, "[id] AS keys")
    return zt.open(path)


def stream_of(batches):
    return pa.RecordBatchReader.from_batches(DATA.schema, batches)


def test_schema(table):
    assert table.num_rows == 10_000
    assert str(table.schema) == 'id:long, "unit price":double'
    assert table.schema == zt.Schema(DATA.schema) == zt.Schema(str(table.schema))
    assert table.schema.names == ["id", "unit price"]
    assert [field.type for field in table.schema.fields] == ["long", "double"]


def test_columns_where_and_limit(table):
    scan = table.read('"unit price", id', "id >= 9000", limit=2)
    assert pa.schema(scan).names == scan.schema.names == ["unit price", "id"]
    assert pa.table(scan).to_pydict() == {"unit price": [2250.0, 2250.25], "id": [9000, 9001]}
    assert pa.table(table.read(["id", "id"], "id = 5")).columns == [pa.chunked_array([[5]])] * 2
    assert pa.table(table.read([], "id < 5000")).shape == (5000, 0)
    assert pa.table(table.read(limit=0)) == DATA[:0]


def test_a_scan_is_read_afresh_and_outlives_its_table(path, table):
    scan = zt.open(path).read()
    assert pa.table(scan) == pa.table(scan) == pa.table(table) == DATA


def test_info(table):
    info = table.info()
    assert [group["columns"] for group in info["groups"]] == [["id"], ["unit price"]]
    assert info["groups"][0]["name"] == "keys"
    assert [part["num_rows"] for part in info["parts"]] == [10_000]
    assert 0 < sum(column["bytes"] for column in info["columns"]) <= info["bytes"]


def test_bad_arguments_fail_at_the_call(table):
    with pytest.raises(zt.InvalidArgument, match="did you mean 'id'"):
        table.read(["idd"])
    with pytest.raises(ValueError, match="bad condition at column 5"):
        table.read(where="id >")
    with pytest.raises(zt.InvalidArgument, match="limit"):
        table.read(limit=-1)
    with pytest.raises(TypeError, match="where must be a str"):
        table.read(where=False)


@pytest.mark.parametrize("digits", [5, 18, 19, 37])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_decimal_with_too_many_digits_is_refused(path, digits, sign):
    def prices(value):
        wide = pa.array([decimal.Decimal(sign * value), None], pa.decimal128(38, 0))
        return pa.table({"price": wide.view(pa.decimal128(digits, 0))})

    with pytest.raises(zt.InvalidArgument, match="column 'price': a value has more digits"):
        zt.write(path, prices(10**digits))
    zt.write(path, prices(10**digits - 1))
    assert pa.table(zt.open(path).read()) == prices(10**digits - 1)


def test_what_cannot_be_written(path):
    with pytest.raises(TypeError, match="__arrow_c_stream__"):
        zt.write(path, {"a": [1]})
    with pytest.raises(zt.InvalidArgument, match="single array"):
        zt.write(path, pa.chunked_array([[1]]))
    with pytest.raises(zt.InvalidArgument, match="'a' appears twice"):
        zt.write(path, pa.table([[1], [2]], names=["a", "a"]))
    with pytest.raises(zt.InvalidArgument, match="zero byte"):
        zt.write(f"{path}\0", DATA)
    with pytest.raises(zt.InvalidArgument, match="'a'"):
        zt.write(path, pa.table([[1, None]], pa.schema([pa.field("a", pa.int64(), False)])))


def test_a_table_is_written_once(path, table):
    with pytest.raises(zt.InvalidState):
        zt.write(path, DATA[:1])
    assert zt.open(path).num_rows == 10_000


def test_a_path_need_not_be_utf8(tmp_path):
    path = os.fsencode(tmp_path) + b"/caf\xe9"
    with pytest.raises(zt.InvalidState, match="caf"):
        zt.open(path)
    zt.write(path, DATA)
    assert zt.open(os.fsdecode(path)).num_rows == 10_000


@pytest.mark.parametrize(
    ("mishap", "error"),
    [(lambda: 1 / 0, zt.Error), (lambda: signal.raise_signal(signal.SIGINT), BaseException)],
    ids=["error", "interrupt"],
)
def test_a_failed_write_leaves_no_table_and_does_not_block_the_next(path, mishap, error):
    def batches():
        yield from DATA.to_batches()
        mishap()

    with pytest.raises(error, match=r"division by zero|KeyboardInterrupt"):
        zt.write(path, stream_of(batches()))
    with pytest.raises(zt.InvalidState):
        zt.open(path)
    zt.write(path, DATA)


def test_damage_is_named(path, table):
    file = max((file for file in path.rglob("*") if file.is_file()), key=lambda f: f.stat().st_size)
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)
    with pytest.raises((zt.Corruption, OSError), match=file.name):
        pa.table(zt.open(path).read())


def test_threads_share_a_table(table):
    with ThreadPoolExecutor(4) as threads:
        scans = threads.map(lambda n: pa.table(table.read(where=f"id < {n}")), range(0, 9000, 300))
        assert [scan.num_rows for scan in scans] == list(range(0, 9000, 300))


def test_a_table_is_copied_from_a_table(tmp_path, table):
    zt.write(tmp_path / "copy", table.read(where="id < 7000"))
    assert pa.table(zt.open(tmp_path / "copy")) == DATA[:7000]


def test_batches_that_need_the_gil_to_be_released(path):
    batches = (
        pa.record_batch([np.arange(200_000), np.ones(200_000)], DATA.schema) for _ in range(8)
    )
    zt.write(path, stream_of(batches))
    assert zt.open(path).num_rows == 1_600_000


def python(*arguments):
    return subprocess.check_output([sys.executable, *arguments], text=True, timeout=120)


@pytest.mark.parametrize("work", ["list(table.read().batches())", "table.get(1)", "table.verify()"])
def test_a_program_ends_while_a_daemon_thread_reads(path, work):
    zt.write(path, pa.table({"n": range(100_000)}), sort="n")
    program = f"""
import sys, threading, time, zebra_table as zt
table = zt.open(sys.argv[1])
def run():
    while True:
        {work}
threading.Thread(target=run, daemon=True).start()
time.sleep(0.05)
"""
    subprocess.run([sys.executable, "-c", program, path], check=True)


def test_import_loads_nothing_heavy():
    loaded = python("-S", "-c", "import sys, zebra_table; print(*sys.modules)").split()
    assert not {"pyarrow", "numpy", "typing", "datetime", "decimal"} & set(loaded)


def test_a_child_reads_after_a_fork(path, table):
    script = """if True:
        import os, sys, pyarrow as pa, zebra_table as zt
        table = zt.open(sys.argv[1])
        pa.table(table)
        if os.fork() == 0:
            print(pa.table(table).num_rows, flush=True)
            os._exit(0)
        os.wait()"""
    assert python("-c", script, path) == "10000\n"


@pytest.mark.parametrize(
    ("example", "last_line"),
    [
        ("write_and_scan.py", "[('Oslo', 12.0)]"),
        ("query_engines.py", "[(90,)]"),
        ("keys_and_cells.py", "b'ada' {b'likes': b'engines'}"),
        ("many_writers.py", "3 superseded, 300 rows"),
    ],
)
def test_examples(path, example, last_line):
    script = pathlib.Path(__file__).parents[2] / "examples" / example
    assert python(script, path).splitlines()[-1] == last_line
