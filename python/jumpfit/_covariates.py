"""Variables that y depends on linearly, as one matrix with the names of its columns."""

from __future__ import annotations

import re
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from ._arrays import Floats, as_floats, as_vector, is_pandas, require_same_order


def read_covariates(table: Any, index: Any, rows: int) -> tuple[Floats, list[Hashable]]:
    """A matrix with a column each, and their names or else numbers. `index` is that of y."""
    columns = named_columns(table)
    if columns is None:
        matrix = _as_matrix(table, rows)
        return matrix, list(range(matrix.shape[1]))
    matrix, leader = np.empty((rows, len(columns))), "y"
    for k, (name, column) in enumerate(columns):
        title = f"covariate {name!r}"
        if index is None and is_pandas(column, "Series"):
            index, leader = column.index, title
        require_same_order(column, title, index, leader)
        values = as_vector(column, title)
        if len(values) != rows:
            raise ValueError(f"{title} has {len(values)} values, but y has {rows}")
        matrix[:, k] = values
    return matrix, [name for name, _ in columns]


def is_table(values: Any) -> bool:
    """Whether these are covariates in columns, which one row of a matrix cannot be."""
    return isinstance(values, Mapping) or is_pandas(values, "Series") or np.ndim(values) == 2


def with_names(error: Exception, names: Sequence[Hashable]) -> Exception:
    """C knows a covariate only by its number."""
    match = re.match(r"covariate (\d+)(?= (is|changes) )", str(error))
    if match is None:
        return error
    return ValueError(f"covariate {names[int(match[1])]!r}{str(error)[match.end() :]}")


def named_columns(table: Any) -> list[tuple[Hashable, Any]] | None:
    if isinstance(table, Mapping) or is_pandas(table, "DataFrame"):
        return list(table.items())
    if is_pandas(table, "Series") or is_pandas(table, "Index") or hasattr(table, "to_frame"):
        return [(0 if table.name in (None, "") else table.name, table)]
    # Arrow's tables, polars' frames and NumPy's records.
    names = getattr(table, "column_names", None) or getattr(table, "columns", None)
    if names is None:
        names = getattr(getattr(table, "dtype", None), "names", None)
    return None if names is None else [(name, table[name]) for name in names]


def _as_matrix(table: Any, rows: int) -> Floats:
    values = as_floats(table, "covariates")
    if values.ndim not in (1, 2) or len(values) != rows:
        is_turned = values.ndim == 2 and values.shape[1] == rows
        raise ValueError(
            f"covariates has shape {values.shape}, but y has {rows} values; it needs a row for "
            f"each of them and a column for each covariate{', so transpose it' * is_turned}"
        )
    return values[:, None] if values.ndim == 1 else values
