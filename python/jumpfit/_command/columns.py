"""Chooses x, y and the weights among a file's columns."""

from __future__ import annotations

from argparse import Namespace

import numpy as np
import pandas as pd

from .._arrays import Floats
from .cells import (
    holds_dates,
    holds_words,
    offsets,
    read_dates,
    read_numbers,
    require_exact_integers,
    require_no_coded_dates,
    serial_dates,
)
from .grid import read_grid
from .table import Table, find_table


def read_columns(arguments: Namespace) -> tuple[pd.Index | None, pd.Index, Floats | None]:
    """x and y, with their names, and the weights."""
    table = find_table(read_grid(arguments), arguments)
    weights_at = _find(table, arguments.weights)
    x_at, y_at, by_order = _choose(table, arguments, weights_at)
    y = _numbers(table, y_at, arguments)
    weights = None if weights_at is None else _numbers(table, weights_at, arguments).to_numpy()
    if x_at is None:
        return _row_numbers(table, arguments), y, weights
    x = _positions(table, x_at, arguments)
    # As with year and month in two columns, or the rows of several sites in one file.
    others = set(table.names) - {x_at, y_at, weights_at}
    if others and arguments.x is None and x.name != "x" and x.nunique() <= x.notna().sum() / 2:
        raise ValueError(
            f"{x.name!r} repeats its values, so it may be only a part of x; choose x with -x, or "
            f"pass --no-x; the columns are {_listing(table)}"
        )
    if by_order and x.dtype.kind != "M" and not _is_sorted(x) and _is_sorted(y):
        if len(set(np.diff(y.dropna()))) > 1 or y.nunique() < 2:
            raise ValueError(
                f"{y.name!r} is in order and {x.name!r} is not, so either may be x; choose with -x"
            )
        x, y = _positions(table, y_at, arguments), x  # only an x rises in equal steps
    return x, y, weights


def _numbers(table: Table, position: int, arguments: Namespace) -> pd.Index:
    column = table.column(position)
    usual_decimal = "," if table.delimiter == ";" else "."
    values = read_numbers(column, arguments.decimal, usual_decimal)
    require_exact_integers(column, values)
    # -999 as a mark also covers -999.0.
    values[np.isin(values, pd.to_numeric(arguments.missing, errors="coerce"))] = np.nan
    return pd.Index(values, name=column.name)


def _positions(table: Table, position: int, arguments: Namespace) -> pd.Index:
    """x, as numbers or dates."""
    head, date_format = table.head(position), arguments.date_format
    if date_format == "excel":
        return serial_dates(_numbers(table, position, arguments).to_numpy()).rename(head.name)
    if date_format != "none" and (date_format or holds_dates(head)):
        column = table.column(position)
        dates = read_dates(column, date_format)
        if "" in offsets(arguments.at or ()) and len(offsets(column.texts)) > 1:
            raise ValueError(
                "the file's dates have several offsets, so --at needs one: 12:00+01:00"
            )
        return dates.rename(head.name)
    if date_format is None:
        require_no_coded_dates(head)
    return _numbers(table, position, arguments)


def _is_sorted(values: pd.Index) -> bool:
    known = values.dropna()
    return bool(known.is_monotonic_increasing or known.is_monotonic_decreasing)


def _listing(table: Table) -> str:
    return ", ".join(f"{k + 1} {name!r}" if name else str(k + 1) for k, name in table.names.items())


def _find(table: Table, wanted: str | None) -> int | None:
    """A column by its name, or else by its name in any case, or else by its number."""
    if wanted is None:
        return None
    names = table.names.items()
    matches = (
        [k for k, name in names if name == wanted]
        or [k for k, name in names if name.casefold() == wanted.casefold()]
        or [k for k, _ in names if str(k + 1) == wanted]
    )
    if len(matches) != 1:
        problem = "several columns are" if matches else "no column with data is"
        raise ValueError(f"{problem} called {wanted!r}; the columns are {_listing(table)}")
    return matches[0]


def _choose(
    table: Table, arguments: Namespace, weights: int | None
) -> tuple[int | None, int, bool]:
    """The positions of x and y, and whether nothing but their order told them apart."""

    def named(name: str, *taken: int | None) -> int | None:
        matches = [k for k, n in table.names.items() if n.lower() == name and k not in taken]
        return matches[0] if len(matches) == 1 else None

    x, y = _find(table, arguments.x), _find(table, arguments.y)
    if y is None:
        y = named("y", x, weights)
    if x is None and not arguments.no_x:
        x = named("x", y, weights)
    by_order = x is None and y is None
    free = [k for k in table.names if k not in (x, y, weights) and not holds_words(table.head(k))]
    if x is None and not arguments.no_x and len(free) > (y is None):
        dated = [k for k in free if holds_dates(table.head(k))]
        if len(dated) > 1 or (not dated and y is not None and free[0] > y and len(free) > 1):
            raise ValueError(f"choose x with -x, or pass --no-x; the columns are {_listing(table)}")
        x = (dated or free)[0]
        free.remove(x)
    if y is None:
        if len(free) != 1:
            raise ValueError(f"choose the values with -y; the columns are {_listing(table)}")
        y = free[0]
    return x, y, by_order


def _row_numbers(table: Table, arguments: Namespace) -> pd.Index | None:
    """Where rows stand in for x, an empty one either takes a place or does not."""
    if arguments.date_format:
        raise ValueError("--date-format is given, but no column is x")
    if len(table.empty_lines) == 0 or arguments.empty_rows == "ignore":
        return None
    if arguments.empty_rows is None:
        raise ValueError(
            f"line {table.empty_lines[0]} is empty and there is no x, so it may be a missing value "
            "or no row at all; pass --empty-rows missing or --empty-rows ignore"
        )
    rows = np.arange(len(table.lines)) + np.searchsorted(table.empty_lines, table.lines)
    return pd.Index(rows)
