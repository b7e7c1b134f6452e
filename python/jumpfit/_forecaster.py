"""Forecasting a field on a row of cells, with its shocks kept sharp."""

from __future__ import annotations

from ctypes import POINTER, c_size_t
from typing import Any

import numpy as np

from ._arrays import Floats, address, as_floats, as_whole
from ._learner import NETWORK_OPTIONS, Learner
from ._library import Array, declare, fallible
from ._options import Options, make_options
from ._progress import Progress, Watch
from ._storage import WeightsHandle

_MAX_FIELD_VALUES = 200_000_000


class _Handle(WeightsHandle, kind="forecaster"):
    pass


_FIELD = (Array, c_size_t, c_size_t)  # the states, their count and their cells
_train = fallible("jumpfit_forecaster_train", *_FIELD, Options, POINTER(_Handle))
_forecast = fallible("jumpfit_forecaster_forecast", _Handle, c_size_t, Options, Array)
_forecast_from = fallible(
    "jumpfit_forecaster_forecast_from", _Handle, *_FIELD, c_size_t, Options, Array
)
_cell_count = declare("jumpfit_forecaster_cell_count", c_size_t, _Handle)
_window = declare("jumpfit_forecaster_window", c_size_t, _Handle)


class Forecaster(Learner):
    """Learns the next state of a field from a window of past states, and rolls forward.

    The settings are window, periodic (whether the last cell borders the first; True by default),
    seed, steps (of training), batch_size, learning_rate, width, depth, and gates, where 0 gives a
    plain network.
    """

    _handle_class = _Handle
    _option_names = ("window", "periodic", *NETWORK_OPTIONS)

    def fit(self, states: Any, *, progress: Progress = False) -> Forecaster:
        """Trains afresh on one row of cells per time step, and returns itself."""
        field = _as_field(states)
        options = make_options(self.settings, self._option_names)
        handle = _Handle()
        with Watch(options, progress):
            _train(address(field), *field.shape, options, handle)
        self._handle = handle
        return self

    def forecast(self, steps: int, states: Any = None, *, progress: Progress = False) -> Floats:
        """The `steps` states, one per row, that follow the training states or the given ones.

        Of given states only the last window is read, but their number sets the clock: the first is
        taken to be as old as the first training state.
        """
        handle = self._trained()
        field = None if states is None else _as_field(states)
        cells = _cell_count(handle) if field is None else field.shape[1]
        steps = as_whole(steps, "steps")
        most = _MAX_FIELD_VALUES // max(cells, 1)
        if not 0 <= steps <= most:
            raise ValueError(f"steps is {steps}; with {cells} cells it must be from 0 to {most}")
        future = np.empty((steps, cells))
        options = make_options({})
        with Watch(options, progress):
            if field is None:
                _forecast(handle, steps, options, address(future))
            else:
                _forecast_from(
                    handle, address(field), *field.shape, steps, options, address(future)
                )
        return future

    @property
    def window(self) -> int:
        """The number of past states that each step reads."""
        return int(_window(self._trained()))


def _as_field(states: Any) -> Floats:
    field = as_floats(states, "states")
    if field.ndim != 2:
        raise ValueError(f"states has shape {field.shape}; it must have one row per time step")
    return field
