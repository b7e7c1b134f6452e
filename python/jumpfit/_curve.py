"""The result of a fit: the curve between the jumps, and their sizes."""

from __future__ import annotations

import math
from ctypes import c_double, c_int, c_size_t, c_void_p
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _report
from ._arrays import Floats, address, copy_from
from ._detection import Detection, DetectionHandle, Jump, Place
from ._extras import require
from ._library import Array, Function, declare, fallible
from ._options import SIDES, choose
from ._parts import Cycle, Effect, Segment
from ._series import Samples
from ._storage import ResultHandle

if TYPE_CHECKING:
    from scipy.interpolate import BSpline, PPoly

_DEGREE = 3
_LIMITS = {side: SIDES[side] for side in ("left", "right")}


class SplineHandle(ResultHandle, kind="spline"):
    pass


def _accessor(name: str, result: Any = c_void_p) -> Function:
    return declare(f"jumpfit_spline_{name}", result, SplineHandle)


def _method(name: str, *arguments: Any) -> Function:
    return fallible(f"jumpfit_spline_{name}", SplineHandle, *arguments)


_spline_detection = _accessor("detection")
_SIZES = {
    "size": _accessor("sizes"),
    "size_error": _accessor("size_errors"),
    "left": _accessor("left_limits"),
    "right": _accessor("right_limits"),
}
_MEANINGS = {"relative_size": _accessor("relative_sizes"), "lasting": _accessor("lasting_sizes")}
_PER_SEGMENT = {
    "start": _accessor("segment_starts"),
    "end": _accessor("segment_ends"),
    "rows": _accessor("segment_rows"),
    "level": _accessor("segment_levels"),
    "level_error": _accessor("segment_level_errors"),
    "slope": _accessor("segment_slopes"),
    "slope_error": _accessor("segment_slope_errors"),
}
_cycle_count = _accessor("cycle_count", c_size_t)
_cycle_periods = _accessor("cycle_periods")
_cycle_amplitudes = _accessor("cycle_amplitudes")
_effect_count = _accessor("effect_count", c_size_t)
_PER_EFFECT = (_accessor("effects"), _accessor("effect_errors"), _accessor("covariate_means"))
_smoothing = _accessor("smoothing", c_double)
_coefficient_count = _accessor("coefficient_count", c_size_t)
_coefficients = _accessor("coefficients")
_knots = _accessor("knots")
_evaluate = _method("evaluate", Array, c_size_t, c_int, c_int, Array)
_evaluate_trend = _method("evaluate_trend", Array, c_size_t, c_int, c_int, Array)
_band = _method("band", Array, c_size_t, c_double, Array, Array)
_remove_jumps = _method("remove_jumps", Array, Array, c_size_t, Array)


def _order(derivative: int) -> int:
    if derivative not in range(_DEGREE + 1):
        raise ValueError(f"derivative is {derivative!r}; it must be 0, 1, 2 or 3")
    return int(derivative)


@dataclass(frozen=True)
class _Step(Place):
    """As a second base, it puts these fields before the later ones of Jump."""

    size: float  # right - left
    size_error: float  # its standard error
    left: float
    right: float


@dataclass(frozen=True)
class FittedJump(Jump, _Step):
    """A jump with the curve's limits on its two sides."""

    relative_size: float = math.nan  # size / |left|
    lasting: float = math.nan  # the part of the size that stays


