"""The result of a search: where the jumps are and how certain they are."""

from __future__ import annotations

from ctypes import c_double, c_size_t, c_void_p
from dataclasses import dataclass, fields
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from . import _report
from ._arrays import Floats, copy_from
from ._extras import require
from ._library import Function, declare
from ._options import choose
from ._series import Samples
from ._storage import ResultHandle

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame


class DetectionHandle(ResultHandle, kind="detection"):
    pass


def _accessor(name: str, result: Any = c_void_p) -> Function:
    return declare(f"jumpfit_detection_{name}", result, DetectionHandle)


_jump_count = _accessor("jump_count", c_size_t)
_indices = _accessor("indices")
_locations = _accessor("locations")
_interval_starts = _accessor("interval_starts")
_interval_ends = _accessor("interval_ends")
_probabilities = _accessor("probabilities")
_widths = _accessor("widths")
_given = _accessor("given")
_kink_count = _accessor("kink_count", c_size_t)
_kink_locations = _accessor("kink_locations")
_kink_probabilities = _accessor("kink_probabilities")
_outlier_count = _accessor("outlier_count", c_size_t)
_outliers = _accessor("outliers")
_row_count = _accessor("row_count", c_size_t)
_skipped_count = _accessor("skipped_count", c_size_t)
_idle_count = _accessor("idle_count", c_size_t)
_idle_rows = _accessor("idle_rows")
_gap_probabilities = _accessor("gap_probabilities")
_any_probability = _accessor("any_probability", c_double)
_noise = _accessor("noise", c_double)


@dataclass(frozen=True)
class Place:
    """The fields that come first in every kind of jump."""

    index: int  # the row of the last sample left of the jump
    location: Any  # the midpoint of its gap, or the position that was given
    interval: tuple[Any, Any]  # 95%, for the location
    probability: float  # of a jump within that interval


@dataclass(frozen=True)
class Jump(Place):
    """One jump. Positions are of the same kind as x: numbers, dates or durations."""

    width: Any = 0.0  # the distance along x that it takes; 0 within one gap
    given: bool = False  # whether its position came from `at`


@dataclass(frozen=True)
class Kink:
    """A break of the slope without a jump."""

    location: Any
    probability: float


