import random

import pyarrow as pa
import pytest

import zebra_table as zt


@pytest.fixture
def path(tmp_path):
    """Where no table is yet."""
    return tmp_path / "table"


@pytest.fixture
def damaged_file(path):
    """The data file of a table at `path`, whose column `n` has a damaged page in the middle."""
    zt.write(path, pa.table({"n": random.Random(0).sample(range(10**9), 200_000)}))
    (file,) = path.glob("*/*.data")
    with file.open("r+b") as damaged:
        damaged.seek(file.stat().st_size // 2)
        damaged.write(b"damage")
    return file
