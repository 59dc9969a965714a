"""How Zebra and each peer write a table and scan it."""

import importlib.metadata
import itertools
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import lance
import polars as pl
import pyarrow as pa
import pyarrow.dataset
import pyarrow.orc
import pyarrow.parquet as pq
import vortex
import vortex.expr

import zebra_table as zt
from queries import Query
from results import PARQUET_PEERS

PEERS = ["polars", "duckdb", "pyarrow", "orc", "vortex", "lance", "rocksdb", "hbase"]
VERSIONS = [
    f"{package}-{importlib.metadata.version(package)}"
    for package in ("polars", "duckdb", "pyarrow", "vortex-data", "pylance")
]

CORES = len(os.sched_getaffinity(0))
DUCKDB = duckdb.connect(config={"enable_external_file_cache": False, "threads": CORES})
DUCKDB.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
pa.set_cpu_count(CORES)
vortex.set_worker_threads(CORES)


def sql_text(path: Path) -> str:
    return "'" + str(path).replace("'", "''") + "'"


def duckdb_copy(select: str, path: Path, options: str) -> None:
    DUCKDB.execute(f"COPY ({select}) TO {sql_text(path)} ({options})")


def write_duckdb(options: str, table: pa.Table, path: Path) -> None:
    DUCKDB.register("source", table)
    duckdb_copy("FROM source", path, f"FORMAT parquet, {options}")
    DUCKDB.unregister("source")


@dataclass
class Format:
    """One way to write a file."""

    peer: str
    setting: str
    write: Callable[[Any, Path], object]
    # Turns an Arrow table into what `write` takes, outside the timing.
    prepare: Callable[[pa.Table], Any] = lambda table: table

    @property
    def name(self) -> str:
        return f"{self.peer}-{self.setting}"

    @property
    def is_parquet(self) -> bool:
        return self.peer in PARQUET_PEERS

    @property
    def is_fast(self) -> bool:
        """The strongest codec is there for its size, and is never the fastest."""
        return "zstd" not in self.setting

    @property
    def is_small(self) -> bool:
        return self.setting.startswith(("zstd", "default"))


def _polars_format(codec: str) -> Format:
    return Format(
        "polars", codec, partial(pl.DataFrame.write_parquet, compression=codec), pl.DataFrame
    )


def _write_orc(table: pa.Table, path: Path) -> None:
    pyarrow.orc.write_table(table, path, dictionary_key_size_threshold=0.0)


FORMATS = {
    format.name: format
    for format in [
        Format("zebra", "default", lambda table, path: zt.write(path, table)),
        *map(_polars_format, ["uncompressed", "lz4", "zstd"]),
        Format("duckdb", "uncompressed", partial(write_duckdb, "COMPRESSION uncompressed")),
        Format("duckdb", "zstd-v2", partial(write_duckdb, "COMPRESSION zstd, PARQUET_VERSION V2")),
        Format(
            "pyarrow",
            "uncompressed",
            partial(pq.write_table, compression="none", store_decimal_as_integer=True),
        ),
        Format(
            "pyarrow",
            "zstd",
            partial(pq.write_table, compression="zstd", store_decimal_as_integer=True),
        ),
        Format("orc", "uncompressed", _write_orc),
        Format("vortex", "default", lambda table, path: vortex.io.write(table, str(path))),
        Format("lance", "default", lance.write_dataset),
    ]
}


def scan_zebra(path: Path, query: Query) -> Iterable[Any]:
    return pa.RecordBatchReader.from_stream(zt.open(path).read(query.columns, query.sql()))


def _polars_plan(path: Path, query: Query) -> pl.LazyFrame:
    plan = pl.scan_parquet(path, glob=False)
    condition = query.expression(pl.col, lambda text, word: text.str.contains(word, literal=True))
    return (plan if condition is None else plan.filter(condition)).select(query.columns or pl.all())


def scan_polars(path: Path, query: Query) -> Iterable[Any]:
    return _polars_plan(path, query).collect_batches()


def collect_polars(path: Path, query: Query) -> Iterable[Any]:
    return [_polars_plan(path, query).collect()]


def scan_duckdb(path: Path, query: Query) -> Iterable[Any]:
    columns = ", ".join(query.columns or "*")
    select = f"SELECT {columns} FROM read_parquet({sql_text(path)}) WHERE {query.sql() or 'true'}"
    return DUCKDB.sql(select).to_arrow_reader(122_880)


def scan_pyarrow(format: str, path: Path, query: Query) -> Iterable[Any]:
    dataset = pyarrow.dataset.dataset(path, format=format)
    return dataset.to_batches(columns=query.columns, filter=query.arrow_expression(dataset.schema))


def scan_vortex(path: Path, query: Query) -> Iterable[Any]:
    if path.is_dir():
        return itertools.chain.from_iterable(
            scan_vortex(file, query) for file in sorted(path.iterdir())
        )
    file = vortex.open(str(path), without_segment_cache=True)
    condition = query.expression(
        vortex.expr.column,
        lambda text, word: vortex.expr.like(text, f"%{word}%"),
        lambda name, value: vortex.expr.literal(
            file.dtype.fields()[file.dtype.names().index(name)], value
        ),
    )
    return file.to_arrow(query.columns, expr=condition)


def scan_lance(path: Path, query: Query) -> Iterable[Any]:
    scanner = lance.dataset(path).scanner(query.columns, query.sql() or None, batch_size=65_536)
    return scanner.to_batches()


@dataclass
class Scanner:
    """One way to scan: it opens the file anew, and yields batches of plain Arrow arrays."""

    peer: str
    setting: str
    format: str  # The name of the Format that it reads.
    scan: Callable[[Path, Query], Iterable[Any]]


SCANNERS = [
    Scanner("zebra", "default", "zebra-default", scan_zebra),
    Scanner("polars", "uncompressed", "polars-uncompressed", scan_polars),
    Scanner("polars", "uncompressed, collected", "polars-uncompressed", collect_polars),
    Scanner("polars", "lz4", "polars-lz4", scan_polars),
    Scanner("polars", "DuckDB's file", "duckdb-uncompressed", scan_polars),
    Scanner("duckdb", "uncompressed", "duckdb-uncompressed", scan_duckdb),
    Scanner("duckdb", "Polars' file", "polars-uncompressed", scan_duckdb),
    Scanner("pyarrow", "uncompressed", "pyarrow-uncompressed", partial(scan_pyarrow, "parquet")),
    Scanner("orc", "uncompressed", "orc-uncompressed", partial(scan_pyarrow, "orc")),
    Scanner("vortex", "default", "vortex-default", scan_vortex),
    Scanner("lance", "default", "lance-default", scan_lance),
]


def collect(batches: Iterable[Any]) -> pa.Table:
    return pa.concat_tables(map(pa.table, batches))


def scan_back(peer: str, path: Path) -> Iterable[Any]:
    """All of a file that `peer` wrote, in batches."""
    if peer in PARQUET_PEERS:
        return pq.ParquetFile(path).iter_batches() if path.is_file() else [pq.read_table(path)]
    scanner = next(scanner for scanner in SCANNERS if scanner.peer == peer)
    return scanner.scan(path, Query("all"))


def read_back(peer: str, path: Path) -> pa.Table:
    return collect(scan_back(peer, path))
