"""Checks arguments, and puts them in the forms that the extension module takes."""

from __future__ import annotations

import operator
import os

from . import _core
from ._errors import InvalidArgument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import ArrowStream, Expected, Path


def folder(path: Path) -> _core.Path:
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise InvalidArgument(f"the path {path!r} holds a zero byte")
    return _core.Path(encoded)


def text(name: str, value: str | None) -> str:
    if not isinstance(value, str | None):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    return value or ""


def layout(storage: str | None, sort: str | None, comparator: str | None) -> tuple[str, str, str]:
    return text("storage", storage), text("sort", sort), text("comparator", comparator)


def count(name: str, value: int) -> int:
    number = operator.index(value)
    if not 0 <= number < 2**63:
        raise InvalidArgument(f"{name} must be from 0 to 2**63 - 1, not {number}")
    return number


def options(threads: int | None, memory_budget: int | None) -> _core.Options:
    result = _core.Options()
    if threads is not None:
        result.threads = count("threads", threads)
    if memory_budget is not None:
        result.memory_budget = count("memory_budget", memory_budget)
    return result


def expected(expect: Expected | None) -> _core.ExpectedInserters:
    if expect is None:
        return _core.ExpectedInserters(None, [])
    if isinstance(expect, int):
        return _core.ExpectedInserters(count("expect", expect), [])
    if isinstance(expect, str):
        raise TypeError("expect must be a number or a list of names, not one str")
    names = list(expect)
    return _core.ExpectedInserters(None if names else 0, names)


def stream(data: ArrowStream) -> object:
    if not hasattr(data, "__arrow_c_stream__"):
        raise TypeError(
            "data must have __arrow_c_stream__, as a pyarrow Table, a Polars or pandas DataFrame "
            f"and a DuckDB relation do; {type(data).__name__} has not"
        )
    return data.__arrow_c_stream__()
