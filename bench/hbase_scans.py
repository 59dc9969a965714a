"""The HBase rows: every cell, gets and filtered scans, against a region in a warm Java process."""

import argparse
import functools
import os
import random
import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa

import zebra_table as zt
from race import Entrant
from session import HEADER, Session

JAVA = [Path(__file__).parents[1] / "scripts/hbase-java", "-XX:+UseParallelGC", "-Xms3g", "-Xmx3g"]
ENCODINGS = ["no encoding", "ROW_INDEX_V1"]  # Of the regions that HBaseScans.java makes.
ROWS = 150_000
GETS = 10_000
WARMING_SECONDS = 0.3

WORDS = ["red", "green", "blue", "small", "large", "round", "flat", "quick", "slow", "early"]
WORDS += ["late", "north", "south", "east", "west"]
CITIES = [f"{first}{second}" for first in WORDS for second in ("ton", "ville", "field", "port")]
# Keys are user_action_day.
KEY_FILTERS = {
    "prefix, 10%": "PrefixFilter('3')",
    "prefix, 0.1%": "PrefixFilter('314')",
    "fuzzy, 2%": "FuzzyRowFilter('??????_07', '111111000')",
}


@dataclass
class Shape:
    name: str
    table: pa.Table
    families: dict[str, list[str]]
    filters: dict[str, str]

    def cells(self, row: dict) -> Iterator[tuple[str, str, object]]:
        for family, columns in self.families.items():
            pairs = row[family] if columns == [family] else [(name, row[name]) for name in columns]
            yield from ((family, qualifier, value) for qualifier, value in pairs)


def _keys(rng: random.Random) -> list[str]:
    numbers = sorted(rng.sample(range(10**6 * 50 * 365), ROWS))
    return [f"{n // (50 * 365):06}_{n // 365 % 50:02}_{n % 365:03}" for n in numbers]


def _filters(family: str, column_prefix: str) -> dict[str, str]:
    city_test = f"'{family}', 'city', =, 'binary:redton'"
    return {
        "one column's value": f"SingleColumnValueFilter({city_test}, true, true)",
        "any value": "ValueFilter(=, 'binary:redton')",
        "substring": "ValueFilter(=, 'substring:Quick Red')",
        **KEY_FILTERS,
        "column prefix": f"ColumnPrefixFilter('{column_prefix}')",
        "qualifier": "QualifierFilter(=, 'binary:city')",
    }


def _typed_columns() -> Shape:
    rng = random.Random(1)
    makers = {
        "age": lambda: rng.randint(18, 90),
        "city": lambda: rng.choice(CITIES),
        "email": lambda: f"{rng.choice(WORDS)}{rng.randrange(10**6)}@example.org",
        "note": lambda: " ".join(rng.choices(WORDS, k=rng.randint(2, 8))),
        "plan": lambda: rng.choice(["free", "basic", "pro"]),
        "clicks": lambda: int(rng.expovariate(0.01)),
        "price": lambda: rng.randrange(10**5) / 100,
        "score": rng.random,
        "seen_first": lambda: rng.randrange(1_600_000_000, 1_700_000_000),
        "seen_last": lambda: rng.randrange(1_700_000_000, 1_800_000_000),
    }
    columns = {name: [make() for _ in range(ROWS)] for name, make in makers.items()}
    families = {"info": [*makers][:5], "stats": [*makers][5:]}
    table = pa.table({"key": _keys(rng), **columns})
    return Shape("typed columns", table, families, _filters("info", "seen"))


def _map_family() -> Shape:
    rng = random.Random(2)
    qualifiers = [f"{kind}_{i:02}" for kind in ("count", "note", "tag") for i in range(20)]

    def value(qualifier: str) -> bytes:
        if qualifier.startswith("count"):
            return struct.pack(">q", int(rng.expovariate(0.01)))
        words = rng.randint(2, 8) if qualifier.startswith("note") else 1
        return " ".join(rng.choices(WORDS, k=words)).encode()

    def cells() -> list[tuple[str, bytes]]:
        others = sorted(rng.sample(qualifiers, rng.randint(4, 14)))
        return [("city", rng.choice(CITIES).encode()), *((name, value(name)) for name in others)]

    maps = pa.array((cells() for _ in range(ROWS)), pa.map_(pa.string(), pa.binary()))
    table = pa.table({"key": _keys(rng), "cf": maps})
    return Shape("a map family", table, {"cf": ["cf"]}, _filters("cf", "tag_1"))


