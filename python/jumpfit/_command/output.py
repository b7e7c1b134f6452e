"""Where the command's results go."""

from __future__ import annotations

import os
import sys
from argparse import Namespace

from . import csv_output, json_output, text_output
from .results import Results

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
    if arguments.output == "-" and (arguments.json or arguments.csv):
        flag = "--json" if arguments.json else "--csv"
        raise ValueError(f"--output - and {flag} would both write to standard output")
    if arguments.output and arguments.output.lower().endswith((".xlsx", ".xls")):
        raise ValueError(f"--output is {arguments.output!r}, but it writes CSV, not a workbook")
    # Without an extension, matplotlib would add one and so write to a name that was not checked.
    plot = arguments.plot
    if plot is not None and os.path.splitext(plot)[1].lower() not in _PLOT_TYPES:
        raise ValueError(f"--plot is {plot!r}; it must end in one of {', '.join(_PLOT_TYPES)}")


def write(results: Results, arguments: Namespace) -> None:
    if arguments.plot:
        _write_plot(results, arguments)
    if arguments.output == "-":
        csv_output.write_samples(results, arguments, sys.stdout)
        return
    if arguments.output:
        # pandas would take some names for URLs.
        with open(arguments.output, "w", encoding="utf-8", newline="") as file:
            csv_output.write_samples(results, arguments, file)
    if arguments.csv and arguments.segments:
        csv_output.write_segments(results, sys.stdout)
    elif arguments.csv and results.shared is not None:
        csv_output.write_shared_jumps(results.shared, arguments, sys.stdout)
    elif arguments.csv:
        csv_output.write_jumps(results, arguments, sys.stdout)
    else:
        print((json_output if arguments.json else text_output).describe(results, arguments))


def _write_plot(results: Results, arguments: Namespace) -> None:
    from matplotlib.figure import Figure

    from .._plot import FIGURE, View, draw_figure
    from .._plot.channels import ChannelsView, draw_channels

    if results.shared is not None:
        fit = results.shared.fit
        view = ChannelsView(fit, fit._chosen(None), detrend=arguments.detrend)
        draw_channels(view, Figure(**view.figure_settings), None).savefig(arguments.plot, dpi=200)
        return
    count = len(results.fitted)
    if count > _MOST_PANELS:
        raise ValueError(f"--plot draws at most {_MOST_PANELS} series, not {count}")
    figure = Figure(**FIGURE)
    if results.is_lone:
        draw_figure(View(results.fitted[0].curve, arguments.detrend), figure, title=None)
    else:
        figure.set_figheight(_PANEL_HEIGHT * count)
        for ax, result in zip(figure.subplots(count, squeeze=False).flat, results.fitted):
            result.curve.plot(ax, result.name.title(arguments.by), detrend=arguments.detrend)
    figure.savefig(arguments.plot, dpi=200)
