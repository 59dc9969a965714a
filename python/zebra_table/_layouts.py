"""Arrow layouts other than the plain ones."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import ArrowStream


def cast_stream(plain: ArrowStream, requested_schema: object) -> object:
    """A stream that pyarrow casts batch by batch. Without pyarrow it stays plain."""
    try:
        import pyarrow
    except ImportError:
        return plain.__arrow_c_stream__()
    return pyarrow.RecordBatchReader.from_stream(plain).__arrow_c_stream__(requested_schema)
