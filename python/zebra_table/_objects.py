"""Makes the objects of the values that the extension module does not make by itself."""

import datetime as dt
import decimal
import functools
import re
import zoneinfo
from collections.abc import Callable
from typing import Any

from ._values import EPOCH, NANOSECONDS, split_type


@functools.cache
def converter(column_type: str) -> Callable[[Any], object]:
    """The function that takes a decimal's text, or a count of the type's unit.

    What `datetime` cannot hold exactly, such as a nanosecond, stays a count.
    """
    kind, unit, zone = split_type(column_type)
    if kind.startswith("decimal"):
        return decimal.Decimal
    nanoseconds = NANOSECONDS[unit or "day"]
    from_span = _from_span(kind, zone)

    def convert(count: int) -> object:
        microseconds, rest = divmod(count * nanoseconds, 1000)
        try:
            return count if rest else from_span(dt.timedelta(0, 0, microseconds))
        except OverflowError:
            return count

    return convert


def _from_span(kind: str, zone: str) -> Callable[[dt.timedelta], object]:
    if kind == "duration":
        return lambda span: span
    if kind == "date":
        return EPOCH.date().__add__
    if kind == "time":
        return lambda span: (EPOCH + span).time()
    if not zone:
        return EPOCH.__add__
    epoch, local = EPOCH.replace(tzinfo=dt.UTC), _time_zone(zone.strip(" '\""))
    return lambda span: (epoch + span).astimezone(local)


def _time_zone(name: str) -> dt.tzinfo:
    """UTC shows the same instant where the zone is not known."""
    try:
        if re.fullmatch(r"[+-]\d\d:?\d\d", name):
            return dt.datetime.strptime(name, "%z").tzinfo or dt.UTC
        return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return dt.UTC
