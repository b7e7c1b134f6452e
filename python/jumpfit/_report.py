"""Results as readable text."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from ._arrays import Floats
from ._axis import NUMBERS, TimeAxis
from ._formats import (
    counted,
    format_distances,
    format_size,
    position_format,
    printable,
    rounded,
    slope_unit,
)

if TYPE_CHECKING:
    from ._curve import Curve
    from ._detection import Detection

Table = dict[str, list[str]]


def describe(found: Detection, limit: int | None = None) -> str:
    """A summary line, a table of the jumps or of the first `limit`, and what else was found."""
    columns = found._jump_columns()
    count = len(columns["index"])
    lines = [summary(found)]
    if count:
        x = sorted_x(found)
        shown = {name: values[:limit] for name, values in columns.items()}
        lines += align(jump_table(found, shown, x, telling_columns(columns)))
    if limit is not None and count > limit:
        lines.append(f"  ... and {count - limit} more")
    return "\n".join([*lines, *kink_lines(found, limit), *found._part_lines()])


def kink_lines(found: Detection, limit: int | None = None) -> list[str]:
    if not found.kinks:
        return []
    places = position_format(found, sorted_x(found))(found._kink_numbers()[:limit])
    return [f"kink at {at}, probability {k.probability:.3f}" for at, k in zip(places, found.kinks)]


def slope_lines(curve: Curve) -> list[str]:
    """A common slope is an answer of its own, such as a station's velocity."""
    if not curve._has_common_slope:
        return []
    unit, length = slope_unit(curve)
    longest = max(curve.segments, key=lambda segment: segment.rows)
    slope, error = format_size(longest.slope * length, longest.slope_error * length)
    return [f"slope {slope} per {unit}, std. error {error}"]


def cycle_lines(curve: Curve) -> list[str]:
    periods = format_distances(curve, curve._periods())
    pairs = zip(periods, curve.cycles)
    return [f"cycle of period {p}, amplitude {rounded(cycle.amplitude, 3)}" for p, cycle in pairs]


def effect_lines(curve: Curve) -> list[str]:
    lines = []
    for effect in curve.effects:
        name = effect.name if isinstance(effect.name, str) else f"covariate {effect.name}"
        value, error = format_size(effect.value, effect.error)
        lines.append(f"effect of {printable(name)}: {value} per unit, std. error {error}")
    return lines


def sorted_x(found: Detection) -> Floats:
    return np.sort(found._samples.x_numbers()[found._samples.usable()], kind="stable")


def summary(found: Detection) -> str:
    count = len(found._locations())
    used = len(found._samples.y) - found.skipped
    jumps = counted(count, "jump") if count else "No jump"
    facts = [f"noise {found.noise:.4g}"]
    if not count:
        facts.insert(0, f"probability of any {found.any_probability:.3f}")
    if len(found.outliers):
        facts.append(counted(len(found.outliers), "outlier"))
    if found.skipped:
        facts.append(f"{counted(found.skipped, 'row')} skipped (missing value or zero weight)")
    if found.idle_count:
        causes = "held, filled, stuck, interpolated or a missing code"
        facts.append(f"{counted(found.idle_count, 'row')} without news ({causes})")
    axis = found._samples.axis
    if isinstance(axis, TimeAxis) and axis.zone is not None:
        facts.append(f"times in {axis.zone}")
    return f"{jumps} in {counted(used, 'sample')}; {', '.join(facts)}"


def telling_columns(columns: dict[str, Any]) -> set[str]:
    """The columns that most tables leave out, if they say something about these jumps."""
    tells = {
        "width": columns["width"].any(),
        "given": columns["given"].any() and not columns["given"].all(),
        "lasting": "lasting" in columns and is_passing(columns).any(),
    }
    return {name for name in tells if tells[name]}


def is_passing(columns: dict[str, Any]) -> Any:
    """For each jump, whether a clear part of its size does not stay."""
    passing = np.abs(columns["size"] - columns["lasting"])
    return passing > np.minimum(3 * columns["size_error"], np.abs(columns["size"]) / 2)


def jump_table(found: Detection, columns: dict[str, Any], x: Floats, further: set[str]) -> Table:
    show = position_format(found, x)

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
    if "lasting" in further:
        table["lasting"] = [
            format_size(lasting, error)[0] if lasting else "0"
            for lasting, error in zip(columns["lasting"], columns["size_error"])
        ]
    if "width" in further:
        table["width"] = format_distances(found, columns["width"], digits=3)
    if "given" in further:
        table["given"] = ["yes" if given else "no" for given in columns["given"]]
    return table


def segment_table(curve: Curve, unit: tuple[str, float]) -> Table:
    columns, show = curve._segment_columns(), position_format(curve, sorted_x(curve))
    name, length = unit
    levels = list(map(format_size, columns["level"], columns["level_error"]))
    slopes = list(map(format_size, columns["slope"] * length, columns["slope_error"] * length))
    return {
        "from": show(columns["start"]),
        "to": show(columns["end"]),
        "rows": [f"{rows:,}" for rows in columns["rows"]],
        "level": [level.lstrip("+") for level, _ in levels],
        "level error": [error for _, error in levels],
        "slope" if curve._samples.axis is NUMBERS else f"slope per {name}": [s for s, _ in slopes],
        "slope error": [error for _, error in slopes],
    }


def align(table: Table) -> list[str]:
    columns = [[heading, *cells] for heading, cells in table.items()]
    widths = [max(map(len, column)) + 3 for column in columns]
    return ["".join(map(str.rjust, row, widths))[1:] for row in zip(*columns)]
