"""A live feed: samples go in as they come, and alarms come out."""

from __future__ import annotations

import copy
import threading
from ctypes import POINTER, c_double, c_int, c_size_t, c_uint64
from dataclasses import dataclass
from typing import Any

import numpy as np

from ._arrays import Floats, address, as_floats, is_missing, is_pandas
from ._axis import NUMBERS, Axis, read_axis
from ._library import Array, Function, declare, fallible
from ._options import Options, make_options
from ._portable import portable
from ._storage import ResultHandle

STREAM_OPTIONS = ("false_alarms", "min_size", "direction", "noise", "period", "kernel")

# Rows per call of C, which keeps Ctrl-C prompt.
_BATCH = 1 << 18


class StreamHandle(ResultHandle, kind="stream"):
    pass


def _accessor(name: str, result: Any = c_double) -> Function:
    return declare(f"jumpfit_stream_{name}", result, StreamHandle)


_ROWS = (StreamHandle, Array, Array, Array, c_size_t)
_create = fallible("jumpfit_stream_create", Options, POINTER(StreamHandle))
_set_false_alarms = fallible("jumpfit_stream_set_false_alarms", StreamHandle, c_double)
_check = fallible("jumpfit_stream_check", *_ROWS)
_push = fallible("jumpfit_stream_push", *_ROWS, POINTER(c_size_t))
_has_alarm = _accessor("has_alarm", c_int)
_alarm_index = _accessor("alarm_index", c_uint64)
_alarm_location = _accessor("alarm_location")
_alarm_raised = _accessor("alarm_raised", c_uint64)
_alarm_size = _accessor("alarm_size")
_alarm_size_error = _accessor("alarm_size_error")
_alarm_probability = _accessor("alarm_probability")
_row_count = _accessor("row_count", c_uint64)
_level = _accessor("level")
_level_error = _accessor("level_error")
_noise = _accessor("noise")
_offset = _accessor("offset")
_probability = _accessor("probability")


@dataclass(frozen=True)
class Alarm:
    """A jump, as it was known when the alarm was raised. Rows count from the first push."""

    index: int  # the row of the last sample left of the jump
    location: Any  # the midpoint of its gap, of the same kind as x
    raised: int  # the row that raised the alarm
    size: float
    size_error: float
    probability: float


