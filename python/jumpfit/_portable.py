"""Pickles NumPy's and pandas' objects as plain data: their own pickles name private modules.

Stored pickles call the functions `load_*` by name, so their names and arguments must stay.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ._arrays import is_missing, is_pandas
from ._extras import require


class _Call:
    """Unpickles, or deep-copies, as the result of a call."""

    def __init__(self, function: Callable[..., Any], *arguments: Any) -> None:
        self._recipe = function, tuple(map(portable, arguments))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._recipe


def portable(value: Any) -> Any:
    """A stand-in that unpickles as `value` under any version of NumPy and pandas."""
    if type(value) in (tuple, list):
        return type(value)(map(portable, value))
    if isinstance(value, (np.ndarray, np.generic)):
        return _Call(load_array, value.dtype.str, value.shape, value.tobytes())
    if is_pandas(value, "Index"):
        return _index(value)
    if is_pandas(value, "Timestamp"):
        return _Call(load_timestamp, value.to_numpy(), zone_key(value.tz))
    return value


def zone_key(zone: Any) -> Any:
    """The name of a pytz zone, since pandas 3 comes without pytz. Other zones are kept."""
    return getattr(zone, "zone", None) or zone


def _index(index: Any) -> _Call:
    if is_pandas(index, "MultiIndex"):
        levels = [index.get_level_values(k) for k in range(index.nlevels)]
        return _Call(load_multi_index, levels)
    if is_pandas(index, "RangeIndex"):
        return _Call(load_index, range(index.start, index.stop, index.step), None, index.name)
    if is_pandas(index, "DatetimeIndex"):
        # A frequency's name changes with the version, so it is inferred again.
        has_frequency = index.freq is not None
        return _Call(load_dates, index.values, zone_key(index.tz), has_frequency, index.name)
    if is_pandas(index, "PeriodIndex"):
        return _Call(load_periods, index.asi8, index.freqstr, index.name)
    if isinstance(index.dtype, np.dtype) and index.dtype != object:
        return _Call(load_index, index.values, None, index.name)
    labels = [None if is_missing(label) else label for label in index]
    dtype = str(index.dtype)
    # Text and Arrow's types have names that only some versions know.
    is_known = dtype != "str" and "[" not in dtype
    return _Call(load_index, labels, dtype if is_known else None, index.name)


def _pandas() -> Any:
    return require("pandas", "a result of pandas input")


def load_array(dtype: str, shape: tuple[int, ...], contents: bytes) -> Any:
    """An array in this machine's byte order, or a scalar for the shape ()."""
    stored = np.frombuffer(contents, dtype).reshape(shape)
    return stored.astype(stored.dtype.newbyteorder("="))[()]


def load_index(labels: Any, dtype: str | None, name: Any) -> Any:
    return _pandas().Index(labels, dtype=dtype, name=name, tupleize_cols=False)


def load_multi_index(levels: list[Any]) -> Any:
    return _pandas().MultiIndex.from_arrays(levels)


def load_dates(values: Any, zone: Any, has_frequency: bool, name: Any) -> Any:
    dates = _pandas().DatetimeIndex(values, name=name)
    if zone is not None:
        dates = dates.tz_localize("UTC").tz_convert(zone)
    return _pandas().DatetimeIndex(dates, freq="infer") if has_frequency else dates


def load_periods(ordinals: Any, frequency: str, name: Any) -> Any:
    pandas = _pandas()
    periods = pandas.arrays.PeriodArray(ordinals, dtype=pandas.PeriodDtype(frequency))
    return pandas.Index(periods, name=name)


def load_timestamp(value: Any, zone: Any) -> Any:
    return load_dates([value], zone, False, None)[0]


def load_zone(key: Any) -> Any:
    """The installed pandas' own kind of zone."""
    return _pandas().Timestamp(0, tz=key).tz
