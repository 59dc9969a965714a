"""Write-once columnar tables for Arrow data.

import zebra_table as zt

zt.write("trips.zebra", frame)  # from pyarrow, Polars, DuckDB, pandas, ...
long_trips = zt.open("trips.zebra").read(["origin"], where="distance > 1000")
pyarrow.table(long_trips)  # or polars.DataFrame(long_trips)
"""

from . import spark
from ._core import version as __version__
from ._engines import scan_polars, to_duckdb
from ._errors import (
    Corruption,
    Error,
    InvalidArgument,
    InvalidState,
    IoError,
    MetaBlockAlreadyExists,
    MetaBlockDoesNotExist,
    TableClosed,
    UnsupportedFormat,
)
from ._inserter import Inserter
from ._keys import Cursor, Split, Take
from ._lifecycle import close, commit, drop, drop_group, drop_meta_block, drop_part, status
from ._repair import salvage, verify
from ._scan import Batch, Scan
from ._scanner import Cell, Result, Scanner
from ._schema import Field, Schema
from ._table import MetaBlockReader, Table, open
from ._write import write
from ._writer import MetaBlockWriter, Writer

__all__ = [
    "Batch",
    "Cell",
    "Corruption",
    "Cursor",
    "Error",
    "Field",
    "Inserter",
    "InvalidArgument",
    "InvalidState",
    "IoError",
    "MetaBlockAlreadyExists",
    "MetaBlockDoesNotExist",
    "MetaBlockReader",
    "MetaBlockWriter",
    "Result",
    "Scan",
    "Scanner",
    "Schema",
    "Split",
    "Table",
    "TableClosed",
    "Take",
    "UnsupportedFormat",
    "Writer",
    "__version__",
    "close",
    "commit",
    "drop",
    "drop_group",
    "drop_meta_block",
    "drop_part",
    "open",
    "salvage",
    "scan_polars",
    "spark",
    "status",
    "to_duckdb",
    "verify",
    "write",
]