class Stream:
    """Watches a feed for jumps, in fixed memory. No setting is required.

    false_alarms  the rate per sample to aim for; 1e-4 by default.
    min_size      the smallest jump to report.
    direction     "both", "up" or "down".
    noise         its standard deviation at weight 1, if known.
    period        of a cycle; a duration such as "1D" where x holds times.
    kernel        "best", "portable", "avx2", "avx512-vnni" or "neon".

    A pickled or copied stream goes on exactly as the original would.
    """

    def __init__(self, **settings: Any) -> None:
        self._settings = {name: value for name, value in settings.items() if value is not None}
        if self._settings.get("period") is False:
            del self._settings["period"]
        self._axis: Axis | None = None  # until a row has an x
        self._has_x: bool | None = None  # until there is a row
        self._lock = threading.Lock()
        # A period can only be read with the first x, but the rest is checked now.
        period = self._settings.get("period")
        self._stream = self._make(period if isinstance(period, (int, float)) else None)

    def _make(self, period: Any) -> StreamHandle:
        settings = self._settings | {"false_alarms": None, "period": period}
        stream = StreamHandle()
        _create(make_options(settings, STREAM_OPTIONS), stream)
        if (rate := self._settings.get("false_alarms")) is not None:
            try:
                rate = float(rate)
            except (TypeError, ValueError):
                raise ValueError(f"false_alarms is {rate!r}; it must be a number") from None
            _set_false_alarms(stream, rate)
        return stream

    def __getstate__(self) -> dict[str, Any]:
        with self._lock:
            settings = {name: portable(value) for name, value in self._settings.items()}
            _, (values,) = self._stream.__reduce__()
            return {"settings": settings, "axis": self._axis, "has_x": self._has_x, "flat": values}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._settings, self._axis, self._has_x = state["settings"], state["axis"], state["has_x"]
        self._stream = StreamHandle.from_flat(state["flat"])
        self._lock = threading.Lock()

    def __copy__(self) -> Stream:
        return copy.deepcopy(self)

    def __repr__(self) -> str:
        return (
            f"<Stream of {self.rows} rows: level {self.level:.6g} +- {self.level_error:.2g}, "
            f"offset {self.offset:.6g}>"
        )

    def push(self, y: Any, x: Any = None, weights: Any = None) -> list[Alarm]:
        """Takes one sample or many, and returns the alarms that they raise.

        y        NaN, None and masked values are missing, but count as rows.
        x        numbers, dates or durations that never go back; in every push or in none. By
                 default the index of a pandas Series if it holds times, and otherwise the rows.
        weights  proportional to 1 / variance; 0 skips a row.

        A bad sample raises ValueError, and then the stream has taken none of these.
        """
        if x is None and is_pandas(y, "Series") and _holds_times(y.index):
            x = y.index
        values = _column(as_floats(y, "y"), "y")
        count = len(values)
        if weights is not None:
            weights = _column(as_floats(weights, "weights"), "weights", count)
        with self._lock:
            axis, numbers = self._read_x(x, count)
            if count == 0:
                return []
            stream = self._stream if axis is self._axis else self._made_for(axis)
            try:
                _check(stream, address(numbers), address(values), address(weights), count)
            except ValueError as error:
                unit = "" if axis in (None, NUMBERS) else "; here x counts seconds from the start"
                raise ValueError(f"{error}{unit if 'goes back' in str(error) else ''}") from None
            self._stream, self._axis, self._has_x = stream, axis, x is not None
            return self._take(numbers, values, weights)

    def _read_x(self, x: Any, count: int) -> tuple[Axis | None, Floats | None]:
        if count and self._has_x not in (None, x is not None):
            now, before = ("missing", "had one") if x is None else ("given", "had none")
            raise ValueError(f"x is {now}, but the earlier samples {before}")
        if x is None:
            return NUMBERS, None
        if self._axis not in (None, NUMBERS) and _is_all_missing(x):  # so it has no kind
            return self._axis, _column(np.full(np.shape(x), np.nan), "x", count)
        if self._axis is not None:
            return self._axis, _column(self._axis.numbers(x, "x"), "x", count)
        axis, numbers = read_axis(x)
        numbers = _column(numbers, "x", count)
        return (None if np.isnan(numbers).all() else axis), numbers

    def _made_for(self, axis: Axis | None) -> StreamHandle:
        """The stream with its period in the units of `axis`. No row so far had an x."""
        if axis is None or "period" not in self._settings:
            return self._stream
        stream = self._make(axis.length(self._settings["period"], "period"))
        missing = np.full(_row_count(self._stream), np.nan)
        _push(stream, address(missing), address(missing), None, len(missing), c_size_t())
        return stream

    def _take(self, x: Floats | None, y: Floats, weights: Floats | None) -> list[Alarm]:
        starts = [address(column) for column in (x, y, weights)]
        alarms, done, taken = [], 0, c_size_t()
        while done < len(y):
            columns = (start and start + done * y.itemsize for start in starts)
            _push(self._stream, *columns, min(len(y) - done, _BATCH), taken)
            done += taken.value
            if _has_alarm(self._stream):
                alarms.append(self._alarm())
        return alarms

    def _alarm(self) -> Alarm:
        stream = self._stream
        (location,) = (self._axis or NUMBERS).items(np.array([_alarm_location(stream)]))
        return Alarm(
            _alarm_index(stream),
            location,
            _alarm_raised(stream),
            _alarm_size(stream),
            _alarm_size_error(stream),
            _alarm_probability(stream),
        )

    def _read(self, accessor: Function) -> float:
        with self._lock:
            return float(accessor(self._stream))

    @property
    def rows(self) -> int:
        """The number of rows so far, missing ones included."""
        return int(self._read(_row_count))

    @property
    def level(self) -> float:
        """The level now, with its jumps and without its cycle; NaN until it is known."""
        return self._read(_level)

    @property
    def level_error(self) -> float:
        """The standard error of the level."""
        return self._read(_level_error)

    @property
    def noise(self) -> float:
        """The standard deviation of the noise, at weight 1."""
        return self._read(_noise)

    @property
    def offset(self) -> float:
        """The sum of the jumps that raised alarms; subtract it from a sample to undo them."""
        return self._read(_offset)

    @property
    def probability(self) -> float:
        """The probability that a jump has just happened. It starts afresh after an alarm."""
        return self._read(_probability)


def _holds_times(index: Any) -> bool:
    return index.dtype.kind in "Mm" or is_pandas(index, "PeriodIndex")


def _is_all_missing(x: Any) -> bool:
    items = x if isinstance(x, (list, tuple)) else [x]
    return all(map(is_missing, items))


def _column(values: Floats, name: str, count: int | None = None) -> Floats:
    if values.ndim > 1:
        raise ValueError(f"{name} has shape {values.shape}; it must be one-dimensional")
    if count is not None and values.size != count:
        raise ValueError(f"{name} has {values.size} values, but y has {count}")
    return values.reshape(-1)
