"""Chooses the columns in use, and asks where the file leaves doubt."""

from __future__ import annotations

import re
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass, replace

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
    y: list[int]
    weights: int | None
    by: list[int]
    label: int | None
    covariates: list[int]
    by_order: bool = False  # whether nothing but their order told x and y apart

    def unused(self, table: Table) -> list[int]:
        used = (*self.x, *self.y, self.weights, *self.by, self.label, *self.covariates)
        return [k for k in table.names if k not in used]


def choose(table: Table, arguments: Namespace) -> Choice:
    given = Choice(
        x=_find_all(table, arguments.x),
        y=_find_each(table, arguments.y),
        weights=_find(table, arguments.weights),
        by=_find_all(table, arguments.by),
        label=_find(table, arguments.label),
        covariates=_find_each(table, arguments.covariate),
    )
    if both := set(given.covariates) & set(given.y):
        raise ValueError(f"{table.head(min(both)).name!r} is both the values and a covariate")
    free = [k for k in given.unused(table) if table.kinds[k] != Kind.WORD]
    if given.label is not None and table.kinds[given.label] == Kind.DATE and not given.x:
        free = sorted([*free, given.label])  # dates that name the rows still put them in order
    if len(free) > 1 + (not given.y and not given.x) and _is_row_number(table, free[0]):
        del free[0]
    complete = _with_every_y if arguments.all_y else _with_x_and_y
    return complete(table, given, free, arguments)


def _with_x_and_y(table: Table, given: Choice, free: list[int], arguments: Namespace) -> Choice:
    x, y = given.x, given.y
    plain = [k for k in free if not _holds_labels(table, k)]
    if len(plain) >= (not y) + (not x and not arguments.no_x and given.label is None):
        free = plain
    # Beside a time, X and Y are coordinates, and neither is more likely to be meant.
    is_timed = any(table.kinds[k] >= Kind.DATE or _TIME_NAME.search(table.names[k]) for k in free)
    if not y and not (is_timed and _named(table, "x", free)):
        y = _named(table, "y", free)
    free = [k for k in free if k not in y]
    by_order = not x and not y and not _named(table, "x", free)
    if not x and not arguments.no_x and len(free) > (not y):
        guess = _guess_x(table, free, replace(given, y=y))
        if guess is None:
            raise _doubt_about_x(table)
        x = [guess]
    x = _with_time_of_day(table, x, free, arguments)
    if not y:
        y = [k for k in free if k not in x]
        if len(y) > 1:
            y = [k for k in y if table.kinds[k] < Kind.DATE] or y
        if len(y) != 1:
            every = ", or take them all with --all-y" if y else ""
            raise ValueError(f"choose the values with -y{every}; {table.listing()}")
    return replace(given, x=x, y=y, by_order=by_order)


def _with_every_y(table: Table, given: Choice, free: list[int], arguments: Namespace) -> Choice:
    """Names say little here, since a reading may well be called "parse_time"."""
    x = given.x
    numbers = [k for k in free if table.kinds[k] in (Kind.NUMBER, Kind.QUANTITY, Kind.MISSING)]
    if not x and not arguments.no_x:
        dates, clocks = ([k for k in free if table.kinds[k] == t] for t in (Kind.DATE, Kind.CLOCK))
        ordered = [k for k in numbers if _is_ordered(table, k, given.by)]
        steady = [k for k in ordered if _rough_numbers(table, k, given.by).is_unique]
        x = dates or clocks or [k for k in numbers[:1] if k in steady]
        has_row_names = given.label is not None or _is_row_number(table, 0)
        if len(x) > 1 or (not x and (ordered or not has_row_names)):
            raise _doubt_about_x(table)
    x = _with_time_of_day(table, x, free, arguments)
    y = [k for k in numbers if k not in x]
    if not y:
        raise ValueError(f"--all-y finds no other column of numbers; {table.listing()}")
    return replace(given, x=x, y=y)


def _doubt_about_x(table: Table) -> ValueError:
    return ValueError(
        "choose x with -x, which takes the parts of a date between commas, or pass "
        f"--no-x; {table.listing()}"
    )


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


def _find_each(table: Table, wanted: list[str]) -> list[int]:
    """The columns of a repeatable option, each once."""
    return list(dict.fromkeys(k for names in wanted for k in _find_all(table, names)))


def _named(table: Table, name: str, among: list[int]) -> list[int]:
    matches = [k for k in among if table.names[k].lower() == name]
    return matches if len(matches) == 1 else []


def _rough_numbers(table: Table, position: int, by: Sequence[int] = ()) -> pd.Index:
    """The start of a column in its first series, good enough to see its order."""
    texts = pd.Index(table.head(position).texts).str.replace(",", ".")
    is_first = np.ones(len(texts), bool)
    for k in by:
        labels = np.array(table.cells(k, len(texts)), object)
        is_first &= labels == labels[0]
    return pd.to_numeric(texts[is_first], errors="coerce").dropna()


def _is_ordered(table: Table, position: int, by: Sequence[int]) -> bool:
    numbers = _rough_numbers(table, position, by)
    return numbers.nunique() > 1 and is_sorted(numbers)


def _counts_rows(table: Table, position: int) -> bool:
    numbers = _rough_numbers(table, position)
    return len(numbers) > 0 and numbers[0] in (0, 1) and bool(np.all(np.diff(numbers) == 1))


def _is_row_number(table: Table, position: int) -> bool:
    """As R and pandas write it: first, and the only column without a name."""
    unnamed = [k for k, name in table.names.items() if not name and table.kinds[k] != Kind.CLOCK]
    return unnamed == [position] == [0] and _counts_rows(table, position)


def _guess_x(table: Table, free: list[int], given: Choice) -> int | None:
    """The dates; else a time in numbers; else the column named x; else the first. None in doubt."""

    def is_ordered(position: int) -> bool:
        return _is_ordered(table, position, given.by)

    y = given.y
    numbers = [k for k in free if table.kinds[k] in (Kind.NUMBER, Kind.QUANTITY)]
    named = _named(table, "x", free)
    times = [k for k in free if table.kinds[k] == Kind.DATE]
    if not times and len(free) > 1 + (not y):
        times = [k for k in numbers if _TIME_NAME.search(table.names[k])]
        if len(times) == 1 and not is_ordered(times[0]):  # a duration, or part of a date
            return named[0] if named and is_ordered(named[0]) else None
    times = times or [k for k in free if table.kinds[k] == Kind.CLOCK]
    if times:
        has_rival = len(times) > 1 or (named not in ([], times) and is_ordered(named[0]))
        return None if has_rival else times[0]
    x = (named or numbers or free)[0]
    # Beside row names or several readings, the file need not hold an x at all.
    if (given.label is not None or len(y) > 1) and not named and not is_ordered(x):
        return None
    if not y:
        return (named or free)[0]
    # A column that is out of order, or that follows the values, may well be another reading.
    rivals = [k for k in table.names if k not in (x, *y, given.label) and _may_be_time(table, k)]
    if named:
        rivals += [k for k in numbers if is_ordered(k) and not _counts_rows(table, k)]
        return None if rivals and not is_ordered(x) else x
    return None if (rivals or len(free) > 1) and not (is_ordered(x) and x < min(y)) else x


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


def _with_time_of_day(
    table: Table, parts: list[int], free: list[int], arguments: Namespace
) -> list[int]:
    """The file's one date and one time of day belong together where either alone repeats."""
    if len(parts) != 1 or arguments.date_format in ("none", "unix"):
        return parts
    (x,), is_guess = parts, arguments.x is None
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
