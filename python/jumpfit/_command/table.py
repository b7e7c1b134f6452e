"""Finds the table in a grid: what its columns are called, and where its data starts."""

from __future__ import annotations

import re
from argparse import Namespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import BETWEEN, Column, Kind, kind_of, missing_marks
from .grid import BLANKS, Grid

_ROWS_INSPECTED = 1000
_DATE_AND_CLOCK = Kind.DATE, Kind.CLOCK
_UNIT = re.compile(
    r"(?![tx]$).{0,3}|[(\[].*[)\]]|.*[/%°^].*|deg.*|(?:second|volt|met[er]+)s?", re.I
)


class Table:
    """The grid's rows that are not empty. Once `start` is called, only the rows of data.

    names   for each column that holds anything; "" where it has no name
    kinds   for each of these, what most of its values are
    """

    def __init__(self, grid: Grid, arguments: Namespace) -> None:
        self._grid, self._arguments = grid, arguments
        self._marks = missing_marks(arguments.missing)
        self._filled = grid.cells.filled()
        self._all_rows = np.flatnonzero(self._filled.any(axis=1))
        if not len(self._all_rows):
            raise ValueError("the file holds no data")
        inspected = self._all_rows[:_ROWS_INSPECTED]
        columns = [self._written(inspected, k) for k in range(grid.cells.width)]
        self._texts = np.frompyfunc(str.strip, 1, 1)(np.array(columns, object).T)
        kinds = np.frompyfunc(self._kind, 1, 1)(self._texts).astype(int)
        self._values, self._words = _values_and_words(kinds)
        counts = self._values.sum(axis=1)
        surely_data = int(np.argmax(counts > counts.max() / 2))
        self._heading = self._find_heading(surely_data, kinds)
        first = 0 if arguments.header is False else max(surely_data, self._heading + 1)
        self._rows = self._all_rows[first:]
        if not len(self._rows):
            raise ValueError("the file holds no data")
        used = np.flatnonzero(self._filled[self._rows[0] :].any(axis=0)).tolist()
        self.kinds = {k: _usual_kind(kinds[first:, k]) for k in range(kinds.shape[1])}
        heading = self._aligned_heading(used)
        if len(used) == 1:  # a name without data must not go unnoticed
            used = sorted({*used, *(k for k, name in enumerate(heading) if name)})
        self.names = {k: heading[k] if heading else "" for k in used}

    @property
    def lines(self) -> NDArray[np.intp]:
        return self._grid.lines.take(self._rows)

    def head(self, position: int) -> Column:
        """Enough of a column to tell what it holds."""
        return self.column(position, _ROWS_INSPECTED)

    def cells(self, position: int, length: int | None = None) -> list[str]:
        """A column as it is written, with its blanks and its marks for missing values."""
        return self._written(self._rows[:length], position)

    def surely_has_more_texts(self, position: int, count: int) -> bool:
        """Whether the first rows already show so many different cells; False leaves it open."""
        rows = self._rows[: count + count // 4]
        return self._grid.cells.column(rows, position).distinct_endings() > count

    def column(self, position: int, length: int | None = None) -> Column:
        rows = self._rows[:length]
        cells = self._grid.cells.column(rows, position)
        name = self.names.get(position) or f"column {position + 1}"
        column = Column(name, cells.joined(), self._grid.lines[rows])
        if cells.are_free_of(self._marks):
            return column
        marks = self._marks
        return column.with_texts(["" if text in marks else text for text in map(str.strip, column)])

    def listing(self) -> str:
        names = (f"{k + 1} {name!r}" if name else str(k + 1) for k, name in self.names.items())
        return f"the columns are {', '.join(names)}"

    def empty_lines(self) -> NDArray[np.intp]:
        """Those among the data. Just below a heading, one may stand for a missing first value."""
        above = self._all_rows[self._all_rows < self._rows[0]]
        span = np.arange(above[-1] if len(above) else self._rows[0], self._rows[-1])
        return np.array(self._grid.lines[span[~self._filled[span].any(axis=1)]])

    def start(self, x: list[int], y: list[int]) -> None:
        """Passes over titles and units: the data starts where x or y first has a value."""
        header, first = self._arguments.header, self._heading + 1
        while header is not False and not self._values[first, [*x, *y]].any():
            dashes = not "".join(self._texts[first]).strip("-")
            if dashes and not x and header is None and any(self._texts[first, y]):
                line = self._line(first)
                raise ValueError(
                    f"line {line} may be a row of units or a missing value; pass --skip {line} to "
                    "leave it out, or --header to count it"
                )
            is_text = self._words[first].sum() > self._values[first].sum()
            if not (is_text or (dashes and x)) or first == len(self._texts) - 1:
                break
            first += 1
        self._rows = self._all_rows[first:]
        if header is None:
            self._require_clear_start(first, has_x=bool(x))
        if self._grid.delimiter == BLANKS:
            _require_full_rows(self._filled.sum(axis=1)[self._rows], self.lines)
        if not self._arguments.delimiter:
            self._require_clear_commas()

    def _written(self, rows: NDArray[np.intp], position: int) -> list[str]:
        return self._grid.cells.column(rows, position).joined().split(BETWEEN)

    def _kind(self, text: str) -> Kind:
        return Kind.MISSING if text in self._marks else kind_of(text)

    def _line(self, row: int) -> int:
        return int(self._grid.lines[self._all_rows[row]])

    def _row_text(self, row: int) -> str:
        return ", ".join(filter(None, self._texts[row]))

    def _find_heading(self, surely_data: int, kinds: NDArray[Any]) -> int:
        """The row of names, or -1. Titles may stand above it, and rows of units below."""
        arguments = self._arguments
        if arguments.header is not None:
            return int(arguments.header) - 1
        if not self._values.any():
            raise ValueError("no column holds numbers; check --delimiter and --skip")
        widths = (self._texts != "").sum(axis=1)
        asked = {name.casefold() for name in (arguments.x, *arguments.y) if name} or {"x", "y"}
        asked = {name for name in asked if kind_of(name) < Kind.NUMBER}
        for row in range(surely_data, -1, -1):
            cells = {text.casefold() for text in self._texts[row]}
            if asked and asked <= cells and widths[row] >= widths[surely_data] - 1:
                return row
        has_words = np.isin(kinds, (Kind.WORD, Kind.LABEL, Kind.QUANTITY)).any(axis=1)
        is_text = has_words & (self._words.sum(axis=1) > 0) & ~self._values.any(axis=1)
        row = max(np.flatnonzero(is_text[:surely_data]), default=-1)
        while row > 0 and is_text[row - 1] and self._line(row - 1) == self._line(row) - 1:
            is_units = all(map(_UNIT.fullmatch, self._texts[row]))
            if not (is_units and max(widths[row], 2) <= widths[row - 1] <= widths[row:].max()):
                break
            row -= 1
        return int(row)

    def _aligned_heading(self, used: list[int]) -> list[str]:
        """A name for each column of the grid, or none at all."""
        if self._heading < 0:
            return []
        heading: list[str] = self._texts[self._heading].tolist()
        width = max((k + 1 for k, name in enumerate(heading) if name), default=0)
        is_blank = self._grid.delimiter == BLANKS
        # Between blanks, one name may cover a date and its time of day.
        clocks = [k for k in used[1:] if (self.kinds[k - 1], self.kinds[k]) == _DATE_AND_CLOCK]
        clocks = clocks if is_blank else []
        lacking = used[-1] + 1 - width
        # R's write.table quotes the name of each row, and leaves their column out of the heading.
        is_like_r = self._grid.quotes_first and self.kinds[0] != Kind.DATE
        if self._arguments.row_names or (is_like_r and lacking in (1, 1 + len(clocks))):
            if (
                lacking == len(clocks)
                and self.kinds[0] < Kind.NUMBER
                and not self._arguments.row_names
            ):
                return []  # either column may be the one without a name
            heading, width = ["", *heading], width + 1
        if is_blank:
            names = heading[:width]
            for k in clocks if len(names) < len(used) else ():
                names.insert(k, "")
            if len(used) == 1:
                return [" ".join(names)]
            return names if len(names) == len(used) else []
        if used[-1] >= width and self._grid.delimiter:
            row = self._rows[self._filled[self._rows, width:].any(axis=1)][0]
            raise ValueError(
                f"line {self._grid.lines[row]} has more cells than the heading has names, when "
                f"split at {self._grid.delimiter!r}; if that is part of the numbers pass another "
                "--delimiter, such as ';'; if each row starts with its name pass --row-names; if "
                f"the heading is a title pass --skip {self._line(self._heading)}"
            )
        return heading

    def _require_clear_start(self, first: int, has_x: bool) -> None:
        """Refuses a row that is neither plainly a heading nor plainly data."""
        if len(self.names) == 1:  # no other cell shows that "about 5", under a name, is data
            row = first - 1
            above = self._row_text(row)
            is_mixed = row > 0 and (re.search(r"\b\d", above) or above == self._row_text(row - 1))
        else:
            row, is_named = first, has_x and any(self.names.values())
            is_mixed = not is_named and (self._words[row] & self._values[row + 1 : row + 2]).any()
        if is_mixed:
            line = self._line(row)
            skip = f"--skip {line - 1} " if line > 1 else ""
            raise ValueError(
                f"line {line} ({self._row_text(row)}) has both words and "
                f"values; pass {skip}--header if it names the columns, {skip}--no-header if it is "
                f"data, or --skip {line} to leave it out"
            )

    def _require_clear_commas(self) -> None:
        """12,5 may be two cells or one. A heading settles it, as does a first cell that counts."""
        delimiter, heading = self._grid.delimiter, "".join(self.names.values())
        if delimiter == BLANKS and len(self.names) == 1 and (not heading or "," in heading):
            joined = self._grid.cells.column(self._rows, *self.names).joined()
            doubtful = joined.count(BETWEEN, 0, joined.index(",")) if "," in joined else None
        elif delimiter == "," and len(self.names) == 2 and not heading:
            for length in _ROWS_INSPECTED, None:  # the first rows usually settle it
                wholes, parts = (self.cells(k, length) for k in self.names)
                if not all(
                    re.fullmatch(r"[-+]?\d+,\d*", f"{a},{b}") for a, b in zip(wholes, parts)
                ):
                    return
            steps = np.diff(list(map(float, wholes)))
            doubtful = None if np.all(steps > 0) or np.all(steps < 0) else 0
        else:
            return
        if doubtful is not None:
            text = ",".join(self.cells(k)[doubtful] for k in self.names)
            raise ValueError(
                f"line {self.lines[doubtful]} ({text}) may be two columns or one number; pass "
                "--delimiter , for two or --delimiter ';' for one"
            )


def _values_and_words(kinds: NDArray[Any]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which cells are values and which are words, in the columns that go on as values."""
    below = kinds[len(kinds) // 2 :]
    # "5cm" is a value among its like, and a name above plain numbers.
    has_units = (below == Kind.QUANTITY).sum(axis=0) > (below >= Kind.NUMBER).sum(axis=0)
    values = (kinds >= Kind.NUMBER) | ((kinds == Kind.QUANTITY) & has_units)
    words = ~values & (kinds != Kind.MISSING)
    counts = values[-len(below) :].sum(axis=0) > words[-len(below) :].sum(axis=0)
    return values & counts, words & counts


def _usual_kind(kinds: NDArray[Any]) -> Kind:
    """Words count only where there is nothing else: they may be marks for missing values."""
    counts = np.bincount(kinds, minlength=len(Kind))
    counts[Kind.MISSING] = 0
    if counts[Kind.LABEL :].any():
        counts[Kind.WORD] = 0
    return Kind(int(counts.argmax()))


def _require_full_rows(counts: NDArray[np.intp], lines: NDArray[np.intp]) -> None:
    """Between blanks, nothing shows which cell of a short row is the missing one."""
    usual = np.bincount(counts).argmax()
    odd = np.argmax(counts != usual)
    if counts[odd] != usual:
        raise ValueError(
            f"line {lines[odd]} has {counts[odd]} blank-separated cells and most have {usual}; "
            "write NA for a missing value, or pass --delimiter or --skip-footer"
        )
