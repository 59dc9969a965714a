"""The zebra-convert command: tables to and from Parquet, ORC and Arrow IPC."""

from __future__ import annotations

import argparse
import contextlib
import io
import os
import secrets
import signal
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from . import _table
from ._arguments import is_s3
from ._errors import Error, InvalidArgument, UnsupportedFormat
from ._write import write

ENDINGS = {
    ".parquet": "parquet",
    ".pq": "parquet",
    ".orc": "orc",
    ".arrow": "arrow",
    ".feather": "arrow",
    ".ipc": "arrow",
    ".arrows": "arrows",
}
TABLE_FLAGS = ("storage", "sort", "comparator", "version_column")
FILE_FLAGS = ("format", "compression", "columns", "where", "overwrite")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="zebra-convert",
        description="Make a table from Parquet, ORC or Arrow IPC files, or the reverse.",
        epilog="Example:\n  zebra-convert trips-*.parquet trips.zebra --sort day\n"
        "  zebra-convert trips.zebra long.orc --where 'distance > 1000'",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("sources", nargs="+", metavar="SOURCE", help="files, or a table")
    parser.add_argument("target", metavar="TARGET", help="the table or the file to make")
    parser.add_argument("--threads", type=int, metavar="N", help="for the table's side")
    table = parser.add_argument_group("to make a table, as for zebra import")
    table.add_argument("--storage", metavar="HINT")
    table.add_argument("--sort", metavar="COLUMNS")
    table.add_argument("--comparator", metavar="NAME")
    table.add_argument("--version-column", metavar="COL")
    file = parser.add_argument_group("to make a file")
    file.add_argument(
        "--format", choices=sorted(set(ENDINGS.values())), help="by default as TARGET's ending says"
    )
    file.add_argument("--compression", choices=["none", "snappy", "lz4", "gzip", "zstd"])
    file.add_argument("--columns", metavar="NAMES", help="only these columns")
    file.add_argument("--where", metavar="CONDITION", help="only the rows that meet it")
    file.add_argument("--overwrite", action="store_true", help="replace TARGET if it exists")
    return parser


def _tell(message: str) -> None:
    lines = message.split("\n  ")
    shown = ("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line) for line in lines)
    print("zebra-convert:", "\n  ".join(shown), file=sys.stderr)


def _refuse_flags(options: argparse.Namespace, names: tuple[str, ...], purpose: str) -> None:
    for name in names:
        if getattr(options, name):
            raise InvalidArgument(f"--{name.replace('_', '-')} is only for making {purpose}")


@contextlib.contextmanager
def _reading(path: str) -> Iterator[tuple[Any, Any]]:
    from . import _arrow_files

    with open(0 if path == "-" else path, "rb") as file:
        assert isinstance(file, io.BufferedReader)
        try:
            yield _arrow_files.read(file)
        except Exception as error:
            raise Error(f"cannot read {path}: {str(error).strip()}") from error


def _make_table(options: argparse.Namespace) -> int:
    from . import _arrow_files

    _refuse_flags(options, FILE_FLAGS, "a file")
    if Path(options.target).suffix.lower() in ENDINGS:
        raise InvalidArgument(f"{options.target} is named as a file; name the table to make last")
    failures: list[Exception] = []

    def schema_and_batches() -> Iterator[Any]:
        first = None
        try:
            for path in options.sources:
                with _reading(path) as (schema, batches):
                    if first is None:
                        first = schema
                        yield schema
                    elif not schema.equals(first):
                        raise Error(f"its columns are not those of {options.sources[0]}")
                    yield from batches
        except Exception as error:
            failures.append(error)  # Only its text would come through the Arrow stream.
            raise

    items = schema_and_batches()
    layout = {name: getattr(options, name) for name in TABLE_FLAGS}
    try:
        stream = _arrow_files.as_stream(next(items), items)
        write(options.target, stream, threads=options.threads, **layout)
    except Error as error:
        raise (failures or [error])[0] from None
    if any("=" in os.path.dirname(path) for path in options.sources):
        _tell("note: values in the names of folders, as in year=2024, are not read")
    return _table.open(options.target).num_rows


@contextlib.contextmanager
def _writing(path: str, table: str, overwrite: bool) -> Iterator[BinaryIO]:
    """A file that appears whole or not at all."""
    target = Path(path).resolve()
    if path == "-" or (os.path.exists(path) and not os.path.isfile(path)):
        with open(1 if path == "-" else path, "wb") as stream:
            if stream.isatty():
                raise InvalidArgument("the output is binary; send it to a file or a pipe")
            yield stream
        return
    if target.is_relative_to(Path(table).resolve()):
        raise InvalidArgument(f"{path} is inside the table {table}; write elsewhere")
    if target.exists() and not overwrite:
        raise Error(f"{path} exists; give --overwrite to replace it")
    draft = target.with_name(f".zebra-{secrets.token_hex(8)}")
    try:
        mode = target.stat().st_mode & 0o777 if target.exists() else 0o666
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
        draft.replace(target)
    except OSError as error:
        if error.strerror is None:
            raise
        raise OSError(error.errno, error.strerror, path) from None
    finally:
        draft.unlink(missing_ok=True)


def _make_file(options: argparse.Namespace) -> int:
    from . import _arrow_files

    _refuse_flags(options, TABLE_FLAGS, "a table")
    source = options.sources[0]
    if is_s3(options.target):
        raise InvalidArgument("only a table can be at an S3 URL; give the file a local path")
    if len(options.sources) > 1 or not (is_s3(source) or Path(source, "state").is_dir()):
        raise InvalidArgument("give one table, or files, as in FOLDER/*.parquet")
    form = options.format or ENDINGS.get(Path(options.target).suffix.lower())
    if form is None:
        raise InvalidArgument(
            f"{options.target} names no format; give --format, or use zebra export for text"
        )
    scan = _table.open(source, threads=options.threads).read(options.columns, options.where)
    with _writing(options.target, source, options.overwrite) as file:
        return _arrow_files.write(scan, file, form, options.compression)


def _convert(options: argparse.Namespace) -> tuple[int, str]:
    """The exit code, as the zebra command's, and the message."""
    try:
        from_table = any(os.path.isdir(source) or is_s3(source) for source in options.sources)
        rows = (_make_file if from_table else _make_table)(options)
        return 0, f"wrote {rows:,} row{'' if rows == 1 else 's'} to {options.target}"
    except ModuleNotFoundError as error:
        return 3, f"{error}; pip install pyarrow adds it"
    except InvalidArgument as error:
        return 2, str(error)
    except OSError as error:
        return 3, f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except UnsupportedFormat as error:
        return 3, str(error)
    except Exception as error:
        return 1, str(error)


def main() -> int:
    options = _parser().parse_args()
    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        received.append(number)
        signal.signal(number, signal.SIG_DFL)
        raise KeyboardInterrupt

    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, interrupt)
    try:
        code, message = _convert(options)
    finally:
        if received:  # What was half made is gone by now.
            signal.raise_signal(received[0])
    _tell(message)
    return code
