"""Prints the MiB by which this process grows at most while one inserter takes random numbers.

python bench/inserter_memory.py NEW_TABLE rows|batches|unsorted COLUMNS MEGABYTES

`unsorted` gives batches to a sorting inserter.
"""

import re
import sys
from pathlib import Path

import numpy as np
import pyarrow as pa

import zebra_table as zt

BATCH_BYTES = 4_000_000


def mebibytes(field: str) -> float:
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def main(path: str, form: str, columns: int, megabytes: int) -> None:
    names = [f"c{i}" for i in range(columns)]
    rng = np.random.default_rng(1)

    def values() -> np.ndarray:
        return rng.integers(0, 2**62, (columns, BATCH_BYTES // 8 // columns))

    def next_input() -> list:
        return values().T.tolist() if form == "rows" else [pa.record_batch(list(values()), names)]

    writer = zt.Writer(
        path, ", ".join(f"{name}:long" for name in names), sort="c0" if form == "unsorted" else None
    )
    first = next_input()  # Stays, so that the size of one input does not count as growth.
    before = mebibytes("VmRSS")
    with (writer.get_sorting_inserter if writer.is_sorted else writer.get_inserter)(
        "only"
    ) as inserter:
        for turn in range(megabytes * 10**6 // BATCH_BYTES):
            # Rows are copied as they come, but an inserter may hold on to a batch.
            for data in next_input() if turn and form != "rows" else first:
                inserter.insert(data)
    print(round(mebibytes("VmHWM") - before))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))
