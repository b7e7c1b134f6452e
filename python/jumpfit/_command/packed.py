"""Rows of text cells in one buffer: a string for each would take longer than the fit."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import BETWEEN

Rows = NDArray[np.intp]

_BYTES_AT_ONCE = 1 << 18  # stays in the cache


def pack(rows: Iterable[Iterable[str]]) -> bytes:
    """A line for each row. Within a cell, CR stands in for a line break."""
    return "".join(BETWEEN.join(row).replace("\n", "\r") + "\n" for row in rows).encode()


class PackedCells:
    """Lines as `pack` writes them. A row that is shorter than the others ends in empty cells."""

    def __init__(self, lines: bytes) -> None:
        codes = np.frombuffer(lines, np.uint8)
        ends = np.flatnonzero((codes == ord(BETWEEN)) | (codes == ord("\n")))
        self._ends, self._lengths = ends, np.diff(ends, prepend=-1) - 1
        # With room for the longest cell to start anywhere.
        self._bytes = np.pad(codes, (0, self._lengths.max(initial=0)))
        last_cells = np.flatnonzero(codes[ends] == ord("\n"))
        self._widths = np.diff(last_cells, prepend=-1)
        self._first_cells = last_cells + 1 - self._widths
        self.width = int(self._widths.max(initial=1))

    def filled(self) -> NDArray[np.bool_]:
        """For each row and column, whether the cell holds anything."""
        is_filled = self._lengths > 0
        columns = [
            is_filled.take(self._first_cells + k, mode="clip") & (k < self._widths)
            for k in range(self.width)
        ]
        return np.array(columns).T

    def column(self, rows: Rows, position: int) -> Spans:
        cells = self._first_cells[rows] + position
        lengths = self._lengths.take(cells, mode="clip") * (position < self._widths[rows])
        return Spans(self._bytes, self._ends.take(cells, mode="clip"), lengths)


class Spans:
    """Some cells of the buffer."""

    def __init__(self, buffer: NDArray[np.uint8], ends: Rows, lengths: Rows) -> None:
        self._bytes, self._ends, self._lengths = buffer, ends, lengths

    def joined(self) -> str:
        """Their texts, with BETWEEN between them."""
        step = _BYTES_AT_ONCE // (int(self._lengths.max()) + 1) + 1
        blocks = (self._copy(slice(k, k + step)) for k in range(0, len(self._ends), step))
        return b"".join(blocks)[:-1].decode().replace("\r", "\n")

    def _copy(self, block: slice) -> bytes:
        """Each cell and a BETWEEN. They are copied at the longest one's width, and then cut."""
        lengths = self._lengths[block]
        longest = int(lengths.max())
        wide = _windows(self._bytes, self._ends[block] - lengths, longest + 1)
        wide[np.arange(len(lengths)), lengths] = ord(BETWEEN)
        is_kept = _windows(np.repeat([True, False], longest + 1), longest - lengths, longest + 1)
        return bytes(wide[is_kept].data)

    def are_free_of(self, marks: Collection[str]) -> bool:
        """Whether their first and last bytes show that none has blanks around it or is a mark."""
        may_be_blank = np.array([byte > 127 or chr(byte).isspace() for byte in range(256)])
        may_end_mark = may_be_blank.copy()
        may_end_mark[[ord(mark[-1]) for mark in marks if mark and mark[-1].isascii()]] = True
        first, last = self._bytes[self._ends - self._lengths], self._bytes[self._ends - 1]
        return not np.any((may_be_blank[first] | may_end_mark[last]) & (self._lengths > 0))


def _windows(values: NDArray[Any], starts: Rows, width: int) -> NDArray[Any]:
    """values[start : start + width] for each start, of one-byte values. A window is one item."""
    items: NDArray[Any] = np.ndarray(len(values) - width + 1, f"S{width}", values, strides=(1,))
    return np.asarray(items[starts]).view(values.dtype).reshape(-1, width)
