"""Reads columns of text as dates. pandas parses; this refuses what it would have to guess."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable
from dataclasses import replace
from datetime import timezone

import numpy as np
import pandas as pd

from .._arrays import Floats
from .cells import MONTH, YEAR, Column

_COMPACT_MONTH = re.compile(rf"{YEAR}\.?{MONTH}|{MONTH}\.{YEAR}")
_SERIAL = re.compile(r"[2-4]\d{4}(?:[.,]\d*)?")  # 1954 to 2036
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)[-/. ]+(\d\d?)[-/. ]+\d{4}")
_OFFSET = re.compile(r":\d\d(?:[.,]\d+)? ?(Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)$")
_FIELDS = ("%Y", "%m", "%d", "%H", "%M", "%S")

# Since version 2, pandas holds all cells to its guess from the first, unless it is told not to.
_ANY_FORMAT = None if pd.__version__.startswith("1.") else "mixed"


def require_no_coded_dates(column: Column) -> None:
    """Refuses an x whose numbers probably stand for dates."""

    def all_are(pattern: re.Pattern[str]) -> bool:
        return any(column) and all(map(pattern.fullmatch, filter(None, column)))

    if all_are(_COMPACT_MONTH) and len(set(column.texts)) > 12:
        meaning, option = "a month", "such as %Y%m"
    elif re.search("dat[eu]|time", column.name, re.I) and all_are(_SERIAL):
        meaning, option = "a spreadsheet's day number", "excel"
    elif re.search("dat[eu]", column.name, re.I) and all_are(re.compile(r"\d{5,8}")):
        meaning, option = "a date", "such as %y%m%d"
    else:
        return
    raise column.refusal(
        next(filter(None, column.texts)),
        f"may be {meaning}; pass --date-format {option}, or --date-format none",
    )


def counted_dates(counts: Floats, date_format: str) -> pd.DatetimeIndex:
    """A spreadsheet's day numbers, which are exact to about a millisecond, or Unix times."""
    if date_format == "excel":
        return pd.to_datetime(np.rint(counts * 86_400_000), unit="ms", origin="1899-12-30")
    # Seconds stay below 1e10 until 2286; milliseconds pass it in April 1970.
    steps = np.searchsorted([1e10, 1e13, 1e16], np.nanmax(np.abs(counts), initial=0))
    return pd.to_datetime(np.rint(counts * 1e6 / 1000.0**steps), unit="us", utc=True)


def join_dates(parts: list[Column], date_format: str | None) -> pd.DatetimeIndex:
    """Dates from several columns: year, month, day and so on, or a date and a time of day."""
    *days, clock = parts
    if not days:
        return read_dates(clock, date_format)
    if any(":" in text for text in clock.texts[:100]) and not re.search(
        "%[HIT]", date_format or ""
    ):
        return _add_clock(join_dates(days, date_format), clock)
    rows = zip(*(part.texts for part in parts))
    texts = [" ".join(row) if all(row) else "" for row in rows]
    column = Column.of(" ".join(part.name for part in parts), texts, clock.lines)
    first = next(filter(None, texts), "")
    if date_format is None:
        if not re.fullmatch(r"\d{4}( \d\d?){1,5}", first):
            raise column.refusal(first, "needs --date-format, such as '%Y%m%d %H%M' or '%Y %j'")
        date_format = " ".join(_FIELDS[: len(parts)])
    return read_dates(column, date_format)


def _add_clock(days: pd.DatetimeIndex, clock: Column) -> pd.DatetimeIndex:
    """The clock is read on a day of its own, so that --date-format need only describe the date."""
    texts = [text and f"2000-01-01 {text}".replace("01 24:", "02 00:") for text in clock.texts]
    times = read_dates(clock.with_texts(texts), None, shown=clock)
    since_midnight = times.tz_localize(None) - pd.Timestamp("2000-01-01")
    return (days.tz_localize(None).normalize() + since_midnight).tz_localize(times.tz)


def read_dates(
    column: Column, date_format: str | None, shown: Column | None = None
) -> pd.DatetimeIndex:
    """Dates with their offset, or in UTC if they have several. Refusals quote from `shown`."""
    shown = shown or column
    given = list(filter(None, column.texts))
    forms = _one_of_each_form(column)
    day_first = date_format is None and _is_day_first(column, given, forms)
    zoned = [_OFFSET.search(text) is not None for text in forms]
    if any(zoned) and not all(zoned):
        raise shown.unreadable(
            shown.texts[column.texts.index(forms[zoned.index(False)])],
            "has no time zone, but other dates have",
        )
    style = {"format": date_format or _ANY_FORMAT, "dayfirst": day_first}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about guessing, which the checks here stand in for
        dates = pd.to_datetime(column.texts, utc=any(zoned), errors="coerce", **style)
    for row in np.flatnonzero(dates.isna()):
        if column.texts[row]:
            raise shown.unreadable(
                shown.texts[row], "cannot be read as a date (see --date-format, -x and --no-x)"
            )
    if any(zoned) and len(offsets(_one_of_each_ending(given))) == 1:
        return dates.tz_convert(timezone(pd.to_datetime(given[0], **style).utcoffset()))
    return dates


def offsets(texts: Iterable[str]) -> set[str]:
    """The different offsets from UTC that these dates end in; "" stands for none."""
    return {match[1] if match else "" for match in map(_OFFSET.search, filter(None, texts))}


def _one_of_each_ending(texts: list[str]) -> Iterable[str]:
    return {text[-len("+00:00") :]: text for text in texts}.values()


def _one_of_each_form(column: Column) -> list[str]:
    """The first of all the texts that differ only in their digits."""
    forms = column.joined.translate(str.maketrans("123456789", "0" * 9))
    firsts: dict[str, str] = {}
    for form, text in zip(replace(column, joined=forms), column.texts):
        if form not in firsts:
            firsts[form] = text
    return list(filter(None, firsts.values()))


def _is_day_first(column: Column, given: list[str], forms: list[str]) -> bool:
    """The order of day and month, which the dates themselves must settle."""
    year_first = bool(given) and given[0][:4].isdigit()
    for text in forms:
        if not (text[:4].isdigit() if year_first else re.search(r"\d{4}", text)):
            raise column.unreadable(
                text,
                "is not written like the first date"
                if year_first
                else "is neither a number nor a date with a four-digit year (see -x, --label, and "
                "--date-format, such as %d/%m/%y or %H:%M)",
            )
    fields = [] if year_first else [match for match in map(_YEAR_LAST.search, given) if match]
    if not fields:
        return False
    day_first, month_first = (any(int(match[k]) > 12 for match in fields) for k in (1, 2))
    if not month_first and all(match[0].count(".") == 2 for match in fields):
        return True  # no country writes month.day.year
    if day_first == month_first:
        raise column.refusal(
            fields[0].string,
            "may have the day or the month first; pass --date-format, such as %d/%m/%Y or %m/%d/%Y",
        )
    return day_first
