"""Turns what users hold into the arrays that C reads, and C's arrays into NumPy's."""

from __future__ import annotations

import ctypes
import reprlib
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def is_pandas(values: object, class_name: str) -> bool:
    """Whether `values` is of the named pandas class, without importing pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(values, getattr(pandas, class_name))


def as_floats(values: Any, name: str) -> Floats:
    """A C-ordered float64 copy of any real numbers, with NaN for masked and missing ones."""
    if type(values) is np.ndarray and values.dtype.kind == "f":
        return values.astype(np.float64, order="C")
    # np.asarray is slow to find the array inside a pandas object.
    is_wrapped = is_pandas(values, "Series") or is_pandas(values, "Index")
    array = np.asarray(values.values if is_wrapped else values)
    if array.dtype.kind == "O":
        array = _unbox(array, name)
    if array.dtype.kind not in "fiub":
        raise ValueError(f"{name} must hold real numbers, not {_describe(array.dtype)}")
    floats = array.astype(np.float64, order="C")
    if isinstance(values, np.ma.MaskedArray):
        floats[np.broadcast_to(values.mask, floats.shape)] = np.nan
    if array.dtype.kind in "iu":
        require_exact_enough(array, floats, name)
    return floats


def require_exact_enough(integers: NDArray[Any], floats: Floats, name: str) -> None:
    """Refuses large integers, such as close nanosecond stamps, if float64 merges many of them."""
    large = np.abs(floats) > 2**53
    if large.any() and len(np.unique(floats[large])) < 0.9 * len(np.unique(integers[large])):
        raise ValueError(
            f"{name} holds integers near {integers[large][0]} that are too close together for "
            "float64; subtract the smallest from all, or give time stamps as dates"
        )


def as_vector(values: Any, name: str) -> Floats:
    """As as_floats, for one dimension."""
    return require_vector(as_floats(values, name), name)


def require_vector(array: Floats, name: str) -> Floats:
    if array.ndim != 1:
        raise ValueError(f"{name} has shape {array.shape}; it must be one-dimensional")
    return array


def as_whole(value: Any, name: str) -> int:
    """A whole number that fits a C int, where ctypes would wrap a larger one."""
    if not isinstance(value, (int, np.integer)) or abs(int(value)) >= 2**31:
        raise ValueError(f"{name} is {value!r}; it must be a whole number below 2**31")
    return int(value)


def is_missing(item: object) -> bool:
    """Whether `item` is None or one of pandas' marks for a missing value."""
    return item is None or type(item).__name__ in ("NAType", "NaTType")


def _unbox(objects: NDArray[Any], name: str) -> Floats:
    def number(item: Any) -> float:
        if is_missing(item):
            return np.nan
        if isinstance(item, (str, bytes)) or np.ndim(item) or not hasattr(item, "__float__"):
            raise ValueError(f"{name} must hold real numbers, not {reprlib.repr(item)}")
        return float(item)

    return np.fromiter(map(number, objects.flat), np.float64).reshape(objects.shape)


def _describe(dtype: np.dtype[Any]) -> str:
    kinds = {"U": "text", "S": "text", "c": "complex ones", "M": "dates", "m": "durations"}
    return kinds.get(dtype.kind, str(dtype))


def address(array: NDArray[Any] | None) -> int | None:
    """The pointer to a C-ordered array, which the caller keeps alive during the call."""
    if array is None:
        return None
    buffer: Any = array
    try:
        return ctypes.addressof(ctypes.c_char.from_buffer(buffer))  # several times the quicker
    except (TypeError, ValueError):  # read-only or empty
        return array.ctypes.data


def copy_from(pointer: int | None, count: int, dtype: Any = np.float64) -> NDArray[Any]:
    """A copy of an array that a C handle owns."""
    array = np.empty(count, dtype)
    if pointer:
        ctypes.memmove(address(array) or 0, pointer, array.nbytes)
    return array
