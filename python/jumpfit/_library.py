"""The boundary with C: loads libjumpfit, declares its functions and owns its handles.

Each module declares the functions it calls:

    class SeriesHandle(Handle, kind="series"): ...
    _create = fallible("jumpfit_series_create", Array, Array, Array, c_size_t,
                       POINTER(SeriesHandle))

    series = SeriesHandle()
    _create(None, address(y), None, len(y), series)

ctypes releases the GIL for the length of every call.
"""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

ABI_VERSION = 1

Function = Callable[..., Any]
Array = ctypes.c_void_p  # the argument type for address(array), or None

_STATUS_MEMORY = 4
_STATUS_FILE = 5
_EXCEPTIONS: dict[int, type[Exception]] = {_STATUS_MEMORY: MemoryError, _STATUS_FILE: OSError}


def _find() -> str:
    """The library named by JUMPFIT_LIBRARY, or else the wheel's own, or else the system's."""
    named = os.environ.get("JUMPFIT_LIBRARY")
    if named:
        return named
    package = os.path.dirname(__file__)
    for name in os.listdir(package):
        if name.startswith("libjumpfit."):
            return os.path.join(package, name)
    if sys.platform == "darwin":
        return f"libjumpfit.{ABI_VERSION}.dylib"
    return f"libjumpfit.so.{ABI_VERSION}"


def _load(path: str) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(path)
    except OSError as error:
        raise ImportError(
            f"cannot load libjumpfit: {error}. It needs OpenBLAS, LAPACKE and cJSON; "
            "in a checkout, set JUMPFIT_LIBRARY to build/lib/libjumpfit.so"
        ) from None


_PATH = _find()
_LIBRARY = _load(_PATH)


def declare(name: str, result: Any, *arguments: Any) -> Function:
    """A C function that returns a value."""
    try:
        function = _LIBRARY[name]
    except AttributeError:
        raise ImportError(f"{_PATH} lacks {name}: it is older than this package") from None
    function.restype = result
    function.argtypes = arguments
    return function


_version = declare("jumpfit_version", ctypes.c_char_p)
_error_message = declare("jumpfit_error_message", ctypes.c_char_p)

VERSION: str = _version().decode()
if not VERSION.startswith(f"{ABI_VERSION}."):
    raise ImportError(f"{_PATH} is libjumpfit {VERSION}; this package needs {ABI_VERSION}.x")


def exception_for(status: int, message: bytes) -> Exception:
    """The exception that stands for a failed jumpfit_status."""
    # C's flag is a choice of words here.
    text = message.decode(errors="replace").replace("keep_outliers is 1", "outliers is 'keep'")
    return _EXCEPTIONS.get(status, ValueError)(text)


def _raise_on_failure(status: int, _function: object, _arguments: object) -> None:
    if status:
        raise exception_for(status, _error_message())


def fallible(name: str, *arguments: Any) -> Function:
    """A C function that returns a status; a failure raises with the library's message."""
    function: Any = declare(name, ctypes.c_int, *arguments)
    function.errcheck = _raise_on_failure
    checked: Function = function
    return checked


_Handle = TypeVar("_Handle", bound="Handle")


class Handle(ctypes.c_void_p):
    """A typed pointer to a C object, which is freed with this one.

    It starts as NULL; pass it to a function declared with POINTER(its class) to fill it.
    """

    _free: ClassVar[Any]
    _owner: object = None

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind is not None:  # else it is a base for others
            cls._free = declare(f"jumpfit_{kind}_free", None, ctypes.c_void_p)

    @classmethod
    def borrow(cls: type[_Handle], pointer: int, owner: object) -> _Handle:
        """A handle to a part of `owner`, which it keeps alive."""
        handle = cls()
        handle._owner = owner
        handle.value = pointer
        return handle

    def __del__(self) -> None:
        if self._owner is None:
            self._free(self)
