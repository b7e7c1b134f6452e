"""Results as readable text."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from unicodedata import category

import numpy as np

from ._arrays import Floats
from ._axis import NUMBERS, TimeAxis

if TYPE_CHECKING:
    from ._detection import Detection


def describe(found: Detection, limit: int | None = None) -> str:
    """A summary line and a table of the jumps, or of the first `limit`."""
    columns = found._jump_columns()
    count = len(columns["index"])
    lines = [_summary(found, count)]
    if count or found.kinks:
        x = np.sort(found._samples.x_numbers()[found._samples.usable()], kind="stable")
        show = _position_format(found, x)
        if count:
            shown = {name: values[:limit] for name, values in columns.items()}
            lines += _align(_jump_table(shown, x, show))
        if limit is not None and count > limit:
            lines.append(f"  ... and {count - limit} more")
        kinks = zip(show(found._kink_numbers()[:limit]), found.kinks)
        lines += [f"kink at {at}, probability {kink.probability:.3f}" for at, kink in kinks]
    return "\n".join(lines)


def printable(text: str) -> str:
    """Control characters, spelled out: they would steer a terminal, and are illegal in SVG."""
    return "".join(c if c.isprintable() or category(c) == "Zs" else ascii(c)[1:-1] for c in text)


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _summary(found: Detection, count: int) -> str:
    used = len(found._samples.y) - found.skipped
    jumps = _counted(count, "jump") if count else "No jump"
    facts = [f"noise {found.noise:.4g}"]
    if not count:
        facts.insert(0, f"probability of any {found.any_probability:.3f}")
    if len(found.outliers):
        facts.append(_counted(len(found.outliers), "outlier"))
    if found.skipped:
        facts.append(f"{_counted(found.skipped, 'row')} skipped (missing value or zero weight)")
    if found.idle_count:
        causes = "held, filled, stuck, interpolated or a missing code"
        facts.append(f"{_counted(found.idle_count, 'row')} without news ({causes})")
    axis = found._samples.axis
    if isinstance(axis, TimeAxis) and axis.zone is not None:
        facts.append(f"times in {axis.zone}")
    return f"{jumps} in {_counted(used, 'sample')}; {', '.join(facts)}"


def _jump_table(
    columns: dict[str, Any], x: Floats, show: Callable[[Floats], list[str]]
) -> dict[str, list[str]]:
    def pairs(first: Floats, word: str, second: Floats) -> list[str]:
        return [f"{a} {word} {b}" for a, b in zip(show(first), show(second))]

    right = np.clip(np.searchsorted(x, columns["location"]), 1, len(x) - 1)
    table = {
        "jump between": pairs(x[right - 1], "and", x[right]),
        "95% interval": pairs(columns["interval_start"], "to", columns["interval_end"]),
        "probability": [f"{p:.3f}" for p in columns["probability"]],
    }
    if "size" in columns:
        sizes = list(map(format_size, columns["size"], columns["size_error"]))
        table["size"] = [size for size, _ in sizes]
        table["std. error"] = [error for _, error in sizes]
    return table


def _align(table: dict[str, list[str]]) -> list[str]:
    columns = [[heading, *cells] for heading, cells in table.items()]
    widths = [max(map(len, column)) + 3 for column in columns]
    return ["".join(map(str.rjust, row, widths))[1:] for row in zip(*columns)]


def format_size(size: float, error: float) -> tuple[str, str]:
    """A size and its error, both cut at the error's second digit."""
    if not (1e-5 * abs(size) < error < 1e6 and error > 1e-5):
        return f"{size:+.5g}", f"{error:.2g}"
    place = 1 - math.floor(math.log10(error))
    decimals = max(0, place)
    return f"{round(size, place):+.{decimals}f}", f"{round(error, place):.{decimals}f}"


def _position_format(found: Detection, x: Floats) -> Callable[[Floats], list[str]]:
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
