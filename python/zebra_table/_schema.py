from __future__ import annotations

from . import _core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import ArrowSchema


class Field:
    """One column of a schema, or a part of one. `type` is in the schema language.

    `children` are the fields of a record, the item of a list, or a map's record of key and value.
    """

    __slots__ = ("children", "metadata", "name", "nullable", "type")

    def __init__(self, description: _core.FieldDescription) -> None:
        self.name, self.type, self.nullable, self.metadata, children = description
        self.children: list[Field] = [Field(child) for child in children]

    def __repr__(self) -> str:
        return f"Field({self.name!r}, {self.type!r}, {self.nullable}, {self.metadata})"


class Schema:
    """The columns of a table. ``str`` gives the schema language; ``pyarrow.schema`` takes it."""

    __slots__ = ("_schema",)

    def __init__(self, source: str | ArrowSchema | _core.Schema) -> None:
        """Takes the schema language, such as ``"id:long, name:string"``, or an Arrow schema."""
        if isinstance(source, _core.Schema):
            self._schema = source
        elif isinstance(source, str):
            self._schema = _core.Schema.parse(source)
        elif hasattr(source, "__arrow_c_schema__"):
            self._schema = _core.Schema.from_capsule(source.__arrow_c_schema__())
        else:
            raise TypeError(f"expected a str or an Arrow schema, not {type(source).__name__}")

    @property
    def fields(self) -> list[Field]:
        """The columns, in order."""
        return [Field(field) for field in self._schema.fields()]

    @property
    def names(self) -> list[str]:
        """The names of the columns, in order."""
        return self._schema.names()

    @property
    def metadata(self) -> dict[bytes, bytes]:
        """The Arrow metadata of the schema as a whole."""
        return self._schema.metadata()

    def __arrow_c_schema__(self) -> object:
        return self._schema.to_capsule(_core.ArrowLayout())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Schema) and self._schema.equals(other._schema)

    def __str__(self) -> str:
        return self._schema.to_string()

    def __repr__(self) -> str:
        return f"Schema({str(self)!r})"
