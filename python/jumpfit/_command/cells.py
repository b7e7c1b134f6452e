"""Reads a column of text as numbers or dates, and refuses what could be read in two ways."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timezone

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._arrays import Floats, require_exact_enough

_MISSING = ("", "na", "n/a", "nan", "-nan", "null", "none", "-", "--", "?", ".")
_SHEET_ERRORS = ("#N/A", "#DIV/0!", "#NUM!", "#VALUE!", "#REF!", "#NAME?", "#NULL!")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_WEEKDAY = r"(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
_DATE_WORDS = re.compile(rf"{_MONTH}|{_WEEKDAY}|(?<=\d)(?:st|nd|rd|th)|[ap]m|utc|gmt", re.I)
_VALUE = re.compile(r"\W*\d[\d\W]*(?:[eETQ][\d\W]+)?Z?|[-+]?inf", re.I)

# Spaces, thin or not, and apostrophes can only group digits.
_GROUPING = " \u00a0\u2009\u202f'\u2019"
_UNIT_SIGNS = "%$€£¥° \u00a0"
_MINUS_SIGNS = str.maketrans("\u2212\u2013", "--")

_YEAR, _MONTH_NUMBER = r"(?:1[89]|20)\d\d", r"(?:0[1-9]|1[0-2])"
_COMPACT_DATE = re.compile(rf"{_YEAR}{_MONTH_NUMBER}(?:0[1-9]|[12]\d|3[01])(?:\d{{4}}|\d{{6}})?")
_COMPACT_MONTH = re.compile(rf"{_YEAR}\.?{_MONTH_NUMBER}|{_MONTH_NUMBER}\.{_YEAR}")
_SERIAL = re.compile(r"[2-4]\d{4}(?:[.,]\d*)?")  # 1954 to 2036
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)[-/. ]+(\d\d?)[-/. ]+\d{4}")
_OFFSET = re.compile(r":\d\d(?:[.,]\d+)? ?(Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)$")


@dataclass(frozen=True)
class Column:
    name: str
    texts: list[str]  # "" where a value is missing
    lines: NDArray[np.intp]

    def refusal(self, text: str, problem: str) -> ValueError:
        line = self.lines[self.texts.index(text)]
        return ValueError(f"line {line}, {self.name}: {text[:60]!r} {problem}")


def missing_marks(extra: Iterable[str]) -> frozenset[str]:
    usual = (spell(mark) for mark in _MISSING for spell in (str.lower, str.upper, str.title))
    return frozenset((*usual, "NaN", "NaT", "<NA>", *_SHEET_ERRORS, *extra))


def is_value(text: str) -> bool:
    """Whether a cell looks like a number or a date, however it is spelled, rather than a name."""
    return _VALUE.fullmatch(_DATE_WORDS.sub("", text)) is not None


def _number_pattern(decimal: str) -> re.Pattern[str]:
    group = re.escape(_GROUPING + ("," if decimal == "." else "."))
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})"
    point = re.escape(decimal)
    return re.compile(rf"[-+\u2212\u2013]?(?:{whole}(?:{point}\d*)?|{point}\d+)(?:[eE][-+]?\d+)?|")


_NUMBER = {decimal: _number_pattern(decimal) for decimal in ".,"}


def _misfit(texts: Iterable[str], decimal: str) -> str | None:
    """The first cell that is no number with this decimal mark."""
    matches = _NUMBER[decimal].fullmatch
    return next((text for text in texts if not matches(text)), None)


def read_numbers(column: Column, decimal: str | None, usual_decimal: str) -> Floats:
    joined = "|".join(column.texts)
    decimal = decimal or _find_decimal(column, joined, usual_decimal)
    if decimal == "." and re.fullmatch(r"[-+.0-9eE|]*", joined):
        with suppress(ValueError):  # the check below says where
            return _as_floats(column.texts)
    misfit = _misfit(column.texts, decimal)
    if misfit is not None:
        raise column.refusal(
            misfit,
            f"is not a number with {decimal!r} as its decimal mark; see --missing, --skip-footer, "
            "--decimal, --delimiter, -x and -y",
        )
    grouping = _GROUPING + ("," if decimal == "." else ".")
    plain = joined.translate(_MINUS_SIGNS | str.maketrans(decimal, ".", grouping))
    return _as_floats(plain.split("|"))


def require_exact_integers(column: Column, values: Floats) -> None:
    large = np.flatnonzero(np.abs(values) > 2**53)
    if all(column.texts[row].isdecimal() for row in large):
        integers = np.array([int(column.texts[row]) for row in large], object)
        require_exact_enough(integers, values[large], column.name)


def _as_floats(texts: list[str]) -> Floats:
    return np.array([text or "nan" for text in texts], object).astype(np.float64)


def _find_decimal(column: Column, joined: str, usual: str) -> str:
    """Each mark is a thousands mark to the other: 1.234 alone does not tell."""
    marks = [mark for mark in ".," if mark in joined]
    if not marks:
        return usual
    if len(marks) == 2:
        return min(".,", key=lambda mark: sum(not _NUMBER[mark].fullmatch(t) for t in column.texts))
    mark = marks[0]
    other = "," if mark == "." else "."
    marked = [text for text in column.texts if mark in text]
    if _misfit(marked, other) is not None:
        return mark
    if _misfit(marked, mark) is not None:
        return other
    if mark == usual and len(marked) == len(column.texts) - column.texts.count(""):
        return mark  # three decimals throughout
    raise column.refusal(
        marked[0],
        f"may have a decimal or a thousands mark; pass --decimal {mark} or --decimal {other}",
    )


def holds_words(column: Column) -> bool:
    """Whether it is a column of remarks or labels, without a digit."""
    return any(column.texts) and not re.search(r"\d", "".join(column.texts))


def holds_dates(column: Column) -> bool:
    given = list(filter(None, column.texts))
    if given and all(map(_COMPACT_DATE.fullmatch, given)):
        return True
    bare = (text.strip(_UNIT_SIGNS) for text in given)
    numbers = sum(any(p.fullmatch(text) for p in _NUMBER.values()) for text in bare)
    return numbers < len(given) / 2


def require_no_coded_dates(column: Column) -> None:
    """Refuses an x whose numbers probably stand for dates."""
    given = list(filter(None, column.texts))
    if len(set(given)) > 12 and all(map(_COMPACT_MONTH.fullmatch, given)):
        meaning, option = "a month", "such as %Y%m"
    elif given and re.search("date|time", column.name, re.I) and all(map(_SERIAL.fullmatch, given)):
        meaning, option = "a spreadsheet's day number", "excel"
    else:
        return
    raise column.refusal(
        given[0], f"may be {meaning}; pass --date-format {option}, or --date-format none"
    )


def serial_dates(days: Floats) -> pd.DatetimeIndex:
    """A spreadsheet's day numbers, which are exact to about a millisecond."""
    return pd.to_datetime(np.rint(days * 86_400_000), unit="ms", origin="1899-12-30")


