"""Checks arguments, and puts them in the forms that the extension module takes."""

from __future__ import annotations

import operator
import os

from . import _core
from ._errors import InvalidArgument

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ._types import Expected, Path, StorageOptions


def is_s3(path: Path) -> bool:
    return os.fsencode(path).lower().startswith((b"s3:/", b"s3a:/"))


def folders(
    paths: Iterable[Path], options: _core.Options, storage_options: StorageOptions | None
) -> list[_core.Path]:
    """If one of them is an S3 URL, gives `options` a storage that reaches them all."""
    names = [os.fsdecode(path) for path in paths]
    if any(map(is_s3, names)):
        from ._s3 import client  # Its imports take longer than all the rest of the package.

        names = [client.checked(name) if is_s3(name) else absolute(name) for name in names]
        service = client.service(storage_options)
        _core.use_s3(options, service.fileno())
    for name in names:
        if "\0" in name:
            raise InvalidArgument(f"the path {name!r} holds a zero byte")
    return [_core.Path(os.fsencode(name)) for name in names]


def folder(
    path: Path, options: _core.Options, storage_options: StorageOptions | None
) -> _core.Path:
    return folders([path], options, storage_options)[0]


def absolute(path: str) -> str:
    """A local path that stays the same in another folder or process."""
    if not path or path.partition("/")[0].endswith(":"):
        raise InvalidArgument("a table needs a local path or an s3:// URL")
    return path if os.path.isabs(path) else os.path.join(os.getcwd(), path)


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


def convert_value(name: str, column_type: str, value: object) -> object:
    from ._values import convert  # Its imports take longer than all the rest of the package.

    return convert(name, column_type, value)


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
