"""Reads a Polars predicate, from the JSON that Polars makes of it once it has settled its types."""

from __future__ import annotations

import functools
import io
import json
import math
from decimal import Decimal
from typing import Any

import polars as pl

from .._table import Table
from .._values import NANOSECONDS
from .conditions import Inexpressible, Operand, Temporal, Value, expressed, joined

_COMPARISONS = {"Eq": "=", "NotEq": "<>", "Lt": "<", "LtEq": "<=", "Gt": ">", "GtEq": ">="}
_MIRRORED = {"Lt": "Gt", "LtEq": "GtEq", "Gt": "Lt", "GtEq": "LtEq"}
_BOUNDS = {"Both": (">=", "<="), "Left": (">=", "<"), "Right": (">", "<="), "None": (">", "<")}
_UNITS = {"Milliseconds": 10**6, "Microseconds": 10**3, "Nanoseconds": 1}
_INTEGERS = {f"{sign}Int{bits}" for sign in ("", "U") for bits in (8, 16, 32, 64, 128)}
_WIDER_INTEGERS = {
    "int8": {"Int16", "Int32", "Int64"},
    "int16": {"Int32", "Int64"},
    "int": {"Int64"},
    "uint8": {"Int16", "Int32", "Int64", "UInt16", "UInt32", "UInt64"},
    "uint16": {"Int32", "Int64", "UInt32", "UInt64"},
    "uint32": {"Int64", "UInt64"},
    "long": set(),
    "uint64": set(),
}
_DIGITS_OF_A_DOUBLE = 15


def push_down(table: Table, predicate: pl.Expr) -> tuple[str, bool]:
    """A condition that every row that meets `predicate` meets, and whether no other row does."""
    try:
        tree = json.loads(predicate.meta.serialize(format="json"))
    except (RecursionError, pl.exceptions.PolarsError):
        return "", False
    write = _Writer(table).condition
    terms = [expressed(table, functools.partial(write, term)) for term in _terms(tree, "And")]
    return " AND ".join(filter(None, terms)), all(terms)


def _terms(tree: Any, operator: str) -> list[Any]:
    terms, pending = [], [tree]
    while pending:
        match pending.pop():
            case {"BinaryExpr": {"left": left, "op": op, "right": right}} if op in (
                operator,
                f"Logical{operator}",
            ):
                pending += [right, left]
            case term:
                terms.append(term)
    return terms


class _Writer:
    def __init__(self, table: Table) -> None:
        self._operand_at = functools.cache(functools.partial(Operand, table))

    def condition(self, node: Any) -> str:
        match node:
            case {"BinaryExpr": {"op": "And" | "Or" | "LogicalAnd" | "LogicalOr" as op}}:
                operator = op.removeprefix("Logical")
                return joined(operator, map(self.condition, _terms(node, operator)))
            case {"BinaryExpr": {"left": left, "op": op, "right": right}} if op in _COMPARISONS:
                if "Literal" in left:
                    left, op, right = right, _MIRRORED.get(op, op), left
                return self._operand(left).compare(_COMPARISONS[op], _value(right))
            case {"Function": {"function": {"Boolean": test}, "input": inputs}}:
                return self._test(test, inputs)
            case {"Function": {"function": {"StringExpr": test}, "input": [subject, pattern]}}:
                return self._text_test(test, self._operand(subject), _value(pattern))
        return self._operand(node).compare("=", True)

    def _test(self, test: Any, inputs: list[Any]) -> str:
        match test, inputs:
            case "Not", [inner]:
                return f"NOT ({self.condition(inner)})"
            case "AllHorizontal" | "AnyHorizontal", [_, *_]:
                return joined(
                    "AND" if test == "AllHorizontal" else "OR", map(self.condition, inputs)
                )
            case "IsNull", [subject]:
                return self._operand(subject).is_null()
            case "IsNotNull", [subject]:
                return f"NOT {self._operand(subject).is_null()}"
            case "IsNan" | "IsNotNan", [subject]:
                return self._operand(subject).compare("=" if test == "IsNan" else "<>", math.nan)
            case {"IsBetween": {"closed": closed}}, [subject, *bounds] if closed in _BOUNDS:
                compare = self._operand(subject).compare
                return joined("AND", map(compare, _BOUNDS[closed], map(_value, bounds)))
            case {"IsIn": {"nulls_equal": False}}, [subject, members]:
                return self._operand(subject).is_in(_members(members))
        raise Inexpressible

    @staticmethod
    def _text_test(test: Any, subject: Operand, pattern: Value) -> str:
        match test, pattern:
            case "StartsWith", str():
                return subject.like("", pattern, "%")
            case "EndsWith", str():
                return subject.like("%", pattern, "")
            case {"Contains": {"literal": True}}, str():
                return subject.like("%", pattern, "%")
        raise Inexpressible

    def _operand(self, node: Any) -> Operand:
        match node:
            case {"Cast": {"expr": inner, "dtype": {"Literal": target}}}:
                operand = self._operand_at(_path(inner))
                if not _can_ignore_cast(operand, target):
                    raise Inexpressible
                return operand
        return self._operand_at(_path(node))


