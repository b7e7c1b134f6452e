"""The network detector's weights: loading, saving and training."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable
from ctypes import POINTER, c_double, c_size_t, c_uint64
from typing import Any, Union

import numpy as np

from ._arrays import Floats, address
from ._library import Array, declare, fallible
from ._options import Options, make_options
from ._progress import Progress, Watch
from ._series import Samples, SeriesHandle
from ._storage import WeightsHandle

_TRAINING_OPTIONS = ("seed", "steps", "batch_size", "learning_rate", "width", "depth", "threads")


class ModelHandle(WeightsHandle, kind="model"):
    pass


_Made = POINTER(ModelHandle)
_load_builtin = fallible("jumpfit_model_load_builtin", _Made)
_parameter_count = declare("jumpfit_model_parameter_count", c_size_t, ModelHandle)
_train = fallible("jumpfit_train", Options, _Made)
_train_labelled = fallible(
    "jumpfit_train_labelled", POINTER(SeriesHandle), Array, c_size_t, Options, _Made
)
_generate = fallible(
    "jumpfit_generate_signal",
    *(c_uint64, c_size_t, c_double, c_double, Array, Array, POINTER(c_size_t)),
)


class Model:
    """Weights for `method="network"`, from `load`, `builtin`, `from_bytes` or `jumpfit.train`."""

    def __init__(self, handle: ModelHandle) -> None:
        self._handle = handle

    def __repr__(self) -> str:
        return f"<jumpfit.Model of {self.parameter_count:,} parameters>"

    @classmethod
    def builtin(cls) -> Model:
        """A copy of the built-in model, to save or to train further."""
        handle = ModelHandle()
        _load_builtin(handle)
        return cls(handle)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Model:
        """Reads a safetensors file that `save` wrote."""
        return cls(ModelHandle.load(path))

    @classmethod
    def from_bytes(cls, contents: bytes) -> Model:
        """As `load`, from the file's contents."""
        return cls(ModelHandle.from_bytes(contents))

    @property
    def parameter_count(self) -> int:
        return int(_parameter_count(self._handle))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces `path` atomically: on any failure an existing file stays whole."""
        self._handle.save(path)

    def to_bytes(self) -> bytes:
        """The contents of the file that `save` writes."""
        return self._handle.to_bytes()


ModelSource = Union[Model, str, "os.PathLike[str]"]


def use_model(options: Options, model: ModelSource) -> None:
    options.set_model((model if isinstance(model, Model) else Model.load(model))._handle)


def train(
    signals: Iterable[tuple[Any, Any, int]] | None = None,
    *,
    model: ModelSource | None = None,
    progress: Progress = False,
    **settings: Any,
) -> Model:
    """Trains the network detector.

    signals   (x, y, index) for each signal, which has one jump just after row `index`; x may be
              None. By default, fresh signals from `generate_signal`'s family.
    model     the weights to start from; by default random ones.
    progress  True for a progress bar, or a function of (fraction, loss).
    settings  seed, steps, batch_size, learning_rate, width, depth, threads.
    """
    options = make_options(settings, _TRAINING_OPTIONS)
    if model is not None:
        use_model(options, model)
    handle = ModelHandle()
    if signals is None:
        with Watch(options, progress):
            _train(options, handle)
        return Model(handle)
    labelled = [_read_signal(k, *signal) for k, signal in enumerate(signals)]
    series = (SeriesHandle * len(labelled))(*(one for one, _ in labelled))
    indices = np.array([index for _, index in labelled], np.uintp)
    with Watch(options, progress):
        _train_labelled(series, address(indices), len(indices), options, handle)
    return Model(handle)


def _read_signal(number: int, x: Any, y: Any, index: int) -> tuple[SeriesHandle, int]:
    try:
        return Samples(x, y).to_handle(), _unsigned(index, "index")
    except ValueError as error:
        raise ValueError(f"signal {number}: {error}") from None


def _unsigned(value: int, name: str) -> int:
    """ctypes would wrap a value that does not fit."""
    if not 0 <= operator.index(value) < 2**64:
        raise ValueError(f"{name} is {value}; it must be from 0 to 2**64 - 1")
    return int(value)


def generate_signal(
    seed: int = 0, count: int = 40, height: float = 1.0, noise: float = 0.1
) -> tuple[Floats, Floats, int]:
    """A random spline on [0, 1] with one jump and Gaussian noise: (x, y, the row left of it)."""
    x, y = np.empty((2, _unsigned(count, "count")))
    index = c_size_t()
    seed = _unsigned(seed, "seed")
    _generate(seed, len(x), float(height), float(noise), address(x), address(y), index)
    return x, y, index.value
