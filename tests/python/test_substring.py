"""The planner searches whole pages for a substring, and must find what Java's lower-casing does."""

import random

import pyarrow as pa
import pytest

import zebra_table as zt

PIECES = ["k", "K", "\u212a", "i", "I", "\u0130", "\u00e9", "\u00c9", "@", "[", "`", "{", "zZ", ""]


@pytest.mark.parametrize("needle", ["ki", "Ik", "K", "\u00c9k", "`", "{z", ""])
def test_a_substring_ignores_case(path, needle):
    rand = random.Random(1)
    texts = ["".join(rand.choices(PIECES, k=rand.randrange(9))) for _ in range(6000)]
    zt.write(path, pa.table({"text": texts}))
    for op in ("=", "!="):
        rows = zt.open(path).scanner(filter=f"ValueFilter({op}, 'substring:{needle}')")
        expected = [text for text in texts if (needle.lower() in text.lower()) == (op == "=")]
        assert [cells[0][3].decode() for _, cells in rows] == expected
