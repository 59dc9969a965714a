from __future__ import annotations

from . import _core, _frames
from ._arguments import convert_value
from ._errors import InvalidArgument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._schema import Schema
    from ._types import CommitResult, Rows


class Inserter:
    """One attempt at one part of a table; see `Writer.get_inserter`.

    One thread at a time may use it. A ``with`` block closes it, unless it was prepared or aborted,
    and aborts it on an exception. One that is never closed contributes nothing.
    """

    __slots__ = ("_inserter", "_names", "_schema", "_settled")

    def __init__(self, inserter: _core.Inserter, schema: Schema) -> None:
        self._inserter = inserter
        self._schema = schema._schema
        self._names = schema.names
        self._settled = False

    def insert(self, data: tuple[object, ...] | list[object] | dict[str, object] | Rows) -> None:
        """Adds one row (a tuple, a list, or a dict of every column) or an Arrow stream of rows.

        A record is a tuple, or a dict in which a missing field is null. A list is any sequence, and
        a map is a dict or a list of pairs.

        A row or batch that does not fit, or is out of order, is refused whole with InvalidArgument,
        and the inserter goes on. If a stream fails after its first batch, the inserter is aborted.
        """
        if isinstance(data, tuple | list):
            self._inserter.insert_row(self._schema, tuple(data), convert_value)
        elif isinstance(data, dict):
            self._inserter.insert_row(self._schema, self._in_order(data), convert_value)
        else:
            self._inserter.insert_stream(_frames.stream(data))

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
        if strays := row.keys() ^ self._names:
            raise InvalidArgument(f"the row and the table differ in the columns {sorted(strays)}")
        return tuple(row[name] for name in self._names)
