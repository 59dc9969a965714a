"""Calls that work on a path, whatever state its table is in. Repeating one finishes its job."""

from __future__ import annotations

from . import _arguments, _core

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._types import CommitResult, Expected, Path, StorageOptions, TableStatus


def _locate(path: Path, storage_options: StorageOptions | None) -> tuple[_core.Path, _core.Options]:
    options = _core.Options()
    return _arguments.folder(path, options, storage_options), options


def status(path: Path, *, storage_options: StorageOptions | None = None) -> TableStatus:
    """Whether the table is open or closed, and what has been committed to it."""
    return _core.status(*_locate(path, storage_options))


def commit(
    path: Path, token: str, *, storage_options: StorageOptions | None = None
) -> CommitResult:
    """Commits what `Inserter.prepare` returned, in any process and any number of times."""
    return _core.commit(*_locate(path, storage_options), token)


def close(
    path: Path,
    *,
    expect: Expected | None = None,
    merge: bool = False,
    storage_options: StorageOptions | None = None,
) -> None:
    """Checks the committed parts and seals the table. If a check fails, it stays open.

    Args:
        expect: The number, or the names, of the inserters that must have committed.
        merge: Whether sorted parts whose keys overlap are merged, or make the close fail.
    """
    _core.close(*_locate(path, storage_options), _arguments.expected(expect), merge)


def drop_part(path: Path, name: str, *, storage_options: StorageOptions | None = None) -> bool:
    """Takes a part out of an open table, to be written anew. False if there was none."""
    return _core.drop_part(*_locate(path, storage_options), name)


def drop_meta_block(
    path: Path, name: str, *, storage_options: StorageOptions | None = None
) -> bool:
    """Takes a meta block out of an open table. False if there was none."""
    return _core.drop_meta_block(*_locate(path, storage_options), name)


def drop_group(path: Path, name: str, *, storage_options: StorageOptions | None = None) -> bool:
    """Deletes a column group of a closed table, whose columns then read as null.

    False if it was dropped before. A group that holds a sort or version column is refused.
    """
    return _core.drop_group(*_locate(path, storage_options), name)


def drop(path: Path, *, storage_options: StorageOptions | None = None) -> bool:
    """Deletes a table, but no file that Zebra did not write. False if there was nothing."""
    return _core.drop(*_locate(path, storage_options))
