"""Keyword arguments as a jumpfit_options handle."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from ctypes import POINTER, c_char_p, c_double, c_int, c_size_t, c_void_p
from typing import Any

import numpy as np

from ._arrays import Floats, address
from ._library import Array, Handle, declare, fallible

# The numbers of jumpfit_option.
KEYS = {
    "method": 1,
    "count": 10,
    "max_count": 11,
    "sensitivity": 12,
    "min_size": 13,
    "min_distance": 14,
    "direction": 15,
    "kinks": 16,
    "min_relative_size": 17,
    "min_duration": 18,
    "search": 19,
    "noise": 20,
    "trend": 21,
    "period": 22,
    "cycles": 23,
    "day": 24,
    "max_width": 25,
    "min_run": 26,
    "outliers": 27,
    "smoothing": 30,
    "lambda_left": 31,
    "lambda_right": 32,
    "threads": 40,
    "kernel": 41,
    "float32": 42,
    "seed": 50,
    "steps": 51,
    "batch_size": 52,
    "learning_rate": 53,
    "width": 54,
    "depth": 55,
    "gates": 56,
    "window": 57,
    "periodic": 58,
}

# The options whose values are C enumerations.
CHOICES = {
    "method": {"scan": 0, "network": 1, "signature": 2, "filter": 3},
    "trend": {"smooth": 0, "linear": 1, "flat": 2, "common-slope": 3},
    "outliers": {"ignore": 0, "keep": 1},
    "direction": {"both": 0, "up": 1, "down": -1},
    "kernel": {"best": 0, "portable": 1, "avx2": 2, "avx512-vnni": 3, "neon": 4},
}

SIDES = {"left": -1, "both": 0, "right": 1}  # jumpfit_side


class Options(Handle, kind="options"):
    """NULL, which means the defaults, unless it comes from make_options."""

    _model: Handle | None = None

    def set_positions(self, positions: Floats) -> None:
        _set_positions(self, address(positions), len(positions))

    def set_periods(self, periods: Iterable[Any]) -> None:
        numbers = np.array([_as_number("period", period) for period in periods], np.float64)
        _set_periods(self, address(numbers), len(numbers))

    def set_covariates(self, columns: Floats) -> None:
        _set_covariates(self, address(columns), *columns.shape)

    def set(self, name: str, value: Any) -> None:
        _set(self, KEYS[name], _as_number(name, value))

    def set_model(self, model: Handle) -> None:
        self._model = model  # C only borrows it
        _set_model(self, model)


_create = fallible("jumpfit_options_create", POINTER(Options))
_set = fallible("jumpfit_options_set", Options, c_int, c_double)
_set_positions = fallible("jumpfit_options_set_positions", Options, Array, c_size_t)
_set_periods = fallible("jumpfit_options_set_periods", Options, Array, c_size_t)
_set_covariates = fallible("jumpfit_options_set_covariates", Options, Array, c_size_t, c_size_t)
_set_model = fallible("jumpfit_options_set_model", Options, c_void_p)
_kernel_name = declare("jumpfit_kernel_name", c_char_p, Options)


def make_options(settings: Mapping[str, Any], allowed: Collection[str] = KEYS) -> Options:
    """Options from keywords. None leaves the default; a name not in `allowed` is a TypeError."""
    options = Options()
    _create(options)
    for name, value in settings.items():
        if name not in allowed:
            raise TypeError(f"there is no option {name!r}; the options are {', '.join(allowed)}")
        if value is not None:
            options.set(name, value)
    return options


def choose(name: str, value: object, choices: Mapping[str, int]) -> int:
    """The number that stands for one of a few words."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} is {value!r}; it must be one of {', '.join(choices)}")
    return choices[value]


def _as_number(name: str, value: Any) -> float:
    if name in CHOICES:
        return choose(name, value, CHOICES[name])
    try:
        return float(value)
    except (TypeError, ValueError):
        raise ValueError(f"{name} is {value!r}; it must be a number") from None


def kernel_name() -> str:
    """The instruction set that the inner loops use here: avx512-vnni, avx2, neon or portable."""
    name: bytes = _kernel_name(None)
    return name.decode()
