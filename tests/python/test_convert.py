import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pyarrow as pa
import pyarrow.feather
import pyarrow.orc
import pyarrow.parquet as pq
import pytest

import zebra_table as zt

DATA = pa.table(
    {
        "id": pa.array(range(3000, 0, -1)),
        "name": pa.array(["00123", "", None] * 1000),
        "day": pa.array(range(3000), pa.int32()).cast(pa.date32()),
    }
)
READERS = {
    "parquet": pq.read_table,
    "orc": pyarrow.orc.read_table,
    "arrow": pyarrow.feather.read_table,
    "arrows": lambda path: pa.ipc.open_stream(path).read_all(),
}


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(zt.__file__).absolute().parents[1]))
    monkeypatch.chdir(tmp_path)


COMMAND = os.path.abspath(shutil.which("zebra-convert") or "zebra-convert")


def convert(*words, code=0, stdin=b""):
    done = subprocess.run([COMMAND, *map(str, words)], input=stdin, capture_output=True)
    assert done.returncode == code, done.stderr.decode()
    return done.stdout if code == 0 else done.stderr.decode()


@pytest.mark.parametrize("form", READERS)
@pytest.mark.parametrize("rows", [0, 3000])
def test_both_ways(form, rows):
    data = DATA.slice(0, rows)
    zt.write("t", data)
    convert("t", f"a.{form}")
    assert READERS[form](f"a.{form}") == data
    os.rename(f"a.{form}", "nameless")
    convert("nameless", "nameless", "u")
    assert pa.table(zt.open("u")) == pa.concat_tables([data, data])


@pytest.mark.parametrize("form", READERS)
def test_nested_columns_both_ways(form):
    point = pa.struct([("x", pa.float64()), ("tags", pa.list_(pa.string()))])
    data = pa.table(
        {
            "path": pa.array(
                [[{"x": 1.5, "tags": ["a", None]}, None], [], None] * 500, pa.list_(point)
            ),
            "counts": pa.array(
                [[("k", [1, None])], None, []] * 500, pa.map_(pa.string(), pa.list_(pa.int64()))
            ),
        }
    )
    pq.write_table(data, "in.parquet", row_group_size=400)
    convert("in.parquet", "t")
    convert("t", f"a.{form}")
    convert(f"a.{form}", "u")
    assert READERS[form](f"a.{form}").to_pylist() == data.to_pylist()
    assert pa.table(zt.open("u")).to_pylist() == data.to_pylist()


@pytest.mark.unsanitized
def test_memory_does_not_follow_what_a_dictionary_expands_to():
    values = pa.DictionaryArray.from_arrays([0, 1] * 50_000, ["a" * 10_000, "b" * 10_000])
    pq.write_table(pa.table({"s": values}), "in.parquet", store_schema=False)
    timed = ["/usr/bin/time", "--format=%M", "--output=peak", COMMAND, "--threads", "2"]
    subprocess.run([*timed, "in.parquet", "t"], check=True)
    assert zt.open("t").num_rows == 100_000
    assert int(Path("peak").read_text()) < 600_000  # In KiB; the values take 1 GB.


def test_flags_and_pipes():
    zt.write("t", DATA)
    piped = convert("t", "-", "--format", "arrows", "--columns", "id", "--where", "id < 4")
    convert("-", "u", "--sort", "id", stdin=piped)
    assert pa.table(zt.open("u")).to_pydict() == {"id": [1, 2, 3]}


def test_mistakes_are_named_and_leave_nothing():
    zt.write("t", pa.table({"a": [1], "b": pa.array([1], pa.uint64())}))
    pq.write_table(DATA, "a.parquet", row_group_size=1000)
    pq.write_table(DATA.select(["id"]), "b.parquet")
    Path("cut.parquet").write_bytes(Path("a.parquet").read_bytes()[:-9])
    Path("a.csv").write_text("a\n1\n")
    before = sorted(Path().rglob("*"))
    for code, message, *words in [
        (1, "zebra import", "a.csv", "u"),
        (1, "cannot read cut.parquet", "a.parquet", "cut.parquet", "u"),
        (1, "b.parquet: its columns are not those of a.parquet", "a.parquet", "b.parquet", "u"),
        (1, "--overwrite", "t", "a.parquet"),
        (1, "column 'b' of type uint64", "t", "t.orc"),
        (2, "name the table", "a.parquet", "a.orc"),
        (2, "inside the table", "t", "t/a.parquet"),
        (2, "--format", "t", "t.csv"),
        (2, "--sort is only", "t", "t.parquet", "--sort", "a"),
        (3, "absent\\x1b: No such file", "absent\x1b", "u"),
        (3, "absent/t.orc: No such file", "t", "absent/t.orc"),
    ]:
        assert message in convert(*words, code=code)
    assert sorted(Path().rglob("*")) == before
    convert("t", "a.parquet", "--overwrite")
    assert pq.read_table("a.parquet").num_rows == 1


def test_ctrl_c_leaves_nothing():
    with subprocess.Popen(
        [COMMAND, "-", "t"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        writer = pa.ipc.new_stream(process.stdin, DATA.schema)
        while not Path("t").exists():
            writer.write(DATA)
            time.sleep(0.001)
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", -signal.SIGINT)
    assert list(Path().iterdir()) == []
