"""The moment at which a hand was played, from its own clock and that clock's zone."""

from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from razz.history._record import Record

NEW_YORK = "America/New_York"
UTC_OFFSET = "_utc_offset"  # in seconds, for a zone that no name settles

# Rooms keep one label all year, so their CET is in summer time too.
_REGIONS = {
    "ET": NEW_YORK,
    "CT": "America/Chicago",
    "MT": "America/Denver",
    "PT": "America/Los_Angeles",
    "AT": "America/Halifax",
    "NT": "America/St_Johns",
    "AKT": "America/Anchorage",
    "BRT": "America/Sao_Paulo",
    "ART": "America/Argentina/Buenos_Aires",
    "WET": "Europe/Lisbon",
    "CET": "Europe/Berlin",
    "EET": "Europe/Helsinki",
    "MSK": "Europe/Moscow",
    "CCT": "Asia/Shanghai",
    "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
}
_HOURS_AHEAD = {
    "UTC": 0,
    "GMT": 0,
    "WEST": 1,
    "BST": 1,
    "CEST": 2,
    "EEST": 3,
    "JST": 9,
    "HST": -10,
    "EST": -5,
    "EDT": -4,
    "CDT": -5,
    "MST": -7,
    "MDT": -6,
    "PST": -8,
    "PDT": -7,
    "AWST": 8,
    "ACST": 9.5,
    "AEST": 10,
    "AEDT": 11,
}


def moment_of(record: Record) -> datetime | None:
    """`record.time`, with its zone if it has a time of day and that zone is known."""
    time, details = record.time, dict(record._details)
    if time is None or "time" not in details:
        return time
    offset = details.get(UTC_OFFSET)
    if type(offset) is int and abs(offset) < 24 * 3600:
        return time.replace(tzinfo=timezone(timedelta(seconds=offset)))
    for name in (details.get("time_zone"), details.get("time_zone_abbreviation")):
        if isinstance(name, str) and len(name) < 100 and (zone := _zone_called(name)):
            return time.replace(tzinfo=zone)
    return time


def timestamp_of(record: Record) -> float | None:
    """A time with no zone counts as New York's, as it is labelled in PokerStars text."""
    if (moment := moment_of(record)) is None:
        return None
    moment = moment if moment.tzinfo else moment.replace(tzinfo=_zone_called("ET"))
    if (stamp := moment.timestamp()) <= moment.replace(fold=1).timestamp():
        return stamp
    # The zone skips this hour in spring, though the file's clock did not. Its order is kept.
    past_the_hour = stamp % 3600
    return stamp - past_the_hour - 1 + past_the_hour / 3600


def offset_beside(time: datetime, in_new_york: datetime) -> int | None:
    """Of the clock that shows `time` when New York's shows the other."""
    offset = time - in_new_york + (ZoneInfo(NEW_YORK).utcoffset(in_new_york) or timedelta())
    return int(offset.total_seconds()) if abs(offset) < timedelta(days=1) else None


def fields_of_time(time: datetime) -> dict[str, Any]:
    """As PHH has them."""
    fields: dict[str, Any] = {
        "year": time.year,
        "month": time.month,
        "day": time.day,
        "time": time.time(),
    }
    if (offset := time.utcoffset()) is None:
        return fields
    zone = getattr(time.tzinfo, "key", None)
    fields |= {"time_zone": zone} if zone else {"time_zone_abbreviation": time.tzname() or ""}
    if time.fold or not (zone or time.tzname() == "UTC"):
        fields[UTC_OFFSET] = int(offset.total_seconds())
    return fields


@lru_cache
def _zone_called(name: str) -> tzinfo | None:
    if name in _HOURS_AHEAD:
        return timezone(timedelta(hours=_HOURS_AHEAD[name]))
    with suppress(ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(_REGIONS.get(name, name))
    return None