def _write_cells(shape: Shape, path: Path) -> None:
    def field(value: object) -> bytes:
        if isinstance(value, int | float):
            value = struct.pack(">q" if isinstance(value, int) else ">d", value)
        data = value.encode() if isinstance(value, str) else value
        return bytes([len(data)]) + data

    with path.open("wb") as file:
        for row in shape.table.to_pylist():
            cells = [b"".join(map(field, cell)) for cell in shape.cells(row)]
            file.write(field(row["key"]) + bytes([len(cells)]) + b"".join(cells))


@contextmanager
def _server(*command: object) -> Iterator:
    """Gives a function that sends a command, and returns the seconds and the sum."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as process:

        def ask(*fields: object) -> tuple[float, int]:
            print(*fields, sep="\t", file=process.stdin, flush=True)
            seconds, total = process.stdout.readline().split()
            return float(seconds), int(total)

        yield ask


def _race(session: Session, name: str, work: tuple[str, object], zebra, hbase) -> None:
    verb, argument = work
    hbase_verb = "scan" if verb == "rescan" else verb  # Its region is always open.
    asks = {
        "zebra": functools.partial(zebra, verb, argument),
        "hbase": functools.partial(hbase, hbase_verb, argument),
    }

    @functools.cache
    def expected() -> int:
        return asks["hbase"]("check", 0, 1)[1]

    def entrant(peer: str, setting: str, *options: int) -> Entrant:
        def run() -> float:
            return asks[peer]("time", *options)[0]

        def check() -> None:
            if not 0 < asks[peer]("check", *options)[1] == expected():
                raise AssertionError("the cells differ from HBase's")

        run()
        warm = time.monotonic() + WARMING_SECONDS
        while time.monotonic() < warm:
            run()
        return Entrant(peer, setting, run, check)

    entrants = [entrant("zebra", "")]
    for region, encoding in enumerate(ENCODINGS):
        for threads in {1, len(os.sched_getaffinity(0))} if hbase_verb == "scan" else {1}:
            setting = f"{encoding}, {threads} thread{'s' * (threads > 1)}"
            entrants.append(entrant("hbase", setting, region, threads))
    session.race(name, entrants)


def run(options: argparse.Namespace, scratch: Path) -> None:
    for make in (_typed_columns, _map_family):
        shape = make()
        table, cells, keys = (scratch / f"{shape.name}.{end}" for end in ("zebra", "cells", "keys"))
        storage = "; ".join(f"[{', '.join(c)}] AS {name}" for name, c in shape.families.items())
        zt.write(table, shape.table, storage, sort="key")
        _write_cells(shape, cells)
        keys.write_text("\n".join(random.Random(3).choices(shape.table["key"].to_pylist(), k=GETS)))
        works = {"HBase full scan": ("scan", ""), f"HBase get: {GETS:,} rows": ("get", keys)}
        works |= {f"HBase filtered: {name}": ("scan", text) for name, text in shape.filters.items()}
        works["HBase filtered: prefix, 0.1%, already open"] = (
            "rescan",
            KEY_FILTERS["prefix, 0.1%"],
        )

        print(f"\n{shape.name}: {ROWS:,} rows of about 10 cells\n{HEADER}")
        session = Session(shape.name, None, options, scratch)
        java = [*JAVA, "HBaseScans", (scratch / shape.name.replace(" ", "-")).resolve(), cells]
        with _server("cell_scans", table) as zebra, _server(*java, *shape.families) as hbase:
            for name, work in works.items():
                if options.query in name:
                    _race(session, name, work, zebra, hbase)