def _path(node: Any) -> tuple[str, ...]:
    match node:
        case {"Column": name}:
            return (name,)
        case {"Function": {"function": {"StructExpr": {"FieldByName": name}}, "input": [record]}}:
            return (*_path(record), name)
    raise Inexpressible


def _can_ignore_cast(operand: Operand, target: Any) -> bool:
    """Whether the cast loses nothing, or rounds as a condition does against a double."""
    if operand.kind.startswith("decimal"):
        precision, scale = map(int, operand.arguments)
        match target:
            case {"Decimal": [int(new_precision), int(new_scale)]}:
                return new_scale >= scale and new_precision - new_scale >= precision - scale
        return bool(target == "Float64" and precision <= _DIGITS_OF_A_DOUBLE)
    if operand.kind in _WIDER_INTEGERS:
        return target in ("Float64", "Int128", *_WIDER_INTEGERS[operand.kind])
    return (operand.kind, target) == ("float", "Float64")


def _value(node: Any) -> Value:
    match node:
        case {"Literal": {"Scalar": dict(scalar)}}:
            ((kind, value),) = scalar.items()
        case _:
            raise Inexpressible
    match kind, value:
        case ("Boolean", bool()) | ("String", str()) | ("Float64", float()):
            plain: Value = value
            return plain
        case "Float32", float():  # Only its digits are known; a condition rounds them alike.
            return Decimal(repr(value))
        case _, int() if kind in _INTEGERS:
            return value
        case "Binary", list():
            return bytes(value)
        case "Decimal", [int(unscaled), _, int(scale)]:
            return Decimal(f"{unscaled}e{-scale}")
        case "Date", int():
            return Temporal(value * NANOSECONDS["day"])
        case "Time", int():
            return Temporal(value)
        case "Datetime" | "Duration", [int(count), unit, *_] if unit in _UNITS:
            return Temporal(count * _UNITS[unit])
    raise Inexpressible


def _members(node: Any) -> list[Value]:
    """The list of an `is_in`, in which a null matches nothing."""
    match node:
        case {"Literal": {"Scalar": {"List": list(stream)}}}:
            members = pl.read_ipc_stream(io.BytesIO(bytes(stream))).to_series()
        case {"Literal": {"Series": list(stream)}}:
            lists = pl.read_ipc_stream(io.BytesIO(bytes(stream))).to_series()
            if len(lists) != 1 or lists.dtype != pl.List or lists.has_nulls():
                raise Inexpressible
            members = lists[0]
        case _:
            raise Inexpressible
    members = members.drop_nulls()
    match members.dtype:
        case pl.Date():
            step = NANOSECONDS["day"]
        case pl.Time():
            step = 1
        case pl.Datetime(time_unit=unit) | pl.Duration(time_unit=unit):
            step = NANOSECONDS[unit]
        case dtype if dtype.is_numeric() or dtype in (pl.Boolean, pl.String, pl.Binary):
            return members.to_list()
        case _:
            raise Inexpressible
    return [Temporal(count * step) for count in members.to_physical()]
