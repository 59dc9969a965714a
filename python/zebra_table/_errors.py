"""The exceptions, named as in C++."""


class Error(Exception):
    """The base of Zebra's exceptions. The message names the cause and the place."""

    def __init_subclass__(cls) -> None:
        # Tracebacks then show the public name.
        if cls.__module__ == __name__:
            cls.__module__ = "zebra_table"


class InvalidArgument(Error, ValueError):
    """The caller passed something wrong: a schema, a condition, a value that does not fit."""


class InvalidState(Error):
    """The table is not in the state that the call needs: absent, still open, or already closed."""


class TableClosed(InvalidState):
    """It is too late to write: the table is closed, and what the call offered is not in it."""


class Corruption(Error):
    """A file of a table is damaged, truncated, missing or not the one that the table names."""


class IoError(Error, OSError):
    """The storage or the input failed or refused. The table itself may be sound."""


class UnsupportedFormat(Error):
    """A sound file uses a format version, encoding or codec that this build does not know."""


class MetaBlockAlreadyExists(Error):
    """The table has a meta block of that name."""


class MetaBlockDoesNotExist(Error):
    """The table has no meta block of that name."""
