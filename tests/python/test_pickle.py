"""An open table goes to other processes, and is the same table there."""

import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor

import pyarrow as pa
import pytest

import zebra_table as zt


def write(path, *keys):
    zt.write(path, pa.table({"k": pa.array(keys, pa.int64())}), sort="k")


def copied(table):
    return pickle.loads(pickle.dumps(table))


def test_workers_get_rows_from_a_table_that_they_are_sent(path):
    write(path, 1, 2, 3)
    table = zt.open(path)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert list(pool.map(table.get, [3, 4])) == [[{"k": 3}], []]


def test_a_copy_keeps_the_options(path):
    write(path)
    copy = copied(zt.open(path, threads=3, memory_budget=1 << 20, storage_options={"region": "x"}))
    assert (copy._options.threads, copy._options.memory_budget) == (3, 1 << 20)
    assert copy._storage_options == {"region": "x"}


def test_a_relative_path_stays_with_the_folder_that_it_was_opened_in(tmp_path, monkeypatch):
    (tmp_path / "a[1]").mkdir()
    monkeypatch.chdir(tmp_path / "a[1]")
    write("t", 1)
    table = zt.open("t")
    monkeypatch.chdir(tmp_path)
    write("t", 2)
    assert pa.table(copied(table))["k"].to_pylist() == [1]


def test_a_table_opens_in_a_working_folder_that_is_gone(tmp_path, path, monkeypatch):
    write(path, 1)
    (tmp_path / "gone").mkdir()
    monkeypatch.chdir(tmp_path / "gone")
    (tmp_path / "gone").rmdir()
    assert copied(zt.open(path)).num_rows == 1


def test_a_union_of_one_stays_a_union_and_gains_no_table(tmp_path):
    write(tmp_path / "t0", 1)
    unions = zt.open(tmp_path / "t*"), zt.open([tmp_path / "t0"])
    write(tmp_path / "t1", 2)
    for union in unions:
        assert pa.table(copied(union).read("k, source_table")).to_pylist() == [
            {"k": 1, "source_table": 0}
        ]
    lone = copied(zt.open(f"{tmp_path}/t0/"))
    assert pa.table(lone.read("source_table")).to_pylist() == [{"source_table": None}]


def test_a_table_that_was_replaced_is_refused(path):
    write(path, 1)
    pickled = pickle.dumps(zt.open(path))
    zt.drop(path)
    write(path, 2)
    copy = pickle.loads(pickled)
    with pytest.raises(zt.InvalidState, match="not the table that was pickled"):
        copy.read()
