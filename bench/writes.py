"""The rows that write from memory: write, sorted write, row insert and size."""

import functools
import subprocess
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa

import zebra_table as zt
from engines import DUCKDB, FORMATS, Format, duckdb_copy, read_back
from race import Entrant, require_equal
from results import Figure
from session import Session, remove

# Rows are inserted one at a time from the start of the data, up to this many.
INSERTED_ROWS = 2_000_000


def race_writes(session: Session, name: str, formats: Iterable[Format]) -> None:
    table = session.data.table
    prepared = functools.cache(lambda prepare: prepare(table))
    entrants = [
        session.writer(
            format.peer,
            format.setting,
            partial(format.write, prepared(format.prepare)),
            lambda: table,
        )
        for format in formats
        if session.writes(format)
    ]
    session.race(name, entrants)


def write(session: Session) -> None:
    race_writes(session, "write", [format for format in FORMATS.values() if format.is_fast])


def sorted_write(session: Session) -> None:
    table, keys = session.data.table, session.data.sort
    shuffled = table.take(np.random.default_rng(1).permutation(table.num_rows))
    shuffled = pa.Table.from_batches(shuffled.to_batches(max_chunksize=131_072))
    frame = pl.DataFrame(shuffled)
    DUCKDB.register("shuffled", shuffled)

    # The peers' fastest sorts are not stable, so the rows of one key may come in any order.
    def settle_ties(rows: pa.Table) -> pa.Table:
        ordered = pl.DataFrame(rows)
        runs = ordered.select(pl.struct(keys).rle_id()).to_series()
        if runs[-1] == len(ordered) - 1:
            return rows
        return ordered.sort(runs, ordered.hash_rows()).to_arrow()

    expected = functools.cache(lambda: settle_ties(frame.sort(keys).to_arrow().cast(table.schema)))
    writers = {
        ("zebra", "default"): lambda path: zt.write(path, shuffled, sort=", ".join(keys)),
        ("polars", "uncompressed"): lambda path: frame.sort(keys).write_parquet(
            path, compression="uncompressed"
        ),
        ("duckdb", "uncompressed"): lambda path: duckdb_copy(
            f"FROM shuffled ORDER BY {', '.join(keys)}",
            path,
            "FORMAT parquet, COMPRESSION uncompressed",
        ),
    }

    def read(peer: str, path: Path) -> pa.Table:
        return settle_ties(read_back(peer, path).cast(table.schema))

    entrants = [session.writer(*who, work, expected, read) for who, work in writers.items()]
    session.race("sorted write", entrants)
    DUCKDB.unregister("shuffled")


def row_insert(session: Session) -> None:
    rows = session.data.table[:INSERTED_ROWS]
    source, output = session.scratch / "rows", session.scratch / "inserted"
    zt.write(source, rows)

    def run(engine: str) -> float:
        seconds = float(subprocess.check_output(["row_insert", engine, source, output]))
        if engine == "zebra" and session.options.check:
            require_equal(read_back("zebra", output).drop_columns("key"), rows)
        remove(output)
        return seconds

    # Each run checks itself.
    engines = [("zebra", "zebra"), ("rocksdb", "none"), ("rocksdb", "lz4")]
    entrants = [
        Entrant(peer, engine, partial(run, engine), lambda: None) for peer, engine in engines
    ]
    session.race(f"row insert: {rows.num_rows:,} rows", entrants)
    remove(source)


def race_sizes(session: Session, name: str, formats: Iterable[Format]) -> None:
    """Requires that Zebra comes first."""

    def size_of(format: Format) -> Figure:
        path = session.stored(format.name)
        files = [file for file in [path, *path.rglob("*")] if file.is_file()]
        return Figure(format.peer, format.setting, sum(file.stat().st_size for file in files))

    zebra, *peers = [size_of(format) for format in formats if session.writes(format)]
    session.record(name, "bytes", zebra.value, peers)


def size(session: Session) -> None:
    race_sizes(session, "size", [format for format in FORMATS.values() if format.is_small])
