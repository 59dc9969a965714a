"""Rows as a pandas DataFrame, with every value kept exact."""

from __future__ import annotations

import pandas as pd
import pyarrow as pa

from .._scan import Scan

_NULLABLE_INTEGERS = {
    pa.type_for_alias(f"{sign}int{bits}".lower()): pd.api.types.pandas_dtype(f"{sign}Int{bits}")
    for sign in ("", "U")
    for bits in (8, 16, 32, 64)
}


def data_frame(scan: Scan, is_in_written_order: bool) -> pd.DataFrame:
    # Batch by batch, since an error that passed through Arrow's stream would lose its class.
    table = pa.Table.from_batches(map(pa.record_batch, scan.batches()), pa.schema(scan))
    frame = table.to_pandas(types_mapper=_arrow_dtype)
    stored_index = (table.schema.pandas_metadata or {}).get("index_columns", [])
    if not is_in_written_order and any(isinstance(level, dict) for level in stored_index):
        frame = frame.reset_index(drop=True)  # Only a range was stored, which numbers other rows.
    index = [name for name in stored_index if name in table.column_names]
    named = zip(table.column_names, table.columns, strict=True)
    for position, column in enumerate(column for name, column in named if name not in index):
        if _became_floats(column):
            frame.isetitem(position, _exact(column))
    for level, name in enumerate(index):
        if _became_floats(table[name]):
            levels = [frame.index.get_level_values(i) for i in range(frame.index.nlevels)]
            levels[level] = pd.Index(_exact(table[name]), name=levels[level].name)
            frame = frame.set_index(levels)
    return frame


def _became_floats(column: pa.ChunkedArray) -> bool:
    return column.null_count != 0 and column.type in _NULLABLE_INTEGERS


def _exact(integers: pa.ChunkedArray) -> pd.arrays.IntegerArray:
    return integers.to_pandas(types_mapper=_NULLABLE_INTEGERS.get).array


def _arrow_dtype(type: pa.DataType) -> pd.ArrowDtype | None:
    """For the types whose values NumPy's arrays and Python's objects would round."""
    return pd.ArrowDtype(type) if pa.types.is_nested(type) or type == pa.time64("ns") else None
