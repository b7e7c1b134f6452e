"""Names, sizes, positions and distances as text for people."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from unicodedata import category

import numpy as np

from ._arrays import Floats
from ._axis import NUMBERS

if TYPE_CHECKING:
    from ._detection import Detection

_TIME_UNITS = {"year": 365.2425 * 86400, "day": 86400, "hour": 3600, "minute": 60, "second": 1}


def printable(text: str) -> str:
    """Control characters, spelled out: they would steer a terminal, and are illegal in SVG."""
    return "".join(c if c.isprintable() or category(c) == "Zs" else ascii(c)[1:-1] for c in text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def rounded(number: float, digits: int) -> str:
    """To significant digits, as 2540 rather than 2.54e+03."""
    return f"{float(f'{number:.{digits}g}'):g}"


def format_size(size: float, error: float) -> tuple[str, str]:
    """A size and its error, both cut at the error's second digit."""
    if not (1e-5 * abs(size) < error < 1e6 and error > 1e-5):
        return f"{size:+.5g}", f"{error:.2g}"
    place = 1 - math.floor(math.log10(error))
    decimals = max(0, place)
    return f"{round(size, place):+.{decimals}f}", f"{round(error, place):.{decimals}f}"


def position_format(found: Detection, x: Floats) -> Callable[[Floats], list[str]]:
    axis = found._samples.axis
    if axis is not NUMBERS:
        return lambda numbers: [_format_time(time) for time in axis.items(numbers)]
    # Enough digits to tell neighbouring samples apart.
    steps = np.diff(x)
    resolution = np.median(steps[steps > 0]) / max(abs(x[0]), abs(x[-1]))
    digits = min(17, max(6, 3 - math.floor(math.log10(max(resolution, 1e-17)))))
    digits = max(digits, len(f"{min(np.abs(x[[0, -1]]).max(), 1e16):.0f}"))  # Unix times in full
    return lambda numbers: [f"{number:.{digits}g}" for number in numbers]


def _format_time(time: Any) -> str:
    """Without the zeros at the end of the time of day."""
    if isinstance(time, np.timedelta64):
        if time != time.astype("m8[us]"):
            return str(time)  # datetime has no nanoseconds
        time = time.astype("m8[us]").item()
    if getattr(time, "tzinfo", None) is not None:
        time = time.replace(tzinfo=None)  # the summary names the zone
    text = re.sub(r"(?<=\d)T", " ", str(time))
    text = re.sub(r"(\.\d*?[1-9])0+\b|\.0+\b", r"\1", text)
    return re.sub(r" 00:00:00$|(?<=[ ]\d\d:\d\d):00(?![.])", "", text) if "-" in text[1:] else text


def slope_unit(found: Detection) -> tuple[str, float]:
    """The longest unit that the data span twice, and its length in C's numbers."""
    if found._samples.axis is NUMBERS:
        return "unit of x", 1
    return _time_unit(float(np.ptp(found._samples.x_numbers()[found._samples.usable()])) / 2)


def format_distances(found: Detection, numbers: Floats, digits: int = 5) -> list[str]:
    if found._samples.axis is NUMBERS:
        return [rounded(number, digits) for number in numbers]
    return [_format_seconds(number, min(digits, 4)) for number in numbers]


def _format_seconds(seconds: float, digits: int) -> str:
    unit, length = _time_unit(1.001 * seconds)  # a day that was found may be a little short
    count = rounded(seconds / length, digits)
    return f"{count} {unit}{'' if count == '1' else 's'}" if seconds else "0"


def _time_unit(seconds: float) -> tuple[str, float]:
    return next((unit for unit in _TIME_UNITS.items() if unit[1] <= seconds), ("second", 1))
