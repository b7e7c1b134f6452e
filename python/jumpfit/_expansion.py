"""The best polynomial around a point under a Gaussian weight."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from ctypes import POINTER, c_double, c_int, c_size_t, c_void_p
from typing import Any, NamedTuple

import numpy as np

from ._arrays import Floats, address, as_floats, as_whole, copy_from
from ._axis import NUMBERS, Axis
from ._library import Array, declare, fallible
from ._options import SIDES, choose, make_options
from ._portable import portable
from ._progress import Watch
from ._series import Samples, SeriesHandle
from ._storage import ResultHandle


class _Handle(ResultHandle, kind="expansion"):
    pass


_Function = ctypes.CFUNCTYPE(c_int, c_void_p, c_size_t, c_void_p, c_void_p)
_WEIGHT = (c_double, c_double, c_int)  # center, sigma and degree
_of_function = fallible("jumpfit_expand_function", _Function, c_void_p, *_WEIGHT, POINTER(_Handle))
_of_series = fallible("jumpfit_expand_series", SeriesHandle, *_WEIGHT, c_int, POINTER(_Handle))
_of_jump = fallible("jumpfit_expand_jump", SeriesHandle, *_WEIGHT, Array, Array)
_center = declare("jumpfit_expansion_center", c_double, _Handle)
_sigma = declare("jumpfit_expansion_sigma", c_double, _Handle)
_degree = declare("jumpfit_expansion_degree", c_int, _Handle)
_coefficients = declare("jumpfit_expansion_coefficients", c_void_p, _Handle)
_errors = declare("jumpfit_expansion_errors", c_void_p, _Handle)
_orthogonal = declare("jumpfit_expansion_orthogonal_coefficients", c_void_p, _Handle)
_evaluate = fallible("jumpfit_expansion_evaluate", _Handle, Array, c_size_t, c_int, Array)

_MAX_DEGREE = 30


class Expansion:
    """A polynomial from `expand`. Call it for values and derivatives.

    Attributes:
        coefficients: of 1, (x - center), (x - center)**2, ...; with dates, x counts in seconds.
        errors: their standard errors for samples; for a function, their numerical errors.
        orthogonal_coefficients: of the polynomials that are orthonormal under the weight. They do
            not change as the degree grows.
    """

    def __init__(self, handle: _Handle, axis: Axis) -> None:
        self._handle = handle
        self._axis = axis
        self.center = axis.items(np.array([_center(handle)]))[0]
        self.sigma = axis.distance(_sigma(handle))
        self.degree: int = _degree(handle)
        self.coefficients: Floats = copy_from(_coefficients(handle), self.degree + 1)
        self.errors: Floats = copy_from(_errors(handle), self.degree + 1)
        self.orthogonal_coefficients: Floats = copy_from(_orthogonal(handle), self.degree + 1)

    def __call__(self, x: Any, derivative: int = 0) -> Any:
        """The polynomial, or its derivative of that order, in the shape of `x`."""
        points = self._axis.numbers(x, "x")
        values = np.empty_like(points)
        order = as_whole(derivative, "derivative")
        _evaluate(self._handle, address(points), points.size, order, address(values))
        return values[()]

    def __repr__(self) -> str:
        lines = [f"Expansion around {self.center} with sigma {self.sigma}"]
        lines.append(f"{'power':>5} {'coefficient':>14} {'error':>9}")
        for power, (value, error) in enumerate(zip(self.coefficients, self.errors)):
            lines.append(f"{power:5} {value:14.7g} {error:9.2g}")
        return "\n".join(lines)

    def __reduce__(self) -> tuple[Any, ...]:
        return Expansion, (self._handle, self._axis)


class DerivativeJumps(NamedTuple):
    """Right minus left for the value, the slope, the second derivative, ..."""

    sizes: Floats
    errors: Floats

    def __reduce__(self) -> tuple[Any, ...]:
        return DerivativeJumps, portable(tuple(self))


def expand(
    f: Any,
    center: Any = 0.0,
    sigma: Any = 1.0,
    degree: int = 4,
    *,
    x: Any = None,
    weights: Any = None,
    side: str = "both",
) -> Expansion:
    """The polynomial that fits `f` best under the weight exp(-(x - center)**2 / (2 sigma**2)).

    `f` is a function, of an array or of one number, or else samples y. Samples may have `x` and
    `weights`, and `side` "left" or "right" uses only those on that side of the center.
    """
    handle = _Handle()
    number = choose("side", side, SIDES)
    if callable(f):
        if x is not None or weights is not None or side != "both":
            raise ValueError("x, weights and side apply to samples, not to a function")
        _expand_function(f, _weight(NUMBERS, center, sigma, degree), handle)
        return Expansion(handle, NUMBERS)
    samples = Samples(x, f, weights)
    _of_series(samples.to_handle(), *_weight(samples.axis, center, sigma, degree), number, handle)
    return Expansion(handle, samples.axis)


def expand_jump(
    y: Any,
    center: Any = 0.0,
    sigma: Any = 1.0,
    degree: int = 2,
    *,
    x: Any = None,
    weights: Any = None,
) -> DerivativeJumps:
    """The jumps of the samples' value, slope and curvature at `center`, with standard errors.

    Each side is expanded on its own; a sample exactly at the center lies to its right.
    """
    samples = Samples(x, y, weights)
    sizes, errors = np.empty((2, _MAX_DEGREE + 1))
    weight = _weight(samples.axis, center, sigma, degree)
    _of_jump(samples.to_handle(), *weight, address(sizes), address(errors))
    return DerivativeJumps(sizes[: degree + 1], errors[: degree + 1])


def _weight(axis: Axis, center: Any, sigma: Any, degree: int) -> tuple[float, float, int]:
    numbers = axis.numbers(center, "center"), as_floats(axis.length(sigma, "sigma"), "sigma")
    if numbers[0].ndim or numbers[1].ndim:
        raise ValueError("center and sigma must each be a single value; samples take their x as x=")
    return float(numbers[0]), float(numbers[1]), as_whole(degree, "degree")


def _expand_function(f: Callable[[Any], Any], weight: tuple[Any, ...], handle: _Handle) -> None:
    def fill(x: int, count: int, values: int) -> None:
        results = _apply(f, copy_from(x, count))
        ctypes.memmove(values, results.ctypes.data, results.nbytes)

    with Watch(make_options({})) as watch:

        def sample(x: int, count: int, values: int, _user_data: object) -> bool:
            watch.hold(fill, x, count, values)
            return watch.error is not None

        _of_function(_Function(sample), None, *weight, handle)


def _apply(f: Callable[[Any], Any], x: Floats) -> Floats:
    """f at every point: in one call if it takes arrays, and else in one call each."""
    # NumPy lets an array of one pass for a number, with a warning.
    points = np.resize(x, max(len(x), 2))
    try:
        values = as_floats(f(points), "the function's result")
        if values.shape == points.shape:
            return values[: len(x)]
    except (TypeError, ValueError):
        pass  # if that was a real fault, it comes again below
    values = as_floats([f(point) for point in x], "the function's result")
    if values.shape != x.shape:
        raise ValueError(f"the function gives shape {values.shape[1:]} for a number, not a number")
    return values
