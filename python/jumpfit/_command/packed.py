"""Rows of text cells in one buffer: a string for each would take longer than the fit."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import BETWEEN

Rows = NDArray[np.intp]

_BYTES_AT_ONCE = 1 << 18  # stays in the cache


def pack(rows: Iterable[Iterable[str]]) -> bytes:
    """A line for each row. Within a cell, CR stands in for a line break."""
    lines = [line.replace("\n", "\r") for line in map(BETWEEN.join, rows)]
    return "\n".join([*lines, ""]).encode()


def places_of(characters: str, text: bytes) -> Rows:
    """Where any of these ASCII characters stand."""
    codes = np.frombuffer(text, np.uint8)
    places = [np.empty(0, np.intp)]
    for start in range(0, len(codes), _BYTES_AT_ONCE):
        block = codes[start : start + _BYTES_AT_ONCE]
        matches = reduce(np.logical_or, (block == ord(one) for one in characters))
        places.append(start + np.flatnonzero(matches))
    return np.concatenate(places)


class PackedCells:
    """Lines as `pack` writes them. A row that is shorter than the others ends in empty cells."""

    def __init__(self, lines: bytes) -> None:
        self._bytes = np.frombuffer(lines, np.uint8)
        self._ends = places_of(BETWEEN + "\n", lines)
        last_cells = np.flatnonzero(self._bytes[self._ends] == ord("\n"))
        self._widths = _distances(last_cells)
        self._first_cells = last_cells + 1 - self._widths
        self._sizes = _distances(self._ends)  # with the byte that ends the cell
        self.width = int(self._widths.max(initial=1))

    def filled(self) -> NDArray[np.bool_]:
        """For each row and column, whether the cell holds anything."""
        is_filled = self._sizes > 1
        columns = [
            is_filled.take(self._first_cells + k, mode="clip") & (k < self._widths)
            for k in range(self.width)
        ]
        return np.array(columns).T

    def column(self, rows: Rows, position: int) -> Spans:
        cells = self._first_cells[rows] + position
        lengths = (self._sizes.take(cells, mode="clip") - 1) * (position < self._widths[rows])
        return Spans(self._bytes, self._ends.take(cells, mode="clip") - lengths, lengths)


class Spans:
    """Some cells of the buffer."""

    def __init__(self, buffer: NDArray[np.uint8], starts: Rows, lengths: Rows) -> None:
        self._bytes, self._starts, self._lengths = buffer, starts, lengths

    def joined(self) -> str:
        """Their texts, with BETWEEN between them."""
        step = _BYTES_AT_ONCE // (int(self._lengths.max()) + 1) + 1
        blocks = (self._copy(slice(k, k + step)) for k in range(0, len(self._starts), step))
        return BETWEEN.join(blocks).replace("\r", "\n")

    def _copy(self, block: slice) -> str:
        """The cells are copied at the longest one's width, and then cut to their own."""
        buffer, starts, lengths = self._bytes, self._starts[block], self._lengths[block]
        longest = int(lengths.max())
        if starts.max() + longest >= len(buffer):
            buffer, starts = np.pad(buffer[starts.min() :], (0, longest)), starts - starts.min()
        wide = _windows(buffer, starts, longest + 1)
        wide[np.arange(len(lengths)), lengths] = ord(BETWEEN)
        is_kept = _windows(np.repeat([True, False], longest + 1), longest - lengths, longest + 1)
        return str(wide[is_kept][:-1].data, "utf-8")

    def distinct_endings(self) -> int:
        """A quick lower bound on how many different texts there are, the empty one aside."""
        endings, last = np.zeros(len(self._starts), np.uint64), self._starts + self._lengths - 1
        for back in range(endings.itemsize):
            endings <<= 8
            endings |= self._bytes.take(last - back, mode="clip") * (back < self._lengths)
        return len(pd.unique(endings[endings > 0]))

    def are_free_of(self, marks: Collection[str]) -> bool:
        """Whether their first and last bytes show that none has blanks around it or is a mark."""
        may_be_blank = np.array([byte > 127 or chr(byte).isspace() for byte in range(256)])
        may_end_mark = may_be_blank.copy()
        may_end_mark[[ord(mark[-1]) for mark in marks if mark and mark[-1].isascii()]] = True
        first, last = self._bytes[self._starts], self._bytes[self._starts + self._lengths - 1]
        return not np.any(
            (may_be_blank.take(first) | may_end_mark.take(last)) & (self._lengths > 0)
        )


def _distances(places: Rows) -> Rows:
    """Of each place from the one before, or from -1."""
    distances = places + 1
    np.subtract(places[1:], places[:-1], out=distances[1:])
    return distances


def _windows(values: NDArray[Any], starts: Rows, width: int) -> NDArray[Any]:
    """values[start : start + width] for each start, of one-byte values. A window is one item."""
    items: NDArray[Any] = np.ndarray(len(values) - width + 1, f"S{width}", values, strides=(1,))
    return np.asarray(items[starts]).view(values.dtype).reshape(-1, width)
