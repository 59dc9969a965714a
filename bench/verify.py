"""The row that verifies a whole table, against Zebra's own full scan of it."""

import collections
import statistics

import pyarrow as pa

import zebra_table as zt
from race import timed
from results import Figure
from session import Session


def verify(session: Session) -> None:
    path = session.stored("zebra-default")

    def check() -> None:
        if (found := zt.verify(path))["status"] != "ok":
            raise SystemExit(f"a sound table was not found to be so: {found}")

    def scan() -> None:
        collections.deque(pa.RecordBatchReader.from_stream(zt.open(path)), maxlen=0)

    turns = [(timed(check), timed(scan)) for _ in range(1 + session.options.repeats)]
    checking, scanning = (statistics.median(times) for times in zip(*turns[1:], strict=True))
    session.record("verify", "seconds", checking, [Figure("zebra", "its full scan", scanning)])
