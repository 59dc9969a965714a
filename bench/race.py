"""Runs Zebra and its peers in turn on one piece of work."""

import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

import pyarrow as pa

from results import PARQUET_PEERS

# A setting that takes this many times as long as the best of its kind is clearly beaten.
BEATEN = 1.5
# A first try may have paid for a cold start. It is repeated if it took under SHORT seconds, or if
# it was beaten by less than DOUBTFUL times.
SHORT = 0.25
DOUBTFUL = 4


@dataclass
class Entrant:
    peer: str
    setting: str
    run: Callable[[], float]  # Does the work once, and returns the seconds that it took.
    check: Callable[[], None]  # Raises if the result of the work is wrong.
    first_try: float = 0.0
    times: list[float] = field(default_factory=list)

    @property
    def seconds(self) -> float:
        return statistics.median(self.times) if self.times else self.first_try


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def fastest(entrants: Iterable[Entrant]) -> Entrant | None:
    """One that was timed in full goes before one that was only tried."""
    return min(entrants, key=lambda entrant: (not entrant.times, entrant.seconds), default=None)


def best_of_each_peer(entrants: list[Entrant]) -> list[Entrant]:
    peers = dict.fromkeys(entrant.peer for entrant in entrants)
    return [fastest(entrant for entrant in entrants if entrant.peer == peer) for peer in peers]


def require_equal(actual: pa.Table | Iterable[Any], expected: pa.Table) -> None:
    """The same values in the same order. A stream of batches is never held whole."""
    done = 0
    for batch in [actual] if isinstance(actual, pa.Table) else map(pa.table, actual):
        _require_same_values(batch, expected.slice(done, batch.num_rows))
        done += batch.num_rows
    if done != expected.num_rows:
        raise AssertionError(f"it has {done} rows, not {expected.num_rows}")


def _require_same_values(actual: pa.Table, expected: pa.Table) -> None:
    """Engines differ in layouts and in the types they infer."""
    if actual.column_names != expected.column_names:
        raise AssertionError(f"the columns are {actual.column_names}")
    for name in expected.column_names:
        values, type = actual[name], expected[name].type
        if pa.types.is_integer(values.type) and pa.types.is_decimal(type):
            values = values.cast(pa.decimal128(38, type.scale))
        if values.type == pa.uuid():
            values = pa.chunked_array([[str(value) for value in values.to_pylist()]])
        if not values.cast(type).equals(expected[name]):
            raise AssertionError(f"column {name} differs")


def race(entrants: list[Entrant], repeats: int, every_peer: bool, check: bool) -> None:
    """Tries each entrant, and times Zebra and those that are not clearly beaten."""

    def lag(entrant: Entrant) -> float:
        if entrant.peer == "zebra" or every_peer:
            rivals = [entrant.peer]
        elif entrant.peer in PARQUET_PEERS:
            rivals = PARQUET_PEERS
        else:
            rivals = [other.peer for other in entrants if other.peer != "zebra"]
        best = min(other.first_try for other in entrants if other.peer in rivals)
        return entrant.first_try / best

    for entrant in entrants:
        entrant.first_try = entrant.run()
    for entrant in entrants:
        if entrant.first_try < SHORT or BEATEN < lag(entrant) < DOUBTFUL:
            entrant.first_try = min(entrant.first_try, entrant.run())
    finalists = [entrant for entrant in entrants if lag(entrant) <= BEATEN]
    for entrant in finalists if check else []:
        try:
            entrant.check()
        except AssertionError as error:
            raise SystemExit(
                f"wrong result from {entrant.peer} {entrant.setting}: {error}"
            ) from None
    for _ in range(repeats):
        for entrant in finalists:
            entrant.times.append(entrant.run())
