"""What a reader holds, in a process of its own."""

import subprocess
import sys

import pyarrow as pa
import pytest

import zebra_table as zt

PEAK = """
import resource, sys
import pyarrow as pa, zebra_table as zt

def peak():
    return int(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])
"""

SCAN = """
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
before = peak()
table = zt.open(sys.argv[1], threads=2)
latest, take = (word == "True" for word in sys.argv[2:])
scan = table.take(range(table.num_rows)) if take else table.read(latest=latest)
print(sum(map(len, pa.RecordBatchReader.from_stream(scan))), (peak() - before) >> 10)
"""

GETS = """
table = zt.open(sys.argv[1], memory_budget=4 << 20, threads=1)
before = peak()
for _ in range(400):
    assert len(table.get(sys.argv[2])) == 1
print((peak() - before) >> 10)
"""


def scan(path, latest=False, take=False):
    """The number of rows, and the MiB that reading them took."""
    words = subprocess.check_output(
        [sys.executable, "-c", PEAK + SCAN, path, str(latest), str(take)]
    ).split()
    return int(words[0]), int(words[1])


@pytest.mark.unsanitized
def test_memory_does_not_grow_with_the_table(path):
    batch = pa.record_batch({name: pa.repeat(7, 1 << 20) for name in ("k", "at", "a", "b")})
    zt.write(path, pa.Table.from_batches([batch] * 12), sort="k", version_column="at")  # 384 MiB.
    for latest, count in [(False, 12 << 20), (True, 1)]:
        rows, growth = scan(path, latest)
        assert (rows, growth < 64) == (count, True), growth


@pytest.mark.unsanitized
@pytest.mark.parametrize(("size", "count"), [(256, 400_000), (50_000, 4_000)])
def test_the_nulls_of_a_column_that_a_table_lacks_are_bounded(tmp_path, size, count):
    vector = pa.array([{"v": [1.0] * size}], pa.struct([("v", pa.list_(pa.float32(), size))]))
    zt.write(tmp_path / "a", pa.table({"k": range(count)}))
    zt.write(tmp_path / "b", pa.table({"k": [count], "vector": vector}))
    rows, growth = scan(tmp_path / "*")
    assert (rows, growth < 96) == (count + 1, True), growth
    backwards = zt.open(tmp_path / "*").read(where="k <> 3900", reversed=True, limit=5_000)
    keys = [k for batch in backwards.batches() for k in pa.record_batch(batch)["k"].to_pylist()]
    assert keys == [k for k in range(count, -1, -1) if k != 3900][:5_000]


@pytest.mark.unsanitized
def test_a_take_of_large_rows_is_bounded(path):
    row = pa.record_batch({"v": pa.ListArray.from_arrays([0, 1 << 18], pa.repeat(7, 1 << 18))})
    zt.write(path, pa.Table.from_batches([row] * 300))  # 600 MiB.
    rows, growth = scan(path, take=True)
    assert (rows, growth < 400) == (300, True), growth


@pytest.mark.unsanitized
def test_hundreds_of_tables_are_merged_with_few_files(tmp_path):
    for number in range(300):
        keys = pa.array(range(number, 300 * 6000, 300))
        zt.write(tmp_path / f"t{number}", pa.table({"k": keys, "v": keys}), storage="[k]", sort="k")
    rows, growth = scan(tmp_path / "t*")
    assert (rows, growth < 256) == (300 * 6000, True), growth


@pytest.mark.slow
def test_ten_thousand_parts_are_read_with_few_files(path):
    writer = zt.Writer(path, "a:long, b:long", "[a]")
    for number in range(10_000):
        with writer.get_inserter(f"p{number}") as inserter:
            inserter.insert((number, number))
    writer.close()
    assert scan(path)[0] == 10_000


@pytest.mark.unsanitized
def test_gets_keep_to_their_budget_when_keys_compress_well(path):
    keys = [f"{i:08}" + "abcdefghij" * 300 for i in range(20_000)]
    zt.write(path, pa.table({"key": keys}), "COMPRESS BY zstd", sort="key")
    assert int(subprocess.check_output([sys.executable, "-c", PEAK + GETS, path, keys[7]])) < 16
