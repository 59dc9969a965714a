"""Writes other engines' predicates as conditions. Each means just the same, or is not written."""

from __future__ import annotations

import datetime as dt
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from .._errors import InvalidArgument
from .._table import Table
from .._values import EPOCH, NANOSECONDS


@dataclass
class Temporal:
    """A date, time, timestamp or duration."""

    nanoseconds: int


Value = bool | int | Decimal | float | str | bytes | Temporal


class Inexpressible(Exception):
    """No condition is known to mean the same, so the engine has to test the rows."""


def expressed(table: Table, write: Callable[[], str]) -> str | None:
    """What `write` returns, in parentheses, if that is a condition on `table`."""
    try:
        condition = f"({write()})"
        table.read([], condition)
    except (Inexpressible, InvalidArgument, OverflowError, RecursionError):
        return None
    return condition


def joined(operator: str, conditions: Iterable[str]) -> str:
    return "(" + f" {operator} ".join(conditions) + ")"


def _quoted(text: str, quote: str = "'") -> str:
    return quote + text.replace(quote, quote * 2) + quote


def _moment(nanoseconds: int) -> str:
    seconds, fraction = divmod(nanoseconds, 10**9)
    return f"{EPOCH + dt.timedelta(seconds=seconds)}.{fraction:09}"


class Operand:
    """A column, or a field of its records. Its type is written ``kind(arguments)``."""

    def __init__(self, table: Table, path: Sequence[str]) -> None:
        for depth in range(1, len(path) + 1):
            self._text = ".".join(_quoted(name, '"') for name in path[:depth])
            (field,) = table.read([self._text if depth > 1 else path[0]]).schema.fields
            # An extension type may order and compare its values in any way.
            if field.name != ".".join(path[:depth]) or b"ARROW:extension:name" in field.metadata:
                raise Inexpressible
        self.kind, _, arguments = field.type.removesuffix(")").partition("(")
        self.arguments = arguments.split(",") if arguments else []

    def compare(self, operator: str, value: Value) -> str:
        return f"{self._text} {operator} {self._literal(value)}"

    def is_in(self, values: Iterable[Value]) -> str:
        literals = ",".join(map(self._literal, values))
        if not literals:
            raise Inexpressible  # Engines differ on whether a null is in an empty list.
        return f"{self._text} IN ({literals})"

    def is_null(self) -> str:
        return f"{self._text} IS NULL"

    def like(self, before: str, text: str, after: str) -> str:
        """`text` stands for itself, between two patterns."""
        escaped = "".join("!" + letter if letter in "!%_" else letter for letter in text)
        return f"{self._text} LIKE {_quoted(before + escaped + after)} ESCAPE '!'"

    def _literal(self, value: Value) -> str:
        match self.kind, value:
            case "bool", bool():
                return str(value)
            case "string", str():
                return _quoted(value)
            case "bytes", bytes():
                return "'" + "".join(f"\\x{byte:02X}" for byte in value) + "'"
            case "date" | "timestamp", Temporal(count):
                has_zone = len(self.arguments) > 1
                return f"TIMESTAMP '{_moment(count)}{'+00:00' if has_zone else ''}'"
            case "time", Temporal(count) if 0 <= count < NANOSECONDS["day"]:
                return f"TIME '{_moment(count).partition(' ')[2]}'"
            case "duration", Temporal(count) if count % NANOSECONDS[self.arguments[0]] == 0:
                return str(count // NANOSECONDS[self.arguments[0]])
            case ("bool" | "string" | "bytes" | "date" | "timestamp" | "time" | "duration", _) | (
                _,
                bool(),
            ):
                raise Inexpressible
            case _, float():
                return f"{value:.17e}" if math.isfinite(value) else f"'{value}'"
            case _, int() | Decimal():
                return f"{Decimal(value):f}"
        raise Inexpressible
