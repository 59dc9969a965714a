"""A table as a source of DuckDB's Arrow scan, which offers it one predicate after another."""

from __future__ import annotations

import datetime as dt
import functools
from collections.abc import Sequence
from decimal import Decimal

from duckdb._sources import ArrowScanSource
from duckdb._sources.nodes import Binary, Col, In, Lit, Node, Postfix, Unary, exact_value

from .. import _core
from .._scan import Scan
from .._table import Table
from .._values import EPOCH
from .conditions import Inexpressible, Operand, Temporal, Value, expressed, joined

_COMPARISONS = ("=", "!=", "<", "<=", ">", ">=")


class TableSource(ArrowScanSource):
    schema_is_stable = True

    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self._table = table
        self._names = table.schema.names
        self._operand_at = functools.cache(functools.partial(Operand, table))

    def __arrow_c_schema__(self) -> object:
        return self._read(None, "").__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return self._read(None, "").__arrow_c_stream__()

    def rows(self) -> int:
        return self._table.num_rows

    def accepts(self, predicate: Node) -> bool:
        """DuckDB tests what is refused, and does not test again what is accepted."""
        return expressed(self._table, lambda: self._condition(predicate)) is not None

    def stream(self, columns: Sequence[int] | None, filters: Sequence[Node]) -> tuple[object, bool]:
        names = None if columns is None else [self._names[position] for position in columns]
        where = " AND ".join(map(self._condition, filters))
        return self._read(names, where).__arrow_c_stream__(), names is not None

    def _read(self, names: list[str] | None, where: str) -> Scan:
        """In the layouts that DuckDB uses within. Its types are the same as for the plain ones."""
        return self._table.read(names, where)._in_layout(_core.ArrowLayout.compact())

    def _condition(self, node: Node) -> str:
        match node:
            case Binary(op="AND" | "OR"):
                return joined(node.op, map(self._condition, _terms(node)))
            case Unary(op="NOT"):
                return f"NOT ({self._condition(node.operand)})"
            case Postfix(op="IS NULL", operand=Col(parts=path)):
                return self._operand_at(path).is_null()
            case Postfix(op="IS NOT NULL", operand=Col(parts=path)):
                return f"NOT {self._operand_at(path).is_null()}"
            case Binary(left=Col(parts=path)) if node.op in _COMPARISONS:
                operand = self._operand_at(path)
                return operand.compare(node.op, _value(operand, node.right))
            case In(operand=Col(parts=path)):
                operand = self._operand_at(path)
                return operand.is_in(_value(operand, member) for member in node.values)
        raise Inexpressible


def _terms(chain: Binary) -> list[Node]:
    terms = []
    pending: list[Node] = [chain]
    while pending:
        node = pending.pop()
        if isinstance(node, Binary) and node.op == chain.op:
            pending += [node.right, node.left]
        else:
            terms.append(node)
    return terms


def _value(operand: Operand, node: Node) -> Value:
    if not isinstance(node, Lit) or not exact_value(node):
        raise Inexpressible
    # DuckDB drops a date's time of day, and a Python value has no nanoseconds.
    if (operand.kind, operand.arguments) == ("date", ["ms"]) or "ns" in operand.arguments[:1]:
        raise Inexpressible
    match node.value:
        case int(microseconds) if node.type == "TIMESTAMP WITH TIME ZONE":
            return Temporal(microseconds * 1000)
        case int() | float() | Decimal() | str() | bytes():
            return node.value
        case dt.datetime():
            moment = node.value
        case dt.date():
            moment = dt.datetime.combine(node.value, dt.time())
        case dt.time():
            moment = dt.datetime.combine(EPOCH, node.value)
        case _:
            raise Inexpressible
    if moment.year in (dt.MINYEAR, dt.MAXYEAR):  # Python's stand-ins for DuckDB's infinities.
        raise Inexpressible
    return Temporal((moment - EPOCH) // dt.timedelta(microseconds=1) * 1000)