class Curve(Detection):
    """What `fit` found: a function of x, with everything that a Detection has."""

    _TABLES = (*Detection._TABLES, "segments")

    def __init__(self, handle: SplineHandle, samples: Samples, common_slope: bool = False) -> None:
        self._spline = handle
        self._samples = samples
        self._has_common_slope = common_slope

    @cached_property
    def _detection(self) -> DetectionHandle:  # type: ignore[override]
        return DetectionHandle.borrow(_spline_detection(self._spline), self._spline)

    def __reduce__(self) -> tuple[Any, ...]:
        return Curve, (self._spline, self._samples, self._has_common_slope)

    def __call__(self, x: Any, derivative: int = 0, side: str = "right") -> Any:
        """The curve, or its derivative of order 1 to 3, at a position or an array of any shape.

        `side` chooses the limit exactly at a jump. With times as x, derivatives are per second.
        Any covariates are at their means.
        """
        return self._values(self._numbers(x), _order(derivative), side)[()]

    def trend(self, x: Any, derivative: int = 0, side: str = "right") -> Any:
        """The same without any cycle."""
        return self._values(self._numbers(x), _order(derivative), side, _evaluate_trend)[()]

    def band(self, x: Any, level: float = 0.95) -> tuple[Any, Any]:
        """The lower and upper ends of the curve's pointwise confidence band."""
        lower, upper = self._band(self._numbers(x), level)
        return lower[()], upper[()]

    @cached_property
    def jumps(self) -> tuple[FittedJump, ...]:
        """The jumps, in order of x."""
        return tuple(map(FittedJump, *self._jump_fields(FittedJump)))

    @cached_property
    def segments(self) -> tuple[Segment, ...]:
        """The stretches between the jumps, in order of x."""
        start, end, *others = self._segment_columns().values()
        items = self._samples.axis.items
        return tuple(map(Segment, items(start), items(end), *(one.tolist() for one in others)))

    @cached_property
    def cycles(self) -> tuple[Cycle, ...]:
        """The cycles, given or found, strongest first."""
        periods = self._samples.axis.distance_items(self._periods())
        amplitudes = copy_from(_cycle_amplitudes(self._spline), len(periods))
        return tuple(map(Cycle, periods, amplitudes.tolist()))

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """Those of the covariates, in their order."""
        columns = (column.tolist() for column in self._effect_columns())
        return tuple(map(Effect, self._samples.covariate_names, *columns))

    @cached_property
    def fitted(self) -> Any:
        """The curve at each row's x and covariates; a pandas Series if y was one."""
        return self._like_y(self._values(self._samples.x_numbers()) + self._covariate_part())

    @cached_property
    def corrected(self) -> Any:
        """y less what the jumps add to it, each in its whole shape; a pandas Series if y was."""
        return self._like_y(self._without_jumps(self._samples.x, self._samples.y))

    @property
    def smoothing(self) -> Any:
        """The distance along x that the curve averages over; pass it on to smooth others alike."""
        return self._samples.axis.distance(_smoothing(self._spline))

    @property
    def origin(self) -> Any:
        """Where `to_scipy` has its x of 0. With times as x, it counts seconds from here."""
        return self._samples.axis.items(np.zeros(1))[0]

    def to_scipy(self, kind: str = "bspline", derivative: int = 0) -> BSpline | PPoly:
        """The curve as a "bspline" or "ppoly" that is NaN outside the data.

        It has the cycles that were found, unless a period was given.
        `derivative` gives its derivative of that order, between the jumps. Use it in place
        of BSpline.derivative, which refuses a spline that jumps.
        """
        interpolate = require("scipy.interpolate", "to_scipy")
        degree = _DEGREE - _order(derivative)
        count = _coefficient_count(self._spline)
        knots = copy_from(_knots(self._spline), count + _DEGREE + 1)
        coefficients = copy_from(_coefficients(self._spline), count)
        for k in range(_DEGREE, degree, -1):
            knots = knots[1:-1]
            spans = knots[k:] - knots[:-k]
            # At a jump the span is empty, and its B-spline is zero everywhere.
            coefficients = k * np.diff(coefficients) / np.where(spans > 0, spans, np.inf)
        spline = interpolate.BSpline(knots, coefficients, degree, extrapolate=False)
        if not choose("kind", kind, {"bspline": 0, "ppoly": 1}):
            return spline
        # PPoly.from_spline would keep the empty intervals between repeated knots.
        breaks = np.unique(knots)
        terms = [spline(breaks[:-1], k) / math.factorial(k) for k in range(degree, -1, -1)]
        return interpolate.PPoly(terms, breaks, extrapolate=False)

    def _numbers(self, x: Any) -> Floats:
        """x for C. A jump's location, although rounded to a date, stays exactly at the jump."""
        axis = self._samples.axis
        return axis.snap(axis.numbers(x, "x"), self._locations)

    def _values(
        self, x: Floats, derivative: int = 0, side: str = "right", evaluate: Function = _evaluate
    ) -> Floats:
        values = np.empty(x.shape)
        limit = choose("side", side, _LIMITS)
        evaluate(self._spline, address(x), x.size, derivative, limit, address(values))
        return values

    def _trend(self, x: Floats) -> Floats:
        return self._values(x, evaluate=_evaluate_trend)

    def _without_jumps(self, x: Floats | None, y: Floats) -> Floats:
        corrected = np.empty_like(y)
        _remove_jumps(self._spline, address(x), address(y), len(y), address(corrected))
        return corrected

    def _periods(self) -> Floats:
        return copy_from(_cycle_periods(self._spline), _cycle_count(self._spline))

    def _effect_columns(self) -> list[Floats]:
        return [copy_from(f(self._spline), _effect_count(self._spline)) for f in _PER_EFFECT]

    def _covariate_part(self) -> Any:
        """What each row's covariates add to the curve, which holds at their means."""
        if self._samples.covariates is None:
            return 0.0
        values, _, means = self._effect_columns()
        return (self._samples.covariates - means) @ values

    def _band(self, x: Floats, level: float = 0.95) -> tuple[Floats, Floats]:
        lower, upper = np.empty(x.shape), np.empty(x.shape)
        _band(self._spline, address(x), x.size, float(level), address(lower), address(upper))
        return lower, upper

    def _like_y(self, values: Floats) -> Any:
        samples = self._samples
        if samples.index is None:
            return values
        return require("pandas", "this result").Series(values, samples.index, name=samples.y_name)

    def _jump_columns(self) -> dict[str, NDArray[Any]]:
        columns = super()._jump_columns()
        count = len(columns["index"])
        return columns | {name: copy_from(f(self._spline), count) for name, f in _MEANINGS.items()}

    def _size_columns(self, count: int) -> dict[str, Floats]:
        return {name: copy_from(f(self._spline), count) for name, f in _SIZES.items()}

    def _segment_columns(self) -> dict[str, NDArray[Any]]:
        """One entry per segment, with positions as C's numbers."""
        locations = self._locations()
        count = len(locations) + 1
        columns = {
            name: copy_from(f(self._spline), count, np.intp if name == "rows" else np.float64)
            for name, f in _PER_SEGMENT.items()
        }
        if not columns["rows"].any():  # version 1.0.0 stored none, but its pickles have the samples
            x = self._samples.x_numbers()[self._samples.usable()]
            segments = np.searchsorted(locations, x, "right")
            columns["rows"] = np.bincount(segments, minlength=count)
        return columns

    def _part_lines(self) -> list[str]:
        return [*_report.slope_lines(self), *_report.cycle_lines(self), *_report.effect_lines(self)]

    def _table(self, rows: str) -> dict[str, Any]:
        if rows != "segments":
            return super()._table(rows)
        columns, positions = self._segment_columns(), self._samples.axis.positions
        return columns | {name: positions(columns[name]) for name in ("start", "end")}

    def _sample_columns(self) -> dict[str, Any]:
        x, y, *others = super()._sample_columns().items()
        lower, upper = self._band(self._samples.x_numbers())
        shift = self._covariate_part()
        curve = {
            "fitted": np.asarray(self.fitted),
            "lower": lower + shift,
            "upper": upper + shift,
            "corrected": np.asarray(self.corrected),
        }
        return dict([x, y, *curve.items(), *others])
