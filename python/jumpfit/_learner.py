"""What the trainable jump networks share: settings, saving, loading and pickling."""

from __future__ import annotations

import os
from ctypes import POINTER, c_char_p, c_size_t
from typing import Any, ClassVar, TypeVar

import numpy as np

from ._arrays import export
from ._library import Array, Handle, c_path, fallible
from ._options import make_options

NETWORK_OPTIONS = ("seed", "steps", "batch_size", "learning_rate", "width", "depth", "gates")

_Learner = TypeVar("_Learner", bound="Learner")


class ModelFiles:
    """The C functions that save and load one kind of model."""

    def __init__(self, kind: str, handle: type[Handle]) -> None:
        made = POINTER(handle)
        self.handle = handle
        self.load = fallible(f"jumpfit_{kind}_load", c_char_p, made)
        self.decode = fallible(f"jumpfit_{kind}_load_memory", c_char_p, c_size_t, made)
        self.save = fallible(f"jumpfit_{kind}_save", handle, c_char_p)
        self.encode = fallible(
            f"jumpfit_{kind}_save_memory", handle, Array, c_size_t, POINTER(c_size_t)
        )


class Learner:
    """Settings, and after `fit` or `load` the handle of a trained network."""

    _files: ClassVar[ModelFiles]
    _option_names: ClassVar[tuple[str, ...]]

    def __init__(self, **settings: Any) -> None:
        make_options(settings, self._option_names)  # a bad setting fails here, not at `fit`
        self.settings = settings
        self._handle: Handle | None = None

    def __repr__(self) -> str:
        settings = ", ".join(f"{name}={value!r}" for name, value in self.settings.items())
        return f"{type(self).__name__}({settings})"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_handle": None if self._handle is None else self.to_bytes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if state["_handle"] is not None:
            self._handle = self.from_bytes(state["_handle"])._handle

    @classmethod
    def load(cls: type[_Learner], path: str | os.PathLike[str]) -> _Learner:
        """Reads a safetensors file that `save` wrote. It holds the network, not the settings."""
        learner = cls()
        learner._handle = cls._files.handle()
        cls._files.load(c_path(path), learner._handle)
        return learner

    @classmethod
    def from_bytes(cls: type[_Learner], contents: bytes) -> _Learner:
        """As `load`, from the file's contents."""
        contents = bytes(contents)
        learner = cls()
        learner._handle = cls._files.handle()
        cls._files.decode(contents, len(contents), learner._handle)
        return learner

    def save(self, path: str | os.PathLike[str]) -> None:
        """Replaces `path` atomically: on any failure an existing file stays whole."""
        self._files.save(self._trained(), c_path(path))

    def to_bytes(self) -> bytes:
        """The contents of the file that `save` writes."""
        return export(self._files.encode, self._trained(), np.uint8).tobytes()

    def _trained(self) -> Handle:
        if self._handle is None:
            raise ValueError(f"this {type(self).__name__} is not trained yet; call fit first")
        return self._handle
