"""One data set under measurement: its files, and the printing of its results."""

import argparse
import os
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pyarrow as pa

from datasets import Dataset
from engines import FORMATS, VERSIONS, Format, scan_back
from race import Entrant, best_of_each_peer, race, require_equal, timed
from results import Figure, Result

MEMORY = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
HEADER = f"{'':46}{'Zebra':>10}{'vs Parquet':>12}{'vs best':>9}  each peer at its best"


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


@dataclass
class Session:
    name: str
    data: Dataset | None
    options: argparse.Namespace
    scratch: Path
    formats: dict[str, Format] = field(default_factory=lambda: FORMATS)

    def includes(self, peer: str) -> bool:
        return peer == "zebra" or peer in self.options.peers

    @property
    def is_huge(self) -> bool:
        """Whether there is no memory for Polars to hold a copy of all the rows."""
        return self.data.table.nbytes > MEMORY / 4

    def writes(self, format: Format) -> bool:
        return self.includes(format.peer) and not (self.is_huge and format.peer == "polars")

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
        read: Callable[[str, Path], pa.Table | Iterable[Any]] = scan_back,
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
        figures = [Figure(each.peer, each.setting, each.seconds, not each.times) for each in peers]
        self.record(name, "seconds", zebra.seconds, figures)

    def record(self, name: str, unit: str, zebra: float, peers: Iterable[Figure] = ()) -> None:
        name = f"one thread: {name}" if self.options.one_thread else name
        name = f"AVX2 alone: {name}" if self.options.avx2 else name
        result = Result(self.name, name, unit, zebra, sorted(peers, key=lambda peer: peer.value))
        ratios = result.ratio(parquet=True), result.ratio()
        parquet, best = (f"{ratio:.2f}x" if ratio else "" for ratio in ratios)
        each = (f"{peer.peer} {result.show(peer)} ({peer.setting})" for peer in result.peers)
        print(f"{name:46}{result.show():>10}{parquet:>12}{best:>9}  {'; '.join(each)}", flush=True)
        if self.options.save:
            result.append_to(self.options.save)
