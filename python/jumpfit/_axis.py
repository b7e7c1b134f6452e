"""The x axis: plain numbers, or dates or durations, which C sees as seconds."""

from __future__ import annotations

import datetime as dt
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Floats, as_floats, is_missing, is_pandas, unmask
from ._extras import require
from ._portable import load_zone, portable, zone_key
from ._time_text import duration_seconds, iso_date, time_zone

_SECOND = np.timedelta64(1, "s")
_TIMES = (dt.date, dt.timedelta, np.datetime64, np.timedelta64)
_FINER_THAN_MICROSECONDS = ("ns", "ps", "fs", "as")


class Axis:
    """Converts between the caller's x and the numbers that C works on. This one is for numbers."""

    def __reduce_ex__(self, protocol: Any) -> Any:
        return "NUMBERS" if self is NUMBERS else super().__reduce_ex__(protocol)

    def numbers(self, x: Any, name: str) -> Floats:
        """Positions as C's numbers, which may be `x` itself."""
        if type(x) is np.ndarray and x.dtype == np.float64 and x.flags.carray:
            return x
        return as_floats(x, name)

    def length(self, distance: Any, name: str) -> Any:
        """A distance along x as C's number."""
        if isinstance(distance, _TIMES):
            raise ValueError(f"{name} is {distance!r}, but x holds plain numbers")
        return distance

    def positions(self, numbers: Floats) -> Any:
        """C's numbers as an array of the caller's kind."""
        return numbers

    def items(self, numbers: Floats) -> list[Any]:
        """C's numbers as a list of scalars of the caller's kind."""
        items: list[float] = numbers.tolist()
        return items

    def distance(self, number: float) -> Any:
        """C's number as a distance of the caller's kind."""
        return number

    def distances(self, numbers: Floats) -> Any:
        """C's numbers as an array of such distances."""
        return numbers

    def distance_items(self, numbers: Floats) -> list[Any]:
        """The same as a list of scalars."""
        return self.items(numbers)

    def snap(self, numbers: Floats, marks: Callable[[], Floats]) -> Floats:
        """Moves each number onto the one of the rising `marks()` that `positions` rounded to it."""
        return numbers

    def explain(self, error: Exception) -> Exception:
        """An error from C, with a key to the positions and distances that it quotes."""
        return error


NUMBERS = Axis()


@dataclass(frozen=True)
class _Times:
    """Dates or durations in NumPy's form, and how the caller held them."""

    values: NDArray[Any]  # in UTC if there is a zone
    zone: dt.tzinfo | None
    style: str  # "numpy", "pandas" or "python"


@dataclass(frozen=True)
class TimeAxis(Axis):
    """Seconds since `origin`: counting from 1970 would round away nanoseconds."""

    origin: Any  # datetime64 or timedelta64, in whole seconds
    unit: str  # "ns" or "us", for results
    zone: dt.tzinfo | None
    style: str

    def __reduce__(self) -> tuple[Any, ...]:
        zone = zone_key(self.zone) if self.style == "pandas" else self.zone
        return _load_time_axis, (portable(self.origin), self.unit, zone, self.style)

    @property
    def has_dates(self) -> bool:
        return isinstance(self.origin, np.datetime64)

    def numbers(self, x: Any, name: str) -> Floats:
        times = _as_times(x) or _as_times(self._parse(x, name))
        if times is None and np.size(x) == 0:
            return np.empty(np.shape(x))
        if times is None or times.values.dtype.kind != self.origin.dtype.kind:
            kind = "dates" if self.has_dates else "durations"
            raise ValueError(f"{name} must hold {kind}, as the series' x does")
        if (times.zone is None) != (self.zone is None):
            verb = "lacks" if times.zone is None else "has"
            raise ValueError(f"{name} {verb} a time zone, unlike the series' x")
        return self.seconds(times.values)

    def seconds(self, values: NDArray[Any]) -> Floats:
        whole = values.astype(self.origin.dtype)
        seconds = (whole - self.origin) / _SECOND + (values - whole) / _SECOND
        return np.asarray(seconds, np.float64, order="C")

    def length(self, distance: Any, name: str) -> Any:
        if isinstance(distance, str) and (seconds := duration_seconds(distance)) is not None:
            return seconds
        times = _as_times(distance)
        if times is None or times.values.dtype.kind != "m" or _unit(times.values) == "generic":
            raise ValueError(
                f"{name} is {distance!r}; x holds times, so it must be a duration such as '7D', "
                "'90min' or '1 month'"
            )
        duration = times.values
        if _unit(duration) in ("Y", "M"):
            duration = duration.astype("m8[s]")  # the calendar's mean year or month
        return float(duration / _SECOND)

    def positions(self, numbers: Floats) -> Any:
        times = self.instants(numbers)
        if self.style == "numpy":
            return times
        if self.style == "python":
            return np.array([self._in_zone(time) for time in times.tolist()], object)
        index = require("pandas", "this result").Index(times)
        return index if self.zone is None else index.tz_localize("UTC").tz_convert(self.zone)

    def items(self, numbers: Floats) -> list[Any]:
        return list(self.positions(numbers))

    def distance(self, number: float) -> Any:
        return self.distances(np.array([number]))[0]

    def distances(self, numbers: Floats) -> Any:
        unit = self.unit if numbers.max(initial=0) < 1 else "us"
        durations = TimeAxis(np.timedelta64(0, "s"), unit, None, self.style)
        longest = 9e9 if self.style == "pandas" else 9e12  # what 64 bits hold
        return durations.positions(np.minimum(numbers, longest))

    def distance_items(self, numbers: Floats) -> list[Any]:
        return list(self.distances(numbers))

    def snap(self, numbers: Floats, marks: Callable[[], Floats]) -> Floats:
        exact = marks()
        if not len(exact):
            return numbers
        rounded = self.seconds(self.instants(exact))
        nearest = np.minimum(np.searchsorted(rounded, numbers), len(exact) - 1)
        return np.where(rounded[nearest] == numbers, exact[nearest], numbers)

    def explain(self, error: Exception) -> Exception:
        if not re.match(r"period is \S+, too|periods \d|positions? [-\d]", str(error)):
            return error
        start = f" from {self.items(np.zeros(1))[0]}" if self.has_dates else ""
        return ValueError(f"{error}; here x counts seconds{start}")

    def instants(self, numbers: Floats) -> NDArray[Any]:
        """C's numbers as datetime64 in UTC, or as timedelta64."""
        whole = np.floor(numbers)
        # Halves go up: the middle of a gap of one tick must not fall on the sample to its left.
        ticks = np.floor((numbers - whole) * (1e9 if self.unit == "ns" else 1e6) + 0.501)
        return np.asarray(self.origin + whole.astype("m8[s]") + ticks.astype(f"m8[{self.unit}]"))

    def _in_zone(self, time: Any) -> Any:
        if time is None or self.zone is None:
            return time
        return time.replace(tzinfo=dt.timezone.utc).astimezone(self.zone)

    def _parse(self, texts: Any, name: str) -> Any:
        """ISO 8601 dates, in the series' zone unless they name one. Anything else is kept."""
        array = np.asarray(texts)
        if array.dtype.kind != "U" or not self.has_dates:
            return texts
        try:
            dates = [iso_date(text) for text in array.ravel().tolist()]
        except ValueError as error:
            raise ValueError(f"{name} must hold dates such as '2011-03-11': {error}") from None
        # A pytz zone knows a date's offset only through localize.
        localize = getattr(self.zone, "localize", lambda date: date.replace(tzinfo=self.zone))
        zoned = [date if date.tzinfo else localize(date) for date in dates]
        return np.array(zoned, object).reshape(array.shape)