class Detection:
    """What `detect` found. It prints as a table, pickles, and reads from C only what is asked."""

    _TABLES: ClassVar[tuple[str, ...]] = ("jumps", "samples")

    def __init__(self, handle: DetectionHandle, samples: Samples) -> None:
        self._detection = handle
        self._samples = samples

    def __reduce__(self) -> tuple[Any, ...]:
        return Detection, (self._detection, self._samples)

    def __repr__(self) -> str:
        return _report.describe(self, limit=20)

    def __str__(self) -> str:
        return _report.describe(self)

    @cached_property
    def jumps(self) -> tuple[Jump, ...]:
        """The jumps, in order of x."""
        return tuple(map(Jump, *self._jump_fields()))

    @cached_property
    def kinks(self) -> tuple[Kink, ...]:
        """The breaks of the slope, in order of x; none without `kinks=True`."""
        numbers = self._kink_numbers()
        probabilities = copy_from(_kink_probabilities(self._detection), len(numbers))
        return tuple(map(Kink, self._samples.axis.items(numbers), probabilities.tolist()))

    @cached_property
    def outliers(self) -> NDArray[np.intp]:
        """The rows that were set aside as outliers, in rising order."""
        return copy_from(_outliers(self._detection), _outlier_count(self._detection), np.intp)

    @cached_property
    def gap_probability(self) -> Floats:
        """For each row, the probability of a jump between it and the next larger x."""
        return copy_from(_gap_probabilities(self._detection), _row_count(self._detection))

    @property
    def any_probability(self) -> float:
        """The probability that the series has any jump."""
        return float(_any_probability(self._detection))

    @property
    def noise(self) -> float:
        """The typical standard deviation of the noise, at weight 1."""
        return float(_noise(self._detection))

    @property
    def skipped(self) -> int:
        """The number of rows with a missing value or a weight of zero."""
        return int(_skipped_count(self._detection))

    @property
    def idle_count(self) -> int:
        """The number of rows without news: held, filled, stuck, interpolated or a missing code."""
        return int(_idle_count(self._detection))

    @cached_property
    def idle_rows(self) -> NDArray[np.intp]:
        """Those rows, in rising order."""
        return copy_from(_idle_rows(self._detection), self.idle_count, np.intp)

    def to_frame(self, rows: str = "jumps") -> DataFrame:
        """A pandas DataFrame of the "jumps", of the "samples", or of a fit's "segments"."""
        pandas = require("pandas", "to_frame")
        choose("rows", rows, dict.fromkeys(self._TABLES, 0))
        index = self._samples.index if rows == "samples" else None
        return pandas.DataFrame(self._table(rows), index=index)

    def plot(
        self,
        ax: Axes | None = None,
        title: str | None = None,
        *,
        detrend: bool = False,
        bins: int | None = None,
    ) -> Figure:
        """Draws the samples and the result above the probability for each gap.

        ax       draws the upper panel alone, there.
        detrend  for a fit: takes the trend and the cycles out, which leaves jumps and noise.
        bins     draws the means of about this many bins, or with 0 every sample. By default it
                 bins very many samples, and heavy ties.

        Returns the matplotlib figure.
        """
        require("matplotlib", "plot")
        from . import _plot

        return _plot.plot(_plot.View(self, detrend, bins), ax, title)

    def _part_lines(self) -> list[str]:
        """What prints below the jumps and kinks."""
        return []

    def _table(self, rows: str) -> dict[str, Any]:
        if rows == "samples":
            return self._sample_columns()
        columns, axis = self._jump_columns(), self._samples.axis
        for name in ("location", "interval_start", "interval_end"):
            columns[name] = axis.positions(columns[name])
        return columns | {"width": axis.distances(columns["width"])}

    def _jump_columns(self) -> dict[str, NDArray[Any]]:
        """One entry per jump, with positions as C's numbers."""
        handle = self._detection
        count = _jump_count(handle)
        return {
            "index": copy_from(_indices(handle), count, np.intp),
            "location": copy_from(_locations(handle), count),
            "interval_start": copy_from(_interval_starts(handle), count),
            "interval_end": copy_from(_interval_ends(handle), count),
            "probability": copy_from(_probabilities(handle), count),
            **self._size_columns(count),
            "width": copy_from(_widths(handle), count),
            "given": copy_from(_given(handle), count, np.intp).astype(bool),
        }

    def _size_columns(self, count: int) -> dict[str, Floats]:
        return {}

    def _jump_fields(self, kind: type[Jump] = Jump) -> list[Any]:
        """For each field of `kind`, its values over the jumps."""
        columns = self._jump_columns()
        axis = self._samples.axis
        items = axis.items
        positions = {
            "location": items(columns["location"]),
            "interval": zip(items(columns["interval_start"]), items(columns["interval_end"])),
            "width": axis.distance_items(columns["width"]),
        }
        return [
            positions[field.name] if field.name in positions else columns[field.name].tolist()
            for field in fields(kind)
        ]

    def _locations(self) -> Floats:
        return copy_from(_locations(self._detection), _jump_count(self._detection))

    def _kink_numbers(self) -> Floats:
        return copy_from(_kink_locations(self._detection), _kink_count(self._detection))

    def _sample_columns(self) -> dict[str, Any]:
        samples = self._samples
        is_outlier, is_idle = np.zeros((2, len(samples.y)), bool)
        is_outlier[self.outliers] = is_idle[self.idle_rows] = True
        return {
            "x": samples.axis.positions(samples.x_numbers()),
            "y": samples.y,
            "outlier": is_outlier,
            "gap_probability": self.gap_probability,
            "idle": is_idle,
        }
