"""The results as CSV, with a line for each jump, segment or row of data."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np

from .._formats import printable
from .extras import jump_extras
from .results import Results, Shared

if TYPE_CHECKING:
    from pandas import DataFrame, Series

_ROWS_AT_ONCE = 10_000


def write_jumps(results: Results, arguments: Namespace, file: TextIO) -> None:
    tables = []
    # Without any jump, an empty table still names the columns.
    for result in [one for one in results.fitted if one.curve.jumps] or results.fitted[:1]:
        table = _with_iso_widths(result.curve.to_frame())
        for name, values in jump_extras(result, arguments).items():
            table[name] = list(map(_as_cell, values))
        if not results.is_lone:
            table.insert(0, "series", _as_cell(str(result.name)))
        tables.append(table)
    _stack(tables).to_csv(file, index=False)


def write_shared_jumps(shared: Shared, arguments: Namespace, file: TextIO) -> None:
    """A line for each jump and channel."""
    table = _with_iso_widths(shared.fit.to_frame("channels"))
    table["channel"] = list(map(_as_cell, table["channel"]))
    for name, values in jump_extras(shared, arguments).items():
        is_per_channel = name == "percent"
        table[name] = (
            np.ravel(values) if is_per_channel else [_as_cell(values[k]) for k in table["jump"]]
        )
    table.to_csv(file, index=False)


def _with_iso_widths(table: DataFrame) -> DataFrame:
    """As in JSON."""
    if table["width"].dtype.kind == "m":
        table["width"] = [width.isoformat() for width in table["width"]]
    return table


def write_segments(results: Results, file: TextIO) -> None:
    tables = [result.curve.to_frame("segments") for result in results.fitted]
    for result, table in zip(() if results.is_lone else results.fitted, tables):
        table.insert(0, "series", _as_cell(str(result.name)))
    _stack(tables).to_csv(file, index=False)


def write_samples(results: Results, arguments: Namespace, file: TextIO) -> None:
    tables = []
    for result in results.fitted:
        table = result.curve.to_frame("samples")
        if result.labels is not None:
            table.insert(0, "label", list(map(_as_cell, result.labels)))
        if not results.is_lone:
            table.insert(0, "series", _as_cell(str(result.name)))
        tables.append(table)
    first = results.fitted[0]
    y_names = {result.curve._samples.y_name for result in results.fitted}
    own_names = {
        "series": arguments.by if first.name.column is None else None,
        "label": None if first.labels is None else first.labels.name,
        "x": first.curve._samples.x_name,
        "y": y_names.pop() if len(y_names) == 1 else None,
    }
    names = list(tables[0].columns)
    for column, name in own_names.items():
        if name is not None and name not in names:
            names[tables[0].columns.get_loc(column)] = _as_text(name)
    table = _stack(tables)
    table.head(0).to_csv(file, header=names, index=False)
    for start in range(0, len(table), _ROWS_AT_ONCE):
        columns = (_as_texts(column) for _, column in table[start : start + _ROWS_AT_ONCE].items())
        file.write("\n".join(map(",".join, zip(*columns))) + "\n")


def _as_texts(column: Series) -> list[str]:
    """The cells as to_csv writes them, which takes nearly twice as long over numbers."""
    if column.dtype.kind in "fb":
        texts = list(map(repr, column.tolist()))
    else:
        texts = column.to_csv(header=False, index=False).split("\n")[:-1]
    for row in np.flatnonzero(column.isna()):
        texts[row] = ""
    return texts


def _stack(tables: list[DataFrame]) -> DataFrame:
    import pandas as pd

    return pd.concat(tables, ignore_index=True)


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name


def _as_cell(value: Any) -> Any:
    """The CSV may go to a terminal as well."""
    return _as_text(printable(value)) if isinstance(value, str) else value
