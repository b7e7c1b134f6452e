"""The results as a table for people."""

from __future__ import annotations

import math
from argparse import Namespace

from .._axis import TimeAxis
from .._options import kernel_name
from .._report import _align, _counted, _jump_table, _position_format, printable
from .extras import jump_extras, shown_far_end
from .results import Result, Results

_Table = dict[str, list[str]]


def describe(results: Results, arguments: Namespace) -> str:
    if results.is_lone:
        lines = _lone_series(results.fitted[0], arguments)
    else:
        lines = _many_series(results, arguments)
    return "\n".join(map(printable, [_heading(results, arguments), *lines]))


def _heading(results: Results, arguments: Namespace) -> str:
    first = results.fitted[0]
    samples = first.curve._samples
    columns = len({name.column for name in results.names})
    y_names = {str(result.curve._samples.y_name) for result in results.fitted}
    values = _counted(columns, "column") if columns > 1 else " or ".join(sorted(y_names))
    along = "the row number, from 0" if first.labels is None else f"{first.labels.name}, by row"
    heading = f"{values} against {samples.x_name or along}"
    if arguments.by:
        heading += f", for each {arguments.by}"
    if arguments.method == "network":
        kernel = kernel_name() if arguments.kernel in (None, "best") else arguments.kernel
        return f"{heading}, by the network ({'float32' if arguments.float32 else kernel} kernel)"
    return heading


def _lone_series(result: Result, arguments: Namespace) -> list[str]:
    summary, below = _around_table(result)
    table = _align(_jumps(result, arguments)) if result.curve.jumps else []
    return [summary, *table, *below, *_far_end(result, arguments)]


def _around_table(result: Result) -> tuple[str, list[str]]:
    """What a curve prints above its table of jumps, and below it."""
    summary, *lines = str(result.curve).split("\n")
    count = len(result.curve.jumps)
    return summary, lines[count + 1 :] if count else lines


def _many_series(results: Results, arguments: Namespace) -> list[str]:
    jumping = [result for result in results.fitted if result.curve.jumps]
    names = [printable(str(result.name)) for result in jumping for _ in result.curve.jumps]
    table: _Table = {}
    for result in jumping:
        for heading, cells in _jumps(result, arguments).items():
            table.setdefault(heading, []).extend(cells)
    width = max(map(len, ["series", *names]))
    table = {"series".ljust(width): [name.ljust(width) for name in names]} | table
    remarks = (
        f"{result.name.title(arguments.by)}: {remark}"
        for result in results.fitted
        for remark in _remarks(result, arguments)
    )
    return [_totals(results, len(names), len(jumping)), *(_align(table) if names else []), *remarks]


def _totals(results: Results, jumps: int, jumping: int) -> str:
    curves = [result.curve for result in results.fitted]
    found = f"{_counted(jumps, 'jump')} in {jumping:,} of" if jumps else "No jump in"
    counts = [
        (sum(len(curve.outliers) for curve in curves), "outlier", ""),
        (sum(curve.skipped for curve in curves), "row", " skipped"),
        (sum(curve.idle_count for curve in curves), "row", " without news"),
    ]
    facts = [_counted(count, noun) + state for count, noun, state in counts if count]
    if results.failures:
        facts.insert(0, f"{len(results.failures):,} more failed")
    axis = curves[0]._samples.axis
    if isinstance(axis, TimeAxis) and axis.zone is not None:
        facts.append(f"times in {axis.zone}")
    return "; ".join(filter(None, [f"{found} {len(curves):,} series", ", ".join(facts)]))


def _jumps(result: Result, arguments: Namespace) -> _Table:
    curve = result.curve
    table = _jump_table(curve._jump_columns(), result.x, _position_format(curve, result.x))
    extras = jump_extras(result, arguments)

    def pairs(first: str, word: str, second: str) -> list[str]:
        return [printable(f"{a} {word} {b}") for a, b in zip(extras[first], extras[second])]

    if result.labels is not None:
        table["jump between"] = pairs("label_before", "and", "label_after")
        table["95% interval"] = pairs("label_start", "to", "label_end")
    if "percent" in extras:
        table["percent"] = list(map(_percent, extras["percent"]))
    if "recent" in extras:
        table["recent"] = ["yes" if is_recent else "no" for is_recent in extras["recent"]]
    return table


def _remarks(result: Result, arguments: Namespace) -> list[str]:
    kinks = _around_table(result)[1] if result.curve.kinks else []
    return kinks + _far_end(result, arguments)


def _far_end(result: Result, arguments: Namespace) -> list[str]:
    end = shown_far_end(result, arguments)
    if end is None:
        return []
    show = _position_format(result.curve, result.x)
    row = show(result.x[-1:])[0] if result.labels is None else result.labels[end.row]
    return [
        f"the last row, {row}, is far off by {end.size:+.4g} ({_percent(end.percent)}); "
        "later rows will tell a jump from an outlier"
    ]


def _percent(value: float) -> str:
    if math.isnan(value):
        return "from 0"
    return f"{value:+.1f}%" if 1 <= abs(value) < 1e5 else f"{value:+.2g}%"
