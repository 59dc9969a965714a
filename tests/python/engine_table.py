"""A table of awkward names and values, for queries through other engines."""

import numpy as np
import pyarrow as pa
import pytest

import zebra_table as zt
from columns import SHAPES, TYPES, column, pool

SEEDS = [0, 1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 5))]
STORAGE = '["r.n"] AS apart'  # From the field of that name.
ROWS = 12_000
NAMES = ['it\'s "x"', "not", "a.b", 'x" = 1 OR "row', "-- /*", "é 日本", "source_table_", "r.n"]


def awkward_rows(seed, types=TYPES):
    """`row` numbers the rows, and the record `r` has the fields `n`, `f` and `inner.s`."""
    rng = np.random.default_rng(seed)

    def make(type):
        values = pool(rng, type, calendar=True)
        return column(rng, values, rng.choice(SHAPES[1:]), ROWS, rng.choice([0, 0.1, 0.5]))

    def record(**fields):
        absent = pa.array(rng.random(ROWS) < 0.2)
        return pa.StructArray.from_arrays(list(fields.values()), list(fields), mask=absent)

    types = [*types, pa.timestamp("ns", "America/New_York"), pa.float64(), pa.string()]
    names = rng.permutation([*NAMES, *(f"c{i}" for i in range(len(types) - len(NAMES)))])
    return pa.table(
        {
            "row": np.arange(ROWS),
            **{str(name): make(type) for name, type in zip(names, types, strict=True)},
            "r": record(
                n=make(pa.int32()), f=make(pa.float64()), inner=record(s=make(pa.string()))
            ),
            "tags": pa.array([[1, None], None, []] * (ROWS // 3)),
        }
    )


def paths_of(rows):
    fields = [("r", "n"), ("r", "f"), ("r", "inner", "s"), ("r", "inner")]
    return [(name,) for name in rows.column_names] + fields


class WatchedTable(zt.Table):
    """Keeps the arguments of its last read."""

    def __init__(self, path):
        self._reader = zt.open(path)._reader

    def read(self, columns=None, where=None, **options):
        self.columns, self.where, self.limit = columns, where or "", options.get("limit")
        return super().read(columns, where, **options)
