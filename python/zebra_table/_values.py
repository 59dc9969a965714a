"""Converts the row values that the extension module does not take as they are."""

import datetime as dt
import decimal
from typing import Any

from ._errors import InvalidArgument

NANOSECONDS = {"day": 86_400 * 10**9, "s": 10**9, "ms": 10**6, "us": 10**3, "ns": 1}
EPOCH = dt.datetime(1970, 1, 1)
_MAX_DIGITS = 38


def convert(name: str, column_type: str, value: Any) -> object:
    try:
        if isinstance(value, dt.date | dt.time | dt.timedelta):
            return _count_of_units(column_type, value)
        if isinstance(value, decimal.Decimal | int):
            return _decimal_words(decimal.Decimal(value))
        if getattr(value, "shape", None) == () and value.dtype.kind in "biuf":  # NumPy's scalars.
            return value.item()
        if getattr(value, "shape", None) == () and value.dtype.kind in "Mm":
            return _numpy_count(column_type, value)
        raise ValueError("Zebra has no such type")
    except ValueError as error:
        column = f"the {column_type} column {name!r}"
        raise InvalidArgument(
            f"this {type(value).__name__} does not fit {column}: {error}"
        ) from None


def split_type(column_type: str) -> tuple[str, str, str]:
    """The kind, unit and zone of a temporal type."""
    kind, _, arguments = column_type.removesuffix(")").partition("(")
    unit, _, zone = arguments.partition(",")
    return kind, unit, zone


def _count_of_units(column_type: str, value: dt.date | dt.time | dt.timedelta) -> int:
    kind, unit, zone = split_type(column_type)
    if isinstance(value, dt.datetime | dt.time) and (value.utcoffset() is not None) != bool(zone):
        raise ValueError("one has a time zone and the other has none")
    if isinstance(value, dt.datetime):
        value_kind, span = "timestamp", value - EPOCH.replace(tzinfo=dt.UTC if zone else None)
    elif isinstance(value, dt.date):
        value_kind, span = "date", value - EPOCH.date()
    elif isinstance(value, dt.time):
        value_kind, span = "time", dt.datetime.combine(EPOCH, value) - EPOCH
    else:
        value_kind, span = "duration", value
    if value_kind != kind:
        raise ValueError(f"it is a {value_kind}")
    microseconds = (span.days * 86_400 + span.seconds) * 10**6 + span.microseconds
    nanoseconds = microseconds * 1000 + int(getattr(span, "nanoseconds", 0))  # As pandas has.
    return _in_unit(nanoseconds, unit)


def _numpy_count(column_type: str, value: Any) -> int | None:
    item = value.item()  # A bare count if no class of `datetime` has its unit; None for NaT.
    if item is None:
        return None
    kind, unit, zone = split_type(column_type)
    if zone:
        raise ValueError("one has a time zone and the other has none")
    if kind not in (("timestamp", "date") if value.dtype.kind == "M" else ("duration",)):
        raise ValueError("it is another kind of value")
    if isinstance(item, int):
        if not value.dtype.name.endswith("[ns]"):
            raise ValueError("its unit or its year is out of range")
        return _in_unit(item, unit)
    if isinstance(item, dt.date):
        item -= EPOCH if isinstance(item, dt.datetime) else EPOCH.date()
    return _in_unit(item // dt.timedelta(microseconds=1) * 1000, unit)


def _in_unit(nanoseconds: int, unit: str) -> int:
    count, rest = divmod(nanoseconds, NANOSECONDS[unit or "day"])
    if rest:
        raise ValueError("it is finer than the column's unit")
    if abs(count) >= 2**63:
        raise ValueError("it is out of range")
    return count


def _decimal_words(value: decimal.Decimal) -> tuple[int, int, int]:
    exact = decimal.Context(_MAX_DIGITS, Emin=-1, Emax=_MAX_DIGITS - 1, traps=[])
    normal = exact.normalize(value)
    exponent = normal.as_tuple().exponent
    if not isinstance(exponent, int) or normal != value:
        raise ValueError(f"it is not a finite number of at most {_MAX_DIGITS} digits")
    scale = max(0, -exponent)
    return *divmod(int(exact.scaleb(normal, scale)), 2**64), scale
