"""Reads the chosen columns of a file as one series, or as several."""

from __future__ import annotations

from argparse import Namespace
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .._arrays import Floats
from .cells import Column, Kind
from .choice import choose, is_sorted
from .dates import counted_dates, join_dates, offsets, require_no_coded_dates
from .grid import read_grid
from .numbers import read_numbers, require_exact_integers
from .stacks import require_one_series
from .table import Table


class Series(NamedTuple):
    x: pd.Index | None  # x and y carry their names
    y: pd.Index
    weights: Floats | None


def read_series(arguments: Namespace) -> dict[str, Series]:
    """The series by their labels, in the file's order. Without --by, the one label is ""."""
    grid = read_grid(arguments)
    table = Table(grid, arguments)
    choice = choose(table, arguments)
    table.start(choice.x, choice.y)
    reader = _Reader(table, arguments, usual_decimal="," if grid.delimiter == ";" else ".")
    y = reader.numbers(table.column(choice.y))
    weights = None if choice.weights is None else reader.numbers(table.column(choice.weights))
    series, labels = _labels(table, choice.by)
    if choice.x:
        x = reader.positions(choice.x)
        if choice.by_order and _are_swapped(x, y):
            x, y = reader.positions([choice.y]), x
        if choice.unused(table) and not arguments.pool:
            frame = pd.DataFrame({"series": series, "x": x, "y": y})
            require_one_series(table, choice, frame, x.name)
            if arguments.x is None and x.name != "x":
                _require_whole_x(table, frame, x.name)
    else:
        x = _row_numbers(table, arguments)

    def part(rows: slice | NDArray[np.intp]) -> Series:
        return Series(
            None if x is None else x[rows],
            y[rows],
            None if weights is None else weights.to_numpy()[rows],
        )

    if not choice.by:
        return {"": part(slice(None))}
    rows = pd.Series(series).groupby(series).indices
    return {label: part(rows[k]) for k, label in enumerate(labels)}


class _Reader(NamedTuple):
    table: Table
    arguments: Namespace
    usual_decimal: str

    def numbers(self, column: Column) -> pd.Index:
        arguments = self.arguments
        values = read_numbers(column, arguments.decimal, self.usual_decimal, dict(arguments.unit))
        require_exact_integers(column, values.to_numpy())
        # -999 as a mark also covers -999.0.
        return values.where(~values.isin(pd.to_numeric(arguments.missing, errors="coerce")))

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
            parts[0], date_format = Column(name, days, parts[0].lines), None
        elif len(parts) == 1 and (date_format == "none" or (is_number and not date_format)):
            return self.numbers(parts[0])
        elif date_format == "none":
            raise ValueError(f"--date-format is none, but x has the parts {name!r}")
        if "" in offsets(self.arguments.at or ()) and len(offsets(parts[-1].texts)) > 1:
            raise ValueError(
                "the file's dates have several offsets, so --at needs one: 12:00+01:00"
            )
        return join_dates(parts, date_format).rename(name)


def _labels(table: Table, by: list[int]) -> tuple[pd.Index, list[str]]:
    """For each row, the number of its series; and the series' labels."""
    if not by:
        return pd.Index(np.zeros(len(table.lines), int)), [""]
    parts = [[text.strip() for text in table.cells(k)] for k in by]
    for k, texts in zip(by, parts):
        if "" in texts:
            column = replace(table.head(k), texts=texts)
            raise column.refusal("", "names no series; --by needs a label in every row")
    rows = zip(*parts)
    numbers, labels = pd.factorize(np.array([", ".join(row) for row in rows], object))
    return pd.Index(numbers), list(labels)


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
