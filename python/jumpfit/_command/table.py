"""Finds the table in a grid: where the data starts, and what the columns are called."""

from __future__ import annotations

import re
from argparse import Namespace
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import Column, is_value, missing_marks
from .grid import BLANKS, Grid

_ROWS_INSPECTED = 1000


@dataclass(frozen=True)
class Table:
    cells: NDArray[Any]  # the rows of data
    lines: NDArray[np.intp]
    delimiter: str | None
    names: dict[int, str]  # for each column that holds anything; "" where it has no name
    empty_lines: NDArray[np.intp]  # the empty rows that lay among the data
    marks: frozenset[str]  # of missing values

    def head(self, position: int) -> Column:
        """Enough of a column to tell what it holds."""
        return self.column(position, _ROWS_INSPECTED)

    def column(self, position: int, length: int | None = None) -> Column:
        texts = list(map(str.strip, self.cells[:length, position].tolist()))
        if not self.marks.isdisjoint(texts):
            texts = ["" if text in self.marks else text for text in texts]
        return Column(self.names.get(position) or f"column {position + 1}", texts, self.lines)


def find_table(grid: Grid, arguments: Namespace) -> Table:
    filled = grid.cells != ""
    rows = np.flatnonzero(filled.any(axis=1))
    marks = missing_marks(arguments.missing)
    if arguments.header is None:
        start = _first_data_row(grid.cells[rows[:_ROWS_INSPECTED]], grid.lines[rows], marks)
    else:
        start = int(arguments.header)
    if start >= len(rows):
        raise ValueError("the file holds no data")
    body = rows[start:]
    used = np.flatnonzero(filled[body].any(axis=0)).tolist()
    if start and arguments.header is None and len(body) > 1 and _is_dashes(grid.cells[body[0]]):
        if len(used) == 1 or arguments.no_x:
            line = grid.lines[body[0]]
            raise ValueError(
                f"line {line} may be a row of units or a missing value; pass --skip {line} to "
                "leave it out, or --header to count it"
            )
        body = body[1:]
    heading = [cell.strip() for cell in grid.cells[rows[start - 1]]] if start else []
    if grid.delimiter == BLANKS:
        _require_full_rows(filled[body], grid.lines[body])
        heading = _blank_separated_names(heading, len(used))
    elif heading and grid.delimiter:
        _require_no_surplus(heading, grid, body, filled)
    if not arguments.delimiter:
        _require_clear_commas(grid, body, used, heading)
    if len(used) == 1:  # a name without data must not go unnoticed
        used = sorted({*used, *(k for k, name in enumerate(heading) if name)})
    # Just below a heading, an empty row may also stand for a missing first value.
    span = np.arange(rows[start - 1] + 1 if start else body[0], body[-1])
    return Table(
        cells=grid.cells[body],
        lines=grid.lines[body],
        delimiter=grid.delimiter,
        names={k: heading[k] if heading else "" for k in used},
        empty_lines=grid.lines[span[~filled[span].any(axis=1)]],
        marks=marks,
    )


def _is_dashes(row: NDArray[Any]) -> bool:
    """As a row of units has them for plain numbers."""
    return not "".join(row).strip("- ")


def _first_data_row(head: NDArray[Any], lines: NDArray[np.intp], marks: frozenset[str]) -> int:
    """Above it stand the heading and any titles, which have words where the data has values."""
    texts = np.frompyfunc(str.strip, 1, 1)(head)
    values = np.frompyfunc(is_value, 1, 1)(texts).astype(bool)
    words = ~values & ~np.frompyfunc(marks.__contains__, 1, 1)(texts).astype(bool)
    lower_half = slice(len(head) // 2, None)
    valued = values[lower_half].sum(axis=0) > words[lower_half].sum(axis=0)
    if not valued.any():
        raise ValueError("no column holds numbers; check --delimiter and --skip")
    value_counts, has_words = values[:, valued].sum(axis=1), words[:, valued].any(axis=1)
    complete = ~has_words & (value_counts >= min(2, value_counts.max()))
    start = int(np.argmax(complete))
    while start > 0 and not has_words[start - 1]:
        start -= 1
    if start == 0:
        return start
    # A lone column has no other cell to show that "about 5", under a name, is data.
    row = " ".join(texts[start - 1])
    is_garbled = start > 1 and valued.sum() == 1 and re.search(r"\b\d", row)
    if value_counts[start - 1] or is_garbled:
        line = lines[start - 1]
        skip = f"--skip {line - 1} " if line > 1 else ""
        raise ValueError(
            f"line {line} ({', '.join(filter(None, texts[start - 1]))}) has both words and values; "
            f"pass {skip}--header if it names the columns, or --skip {line} to leave it out"
        )
    return start


def _require_full_rows(filled: NDArray[np.bool_], lines: NDArray[np.intp]) -> None:
    """Between blanks, nothing shows which cell of a short row is the missing one."""
    counts = filled.sum(axis=1)
    usual = np.bincount(counts).argmax()
    odd = np.argmax(counts != usual)
    if counts[odd] != usual:
        raise ValueError(
            f"line {lines[odd]} has {counts[odd]} blank-separated cells and most have {usual}; "
            "write NA for a missing value, or pass --delimiter or --skip-footer"
        )


def _blank_separated_names(heading: list[str], column_count: int) -> list[str]:
    words = list(filter(None, heading))
    if column_count == 1:
        return [" ".join(words)]
    return words if len(words) == column_count else []


def _require_no_surplus(
    heading: list[str], grid: Grid, body: NDArray[np.intp], filled: NDArray[np.bool_]
) -> None:
    """More cells than names is what a delimiter inside a number looks like."""
    width = max((k + 1 for k, name in enumerate(heading) if name), default=0)
    surplus = body[filled[body, width:].any(axis=1)]
    if len(surplus):
        raise ValueError(
            f"line {grid.lines[surplus[0]]} has more cells than the heading has names, when split "
            f"at {grid.delimiter!r}; if that is part of the numbers pass another --delimiter, such "
            f"as ';', and if the heading is a title pass --skip {grid.lines[body[0]] - 1}"
        )


def _require_clear_commas(
    grid: Grid, body: NDArray[np.intp], used: list[int], heading: list[str]
) -> None:
    """12,5 may be two cells or one. A heading settles it, and so does a first cell that counts."""
    if grid.delimiter == BLANKS and len(used) == 1 and (not heading or "," in heading[0]):
        doubtful = [row for row in body if "," in grid.cells[row, used[0]]]
    elif grid.delimiter == "," and len(used) == 2 and not heading:
        cells = grid.cells[body][:, used]
        if not all(re.fullmatch(r"[-+]?\d+", a) and re.fullmatch(r"\d*", b) for a, b in cells):
            return
        steps = np.diff(cells[:, 0].astype(float))
        doubtful = [] if np.all(steps > 0) or np.all(steps < 0) else [body[0]]
    else:
        return
    if doubtful:
        raise ValueError(
            f"line {grid.lines[doubtful[0]]} ({','.join(grid.cells[doubtful[0], used])}) may be "
            "two columns or one number; pass --delimiter , for two or --delimiter ';' for one"
        )
