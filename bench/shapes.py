"""The rows on generated tables of an unusual shape: nested, and wide."""

import collections
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import lance
import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.dataset
import pyarrow.parquet as pq
import vortex
import vortex.expr

import scans
import text
import writes
from datasets import Dataset, made_once
from engines import SCANNERS, collect, scan_duckdb, scan_zebra
from queries import Query
from race import Entrant, timed
from session import Session

EVENTS = 1_000_000
WIDE_COLUMNS, WIDE_ROWS = 10_000, 2_000
RECORD, FIELD = "device", "battery"


def _events() -> pa.Table:
    """Visits to a shop. There is no map, since not every peer can store one."""
    rng = np.random.default_rng(7)

    def words(prefix: str, distinct: int, count: int, nulls: float = 0) -> pa.Array:
        picks = pa.array(rng.zipf(1.3, count) % distinct, mask=rng.random(count) < nulls)
        return pa.array([f"{prefix}{i * 7919 % 100_003:x}" for i in range(distinct)]).take(picks)

    def record(nulls: float, **fields: Any) -> pa.Array:
        columns = [pa.array(values) for values in fields.values()]
        mask = pa.array(rng.random(len(columns[0])) < nulls)
        return pa.StructArray.from_arrays(columns, list(fields), mask=mask)

    def lists(mean: float, count: int, items: Callable[[int], pa.Array]) -> pa.Array:
        offsets = np.append(0, rng.poisson(mean, count).cumsum()).astype(np.int32)
        return pa.ListArray.from_arrays(offsets, items(offsets[-1]))

    def purchases(count: int) -> pa.Array:
        return record(
            0,
            product=words("sku-", 20_000, count),
            quantity=rng.geometric(0.6, count).astype(np.int32),
            price=rng.lognormal(3, 1, count).round(2),
            options=lists(0.7, count, partial(words, "option-", 40)),
        )

    n = EVENTS
    position = record(0.2, lat=rng.normal(48, 5, n).round(4), lon=rng.normal(9, 9, n).round(4))
    return pa.table(
        {
            "id": np.arange(n),
            "time": pa.array(17 * 10**11 + rng.integers(0, 200, n).cumsum(), pa.timestamp("ms")),
            "user": record(0.1, id=rng.integers(0, 10**7, n), city=words("city-", 900, n, 0.05)),
            RECORD: record(
                0.02,
                system=words("os-", 12, n),
                battery=rng.integers(0, 101, n).astype(np.int32),
                position=position,
            ),
            "tags": lists(2, n, partial(words, "tag-", 300)),
            "basket": lists(3, n, purchases),
        }
    )


def _wide() -> pa.Table:
    rng = np.random.default_rng(8)
    makers = [
        lambda: rng.integers(0, 10 ** rng.integers(1, 9), WIDE_ROWS),
        lambda: rng.normal(0, 100, WIDE_ROWS).round(2),
        lambda: pa.array(rng.integers(0, 50, WIDE_ROWS)).cast(pa.string()),
    ]
    return pa.table({f"feature_{i}": makers[i % 3]() for i in range(WIDE_COLUMNS)})


def _generated(name: str, make: Callable[[], pa.Table], folder: Path) -> Dataset:
    parquet = made_once(folder / f"{name}.parquet", lambda path: pq.write_table(make(), path))
    data = Dataset(name, parquet, Path(), [], [], "", [])
    data.table = data.table.combine_chunks()  # Lance fails on slices of a record within a record.
    return data


def _field_in_polars(path: Path, query: Query) -> Iterable[Any]:
    return [pl.scan_parquet(path, glob=False).select(pl.col(RECORD).struct[FIELD]).collect()]


def _field_in_pyarrow(format: str, path: Path, query: Query) -> Iterable[Any]:
    if format == "parquet":
        return [pq.ParquetFile(path).read(query.columns).flatten()]
    return pyarrow.dataset.dataset(path, format=format).to_batches({FIELD: pc.field(RECORD, FIELD)})


def _field_in_vortex(path: Path, query: Query) -> Iterable[Any]:
    file = vortex.open(str(path), without_segment_cache=True)
    return file.to_arrow(vortex.expr.pack({FIELD: vortex.expr.column(RECORD)[FIELD]}))


def _field_in_lance(path: Path, query: Query) -> Iterable[Any]:
    return lance.dataset(path).scanner(query.columns, batch_size=65_536).to_batches()


FIELD_SCANS = {
    "zebra": scan_zebra,
    "polars": _field_in_polars,
    "duckdb": scan_duckdb,
    "pyarrow": partial(_field_in_pyarrow, "parquet"),
    "orc": partial(_field_in_pyarrow, "orc"),
    "vortex": _field_in_vortex,
    "lance": _field_in_lance,
}


def _one_field(session: Session) -> None:
    query = Query("one field", [f"{RECORD}.{FIELD}"])
    expected = pc.struct_field(session.data.table[RECORD], FIELD)

    def entrant(peer: str, setting: str, format: str) -> Entrant:
        scan = partial(FIELD_SCANS[peer], session.stored(format), query)

        def check() -> None:
            if not collect(scan())[0].equals(expected):
                raise AssertionError("the field differs")

        return Entrant(peer, setting, lambda: timed(lambda: collections.deque(scan(), 0)), check)

    files = {(each.peer, each.format): each.setting for each in reversed(SCANNERS)}
    entrants = [
        entrant(peer, setting, format)
        for (peer, format), setting in reversed(files.items())
        if session.includes(peer)
    ]
    session.race(f"nested: {query.name}", entrants)


def nested(session: Session) -> None:
    writes.write(session)
    writes.size(session)
    scans.race_scans(session, "nested", [Query("all columns")])
    _one_field(session)


def wide(session: Session) -> None:
    three = [f"feature_{i}" for i in (12, WIDE_COLUMNS // 2, WIDE_COLUMNS - 3)]
    scans.race_scans(session, "wide", [Query("open, read three", three)])


# Each has a data set of its own.
ROWS = {
    "nested": (partial(_generated, "events", _events), nested),
    "nested-json": (partial(_generated, "events", _events), text.json_import),
    "wide": (partial(_generated, "wide", _wide), wide),
}
