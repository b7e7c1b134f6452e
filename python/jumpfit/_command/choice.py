"""Chooses the columns in use, and asks where the file leaves doubt."""

from __future__ import annotations

import re
from argparse import Namespace
from dataclasses import dataclass

import numpy as np
import pandas as pd

from .cells import Kind
from .table import Table

_TIME_NAME = re.compile(
    r"time|date|datum|year|month|epoch|stamp|\b(?:t|ts|yr|yy+|m?jd|days?)\b", re.I
)


@dataclass(frozen=True)
class Choice:
    x: list[int]  # none, one, or the parts of a date
    y: int
    weights: int | None
    by: list[int]
    by_order: bool  # whether nothing but their order told x and y apart

    def unused(self, table: Table) -> list[int]:
        return [k for k in table.names if k not in (*self.x, self.y, self.weights, *self.by)]


def choose(table: Table, arguments: Namespace) -> Choice:
    x, by = _find_all(table, arguments.x), _find_all(table, arguments.by)
    y, weights = _find(table, arguments.y), _find(table, arguments.weights)
    free = [
        k for k in table.names if k not in (*x, y, weights, *by) and table.kinds[k] != Kind.WORD
    ]
    if len(free) > 1 + (y is None and not x) and _is_row_number(table, free[0]):
        del free[0]
    plain = [k for k in free if not _holds_labels(table, k)]
    if len(plain) >= (y is None) + (not x and not arguments.no_x):
        free = plain
    # Beside a time, X and Y are coordinates, and neither is more likely to be meant.
    is_timed = any(table.kinds[k] >= Kind.DATE or _TIME_NAME.search(table.names[k]) for k in free)
    if y is None and not (is_timed and _named(table, "x", free)):
        y = next(iter(_named(table, "y", free)), None)
    free = [k for k in free if k != y]
    by_order = not x and y is None and not _named(table, "x", free)
    if not x and not arguments.no_x and len(free) > (y is None):
        guess = _guess_x(table, free, y)
        if guess is None:
            raise ValueError(
                "choose x with -x, which takes the parts of a date between commas, or pass "
                f"--no-x; {table.listing()}"
            )
        x = [guess]
    if len(x) == 1 and arguments.date_format not in ("none", "unix"):
        x = _with_time_of_day(table, x[0], free, is_guess=arguments.x is None)
    if y is None:
        free = [k for k in free if k not in x]
        if len(free) > 1:
            free = [k for k in free if table.kinds[k] < Kind.DATE] or free
        if len(free) != 1:
            raise ValueError(f"choose the values with -y; {table.listing()}")
        y = free[0]
    return Choice(x, y, weights, by, by_order)


def is_sorted(values: pd.Index) -> bool:
    known = values.dropna()
    return bool(known.is_monotonic_increasing or known.is_monotonic_decreasing)


def _matches(table: Table, wanted: str) -> list[int]:
    """By name, or else by name in any case, or else by number."""
    names = table.names.items()
    return (
        [k for k, name in names if name == wanted]
        or [k for k, name in names if name.casefold() == wanted.casefold()]
        or [k for k, _ in names if str(k + 1) == wanted]
    )


def _find(table: Table, wanted: str | None) -> int | None:
    return None if wanted is None else _find_one(table, wanted)


def _find_one(table: Table, wanted: str) -> int:
    matches = _matches(table, wanted)
    if len(matches) != 1:
        problem = "several columns are" if matches else "no column with data is"
        hint = "" if any(table.names.values()) else "; see also --header and --row-names"
        raise ValueError(f"{problem} called {wanted!r}; {table.listing()}{hint}")
    return matches[0]


def _find_all(table: Table, wanted: str | None) -> list[int]:
    """A name, or several between commas."""
    if wanted is None:
        return []
    parts = [wanted] if _matches(table, wanted) else wanted.split(",")
    return [_find_one(table, part) for part in parts]


def _named(table: Table, name: str, among: list[int]) -> list[int]:
    matches = [k for k in among if table.names[k].lower() == name]
    return matches if len(matches) == 1 else []


