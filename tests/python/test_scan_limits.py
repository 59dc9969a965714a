"""What a scan holds, in a process of its own."""

import subprocess
import sys

import pyarrow as pa
import pytest

import zebra_table as zt

SCAN = """
import resource, sys
import pyarrow as pa, zebra_table as zt

def peak():
    return int(next(line for line in open("/proc/self/status") if "VmHWM" in line).split()[1])

resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
before = peak()
scan = zt.open(sys.argv[1], threads=2).read(latest=sys.argv[2] == "True")
print(sum(map(len, pa.RecordBatchReader.from_stream(scan))), (peak() - before) >> 10)
"""


def scan(path, latest=False):
    """The number of rows, and the MiB that reading them took."""
    words = subprocess.check_output([sys.executable, "-c", SCAN, path, str(latest)]).split()
    return int(words[0]), int(words[1])


@pytest.mark.unsanitized
def test_memory_does_not_grow_with_the_table(path):
    batch = pa.record_batch({name: pa.repeat(7, 1 << 20) for name in ("k", "at", "a", "b")})
    zt.write(path, pa.Table.from_batches([batch] * 12), sort="k", version_column="at")  # 384 MiB.
    for latest, count in [(False, 12 << 20), (True, 1)]:
        rows, growth = scan(path, latest)
        assert (rows, growth < 64) == (count, True), growth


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
