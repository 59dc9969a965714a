from __future__ import annotations

from . import _arguments, _core
from ._errors import InvalidArgument
from ._inserter import Inserter
from ._schema import Schema

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import ArrowSchema, CommitResult, Expected, Path, SortInfo, StorageOptions


class MetaBlockWriter:
    """Streams named bytes into a table. A ``with`` block closes it, unless an exception ends it."""

    __slots__ = ("_block",)

    def __init__(self, block: _core.MetaBlockWriter) -> None:
        self._block = block

    def write(self, data: bytes | bytearray | memoryview) -> int:
        """Appends bytes, and returns their number."""
        chunk = data if isinstance(data, bytes) else memoryview(data).tobytes()
        self._block.write(chunk)
        return len(chunk)

    def close(self) -> None:
        """Commits the block. Until then it is not in the table."""
        self._block.close()

    def __enter__(self) -> MetaBlockWriter:
        return self

    def __exit__(self, error_type: object, error: object, traceback: object) -> None:
        if error_type is None:
            self.close()
        else:
            self._block.discard()


class Writer:
    """A handle on an open table. Safe to share between threads.

    One process creates the table, any number reopen it and insert, and one closes it.
    """

    __slots__ = ("_schema", "_writer")

    def __init__(
        self,
        path: Path,
        schema: str | ArrowSchema | None = None,
        storage: str | None = None,
        sort: str | None = None,
        comparator: str | None = None,
        version_column: str | None = None,
        *,
        expect: Expected | None = None,
        threads: int | None = None,
        memory_budget: int | None = None,
        storage_options: StorageOptions | None = None,
    ) -> None:
        """Creates a table or, without a schema, reopens one. Most arguments are those of `write`.

        Args:
            schema: The schema language, such as ``"id:long, name:string"``, or an Arrow schema.
            expect: The number, or the names, of the inserters without which it will not close.
        """
        options = _arguments.options(threads, memory_budget)
        folder = _arguments.folder(path, options, storage_options)
        if schema is not None:
            options.version_column = _arguments.text("version_column", version_column)
            options.expected = _arguments.expected(expect)
            layout = _arguments.layout(storage, sort, comparator)
            self._writer = _core.Writer.create(folder, Schema(schema)._schema, *layout, options)
        elif storage or sort or comparator or version_column or expect is not None:
            raise InvalidArgument("reopening cannot change a table; to create one, give a schema")
        else:
            self._writer = _core.Writer.reopen(folder, options)
        self._schema = self.schema

    @property
    def schema(self) -> Schema:
        """The columns of the table."""
        return Schema(self._writer.schema())

    @property
    def is_sorted(self) -> bool:
        """Whether the table has sort columns."""
        return self.sort_info is not None

    @property
    def sort_info(self) -> SortInfo | None:
        """The sort columns, comparator and version column of a sorted table."""
        return self._writer.sort_info()

    def get_inserter(
        self, name: str, finish_writer: bool = False, check_type: bool = True
    ) -> Inserter:
        """Starts an attempt at the part `name`. Of those that share a name, one takes effect.

        In a sorted table the rows must come in order.

        Args:
            finish_writer: Whether closing the inserter also calls `finish`.
            check_type: If false, a number that a float column cannot hold exactly is rounded.
        """
        inserter = self._writer.get_inserter(name, False, finish_writer, check_type)
        return Inserter(inserter, self._schema)

    def get_sorting_inserter(
        self, name: str, finish_writer: bool = False, check_type: bool = True
    ) -> Inserter:
        """As `get_inserter`, for rows in any order. They are sorted within the memory budget."""
        inserter = self._writer.get_inserter(name, True, finish_writer, check_type)
        return Inserter(inserter, self._schema)

    def commit(self, token: str) -> CommitResult:
        """As `zebra_table.commit`."""
        return self._writer.commit(token)

    def create_meta_block(self, name: str) -> MetaBlockWriter:
        """Starts a named block of bytes. Once the table has one, no new inserter may start."""
        return MetaBlockWriter(self._writer.create_meta_block(name))

    def finish(self) -> None:
        """Ends this writer's supply of inserters. Open ones go on, and so do other writers."""
        self._writer.finish()

    def close(self, *, expect: Expected | None = None, merge: bool = False) -> None:
        """Finishes, and closes the table as `zebra_table.close` does."""
        self._writer.close(_arguments.expected(expect), merge)
