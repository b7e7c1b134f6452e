"""Reads the chosen columns of a file as one series, or as several."""

from __future__ import annotations

import re
from argparse import Namespace
from collections import Counter
from typing import NamedTuple, Optional

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import Column, Kind
from .choice import choose, is_sorted
from .dates import counted_dates, join_dates, offsets, require_no_coded_dates
from .grid import read_grid
from .named import Name, Series
from .numbers import find_decimal, read_numbers, require_exact_integers
from .stacks import require_one_series
from .table import Table

_SUMMARY = re.compile(r"(?:(?:grand )?totals?|sum|(?:geo)?mean|median|average|avg):?", re.I)
_Groups = dict[Optional[str], NDArray[np.intp]]  # each label of --by, and its rows


def read_series(arguments: Namespace) -> dict[Name, Series | ValueError]:
    """The series in the file's order. One whose values cannot be read is its error."""
    grid = read_grid(arguments)
    table = Table(grid, arguments)
    choice = choose(table, arguments)
    table.start(choice.x, choice.y)
    reader = _Reader(table, arguments, usual_decimal="," if grid.delimiter == ";" else ".")
    groups = _groups(table, choice.by)
    values = {
        name: reader.values(table.column(k), groups)
        for k, name in _column_names(table, choice.y, arguments.all_y).items()
    }
    first = _first_readable(list(values.values()))
    weights = None if choice.weights is None else reader.numbers(table.column(choice.weights))
    covariates = {
        name: reader.numbers(table.column(k)).to_numpy()
        for k, name in _distinct_names(table, choice.covariates).items()
    }
    labels = None if choice.label is None else _row_labels(table, choice.label)
    x = reader.positions(choice.x) if choice.x else _row_numbers(table, arguments)
    if choice.x and choice.by_order and _are_swapped(x, first.whole):
        first = _Values(x, {})
        x, values = reader.positions(choice.y), {None: first}
    along = x if choice.x else labels
    if along is not None and choice.unused(table) and not arguments.pool:
        rows = _rows_in_use(groups, along, first.whole)
        require_one_series(table, choice, rows, along.name)
        if choice.x and arguments.x is None and along.name != "x":
            _require_whole_x(table, rows, along.name)

    # Series with the same rows get the very same table, and so run as one batch.
    tables = {
        by: {name: column[rows] for name, column in covariates.items()}
        for by, rows in groups.items()
    }

    def series(by: str | None, column: _Values) -> Series | ValueError:
        rows = groups[by]
        y = column.apart[by] if column.apart else column.whole[rows]
        if isinstance(y, ValueError):
            return y
        return Series(
            None if x is None else x[rows],
            y,
            None if weights is None else weights.to_numpy()[rows],
            None if labels is None else labels[rows],
            tables[by] or None,
        )

    return {Name(by, name): series(by, column) for by in groups for name, column in values.items()}


class _Values(NamedTuple):
    """A column of y."""

    whole: pd.Index  # NaN in the series that cannot be read
    apart: dict[str | None, pd.Index | ValueError]  # if it had to be read series by series


class _Reader(NamedTuple):
    table: Table
    arguments: Namespace
    usual_decimal: str

    def numbers(self, column: Column, decimal: str | None = None) -> pd.Index:
        arguments = self.arguments
        decimal = arguments.decimal or decimal
        values = read_numbers(column, decimal, self.usual_decimal, dict(arguments.unit))
        require_exact_integers(column, values.to_numpy())
        if not arguments.missing:
            return values
        # -999 as a mark also covers -999.0.
        return values.where(~values.isin(pd.to_numeric(arguments.missing, errors="coerce")))

    def values(self, column: Column, groups: _Groups) -> _Values:
        """A bad cell, or a unit of its own, in one series must not spoil the others."""
        whole = np.full(len(column.lines), np.nan)
        try:
            return _Values(self.numbers(column), {})
        except ValueError as error:
            if len(groups) == 1:
                return _Values(pd.Index(whole), dict.fromkeys(groups, error))
        # Only the whole column can show that 1.120 is in doubt.
        decimal = self.arguments.decimal or find_decimal(column, self.usual_decimal)
        apart: dict[str | None, pd.Index | ValueError] = {}
        for by, rows in groups.items():
            try:
                whole[rows] = apart[by] = self.numbers(column.part(rows), decimal)
            except ValueError as error:
                apart[by] = error
        return _Values(pd.Index(whole, name=column.name), apart)

    def positions(self, positions: list[int]) -> pd.Index:
        """x, as numbers or dates."""
        parts = [self.table.column(k) for k in positions]
        name = " ".join(filter(None, (self.table.names[k] for k in positions))) or parts[0].name
        date_format = self.arguments.date_format
        is_number = self.table.kinds[positions[0]] in (Kind.NUMBER, Kind.QUANTITY, Kind.MISSING)
        if date_format is None and is_number:
            require_no_coded_dates(parts[0])
        if date_format in ("excel", "unix"):
            dates = counted_dates(self.numbers(parts[0]).to_numpy(), date_format)
            if len(parts) == 1:
                return dates.rename(name)
            days = dates.strftime("%Y-%m-%d").fillna("").tolist()
            parts[0], date_format = Column.of(name, days, parts[0].lines), None
        elif len(parts) == 1 and (date_format == "none" or (is_number and not date_format)):
            return self.numbers(parts[0])
        elif date_format == "none":
            raise ValueError(f"--date-format is none, but x has the parts {name!r}")
        if "" in offsets(self.arguments.at or ()) and len(offsets(parts[-1].texts)) > 1:
            raise ValueError(
                "the file's dates have several offsets, so --at needs one: 12:00+01:00"
            )
        return join_dates(parts, date_format).rename(name)


