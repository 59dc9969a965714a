"""Arrow streams of the data to write. Some DataFrames' own would lose values."""

from __future__ import annotations

import sys

from ._errors import InvalidArgument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ._types import Rows


def stream(data: Rows, will_be_sorted: bool = False) -> object:
    if _is_a(data, "polars", "DataFrame") or _is_a(data, "polars", "LazyFrame"):
        data = _of_polars(data)
    elif _is_a(data, "pandas", "DataFrame"):
        data = _of_pandas(data, will_be_sorted)
    if not hasattr(data, "__arrow_c_stream__"):
        raise TypeError(
            "data must have __arrow_c_stream__, as a pyarrow Table, a Polars or pandas DataFrame "
            f"and a DuckDB relation do; {type(data).__name__} has not"
        )
    return data.__arrow_c_stream__()


def _is_a(data: object, module: str, name: str) -> bool:
    return isinstance(data, getattr(sys.modules.get(module), name, ()))


def _of_polars(frame: Any) -> Any:
    is_lazy = _is_a(frame, "polars", "LazyFrame")
    for name, dtype in frame.collect_schema().items():
        if dtype.is_object():
            raise InvalidArgument(
                f"column {name!r} holds Python objects, of which Polars gives only the addresses"
            )
    return frame.collect_batches() if is_lazy else frame


def _of_pandas(frame: Any, will_be_sorted: bool) -> Any:
    """pandas keeps evenly spaced labels as a range, which does not stay with the rows."""
    index = frame.index
    if not _is_a(index, "pandas", "RangeIndex"):
        return frame
    if index.name is None and (not will_be_sorted or (index.start, index.step) == (0, 1)):
        return frame
    import pyarrow

    return pyarrow.Table.from_pandas(frame, preserve_index=True)
