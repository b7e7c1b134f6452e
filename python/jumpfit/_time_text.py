"""Durations, dates and time zones given as text."""

from __future__ import annotations

import datetime as dt
import re
from zoneinfo import ZoneInfo

_DAY = 86400.0
_YEAR = 365.2425 * _DAY  # the calendar's mean

# Case matters only where pandas' frequencies make it: M and MS are months, m and ms are not.
_UNITS = {
    r"(?i:y|yrs?|years?)|Y[SE]": _YEAR,
    r"Q[SE]?|(?i:quarters?)": _YEAR / 4,
    r"M[SE]?|(?i:mo|months?)": _YEAR / 12,
    r"(?i:w|wks?|weeks?)": 7 * _DAY,
    r"(?i:d|days?)": _DAY,
    r"(?i:h|hrs?|hours?)": 3600.0,
    r"m|(?i:t|mins?|minutes?)": 60.0,
    r"(?i:s|secs?|seconds?)": 1.0,
    r"ms|(?i:l|millis?|milliseconds?)": 1e-3,
    r"(?i:u|[u\u00b5]s|micros?|microseconds?)": 1e-6,
    r"(?i:ns?|nanos?|nanoseconds?)": 1e-9,
}
_TERM = r"(\d+(?:\.\d*)?|\.\d+) *([^\W\d]+)[ ,]*"


def duration_seconds(text: str) -> float | None:
    """The length of "90min", "1 week 2 days", "36:00:00" or "P1M"; None for anything else."""
    text = text.strip()
    iso = re.fullmatch(r"P([\d.YMWD]*)(?:T([\d.HMS]+))?", text)
    if iso:
        text = iso[1] + (iso[2] or "").lower()  # after the T, an M is a minute
    text = re.sub(r"(\d+):(\d\d):(\d\d(?:\.\d+)?)$", r"\1h\2m\3s", text)
    if not re.fullmatch(f"(?:{_TERM})+", text):
        return None
    seconds = 0.0
    for count, unit in re.findall(_TERM, text):
        length = next((_UNITS[names] for names in _UNITS if re.fullmatch(names, unit)), None)
        if length is None:
            return None
        seconds += float(count) * length
    return seconds


def iso_date(text: str) -> dt.datetime:
    """An ISO 8601 date. Before Python 3.11, fromisoformat reads only what isoformat writes."""
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)", r"\1-\2-\3", text)
    text = re.sub(r"T(\d\d)(\d\d)(\d\d)?", lambda m: f"T{m[1]}:{m[2]}:{m[3] or '00'}", text)
    text = re.sub(r"(?<=:\d\d:\d\d)[.,](\d+)", lambda m: f".{m[1]:0<6.6}", text)
    text = re.sub(r"Z$", "+00:00", text)
    text = re.sub(r"(:[\d.]+[-+]\d\d)(\d\d)?$", lambda m: f"{m[1]}:{m[2] or '00'}", text)
    return dt.datetime.fromisoformat(text)


def time_zone(name: str) -> dt.tzinfo | None:
    """A zone as Arrow and polars name it: "Europe/Berlin" or "+01:00"."""
    if name == "UTC":  # needs no zone database
        return dt.timezone.utc
    return dt.datetime.strptime(name, "%z").tzinfo if name[0] in "+-" else ZoneInfo(name)