def _groups(table: Table, by: list[int]) -> _Groups:
    if not by:
        return {None: np.arange(len(table.lines))}
    parts = [[text.strip() for text in table.cells(k)] for k in by]
    for k, texts in zip(by, parts):
        if "" in texts:
            column = Column.of(table.head(k).name, texts, table.lines)
            raise column.refusal("", "names no series; --by needs a label in every row")
    numbers, labels = pd.factorize(np.array([", ".join(row) for row in zip(*parts)], object))
    rows = pd.Series(numbers).groupby(numbers).indices
    return {label: rows[k] for k, label in enumerate(labels)}


def _column_names(table: Table, y: list[int], is_wide: bool) -> dict[int, str | None]:
    """What the columns add to their series' names."""
    return {y[0]: None} if len(y) == 1 and not is_wide else {**_distinct_names(table, y)}


def _distinct_names(table: Table, positions: list[int]) -> dict[int, str]:
    """With a number where two are called alike."""
    names = {k: table.names[k] or f"column {k + 1}" for k in positions}
    uses = Counter(names.values())
    return {k: name if uses[name] == 1 else f"{name} (column {k + 1})" for k, name in names.items()}


def _first_readable(columns: list[_Values]) -> _Values:
    """If no series can be read, the cause is the file's, and one message is enough."""
    errors = []
    for column in columns:
        failed = [y for y in column.apart.values() if isinstance(y, ValueError)]
        if not failed or len(failed) < len(column.apart):
            return column
        errors += failed
    raise errors[0]


def _row_labels(table: Table, position: int) -> pd.Index:
    """As they are written: a commit may look like a number, and a probe may be called NA."""
    texts = [text.strip() or f"line {n}" for text, n in zip(table.cells(position), table.lines)]
    for text, line in zip(texts[-3:], table.lines[-3:]):
        if _SUMMARY.fullmatch(text):
            raise ValueError(f"line {line}: {text!r} names no row of data; see --skip-footer")
    return pd.Index(texts, dtype=object, name=table.head(position).name)


def _rows_in_use(groups: _Groups, along: pd.Index, y: pd.Index) -> pd.DataFrame:
    """For the checks on stacks. Labels stand in for x by the order in which they appear."""
    series = np.empty(len(y), int)
    for number, rows in enumerate(groups.values()):
        series[rows] = number
    x = pd.factorize(along)[0] if along.dtype == object else along
    return pd.DataFrame({"series": series, "x": x, "y": y})


def _are_swapped(x: pd.Index, y: pd.Index) -> bool:
    """Whether the second of two columns is x. Only an x rises in equal steps."""
    if x.dtype.kind == "M" or is_sorted(x) or not is_sorted(y):
        return False
    if len(set(np.diff(y.dropna()))) > 1 or y.nunique() < 2:
        raise ValueError(
            f"{y.name!r} is in order and {x.name!r} is not, so either may be x; choose with -x"
        )
    return True


def _require_whole_x(table: Table, rows: pd.DataFrame, name: str) -> None:
    """Refuses a guess that repeats, as with year and month in two columns."""
    x = pd.Index(rows["x"])
    if x.is_monotonic_increasing and x.is_unique:  # known without hashing
        return
    if rows[["series", "x"]].dropna().duplicated().mean() >= 1 / 3:
        raise ValueError(
            f"{name!r} repeats its values, so it may be only a part of x; choose x with -x, "
            f"which takes the parts of a date between commas, or pass --no-x; {table.listing()}"
        )


def _row_numbers(table: Table, arguments: Namespace) -> pd.Index | None:
    """Where rows stand in for x, an empty one either takes a place or does not."""
    if arguments.date_format:
        raise ValueError("--date-format is given, but no column is x")
    empty = table.empty_lines()
    if len(empty) == 0 or arguments.empty_rows == "ignore":
        return None
    if arguments.empty_rows is None:
        raise ValueError(
            f"line {empty[0]} is empty and there is no x, so it may be a missing value "
            "or no row at all; pass --empty-rows missing or --empty-rows ignore"
        )
    return pd.Index(np.arange(len(table.lines)) + np.searchsorted(empty, table.lines))
