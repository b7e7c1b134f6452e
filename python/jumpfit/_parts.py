"""What a curve is made of: segments between the jumps, cycles, and the covariates' effects."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

from ._axis import read_axis


@dataclass(frozen=True)
class Segment:
    """The stretch between two jumps. Level and slope are the trend's, without any cycle."""

    start: Any  # its first x
    end: Any  # its last x
    rows: int  # that are not skipped
    level: float  # the mean from start to end
    level_error: float
    slope: float  # the mean too; with times as x, per second
    slope_error: float

    def slope_per(self, distance: Any) -> tuple[float, float]:
        """The slope and its error over a distance along x, such as "year", "day" or "10min"."""
        axis, _ = read_axis([self.start])
        if isinstance(distance, str) and distance.isalpha():
            distance = f"1 {distance}"
        length = axis.length(distance, "distance")
        if isinstance(length, str):
            raise ValueError(f"distance is {length!r}, but x holds plain numbers")
        return self.slope * length, self.slope_error * abs(length)


@dataclass(frozen=True)
class Cycle:
    """A part of the curve that repeats."""

    period: Any  # a duration with times as x
    amplitude: float  # half its range, in the middle of the data


@dataclass(frozen=True)
class Effect:
    """What a covariate adds to y."""

    name: Hashable  # of its column, or else its number
    value: float  # per unit of the covariate
    error: float
    mean: float  # of the covariate; the curve holds there
