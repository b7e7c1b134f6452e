"""The forms in which several series, and what goes with them, may be given."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from ._arrays import is_pandas
from ._covariates import is_table


def as_list(table: Any, names: list[Hashable] | None, role: str) -> Any:
    """A DataFrame's columns in their order, or a dictionary's values in the order of `names`."""
    if is_pandas(table, "DataFrame"):
        return [column for _, column in table.items()]
    if not isinstance(table, Mapping):
        return table
    if names is None or set(names) - set(table):
        raise ValueError(f"{role} is a dictionary, so it needs a key for each name in rows")
    return [table[name] for name in names]


def is_matrix(rows: Any) -> bool:
    return (
        isinstance(rows, np.ndarray) and rows.ndim == 2 and len(rows) > 0 and rows.dtype != object
    )


def is_shared(values: Any) -> bool:
    """Whether x or the weights are one series' worth, rather than one for each series."""
    if values is None:
        return True
    if hasattr(values, "dtype") and values.dtype != object:
        return bool(np.ndim(values) == 1)
    first = next((item for item in values if item is not None), ())
    return not hasattr(first, "__len__")


def is_one(covariates: Any) -> bool:
    """Whether they serve all series, rather than being a list with a table for each."""
    return not (isinstance(covariates, (list, tuple)) and covariates and is_table(covariates[0]))


def for_each(values: Any, shared: bool, count: int, name: str) -> list[Any]:
    if shared:
        return [values] * count
    if len(values) != count:
        raise ValueError(f"{name} is given for {len(values)} series, but there are {count}")
    return list(values)


def each_series(rows: Any) -> list[Any]:
    series = list(rows)
    if series and not any(hasattr(y, "__len__") for y in series):
        raise ValueError("rows holds single values; it must hold one series in each row")
    return series
