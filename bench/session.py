"""One data set under measurement: its files, and the printing of its results."""

import argparse
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa

from datasets import Dataset
from engines import FORMATS, PARQUET_PEERS, VERSIONS, Format, read_back
from race import Entrant, best_of_each_peer, fastest, race, require_equal, timed

HEADER = f"{'':38}{'Zebra':>10}{'vs Parquet':>12}{'vs best':>9}  each peer at its best"


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def print_row(name: str, zebra: str, ratios: list[float | None], peers: list[str]) -> None:
    parquet, best = ("" if ratio is None else f"{ratio:.2f}x" for ratio in ratios)
    print(f"{name:38}{zebra:>10}{parquet:>12}{best:>9}  {'; '.join(peers)}", flush=True)


def _duration(entrant: Entrant) -> str:
    value, unit = entrant.seconds * 1000, "ms"
    if value < 1:
        value, unit = value * 1000, "µs"
    digits = 0 if value >= 100 else 1 if value >= 1 else 2
    return f"{'' if entrant.times else '~'}{value:.{digits}f} {unit}"


@dataclass
class Session:
    data: Dataset | None
    options: argparse.Namespace
    scratch: Path
    formats: dict[str, Format] = field(default_factory=lambda: FORMATS)

    def includes(self, peer: str) -> bool:
        return peer == "zebra" or peer in self.options.peers

    def stored(self, format_name: str) -> Path:
        """The data in that format. Only the peers' files are kept from run to run."""
        format = self.formats[format_name]
        folder = self.scratch if format.peer == "zebra" else self.options.data / "_".join(VERSIONS)
        path = folder / f"{self.data.name}.{format_name}"
        if not path.exists():
            folder.mkdir(exist_ok=True)
            format.write(format.prepare(self.data.table), self.scratch / "new")
            (self.scratch / "new").rename(path)
            os.sync()
        return path

    def writer(
        self,
        peer: str,
        setting: str,
        write: Callable[[Path], object],
        expected: Callable[[], pa.Table],
        read: Callable[[str, Path], pa.Table] = read_back,
    ) -> Entrant:
        """An entrant that writes a file. That is deleted at once, lest its flush slow the next."""
        path = self.scratch / "output"

        def run() -> float:
            seconds = timed(lambda: write(path))
            remove(path)
            return seconds

        def check() -> None:
            write(path)
            require_equal(read(peer, path), expected())
            remove(path)

        return Entrant(peer, setting, run, check)

    def race(self, name: str, entrants: list[Entrant]) -> None:
        """Requires that Zebra comes first."""
        entrants = [entrant for entrant in entrants if self.includes(entrant.peer)]
        race(entrants, self.options.repeats, self.options.every_peer, self.options.check)
        self.report(name, entrants)

    def report(self, name: str, entrants: list[Entrant]) -> None:
        """Requires that they have run, and that Zebra comes first."""
        zebra, *peers = best_of_each_peer(entrants)
        bests = [fastest(peer for peer in peers if peer.peer in PARQUET_PEERS), fastest(peers)]
        peers.sort(key=lambda peer: peer.seconds)
        print_row(
            name,
            _duration(zebra),
            [best and best.seconds / zebra.seconds for best in bests],
            [f"{peer.peer} {_duration(peer)} ({peer.setting})" for peer in peers],
        )
