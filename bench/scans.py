"""The rows that read: full scan and filtered scan."""

import collections
import functools
from collections.abc import Callable, Iterable

import pyarrow as pa

from engines import SCANNERS, Scanner
from queries import Query
from race import Entrant, require_equal, timed
from session import Session


def _entrant(
    session: Session, scanner: Scanner, query: Query, expected: Callable[[], pa.Table]
) -> Entrant:
    path = session.stored(scanner.format)
    return Entrant(
        scanner.peer,
        scanner.setting,
        run=lambda: timed(lambda: collections.deque(scanner.scan(path, query), maxlen=0)),
        check=lambda: require_equal(scanner.scan(path, query), expected()),
    )


def race_scans(
    session: Session, row: str, queries: list[Query], scanners: Iterable[Scanner] = SCANNERS
) -> None:
    scanners = [scanner for scanner in scanners if session.includes(scanner.peer)]
    if session.is_huge:
        scanners = [each for each in scanners if session.formats[each.format].peer != "polars"]
    for query in queries:
        if session.options.query in query.name:
            expected = functools.cache(functools.partial(query.answer, session.data.table))
            entrants = [_entrant(session, scanner, query, expected) for scanner in scanners]
            session.race(f"{row}: {query.name}", entrants)


def full_scan(session: Session) -> None:
    race_scans(session, "full scan", session.data.full_scans())


def filtered_scan(session: Session) -> None:
    race_scans(session, "filtered scan", session.data.filtered_scans())
