from __future__ import annotations

from . import _arguments, _core, _frames

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import Path, Rows, StorageOptions


def write(
    path: Path,
    data: Rows,
    storage: str | None = None,
    sort: str | None = None,
    comparator: str | None = None,
    version_column: str | None = None,
    *,
    threads: int | None = None,
    memory_budget: int | None = None,
    storage_options: StorageOptions | None = None,
) -> None:
    """Writes a closed table, all or nothing. Raises InvalidState if `path` is taken.

    Args:
        data: Any Arrow stream: a pyarrow Table or RecordBatchReader, a Polars or pandas DataFrame,
            a DuckDB relation; or a Polars LazyFrame. It is read one batch at a time.
        storage: A storage hint, such as ``"[id, name] AS hot; [notes] COMPRESS BY zstd"``.
        sort: The columns to sort the rows by, such as ``"city, day DESC"``. The sort is stable.
        comparator: Orders string and bytes sort columns: memcmp (default), reverse or ignore-case.
        version_column: A long or timestamp column that orders the rows of one key, newest first.
        threads: The most threads to keep busy. By default, every core.
        memory_budget: Roughly the most bytes to hold. By default, 256 MiB.
        storage_options: For an ``s3://`` URL: endpoint, region, access_key_id, secret_access_key...
    """
    options = _arguments.options(threads, memory_budget)
    options.version_column = _arguments.text("version_column", version_column)
    layout = _arguments.layout(storage, sort, comparator)
    folder = _arguments.folder(path, options, storage_options)
    _core.write(folder, _frames.stream(data, will_be_sorted=bool(sort)), *layout, options)
