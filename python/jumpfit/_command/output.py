"""What the command prints and writes."""

from __future__ import annotations

import dataclasses
import json
import os
import sys
from argparse import Namespace
from typing import Any

from .._curve import Curve
from .._options import kernel_name
from .._report import printable

_PLOT_TYPES = (".png", ".pdf", ".svg", ".eps", ".jpg", ".jpeg", ".tif", ".tiff")
_PANEL_HEIGHT = 3  # inches
_MOST_PANELS = 100  # more would not fit into an image


def check_targets(arguments: Namespace) -> None:
    """Refuses, before any work, to write over an input or one output over the other."""
    source = sys.stdin.fileno() if arguments.file == "-" else arguments.file
    inputs = [os.stat(file) for file in (source, arguments.model) if file is not None]
    targets = [path for path in (arguments.output, arguments.plot) if path not in (None, "-")]
    for path in targets:
        if os.path.exists(path) and any(os.path.samestat(os.stat(path), i) for i in inputs):
            raise ValueError(f"{path} is the input and would be overwritten; choose another name")
    if len({os.path.realpath(path) for path in targets}) < len(targets):
        raise ValueError("--output and --plot name the same file")
    if arguments.output == "-" and arguments.json:
        raise ValueError("--output - and --json would both write to standard output")
    if arguments.output and arguments.output.lower().endswith((".xlsx", ".xls")):
        raise ValueError(f"--output is {arguments.output!r}, but it writes CSV, not a workbook")
    # Without an extension, matplotlib would add one and so write to a name that was not checked.
    plot = arguments.plot
    if plot is not None and os.path.splitext(plot)[1].lower() not in _PLOT_TYPES:
        raise ValueError(f"--plot is {plot!r}; it must end in one of {', '.join(_PLOT_TYPES)}")


def write(curves: dict[str, Curve], arguments: Namespace) -> None:
    """`curves` are by their labels; without --by there is one, and its label is not shown."""
    by = arguments.by
    if arguments.plot:
        _write_plot(curves, by, arguments.plot)
    if arguments.output:
        _write_csv(curves, by, arguments.output)
    if arguments.json:
        summaries = [
            ({"by": label} if by else {}) | _summary(curve, arguments)
            for label, curve in curves.items()
        ]
        print(json.dumps(summaries if by else summaries[0], indent=2, default=_iso_format))
    elif arguments.output != "-":
        tables = (
            printable((f"{by} {label}: " if by else "") + _heading(curve, arguments)) + f"\n{curve}"
            for label, curve in curves.items()
        )
        print(*tables, sep="\n\n")


def _heading(curve: Curve, arguments: Namespace) -> str:
    samples = curve._samples
    heading = f"{samples.y_name} against {samples.x_name or 'the row number, from 0'}"
    if arguments.method == "network":
        kernel = kernel_name() if arguments.kernel in (None, "best") else arguments.kernel
        return f"{heading}, by the network ({'float32' if arguments.float32 else kernel} kernel)"
    return heading


def _summary(curve: Curve, arguments: Namespace) -> dict[str, Any]:
    return {
        "x": curve._samples.x_name,
        "y": curve._samples.y_name,
        "method": arguments.method or "scan",
        "rows": len(curve._samples.y),
        "skipped": curve.skipped,
        **({"idle_count": curve.idle_count} if curve.idle_count else {}),
        "noise": curve.noise,
        "smoothing": curve.smoothing,
        "any_probability": curve.any_probability,
        "jumps": [dataclasses.asdict(jump) for jump in curve.jumps],
        "kinks": [dataclasses.asdict(kink) for kink in curve.kinks],
        "outliers": curve.outliers.tolist(),
    }


def _iso_format(time: Any) -> Any:
    return time.isoformat()


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name


def _write_csv(curves: dict[str, Curve], by: str | None, path: str) -> None:
    import pandas as pd

    frames = [curve.to_frame("samples") for curve in curves.values()]
    frame = pd.concat(frames, keys=list(map(_as_text, curves))).reset_index(level=0)
    frame = frame if by else frame.iloc[:, 1:]
    samples = next(iter(curves.values()))._samples
    names = ["by"] * bool(by) + list(frames[0].columns)
    for position, name in enumerate([by] * bool(by) + [samples.x_name, samples.y_name]):
        if name is not None and name not in names:
            names[position] = _as_text(name)
    if path == "-":
        frame.to_csv(sys.stdout, header=names, index=False)
        return
    # pandas would take some names for URLs.
    with open(path, "w", encoding="utf-8", newline="") as file:
        frame.to_csv(file, header=names, index=False)


def _write_plot(curves: dict[str, Curve], by: str | None, path: str) -> None:
    from matplotlib.figure import Figure

    from .._plot import FIGURE, draw_figure

    if len(curves) > _MOST_PANELS:
        raise ValueError(f"--plot draws at most {_MOST_PANELS} series, not {len(curves)}")
    figure = Figure(**FIGURE)
    if by:
        figure.set_figheight(_PANEL_HEIGHT * len(curves))
        for ax, (label, curve) in zip(
            figure.subplots(len(curves), squeeze=False).flat, curves.items()
        ):
            curve.plot(ax, f"{by} {label}")
    else:
        draw_figure(curves[""], figure, title=None)
    figure.savefig(path, dpi=200)