def read_dates(column: Column, date_format: str | None) -> pd.DatetimeIndex:
    """Dates come back with their offset, or in UTC if they have several."""
    given = [text for text in column.texts if text]
    forms = _one_of_each_form(given)
    day_first = date_format is None and _is_day_first(column, given, forms)
    zoned = [_OFFSET.search(text) is not None for text in forms]
    if any(zoned) and not all(zoned):
        raise column.refusal(forms[zoned.index(False)], "has no time zone, but other dates have")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about guessing, which the checks here stand in for
        dates = pd.to_datetime(
            column.texts, format=date_format, dayfirst=day_first, utc=any(zoned), errors="coerce"
        )
    for row in np.flatnonzero(dates.isna()):
        if column.texts[row]:
            raise column.refusal(
                column.texts[row],
                "cannot be read as a date; see --date-format, --skip-footer, -x and --no-x",
            )
    if any(zoned) and len(offsets(given)) == 1:
        first = pd.to_datetime(given[0], format=date_format, dayfirst=day_first)
        return dates.tz_convert(timezone(first.utcoffset()))
    return dates


def offsets(texts: Iterable[str]) -> set[str]:
    """The different offsets from UTC that these dates end in; "" stands for none."""
    return {match[1] if match else "" for match in map(_OFFSET.search, filter(None, texts))}


def _one_of_each_form(texts: list[str]) -> list[str]:
    """The first of all the texts that differ only in their digits."""
    forms = "\0".join(texts).translate(str.maketrans("123456789", "0" * 9)).split("\0")
    first: dict[str, str] = {}
    for form, text in zip(forms, texts):
        first.setdefault(form, text)
    return list(first.values())


def _is_day_first(column: Column, given: list[str], forms: list[str]) -> bool:
    """The order of day and month, which the dates themselves must settle."""
    for text in forms:
        if not re.search(r"\d{4}", text):
            raise column.refusal(
                text,
                "is neither a number nor a date with a four-digit year; pass --date-format (such "
                "as %d/%m/%y or %H:%M), -x, --no-x or --skip-footer",
            )
    if not given or re.match(r"\d{4}", given[0]):
        odd = next((text for text in forms if not text[:4].isdigit()), None)
        if odd is not None:
            raise column.refusal(odd, "is not written like the first date; see --skip-footer")
        return False
    fields = [match for match in map(_YEAR_LAST.search, given) if match]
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