def _load_time_axis(origin: Any, unit: str, zone: Any, style: str) -> TimeAxis:
    return TimeAxis(origin, unit, load_zone(zone) if isinstance(zone, str) else zone, style)


def read_axis(x: Any) -> tuple[Axis, Floats]:
    """The axis that suits `x`, and `x` as its numbers."""
    times = _as_times(x)
    if times is None:
        return NUMBERS, as_floats(x, "x")
    values = times.values
    known = values[~np.isnat(values)]
    seconds = f"{values.dtype.kind}8[s]"
    is_dated = values.dtype.kind == "M" and known.size > 0
    origin = known.min().astype(seconds) if is_dated else np.zeros(1, seconds)[0]
    has_nanoseconds = _unit(values) in _FINER_THAN_MICROSECONDS and times.style != "python"
    axis = TimeAxis(origin, "ns" if has_nanoseconds else "us", times.zone, times.style)
    return axis, axis.seconds(values)


def _unit(times: NDArray[Any]) -> str:
    return np.datetime_data(times.dtype)[0]


def _as_times(x: Any) -> _Times | None:
    """`x` as times, or None if it holds something else."""
    if getattr(getattr(x, "dtype", None), "kind", None) in ("f", "i", "u"):
        return None
    style = "numpy"
    if is_pandas(x, "Series") or is_pandas(x, "Index"):
        x = require("pandas", "this input").Index(x)
        if is_pandas(x, "PeriodIndex"):
            x = x.to_timestamp()
        if is_pandas(x, "DatetimeIndex") and x.tz is not None:
            return _Times(x.tz_convert(None).to_numpy(), x.tz, "pandas")
        style = "pandas"
    zone = _arrow_zone(x)
    array, mask = unmask(x)
    if array.dtype.kind == "O":
        return _unbox(array if mask is None else np.where(mask, np.array(None), array))
    if array.dtype.kind not in "Mm":
        return None
    if mask is not None:
        array = np.where(mask, np.array("NaT", array.dtype), array)
    # NumPy's dates have no zone to answer in, but Python's have.
    return _Times(array, None, style) if zone is None else _Times(array, time_zone(zone), "python")


def _arrow_zone(x: Any) -> str | None:
    """The zone of a polars or Arrow column, which reaches NumPy as bare UTC."""
    polars_zone = getattr(getattr(x, "dtype", None), "time_zone", None)
    return polars_zone or getattr(getattr(x, "type", None), "tz", None)


def _unbox(objects: NDArray[Any]) -> _Times | None:
    known = [item for item in objects.flat if not is_missing(item)]
    if not known or not all(isinstance(item, _TIMES) for item in known):
        return None
    zones = [getattr(item, "tzinfo", None) for item in known]
    if len({zone is None for zone in zones}) > 1:
        raise ValueError("some of the dates have a time zone and some have none")
    missing = np.array("NaT", _as_numpy(known[0]).dtype)
    values = np.array([missing if is_missing(i) else _as_numpy(i) for i in objects.flat])
    style = "pandas" if hasattr(known[0], "to_numpy") else "python"
    return _Times(values.reshape(objects.shape), zones[0], style)


def _as_numpy(time: Any) -> Any:
    if hasattr(time, "to_numpy"):  # pandas: in UTC, and with its nanoseconds
        return time.to_numpy()
    if isinstance(time, (dt.timedelta, np.timedelta64)):
        return np.timedelta64(time)
    if getattr(time, "tzinfo", None) is not None:
        time = time.astimezone(dt.timezone.utc).replace(tzinfo=None)
    return np.datetime64(time)
