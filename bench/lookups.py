"""The rows that read a few rows: get and take."""

import collections
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import lance
import numpy as np
import polars as pl
import pyarrow as pa
import vortex

import zebra_table as zt
from race import Entrant, require_equal, timed
from session import Session, remove

PRESENT_KEYS = 500_000
HELD_OUT = 20  # One row in so many is not stored, and its key is an absent one.
CASES = {"present": "present keys", "absent": "absent keys", "first": "the first 1,000"}


def _with_unique_keys(session: Session) -> tuple[pa.Table, list[str]]:
    """The data set's own sort columns, or else a text such as `user0004711`."""
    table, keys = session.data.table, session.data.sort
    own = pl.DataFrame(table.select(keys))
    if not any(type.is_float() for type in own.dtypes) and not own.is_duplicated().any():
        return table, keys
    numbers = pl.Series(np.cumsum(np.random.default_rng(1).integers(1, 100, table.num_rows)))
    texts = "user" + numbers.cast(pl.String).str.zfill(10)
    return table.append_column("key", texts.to_arrow().cast(pa.string())), ["key"]


def write_keyed(session: Session, table: Path, present: Path, absent: Path) -> None:
    rows, keys = _with_unique_keys(session)
    rng = np.random.default_rng(2)
    held_out = rng.integers(HELD_OUT, size=rows.num_rows) == 0
    zt.write(table, rows.filter(~held_out), sort=", ".join(keys))
    zt.write(present, rows.select(keys).take(rng.choice(np.flatnonzero(~held_out), PRESENT_KEYS)))
    zt.write(absent, rows.select(keys).take(rng.permutation(np.flatnonzero(held_out))))


def get(session: Session) -> None:
    tables = [session.scratch / name for name in ("keyed", "present", "absent")]
    write_keyed(session, *tables)
    codecs = ["none", "lz4"] if session.includes("rocksdb") else []
    databases = [session.scratch / f"rocksdb-{codec}" for codec in codecs]
    for codec, database in zip(codecs, databases, strict=True):
        subprocess.check_call(["row_get", "build", codec, tables[0], database])
    command = ["row_get", "time", *tables, str(session.options.repeats), *databases]
    times = collections.defaultdict(list)
    for line in subprocess.check_output(command, text=True).splitlines():
        store, case, seconds = line.split()
        times[int(store), case].append(float(seconds))
    stores = [("zebra", "default"), *(("rocksdb", codec) for codec in codecs)]
    for case, name in CASES.items():
        entrants = [
            Entrant(*store, float, lambda: None, times=times[i, case])
            for i, store in enumerate(stores)
        ]
        session.report(f"get: {name}", entrants)
    for path in tables + databases:
        remove(path)


@dataclass
class Taker:
    peer: str
    setting: str
    open: Callable[[str], Any]
    take: Callable[[Any, np.ndarray], pa.Table]


def _take_vortex(file: Any, rows: np.ndarray) -> pa.Table:
    return file.scan(indices=vortex.array(pa.array(rows))).read_all().to_arrow_table()


TAKERS = [
    Taker("zebra", "default", zt.open, lambda table, rows: pa.table(table.take(rows))),
    Taker("vortex", "default", vortex.open, _take_vortex),
    Taker("lance", "default", lance.dataset, lambda dataset, rows: dataset.take(rows)),
]


def _take_entrant(session: Session, taker: Taker, count: int, reopen: bool) -> Entrant:
    """Each run takes other rows. They ascend and do not repeat, as Vortex requires."""
    path = str(session.stored(f"{taker.peer}-default"))
    table = session.data.table
    rng = np.random.default_rng(count)
    held = taker.open(path)

    def draw(size: int) -> np.ndarray:
        return np.unique(rng.integers(table.num_rows, size=size, dtype=np.uint64))

    def run() -> float:
        rows = draw(count)
        return timed(lambda: taker.take(taker.open(path) if reopen else held, rows))

    def check() -> None:
        rows = draw(count)
        require_equal(taker.take(held, rows), table.take(rows))

    if not reopen:
        taker.take(held, draw(10_000))
    return Entrant(taker.peer, taker.setting, run, check)


def take(session: Session) -> None:
    """From a table that is opened anew, and from one that is in use, with each engine's caches."""
    takers = [taker for taker in TAKERS if session.includes(taker.peer)]
    for reopen, name in [(True, "open and take"), (False, "take")]:
        for count in (1, 100, 10_000):
            entrants = [_take_entrant(session, taker, count, reopen) for taker in takers]
            session.race(f"{name}: {count:,}", entrants)
