"""The options of a Spark read or write, checked on the driver."""

from __future__ import annotations

import json
from collections.abc import Mapping
from urllib.parse import quote, unquote, urlsplit

from pyspark import TaskContext

from .. import _arguments
from .._errors import InvalidArgument

S3_PREFIX = "s3."
COMMON = ("path", "paths", "memory_budget")


class Options:
    """It travels to the executors inside a reader or a writer, and its repr shows nothing."""

    def __init__(self, given: Mapping[str, str], known: tuple[str, ...]) -> None:
        self._given = {name.lower(): value for name, value in given.items()}
        self.storage_options = {}
        for name, value in self._given.items():
            if name.startswith(S3_PREFIX):
                self.storage_options[name.removeprefix(S3_PREFIX)] = value
            elif name not in COMMON + known:
                raise InvalidArgument(
                    f"there is no option {name!r}; there are {', '.join(known)}, memory_budget "
                    f"and those that start with {S3_PREFIX!r}"
                )
        paths = [self._given["path"]] if "path" in self._given else []
        self.paths = [_portable(path) for path in paths + json.loads(self.get("paths") or "[]")]
        if not self.paths:
            raise InvalidArgument("give the table's path to load() or save()")
        self.memory_budget = self.number("memory_budget")

    def get(self, name: str) -> str | None:
        return self._given.get(name) or None

    def number(self, name: str) -> int | None:
        text = self.get(name)
        if text is not None and not (text.isdecimal() and int(text) > 0):
            raise InvalidArgument(f"the option {name!r} takes a number above 0, not {text!r}")
        return None if text is None else int(text)


def threads() -> int | None:
    """A task keeps to the cores that Spark gave it. The driver uses all."""
    task = TaskContext.get()
    return None if task is None else task.cpus()


def _portable(path: str) -> str:
    if path.startswith("file:"):
        return unquote(urlsplit(quote(path, safe="/:%")).path)  # ? and # belong to the path.
    return path if _arguments.is_s3(path) else _arguments.absolute(path)
