"""The rows for unusual ways to write and read. Each takes the first million rows of a data set."""

import dataclasses
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import lance
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

import zebra_table as zt
from engines import DUCKDB, FORMATS, SCANNERS, Format, Scanner, sql_text, write_duckdb
from queries import Query
from scans import race_scans
from session import Session
from writes import race_sizes, race_writes

ROWS_TAKEN = 1_000_000
BATCH_ROWS = 100
TINY_TABLE_ROWS = 1_000
PARTS = 200
# Zebra's name for each codec, and the peers'.
CODECS = {"none": "uncompressed", "snappy": "snappy", "lz4": "lz4", "zstd": "zstd", "gz": "gzip"}
ALL = Query("scan all columns")


def _head(session: Session, rows: int = ROWS_TAKEN, suffix: str = "head") -> Session:
    data = dataclasses.replace(session.data, name=f"{session.data.name}-{suffix}")
    data.table = session.data.table[:rows].combine_chunks()
    return dataclasses.replace(session, data=data)


def tiny_batches(session: Session) -> None:
    session = _head(session)
    batches = session.data.table.to_batches(BATCH_ROWS)
    session.data.table = pa.Table.from_batches(batches)

    def in_chunks(table: pa.Table) -> pl.DataFrame:
        return pl.concat(map(pl.DataFrame, batches), rechunk=False)

    formats = [
        dataclasses.replace(format, prepare=in_chunks) if format.peer == "polars" else format
        for format in FORMATS.values()
        if format.is_fast
    ]
    race_writes(session, f"tiny batches: write {BATCH_ROWS} rows at a time", formats)


def tiny_table(session: Session) -> None:
    session, row = _head(session, TINY_TABLE_ROWS, "tiny"), "tiny table"
    race_writes(session, f"{row}: write", [each for each in FORMATS.values() if each.is_fast])
    race_sizes(session, f"{row}: size", [each for each in FORMATS.values() if each.is_small])
    race_scans(session, row, [ALL, session.data.passing(0.1, session.data.pair)])


def _in_parts(format: Format) -> Format:
    """A part for Zebra is a fragment for Lance, and a file in a folder for the others."""

    def prepare(table: pa.Table) -> list[Any]:
        rows = -(-table.num_rows // PARTS)
        return [format.prepare(table[at : at + rows]) for at in range(0, table.num_rows, rows)]

    def write_zebra(parts: list[pa.Table], path: Path) -> None:
        writer = zt.Writer(path, parts[0].schema)
        for number, part in enumerate(parts):
            with writer.get_inserter(f"part-{number}") as inserter:
                inserter.insert(part)
        writer.close()

    def write_lance(parts: list[pa.Table], path: Path) -> None:
        lance.write_dataset(pa.concat_tables(parts), path, max_rows_per_file=len(parts[0]))

    def write_files(parts: list[Any], path: Path) -> None:
        path.mkdir()
        for number, part in enumerate(parts):
            format.write(part, path / f"{number:05}.{'parquet' if format.is_parquet else 'data'}")

    write = {"zebra": write_zebra, "lance": write_lance}.get(format.peer, write_files)
    return Format(format.peer, format.setting, write, prepare)


def many_parts(session: Session) -> None:
    formats = {name: _in_parts(format) for name, format in FORMATS.items() if format.is_fast}
    session = dataclasses.replace(_head(session, suffix="parts"), formats=formats)
    race_writes(session, "many parts: write", formats.values())
    race_scans(session, "many parts", [ALL, session.data.passing(0.01, session.data.pair)])


def _backwards(batches: Iterable[pa.RecordBatch]) -> Iterable[pa.RecordBatch]:
    return (pl.DataFrame(batch).reverse() for batch in reversed(list(batches)))


def _reversed_duckdb(path: Path, query: Query) -> Iterable[Any]:
    rows = f"FROM read_parquet({sql_text(path)}) ORDER BY file_row_number DESC"
    return DUCKDB.sql(rows).to_arrow_reader(122_880)


def reversed_scan(session: Session) -> None:
    """A peer that cannot scan backwards scans forwards, and Polars turns its batches around."""
    native: dict[str, Callable[[Path, Query], Iterable[Any]]] = {
        "zebra": lambda path, _: pa.RecordBatchReader.from_stream(
            zt.open(path).read(reversed=True)
        ),
        "polars": lambda path, _: [pl.scan_parquet(path, glob=False).reverse().collect()],
        "duckdb": _reversed_duckdb,
    }

    def turned(scanner: Scanner) -> Scanner:
        scan = native.get(scanner.peer, lambda *what: _backwards(scanner.scan(*what)))
        return dataclasses.replace(scanner, scan=scan)

    query = Query("all columns", reversed=True)
    race_scans(_head(session), "reversed scan", [query], map(turned, SCANNERS))


def _with_codec(codec: str) -> list[Format]:
    name = CODECS[codec]
    plain = "none" if codec == "none" else name
    writers = {
        "zebra": lambda table, path: zt.write(path, table, f"COMPRESS BY {codec}"),
        "polars": partial(pl.DataFrame.write_parquet, compression=name),
        "duckdb": partial(write_duckdb, f"COMPRESSION {name}"),
        "pyarrow": partial(pq.write_table, compression=plain, store_decimal_as_integer=True),
    }
    return [
        Format(peer, name, write, pl.DataFrame if peer == "polars" else lambda table: table)
        for peer, write in writers.items()
    ]


def codecs(session: Session) -> None:
    """Against Parquet with the same codec, each at its default level."""
    for codec, name in CODECS.items():
        formats = {format.name: format for format in _with_codec(codec)}
        coded = dataclasses.replace(_head(session, suffix="codecs"), formats=formats)
        scanners = [
            dataclasses.replace(
                scanner, setting=scanner.setting.replace("uncompressed", name), format=format
            )
            for scanner in SCANNERS
            if scanner.setting != "lz4"
            and (format := f"{scanner.format.split('-')[0]}-{name}") in formats
        ]
        race_writes(coded, f"codecs: {codec}, write", formats.values())
        race_sizes(coded, f"codecs: {codec}, size", formats.values())
        race_scans(coded, "codecs", [Query(f"{codec}, scan")], scanners)


ROWS = {
    "tiny-batches": tiny_batches,
    "tiny-table": tiny_table,
    "many-parts": many_parts,
    "reversed": reversed_scan,
    "codecs": codecs,
}
