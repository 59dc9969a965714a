"""The rows that run the command: CSV and JSON import, CSV export and their peak memory."""

import shutil
import subprocess
from functools import partial
from pathlib import Path

import duckdb
import polars as pl
import pyarrow as pa
import pyarrow.csv

from datasets import made_once
from engines import duckdb_copy, read_back, sql_text
from session import Session, remove


def zebra(*arguments: object, wrapper: tuple[object, ...] = ()) -> None:
    command = [str(word) for word in (*wrapper, "zebra", *arguments)]
    done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    if done.returncode != 0:
        raise SystemExit(f"{' '.join(command)}: {done.stderr}")


def csv_import(session: Session) -> None:
    csv = session.data.csv

    def polars(path: Path) -> None:
        plan = pl.scan_csv(csv, try_parse_dates=True, glob=False)
        plan.sink_parquet(path, compression="uncompressed")

    writers = {
        ("zebra", "default"): partial(zebra, "import", csv),
        ("polars", "uncompressed"): polars,
        ("duckdb", "uncompressed"): lambda path: duckdb_copy(
            f"FROM read_csv({sql_text(csv)})", path, "FORMAT parquet, COMPRESSION uncompressed"
        ),
    }
    entrants = [
        session.writer(*who, work, lambda: session.data.table) for who, work in writers.items()
    ]
    session.race("CSV import", entrants)


def json_import(session: Session) -> None:
    data = session.data
    lines = made_once(
        data.parquet.with_name(f"{data.name}.jsonl"),
        lambda path: duckdb_copy(f"FROM {sql_text(data.parquet)}", Path(path), "FORMAT json"),
    )
    # DuckDB guesses one format for a column of times, and fails if only some have a fraction.
    rows = f"read_ndjson({sql_text(lines)})"
    try:
        duckdb_copy(f"FROM {rows}", session.scratch / "trial", "FORMAT parquet")
    except duckdb.InvalidInputException:
        rows = f"read_ndjson({sql_text(lines)}, timestampformat='iso')"
    writers = {
        ("zebra", "default"): partial(zebra, "import", lines),
        ("polars", "uncompressed"): lambda path: pl.scan_ndjson(lines).sink_parquet(
            path, compression="uncompressed"
        ),
        ("duckdb", "uncompressed"): lambda path: duckdb_copy(
            f"FROM {rows}", path, "FORMAT parquet, COMPRESSION uncompressed"
        ),
    }

    # Polars does not keep the order of many keys.
    def read(peer: str, path: Path) -> pa.Table:
        return read_back(peer, path).select(data.table.column_names)

    entrants = [
        session.writer(*who, work, lambda: data.table, read) for who, work in writers.items()
    ]
    session.race("JSON import", entrants)


def csv_export(session: Session) -> None:
    table = session.data.table
    exporters = {
        "zebra": ("default", lambda source, path: zebra("export", source, "-o", path)),
        "polars": ("uncompressed", lambda source, path: pl.scan_parquet(source).sink_csv(path)),
        "duckdb": (
            "uncompressed",
            lambda source, path: duckdb_copy(
                f"FROM read_parquet({sql_text(source)})", path, "FORMAT csv"
            ),
        ),
    }

    def read(peer: str, path: Path) -> pa.Table:
        types = {
            field.name: pa.timestamp("ns", field.type.tz)
            if pa.types.is_timestamp(field.type)
            else field.type
            for field in table.schema
        }
        options = pyarrow.csv.ConvertOptions(
            column_types=types, null_values=[""], strings_can_be_null=True
        )
        return pyarrow.csv.read_csv(path, convert_options=options)

    entrants = [
        session.writer(
            peer, setting, partial(export, session.stored(f"{peer}-{setting}")), lambda: table, read
        )
        for peer, (setting, export) in exporters.items()
        if session.includes(peer)
    ]
    session.race("CSV export", entrants)


def _repeat_rows(source: Path, times: int, target: Path) -> None:
    with source.open("rb") as rows, target.open("wb") as out:
        out.write(rows.readline())
        start = rows.tell()
        for _ in range(times):
            rows.seek(start)
            shutil.copyfileobj(rows, out, 1 << 22)


def memory(session: Session) -> None:
    tenfold, table, report = (session.scratch / name for name in ("tenfold.csv", "table", "peak"))

    def peak(*arguments: object) -> float:
        zebra(*arguments, wrapper=("/usr/bin/time", "--format=%M", "--output", report))
        return int(report.read_text()) / 1024

    _repeat_rows(session.data.csv, 10, tenfold)
    peaks = []
    for csv in (session.data.csv, tenfold):
        peaks.append((peak("import", csv, table), peak("export", table)))
        remove(table)
    remove(tenfold)
    for verb, once, ten_times in zip(("import", "export"), *peaks, strict=True):
        session.record(f"peak memory: CSV {verb}", "MiB", once)
        session.record(f"peak memory: CSV {verb}, ten times the rows", "MiB", ten_times)
