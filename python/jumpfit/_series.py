"""The caller's samples, as Python keeps them and as a jumpfit_series."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from ctypes import POINTER, c_size_t
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Floats, address, as_vector, is_pandas, require_same_order, require_vector
from ._axis import NUMBERS, Axis, read_axis
from ._covariates import read_covariates, with_names
from ._library import Array, Handle, fallible
from ._portable import portable


class SeriesHandle(Handle, kind="series"):
    pass


_create = fallible("jumpfit_series_create", Array, Array, Array, c_size_t, POINTER(SeriesHandle))


class Samples:
    """Copies of the caller's columns as float64, with what is needed to answer in their terms.

    Without x, a pandas Series gives its index and anything else 0, 1, 2, ... Several series that
    share settings must share one `axis`; by default it follows from x.
    """

    # Defaults on the class also serve the pickles of version 1.0.0.
    covariates: Floats | None = None  # a column each
    covariate_names: Sequence[Hashable] = ()

    def __init__(
        self, x: Any, y: Any, weights: Any = None, covariates: Any = None, axis: Axis | None = None
    ) -> None:
        self.index = y.index if is_pandas(y, "Series") else None
        if self.index is not None:
            require_same_order(x, "x", self.index)
            require_same_order(weights, "weights", self.index)
        if x is None:
            x = self.index
        self.x_name = getattr(x, "name", None)
        self.y_name = getattr(y, "name", None)
        self.y = as_vector(y, "y")
        self.axis = axis or NUMBERS
        self.x: Floats | None = None
        self.weights: Floats | None = None
        if x is not None:
            self.axis, numbers = (axis, axis.numbers(x, "x").copy()) if axis else read_axis(x)
            self.x = self._beside_y(require_vector(numbers, "x"), "x")
        elif self.axis is not NUMBERS:
            raise ValueError("x is missing, but the other series have times as x")
        if weights is not None:
            self.weights = self._beside_y(as_vector(weights, "weights"), "weights")
        if covariates is not None:
            matrix, names = read_covariates(covariates, self.index, len(self.y))
            if names:
                self.covariates, self.covariate_names = matrix, names

    def __copy__(self) -> Samples:
        twin = object.__new__(Samples)  # by default it would get the pickle's stand-ins
        vars(twin).update(vars(self))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        return {name: portable(value) for name, value in vars(self).items()}

    def _beside_y(self, values: Floats, name: str) -> Floats:
        if len(values) != len(self.y):
            raise ValueError(f"{name} has {len(values)} values, but y has {len(self.y)}")
        return values

    def x_numbers(self) -> Floats:
        """The x that C sees, also where the caller gave none."""
        return np.arange(len(self.y), dtype=np.float64) if self.x is None else self.x

    def usable(self) -> NDArray[np.bool_]:
        """Which rows C does not skip."""
        usable: NDArray[np.bool_] = ~(np.isnan(self.y) | np.isnan(self.x_numbers()))
        if self.covariates is not None:
            usable &= ~np.isnan(self.covariates).any(axis=1)
        return usable if self.weights is None else usable & (self.weights > 0)

    def explain(self, error: Exception) -> Exception:
        """An error from C, in the caller's terms."""
        return with_names(self.axis.explain(error), self.covariate_names)

    def to_handle(self) -> SeriesHandle:
        series = SeriesHandle()
        _create(address(self.x), address(self.y), address(self.weights), len(self.y), series)
        return series
