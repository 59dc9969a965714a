from __future__ import annotations

from . import _arguments, _core
from ._errors import InvalidArgument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._schema import Field
    from ._types import ArrowStream, CommitResult


class Inserter:
    """One attempt at one part of a table; see `Writer.get_inserter`.

    One thread at a time may use it. A ``with`` block closes it, unless it was prepared or aborted,
    and aborts it on an exception. One that is never closed contributes nothing.
    """

    __slots__ = ("_fields", "_inserter", "_settled")

    def __init__(self, inserter: _core.Inserter, fields: list[Field]) -> None:
        self._inserter = inserter
        self._fields = fields
        self._settled = False

    def insert(
        self, data: tuple[object, ...] | list[object] | dict[str, object] | ArrowStream
    ) -> None:
        """Adds one row (a tuple, a list, or a dict of every column) or an Arrow stream of rows.

        A row or batch that does not fit, or is out of order, is refused whole with InvalidArgument,
        and the inserter goes on. If a stream fails after its first batch, the inserter is aborted.
        """
        if isinstance(data, tuple | list):
            self._inserter.insert_row(tuple(data), self._convert)
        elif isinstance(data, dict):
            self._inserter.insert_row(self._in_order(data), self._convert)
        else:
            self._inserter.insert_stream(_arguments.stream(data))

    def prepare(self) -> str:
        """Makes the rows durable, and returns a token with which any process can `commit` them."""
        token = self._inserter.prepare()
        self._settled = True
        return token

    def close(self) -> CommitResult:
        """Commits the part: "committed", or "superseded" if a rival of its name was first."""
        return self._inserter.close()

    def abort(self) -> None:
        """Gives up, and deletes what was written.

        After `prepare` the files stay, and the token can still commit them.
        """
        self._inserter.abort()
        self._settled = True

    def __enter__(self) -> Inserter:
        return self

    def __exit__(self, error_type: object, error: object, traceback: object) -> None:
        if error_type is not None:
            self.abort()
        elif not self._settled:
            self.close()

    def _in_order(self, row: dict[str, object]) -> tuple[object, ...]:
        names = [field.name for field in self._fields]
        if strays := row.keys() ^ names:
            raise InvalidArgument(f"the row and the table differ in the columns {sorted(strays)}")
        return tuple(row[name] for name in names)

    def _convert(self, position: int, value: object) -> object:
        from ._values import convert  # Its imports take longer than all the rest of the package.

        # The row is then refused for its length.
        return convert(self._fields[position], value) if position < len(self._fields) else None
