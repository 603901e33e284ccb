"""The date, the time and the zone in a hand's header."""

import re
import warnings
from contextlib import suppress
from datetime import datetime
from typing import Any

from razz.history._zones import UTC_OFFSET, offset_beside

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?i:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = re.compile(
    r"(?=[\dADFJMNOSadfjmnos])"  # which passes over most places quickly
    r"(?<![\d#-])(?:(?P<year>\d{4})(?P<mark>[/.-])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)"
    r"|(?P<first>\d\d?)(?P<sign>[/.-])(?P<second>\d\d?)(?P=sign)(?P<last>\d{4})"
    rf"|(?P<words>{_MONTH} {_DAY},? \d{{4}}|{_DAY}[ -]{_MONTH},?[ -]\d{{4}}))(?!\d)"
)
_TIME = re.compile(
    r"(\d\d?):(\d\d)(?::(\d\d))?(?: ?([AaPp])[Mm]\b)?(?: \(?([A-Z]{2,5})\b)?"
    r"([+-]\d\d?(?::?\d\d)?(?![\d/.]))?"
)
# How most headers end, which is much quicker to find.
_USUAL = re.compile(r" - (\d{4})/(\d\d)/(\d\d) (\d\d?):(\d\d):(\d\d) ([A-Z]{2,4})(?<![AP]M)$")
_LONGEST = 60  # a date and a time, at the header's end


def when_in(line: str, *, is_english: bool) -> dict[str, Any]:
    """As PHH's fields. A room may follow its own clock with New York's, in brackets."""
    own, _, other = (
        line.rpartition(" [") if line.endswith("ET]") or " ET - " in line[-20:] else ("", "", "")
    )
    found = _moment_in(own or line, is_english=is_english)
    twin = _moment_in(other, is_english=is_english) if own else None
    if (found := found or twin) is None:
        return {}
    when, zone, offset = found
    fields = {"year": when.year, "month": when.month, "day": when.day, "time": when.time()}
    if twin and zone != twin[1] == "ET":
        offset = offset_beside(when, twin[0])
    if offset is not None:
        fields[UTC_OFFSET] = offset
    if zone and not (offset and zone in ("UTC", "GMT")):
        fields["time_zone_abbreviation"] = zone
    return fields


def _moment_in(text: str, *, is_english: bool) -> tuple[datetime, str, int | None] | None:
    """With its zone, and any seconds by which it is said to be ahead of UTC."""
    if usual := _USUAL.search(text):
        year, month, day_of_month, hour, minute, second = map(int, usual.groups()[:6])
        with suppress(ValueError):
            return datetime(year, month, day_of_month, hour, minute, second), usual[7], None
    # A tournament's name may hold a time or a date too, so the last of each is taken.
    for part in (text[-_LONGEST:], text):
        times, dates = _TIME.findall(part), list(_DATE.finditer(part))
        if times and dates:
            break
    else:
        return None
    hours, minutes, seconds, half, zone, ahead = times[-1]
    hour = int(hours) % 12 + 12 * (half in "Pp") if half else int(hours)
    try:
        day = _day_in(dates[-1], is_english=is_english)
        return day and (
            datetime(*day, hour, int(minutes), int(seconds or 0)),
            zone,
            _seconds_in(ahead),
        )
    except ValueError:
        return None


def _seconds_in(offset: str) -> int | None:
    """As in GMT+3 or UTC-03:30."""
    if not (digits := offset[1:].replace(":", "")):
        return None
    hours, minutes = divmod(int(digits), 100) if len(digits) > 2 else (int(digits), 0)
    return int(offset[0] + "60") * (60 * hours + minutes)


def _day_in(date: re.Match[str], *, is_english: bool) -> tuple[int, int, int] | None:
    if date["year"]:
        return int(date["year"]), int(date["month"]), int(date["day"])
    if words := date["words"]:
        day, year = map(int, re.findall(r"\d+", words))
        return year, _MONTHS.index(re.findall(_MONTH, words)[0][:3].lower()) + 1, day
    first, second, year = int(date["first"]), int(date["second"]), int(date["last"])
    if second > 12:
        return year, first, second
    if is_english and date["sign"] != "." and second != first <= 12:
        warnings.warn(
            f"the date {date[0]} could have its day or its month first, so its hand has no time: "
            "write the year first",
            stacklevel=1,
        )
        return None
    return year, second, first
