"""Handles that outlive the process: results as flat arrays, and trained networks as files."""

from __future__ import annotations

import os
from ctypes import POINTER, c_char_p, c_size_t, c_void_p
from typing import Any, ClassVar, TypeVar

import numpy as np
from numpy.typing import NDArray

from ._arrays import Floats, address
from ._library import Array, Function, Handle, fallible
from ._portable import portable

_Result = TypeVar("_Result", bound="ResultHandle")
_Weights = TypeVar("_Weights", bound="WeightsHandle")

_MADE = POINTER(c_void_p)
_SIZED_OUTPUT = (Array, c_size_t, POINTER(c_size_t))


class ResultHandle(Handle):
    """Pickles through jumpfit_<kind>_export and jumpfit_<kind>_import."""

    _export: ClassVar[Any]
    _import: ClassVar[Any]

    def __init_subclass__(cls, kind: str) -> None:
        super().__init_subclass__(kind)
        cls._export = fallible(f"jumpfit_{kind}_export", c_void_p, *_SIZED_OUTPUT)
        cls._import = fallible(f"jumpfit_{kind}_import", Array, c_size_t, _MADE)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_flat, (portable(_sized_output(self._export, self, np.float64)),)

    @classmethod
    def from_flat(cls: type[_Result], values: Floats) -> _Result:
        values = np.ascontiguousarray(values, np.float64)
        handle = cls()
        cls._import(address(values), len(values), handle)
        return handle


class WeightsHandle(Handle):
    """Saves, loads and pickles through jumpfit_<kind>_save and its kin."""

    _load: ClassVar[Any]
    _load_memory: ClassVar[Any]
    _save: ClassVar[Any]
    _save_memory: ClassVar[Any]

    def __init_subclass__(cls, kind: str) -> None:
        super().__init_subclass__(kind)
        cls._load = fallible(f"jumpfit_{kind}_load", c_char_p, _MADE)
        cls._load_memory = fallible(f"jumpfit_{kind}_load_memory", c_char_p, c_size_t, _MADE)
        cls._save = fallible(f"jumpfit_{kind}_save", c_void_p, c_char_p)
        cls._save_memory = fallible(f"jumpfit_{kind}_save_memory", c_void_p, *_SIZED_OUTPUT)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_bytes, (self.to_bytes(),)

    @classmethod
    def load(cls: type[_Weights], path: str | os.PathLike[str]) -> _Weights:
        handle = cls()
        cls._load(_c_path(path), handle)
        return handle

    @classmethod
    def from_bytes(cls: type[_Weights], contents: bytes) -> _Weights:
        contents = bytes(contents)
        handle = cls()
        cls._load_memory(contents, len(contents), handle)
        return handle

    def save(self, path: str | os.PathLike[str]) -> None:
        self._save(self, _c_path(path))

    def to_bytes(self) -> bytes:
        return _sized_output(self._save_memory, self, np.uint8).tobytes()


def _sized_output(function: Function, handle: Handle, dtype: Any) -> NDArray[Any]:
    """The output of a C function that tells its size first: (handle, out, capacity, size)."""
    size = c_size_t()
    function(handle, None, 0, size)
    values = np.empty(size.value, dtype)
    function(handle, address(values), len(values), size)
    return values


def _c_path(path: str | os.PathLike[str]) -> bytes:
    """A file name for C, which would stop reading at a NUL."""
    encoded = os.fsencode(path)
    if b"\0" in encoded:
        raise ValueError(f"the path {path!r} holds a NUL character")
    return encoded
