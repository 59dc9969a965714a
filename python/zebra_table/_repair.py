"""Finds the damage in a table, and saves what is left."""

from __future__ import annotations

from . import _arguments, _core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import Path, Progress, Salvage, StorageOptions, Verification


def verify(
    path: Path,
    *,
    threads: int | None = None,
    progress: Progress | None = None,
    storage_options: StorageOptions | None = None,
) -> Verification:
    """Checks every byte, and lists each problem and each check that could not be made.

    Args:
        progress: Is called now and then with the rows done and the rows in all.
    """
    options = _arguments.options(threads, None)
    return _core.verify(_arguments.folder(path, options, storage_options), options, progress)


def salvage(
    path: Path,
    new_path: Path,
    *,
    leave_open: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
    storage_options: StorageOptions | None = None,
) -> Salvage:
    """Copies the intact rows of a closed table to a new one, whose `info` shows what was lost.

    Args:
        leave_open: Copies only whole parts, and leaves the new table open until the
            "damaged_parts" have been inserted again.
    """
    options = _arguments.options(threads, None)
    old, new = _arguments.folders([path, new_path], options, storage_options)
    return _core.salvage(old, new, leave_open, options, progress)
