"""Turns what users hold into the arrays that C reads, and C's arrays into NumPy's."""

from __future__ import annotations

import ctypes
import reprlib
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_Memory = ctypes.c_char * sys.maxsize  # of any length; nothing is allocated


def is_pandas(values: object, class_name: str) -> bool:
    """Whether `values` is of the named pandas class, without importing pandas."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(values, getattr(pandas, class_name))


def require_same_order(values: Any, name: str, index: Any, leader: str = "y") -> None:
    """Rows pair by position, which is a trap where pandas would pair them by label."""
    if not is_pandas(values, "Series") or values.index.equals(index):
        return
    if len(values) == len(index) and values.index.isin(index).all():
        raise ValueError(
            f"{name} has the labels of {leader} in another order; reindex it, or pass its .values "
            "to pair the rows by position"
        )


def as_floats(values: Any, name: str) -> Floats:
    """A C-ordered float64 copy of any real numbers, with NaN for masked and missing ones."""
    if type(values) is np.ndarray and values.dtype.kind == "f":
        return values.astype(np.float64, order="C")
    array, mask = unmask(values)
    if array.dtype.kind == "O":
        floats = _unbox(array if mask is None else np.where(mask, np.array(None), array), name)
    elif array.dtype.kind in "fiub":
        floats = array.astype(np.float64, order="C")
    else:
        raise ValueError(f"{name} must hold real numbers, not {_describe(array.dtype)}")
    if mask is not None:
        floats[mask] = np.nan
    if getattr(getattr(values, "dtype", None), "kind", None) != "f":
        _require_exact_items(values, array, floats, name)
    return floats


def unmask(values: Any) -> tuple[NDArray[Any], NDArray[np.bool_] | None]:
    """`values` as a plain array, and its mask if it has one, which np.asarray would drop."""
    if is_pandas(values, "Series") or is_pandas(values, "Index"):
        return np.asarray(values.values), None  # np.asarray is slow to find the array inside
    if hasattr(values, "__dask_graph__"):
        values = values.compute()
    if isinstance(values, (list, tuple)) and np.ma.MaskedArray in set(map(type, values)):
        values = np.ma.stack(values)
    array = np.asanyarray(values)
    mask = getattr(array, "mask", None)
    return np.asarray(array), None if mask is None else np.broadcast_to(mask, array.shape)


def _require_exact_items(values: Any, array: NDArray[Any], floats: Floats, name: str) -> None:
    large = np.abs(floats) > 2**53
    if not large.any():
        return
    if array.dtype.kind == "f":  # one missing value is enough to make floats of integers
        as_list = getattr(values, "to_pylist", None) or getattr(values, "to_list", None)
        array = np.array(as_list() if as_list else values, object)
    require_exact_enough(array[large], floats[large], name)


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
    if not pointer:
        return np.empty(count, dtype)
    memory: Any = _Memory.from_address(pointer)  # a view is quicker than a call of memmove
    return np.frombuffer(memory, dtype, count).copy()
