"""The result of one row on one data set, and files of them: a JSON object on each line."""

import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from pathlib import Path

PARQUET_PEERS = ["polars", "duckdb", "pyarrow"]
# The ratio that each kind of work aims for, where that is not 2.
TARGETS = {"HBase filtered": 10, "engines": 1.5, "verify": 0.5}
# For each unit, the multiples that figures are shown in.
MULTIPLES = {
    "seconds": [(1e-3, "ms"), (1e-6, "µs")],
    "bytes": [(1e6, "MB"), (1e3, "kB")],
    "MiB": [(1, "MiB")],
}


@dataclass
class Figure:
    peer: str
    setting: str
    value: float
    tried_only: bool = False  # It was clearly beaten, and so was neither checked nor repeated.


@dataclass
class Result:
    data: str
    work: str  # Its kind, and after a colon which of that kind.
    unit: str
    zebra: float
    peers: list[Figure] = field(default_factory=list)  # Each peer at its best.

    @property
    def kind(self) -> str:
        return self.work.partition(":")[0]

    @property
    def target(self) -> float:
        return 1 if self.unit == "bytes" else TARGETS.get(self.kind, 2)

    def best(self, parquet: bool = False) -> Figure | None:
        """One that was timed in full goes before one that was only tried."""
        peers = [each for each in self.peers if not parquet or each.peer in PARQUET_PEERS]
        return min(peers, key=lambda each: (each.tried_only, each.value), default=None)

    def ratio(self, parquet: bool = False) -> float | None:
        """Above 1, Zebra is faster or smaller."""
        best = self.best(parquet)
        return best and best.value / self.zebra

    def show(self, figure: Figure | None = None) -> str:
        """That figure or Zebra's, with its unit."""
        value = figure.value if figure else self.zebra
        multiples = MULTIPLES[self.unit]
        size, name = next((each for each in multiples if value >= each[0]), multiples[-1])
        value /= size
        digits = 0 if value >= 100 or self.unit == "MiB" else 1 if value >= 10 else 2
        return f"{'~' if figure and figure.tried_only else ''}{value:,.{digits}f} {name}"

    def append_to(self, path: Path) -> None:
        with path.open("a") as file:
            print(json.dumps(asdict(self)), file=file)


def load(paths: Iterable[Path]) -> list[Result]:
    """Where a row was run again, the last result counts."""
    results = {}
    for path in paths:
        for fields in map(json.loads, path.read_text().splitlines()):
            fields["peers"] = [Figure(**each) for each in fields["peers"]]
            results[fields["data"], fields["work"]] = Result(**fields)
    return list(results.values())
