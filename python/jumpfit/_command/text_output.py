"""The results as a table for people."""

from __future__ import annotations

import math
from argparse import Namespace
from typing import Any

from .. import _joint_report
from .._axis import TimeAxis
from .._formats import counted, position_format, printable, slope_unit
from .._options import kernel_name
from .._report import (
    Table,
    align,
    effect_lines,
    jump_table,
    kink_lines,
    segment_table,
    slope_lines,
    summary,
    telling_columns,
)
from .extras import jump_extras, shown_far_end
from .results import Result, Results, Shared


def describe(results: Results, arguments: Namespace) -> str:
    if results.shared is not None:
        lines = _channels(results, results.shared, arguments)
    elif results.is_lone:
        lines = _lone_series(results.fitted[0], arguments)
    else:
        lines = _many_series(results, arguments)
    if arguments.segments:
        lines += _segments(results)
    return "\n".join(map(printable, [_heading(results, arguments), *lines]))


def _heading(results: Results, arguments: Namespace) -> str:
    first = results.fitted[0]
    samples = first.curve._samples
    columns = len({name.column for name in results.names})
    y_names = {str(result.curve._samples.y_name) for result in results.fitted}
    values = counted(columns, "column") if columns > 1 else " or ".join(sorted(y_names))
    along = "the row number, from 0" if first.labels is None else f"{first.labels.name}, by row"
    heading = f"{values} against {samples.x_name or along}"
    if arguments.by:
        heading += f", {'a channel ' * arguments.joint}for each {arguments.by}"
    if arguments.method == "network":
        kernel = kernel_name() if arguments.kernel in (None, "best") else arguments.kernel
        return f"{heading}, by the network ({'float32' if arguments.float32 else kernel} kernel)"
    return heading


def _lone_series(result: Result, arguments: Namespace) -> list[str]:
    curve = result.curve
    further = telling_columns(curve._jump_columns())
    table = align(_jumps(result, arguments, further)) if curve.jumps else []
    below = [*kink_lines(curve), *curve._part_lines(), *_far_end(result, arguments)]
    return [summary(curve), *table, *below]


def _many_series(results: Results, arguments: Namespace) -> list[str]:
    jumping = [result for result in results.fitted if result.curve.jumps]
    further = {name for one in jumping for name in telling_columns(one.curve._jump_columns())}
    table = _stack([(result, _jumps(result, arguments, further)) for result in jumping])
    remarks = _named_remarks(results, arguments)
    jumps = sum(len(result.curve.jumps) for result in jumping)
    return [_totals(results, jumps, len(jumping)), *(align(table) if jumps else []), *remarks]


def _channels(results: Results, shared: Shared, arguments: Namespace) -> list[str]:
    fit, extras = shared.fit, jump_extras(shared, arguments)
    jumps = _with_row_extras(_joint_report.shared_table(fit), extras)
    sizes = _joint_report.size_table(fit, jumps)
    if "percent" in extras:
        cells = zip(*_joint_report.size_cells(fit))
        sizes["percent"] = [_percent(extras["percent"][k][channel]) for k, channel in cells]
    tables = [line for table in (jumps, sizes) if table["probability"] for line in align(table)]
    return [_joint_report.summary(fit), *tables, *_named_remarks(results, arguments)]


def _named_remarks(results: Results, arguments: Namespace) -> list[str]:
    return [
        f"{result.name.title(arguments.by)}: {remark}"
        for result in results.fitted
        for remark in _remarks(result, arguments)
    ]


def _segments(results: Results) -> list[str]:
    unit = max((slope_unit(result.curve) for result in results.fitted), key=lambda unit: unit[1])
    tables = [(result, segment_table(result.curve, unit)) for result in results.fitted]
    count = sum(len(table["rows"]) for _, table in tables)
    return [counted(count, "segment"), *align(tables[0][1] if results.is_lone else _stack(tables))]


def _stack(tables: list[tuple[Result, Table]]) -> Table:
    """One below the other, after a column of their series' names."""
    names: list[str] = []
    whole: Table = {}
    for result, table in tables:
        for heading, cells in table.items():
            whole.setdefault(heading, []).extend(cells)
        names += [printable(str(result.name))] * len(next(iter(table.values())))
    width = max(map(len, ["series", *names]))
    return {"series".ljust(width): [name.ljust(width) for name in names]} | whole


def _totals(results: Results, jumps: int, jumping: int) -> str:
    curves = [result.curve for result in results.fitted]
    found = f"{counted(jumps, 'jump')} in {jumping:,} of" if jumps else "No jump in"
    counts = [
        (sum(len(curve.outliers) for curve in curves), "outlier", ""),
        (sum(curve.skipped for curve in curves), "row", " skipped"),
        (sum(curve.idle_count for curve in curves), "row", " without news"),
    ]
    facts = [counted(count, noun) + state for count, noun, state in counts if count]
    if results.failures:
        facts.insert(0, f"{len(results.failures):,} more failed")
    axis = curves[0]._samples.axis
    if isinstance(axis, TimeAxis) and axis.zone is not None:
        facts.append(f"times in {axis.zone}")
    return "; ".join(filter(None, [f"{found} {len(curves):,} series", ", ".join(facts)]))


def _jumps(result: Result, arguments: Namespace, further: set[str]) -> Table:
    curve = result.curve
    table = jump_table(curve, curve._jump_columns(), result.x, further)
    extras = jump_extras(result, arguments)
    if "percent" in extras:
        table["percent"] = list(map(_percent, extras["percent"]))
    return _with_row_extras(table, extras)


def _with_row_extras(table: Table, extras: dict[str, list[Any]]) -> Table:
    """With the rows' labels in place of x, and whether each jump is recent."""

    def pairs(first: str, word: str, second: str) -> list[str]:
        return [printable(f"{a} {word} {b}") for a, b in zip(extras[first], extras[second])]

    if "label_before" in extras:
        table["jump between"] = pairs("label_before", "and", "label_after")
        table["95% interval"] = pairs("label_start", "to", "label_end")
    if "recent" in extras:
        table["recent"] = ["yes" if is_recent else "no" for is_recent in extras["recent"]]
    return table


def _remarks(result: Result, arguments: Namespace) -> list[str]:
    """Cycles are left to JSON: a line for each of many series would bury the rest."""
    curve = result.curve
    parts = [*kink_lines(curve), *slope_lines(curve), *effect_lines(curve)]
    return parts + _far_end(result, arguments)


def _far_end(result: Result, arguments: Namespace) -> list[str]:
    end = shown_far_end(result, arguments)
    if end is None:
        return []
    show = position_format(result.curve, result.x)
    row = show(result.x[-1:])[0] if result.labels is None else result.labels[end.row]
    return [
        f"the last row, {row}, is far off by {end.size:+.4g} ({_percent(end.percent)}); "
        "later rows will tell a jump from an outlier"
    ]


def _percent(value: float) -> str:
    if math.isnan(value):
        return "from 0"
    return f"{value:+.1f}%" if 1 <= abs(value) < 1e5 else f"{value:+.2g}%"
