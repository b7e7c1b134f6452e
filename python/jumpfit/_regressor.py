"""Regression by a network that can jump."""

from __future__ import annotations

from ctypes import POINTER, c_size_t
from typing import Any

import numpy as np

from ._arrays import Floats, address, as_floats, as_vector, is_pandas
from ._learner import NETWORK_OPTIONS, Learner
from ._library import Array, declare, fallible
from ._options import Options, make_options
from ._progress import Progress, Watch
from ._storage import WeightsHandle


class _Handle(WeightsHandle, kind="regressor"):
    pass


_train = fallible(
    "jumpfit_regressor_train", Array, Array, Array, c_size_t, c_size_t, Options, POINTER(_Handle)
)
_predict = fallible("jumpfit_regressor_predict", _Handle, Array, c_size_t, c_size_t, Array)
_input_count = declare("jumpfit_regressor_input_count", c_size_t, _Handle)
_gate_count = declare("jumpfit_regressor_gate_count", c_size_t, _Handle)


class JumpRegressor(Learner):
    """Learns y from one or several inputs, with a true step at each jump that it finds.

    The settings are seed, steps, batch_size, learning_rate, width, depth, and gates: the most jumps
    to model, where 0 gives a plain network.
    """

    _handle_class = _Handle
    _option_names = NETWORK_OPTIONS
    _columns: list[Any] | None = None  # of the DataFrame that it was trained on

    def fit(
        self,
        inputs: Any,
        y: Any,
        weights: Any = None,
        *,
        at: Any = None,
        progress: Progress = False,
    ) -> JumpRegressor:
        """Trains afresh and returns itself.

        inputs    one row per sample, or one number per sample. Rows with NaN are skipped.
        at        with one input, the jumps' positions, if they are known.
        progress  True for a progress bar, or a function of (fraction, loss).
        """
        rows = _as_rows(inputs)
        y = _one_per_row(y, "y", rows)
        if weights is not None:
            weights = _one_per_row(weights, "weights", rows)
        options = make_options(self.settings, self._option_names)
        if at is not None:
            options.set_positions(as_floats(at, "at").ravel())
        handle = _Handle()
        with Watch(options, progress):
            _train(address(rows), address(y), address(weights), *rows.shape, options, handle)
        self._handle = handle
        self._columns = _column_names(inputs)
        return self

    def predict(self, inputs: Any) -> Floats:
        """One value per row of `inputs`; NaN for a row with NaN."""
        handle = self._trained()
        columns = _column_names(inputs)
        if columns and self._columns and columns != self._columns:
            raise ValueError(f"inputs has the columns {columns}, but training had {self._columns}")
        rows = _as_rows(inputs)
        values = np.empty(len(rows))
        _predict(handle, address(rows), *rows.shape, address(values))
        return values

    @property
    def input_count(self) -> int:
        return int(_input_count(self._trained()))

    @property
    def gate_count(self) -> int:
        """The number of jumps that training found."""
        return int(_gate_count(self._trained()))


def _column_names(inputs: Any) -> list[Any] | None:
    return list(inputs.columns) if is_pandas(inputs, "DataFrame") else None


def _as_rows(inputs: Any) -> Floats:
    rows = as_floats(inputs, "inputs")
    if rows.ndim > 2:
        raise ValueError(f"inputs has shape {rows.shape}; it must have one row per sample")
    return rows if rows.ndim == 2 else rows.reshape(-1, 1)


def _one_per_row(values: Any, name: str, rows: Floats) -> Floats:
    vector = as_vector(values, name)
    if len(vector) != len(rows):
        raise ValueError(f"{name} has {len(vector)} values, but inputs has {len(rows)} rows")
    return vector
