"""A program that uses S3 may hold the GIL, fork, be interrupted and exit at any time."""

import signal
import subprocess
import sys
import textwrap
import threading

import numpy as np
import pyarrow as pa
import pytest

import zebra_table as zt
from servers import BUCKET

pytestmark = pytest.mark.slow

ROWS = 1 << 21


@pytest.fixture(scope="module")
def table_url():
    url = f"s3://{BUCKET}/process"
    zt.write(url, pa.table({"a": np.random.default_rng(1).integers(0, 2**40, ROWS)}))
    return url


def start(program, url):
    prelude = "import os, sys, pyarrow as pa, zebra_table as zt\nurl = sys.argv[1]\n"
    command = [sys.executable, "-c", prelude + textwrap.dedent(program), url]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(process):
    try:
        out, errors = process.communicate(timeout=60)
    finally:
        process.kill()
    assert (process.returncode, errors) == (0, "")
    return out.split()


def test_a_consumer_that_holds_the_gil(table_url):
    # A PYFUNCTYPE call keeps the GIL. The stream's callbacks are get_schema, get_next, ...
    program = """
        from ctypes import PYFUNCTYPE, c_char_p, c_int, c_int64, c_void_p, py_object, pythonapi
        capsule = zt.open(url, threads=4).__arrow_c_stream__()
        unwrap = PYFUNCTYPE(c_void_p, py_object, c_char_p)(("PyCapsule_GetPointer", pythonapi))
        stream = unwrap(capsule, b"arrow_array_stream")
        get_next = PYFUNCTYPE(c_int, c_void_p, c_void_p)((c_void_p * 2).from_address(stream)[1])
        rows = 0
        while get_next(stream, array := (c_int64 * 10)()) == 0 and array[0]:
            rows += array[0]
        print(rows)
    """
    assert finish(start(program, table_url)) == [str(ROWS)]


def test_exit_in_the_middle_of_scans_and_writes(table_url):
    program = """
        dropped = pa.RecordBatchReader.from_stream(zt.open(url, threads=4))
        dropped.read_next_batch()
        del dropped
        inserter = zt.Writer(url + "-unfinished", "a:long", threads=4).get_inserter("only")
        inserter.insert(zt.open(url))
        kept = pa.RecordBatchReader.from_stream(zt.open(url, threads=4))
        kept.read_next_batch()
    """
    finish(start(program, table_url))
    assert zt.status(table_url + "-unfinished")["inserters"] == []


def test_both_sides_of_a_fork_go_on(table_url):
    program = """
        table = zt.open(url, threads=4)
        inserter = zt.Writer(url + "-forked", "a:long").get_inserter("only")
        scan = pa.RecordBatchReader.from_stream(table)
        rows = len(scan.read_next_batch())
        if os.fork() == 0:
            zt.write(url + "-copy", table)
            sys.exit(0)
        print(os.wait()[1], rows + len(scan.read_all()), zt.open(url + "-copy").num_rows)
        print(inserter.close())
    """
    assert finish(start(program, table_url)) == ["0", str(ROWS), str(ROWS), "committed"]


def test_ctrl_c_ends_the_wait_for_a_silent_server(table_url, proxy, monkeypatch):
    asked, done = threading.Event(), threading.Event()

    def answer(request):
        if not asked.is_set():
            asked.set()
            done.wait()
        return request.forward()

    proxy.answer = answer
    monkeypatch.setenv("AWS_ENDPOINT_URL", proxy.options["endpoint"])
    program = """
        import signal
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            zt.open(url, storage_options={"timeout": "1h"})
        except KeyboardInterrupt:
            print("interrupted", zt.open(url, storage_options={"timeout": "1h"}).num_rows)
    """
    process = start(program, table_url)
    try:
        assert asked.wait(60)
        process.send_signal(signal.SIGINT)
        assert finish(process) == ["interrupted", str(ROWS)]
    finally:
        done.set()
