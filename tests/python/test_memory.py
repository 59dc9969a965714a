import pathlib
import subprocess
import sys

import pytest

SCRIPT = pathlib.Path(__file__).parents[2] / "bench/inserter_memory.py"


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("form", "columns"), [("batches", 10), ("batches", 10_000), ("rows", 10_000), ("unsorted", 10)]
)
def test_an_inserter_stays_within_its_budget(path, form, columns):
    growth = subprocess.check_output([sys.executable, SCRIPT, path, form, str(columns), "400"])
    assert int(growth) < 256