def _rough_numbers(table: Table, position: int) -> pd.Index:
    """The start of a column, good enough to see its order."""
    texts = pd.Index(table.head(position).texts).str.replace(",", ".")
    return pd.to_numeric(texts, errors="coerce").dropna()


def _is_ordered(table: Table, position: int) -> bool:
    numbers = _rough_numbers(table, position)
    return numbers.nunique() > 1 and is_sorted(numbers)


def _counts_rows(table: Table, position: int) -> bool:
    numbers = _rough_numbers(table, position)
    return len(numbers) > 0 and numbers[0] in (0, 1) and bool(np.all(np.diff(numbers) == 1))


def _is_row_number(table: Table, position: int) -> bool:
    """As R and pandas write it: first, and the only column without a name."""
    unnamed = [k for k, name in table.names.items() if not name and table.kinds[k] != Kind.CLOCK]
    return unnamed == [position] == [0] and _counts_rows(table, position)


def _guess_x(table: Table, free: list[int], y: int | None) -> int | None:
    """The dates; else a time in numbers; else the column named x; else the first. None in doubt."""
    numbers = [k for k in free if table.kinds[k] in (Kind.NUMBER, Kind.QUANTITY)]
    named = _named(table, "x", free)
    times = [k for k in free if table.kinds[k] == Kind.DATE]
    if not times and len(free) > 1 + (y is None):
        times = [k for k in numbers if _TIME_NAME.search(table.names[k])]
        if len(times) == 1 and not _is_ordered(table, times[0]):  # a duration, or part of a date
            return named[0] if named and _is_ordered(table, named[0]) else None
    times = times or [k for k in free if table.kinds[k] == Kind.CLOCK]
    if times:
        has_rival = len(times) > 1 or (named not in ([], times) and _is_ordered(table, named[0]))
        return None if has_rival else times[0]
    x = (named or numbers or free)[0]
    if y is None:
        return (named or free)[0]
    # A column that is out of order, or that follows the values, may well be another reading.
    rivals = [k for k in table.names if k not in (x, y) and _may_be_time(table, k)]
    if named:
        rivals += [k for k in numbers if _is_ordered(table, k) and not _counts_rows(table, k)]
        return None if rivals and not _is_ordered(table, x) else x
    return None if (rivals or len(free) > 1) and not (_is_ordered(table, x) and x < y) else x


def _holds_labels(table: Table, position: int) -> bool:
    """Such as "chr1", rather than values or times that cannot be read."""
    is_text = table.kinds[position] == Kind.LABEL and not _may_be_time(table, position)
    return is_text and all(text[0].isalpha() for text in table.head(position).texts if text)


def _may_be_time(table: Table, position: int) -> bool:
    """Whether a column of text may hold times in a form that is not recognized."""
    kind, texts = table.kinds[position], table.head(position).texts
    if kind in (Kind.WORD, Kind.LABEL) and _TIME_NAME.search(table.names[position]):
        return True
    return kind == Kind.LABEL and len(set(texts)) > len(texts) / 2


def _with_time_of_day(table: Table, x: int, free: list[int], is_guess: bool) -> list[int]:
    """The file's one date and one time of day belong together where either alone repeats."""
    dates = [k for k in {x, *free} if table.kinds[k] == Kind.DATE]
    clocks = [k for k in {x, *free} if table.kinds[k] == Kind.CLOCK]
    if not dates and _TIME_NAME.search(table.names[x]) and table.kinds[x] == Kind.NUMBER:
        dates = [x] if 2e4 < np.max(_rough_numbers(table, x).to_numpy(), initial=0) < 5e4 else []
    if len(dates) != 1 or len(clocks) != 1 or x not in (*dates, *clocks):
        return [x]
    if any(re.search(r":(?!00)|[1-9]0?:", text) for text in table.head(dates[0]).texts):
        return [x]  # the dates have their own time of day
    texts = list(filter(None, table.column(x).texts))
    is_named = re.search("^$|time|hh", table.names[clocks[0]], re.I)
    return [*dates, *clocks] if len(set(texts)) < len(texts) or (is_guess and is_named) else [x]
