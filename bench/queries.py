"""Scans, and their conditions in the language of each engine."""

import datetime as dt
import functools
import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

CONTAINS = "contains"
OPERATORS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">=": operator.ge}


@dataclass
class Query:
    name: str
    columns: list[str] | None = None  # None means all.
    tests: tuple[tuple[str, str, Any], ...] = ()  # Column, operator and value; all must hold.
    reversed: bool = False

    def sql(self) -> str:
        return " AND ".join(
            f"{column} LIKE '%{value}%'" if op == CONTAINS else f"{column} {op} {_literal(value)}"
            for column, op, value in self.tests
        )

    def expression(
        self,
        column: Callable[[str], Any],
        contains: Callable[[Any, str], Any],
        literal: Callable[[str, Any], Any] = lambda _, value: value,
    ) -> Any:
        """The condition built with a library's operators, or None if there is none."""
        terms = [
            contains(column(name), value)
            if op == CONTAINS
            else OPERATORS[op](column(name), literal(name, value))
            for name, op, value in self.tests
        ]
        return functools.reduce(operator.and_, terms) if terms else None

    def arrow_expression(self, schema: pa.Schema) -> pc.Expression | None:
        return self.expression(
            pc.field,
            pc.match_substring,
            lambda name, value: pa.scalar(value, schema.field(name).type),
        )

    def answer(self, table: pa.Table) -> pa.Table:
        passing = table.filter(self.arrow_expression(table.schema)) if self.tests else table
        passing = passing[::-1] if self.reversed else passing
        return passing.select(self.columns or table.column_names)


def _literal(value: Any) -> str:
    if isinstance(value, dt.date):
        return f"DATE '{value}'"
    if isinstance(value, float):
        return f"{value:.17e}"  # Without an exponent, SQL would take it for a decimal.
    return f"'{value}'" if isinstance(value, str) else str(value)
