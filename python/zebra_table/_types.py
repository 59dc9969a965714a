"""Types for annotations. Only type checkers import this, since `typing` is slow to load."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, Protocol, TypeAlias, TypedDict

Path: TypeAlias = str | bytes | os.PathLike[str] | os.PathLike[bytes]
StorageOptions: TypeAlias = Mapping[str, object]
Expected: TypeAlias = int | Iterable[str]
CommitResult: TypeAlias = Literal["committed", "superseded"]
Progress: TypeAlias = Callable[[int, int], object]


class ArrowSchema(Protocol):
    def __arrow_c_schema__(self) -> object: ...


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


class LazyFrame(Protocol):
    def collect_batches(self) -> object: ...


Rows: TypeAlias = ArrowStream | LazyFrame


class Splitting(Protocol):
    @property
    def token(self) -> str: ...


class Tally(TypedDict):
    total: int
    read: int
    skipped_by_split: int
    skipped_by_key_range: int
    skipped_by_statistics: int
    skipped_by_limit: int


class TableExplanation(TypedDict):
    path: str
    groups_read: list[str]
    groups_skipped: list[str]
    groups_dropped: list[str]
    parts: Tally
    rows: Tally
    stripes_read: int
    stripes_skipped: int
    pages_read: int
    rows_in_skipped_pages: int
    bytes: int
    bytes_read: int


class Explanation(TypedDict):
    num_rows: int
    tables: list[TableExplanation]
    notes: list[str]
    text: str


class ColumnInfo(TypedDict):
    name: str
    type: str
    bytes: int
    null_count: int
    encodings: list[str]
    min: str | None
    max: str | None
    children: list["ColumnInfo"]


class GroupInfo(TypedDict):
    name: str
    codec: str
    columns: list[str]
    versions: int
    dropped: bool
    bytes: int


class PartInfo(TypedDict):
    name: str
    num_rows: int
    bytes: int


class TableInfo(TypedDict):
    num_rows: int
    bytes: int
    columns: list[ColumnInfo]
    groups: list[GroupInfo]
    parts: list[PartInfo]
    losses: list[str]


class Problem(TypedDict):
    message: str
    part: str | None
    file: str | None
    column: str | None
    rows: tuple[int, int] | None


class Verification(TypedDict):
    status: Literal["ok", "damaged", "open", "unreadable", "unsupported"]
    problems: list[Problem]
    skipped: list[str]


class Salvage(TypedDict):
    rows_kept: int
    rows_lost: int
    losses: list[str]
    damaged_parts: list[str]


class SortInfo(TypedDict):
    columns: str
    comparator: str
    version_column: str | None


class KeyShare(TypedDict):
    first_key: tuple[object, ...]
    num_rows: int
    bytes: int


class ReaderStatus(TypedDict):
    bytes: int
    num_rows: int
    first_key: tuple[object, ...] | None
    last_key: tuple[object, ...] | None


class MetaBlockInfo(TypedDict):
    name: str
    size: int


class TableStatus(TypedDict):
    state: Literal["open", "closing", "closed"]
    schema: str
    sort: SortInfo | None
    inserters: list[PartInfo]
    meta_blocks: list[MetaBlockInfo]
