"""Notices a file that holds several series, one after the other or row by row."""

from __future__ import annotations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import Kind
from .choice import Choice, is_sorted
from .table import Table

_SHORTEST_SERIES = 4  # on average
_SHORTEST_OVERLAP = 8  # fewer rows out of order are a slip of the clock


def require_one_series(table: Table, choice: Choice, rows: pd.DataFrame, x_name: str) -> None:
    """Refuses if unused columns tell series apart. `rows` has "x", "y" and --by's "series"."""
    unused = {k: _label_codes(table, k, len(rows)) for k in choice.unused(table)}
    labels = {k: codes for k, codes in unused.items() if codes is not None}
    if not labels:
        return
    rows = rows.assign(**{str(k): codes for k, codes in labels.items()}).dropna()
    words = [k for k in labels if table.kinds[k] < Kind.QUANTITY]
    for keys in [[k] for k in labels] + [words] * (len(words) > 1):
        group = rows.groupby(["series", *map(str, keys)]).ngroup()
        is_finer = rows["series"].nunique() < group.nunique() <= len(rows) / _SHORTEST_SERIES
        if is_finer and any(sign(rows, group) for sign in (_repeats, _restarts, _alternates)):
            names = ",".join(table.names[k] or str(k + 1) for k in (*choice.by, *keys))
            raise ValueError(
                f"the file seems to hold a series over {x_name!r} for each {names!r}; pass --by "
                f"{names!r} to fit each, or --pool to fit them as one; if that is a part of the "
                "time, name all parts with -x, between commas"
            )


def _label_codes(table: Table, position: int, length: int) -> NDArray[np.intp] | None:
    """A number for each row's label; None if the column has too few or too many to be labels."""
    most = length // _SHORTEST_SERIES
    if table.surely_has_more_texts(position, most):
        return None
    cells = table.cells(position)
    if not 1 < len(set(cells) - {""}) <= most:
        return None
    # A spreadsheet may give a label in the first row of its series only.
    texts = pd.Series(cells, dtype=object)
    codes: NDArray[np.intp] = pd.factorize(texts.where(texts != "").ffill())[0]
    return codes


def _repeats(rows: pd.DataFrame, group: pd.Series) -> bool:
    """Whether x has many ties, but hardly any within a group."""
    ties = rows.duplicated(["series", "x"]).sum()
    if ties < len(rows) / 10 or rows.assign(g=group).duplicated(["g", "x"]).sum() > ties / 10:
        return False
    # A reading of many values also parts the few rows at each x.
    most_at_once = rows.groupby(["series", "x"]).size().max()
    return bool(group.nunique() <= 2 * rows["series"].nunique() * most_at_once)


def _restarts(rows: pd.DataFrame, group: pd.Series) -> bool:
    """Whether x goes back over old ground, but never within a group."""
    x = rows.groupby("series")["x"]
    overlap = min((rows["x"] < x.cummax()).sum(), (rows["x"] > x.cummin()).sum())
    if overlap < _SHORTEST_OVERLAP:
        return False
    changes = np.count_nonzero(np.diff(group[rows.sort_values(["series", "x"]).index]))
    in_order = all(is_sorted(pd.Index(x)) for _, x in rows["x"].groupby(group))
    return in_order and changes > 2 * group.nunique()


def _alternates(rows: pd.DataFrame, group: pd.Series) -> bool:
    """Whether the groups take turns at levels of their own, as the sensors in a log do."""
    steps = rows.groupby("series")[["x", "y"]].diff().abs()
    changes = group.groupby(rows["series"]).diff().fillna(0) != 0
    usual = steps["x"].median()
    # On one steady clock, such labels are the seasons of one series.
    if changes.mean() < 1 / 4 or ((steps["x"] - usual).abs() <= usual / 8).mean() > 2 / 3:
        return False
    within = rows["y"].groupby(group).diff().abs().median()
    return bool(steps["y"][changes].median() > 3 * within > 0)
