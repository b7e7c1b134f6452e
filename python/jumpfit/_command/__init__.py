"""The jumpfit command: file -> grid of cells -> table -> series -> fit -> output."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from .._analysis import DISTANCES, FIT_OPTIONS, fit
from .._extras import require
from .._report import printable
from . import output
from .arguments import make_parser
from .follow import follow


def main(words: Sequence[str] | None = None) -> int:
    arguments = make_parser().parse_args(words)
    try:
        _run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has left, and Python must not try to flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (ValueError, OSError, ImportError, MemoryError) as error:
        print(f"jumpfit: {printable(str(error)) or 'out of memory'}", file=sys.stderr)
        return 1
    return 0


def _run(arguments: Namespace) -> None:
    if arguments.follow or arguments.false_alarms is not None:
        follow(arguments)
        return
    output.check_targets(arguments)
    require("pandas", "the jumpfit command")
    if arguments.plot:
        require("matplotlib", "--plot")
    from .series import read_series  # pandas takes most of the start-up time

    curves, failures = {}, []
    for label, (x, y, weights) in read_series(arguments).items():
        settings = _settings(arguments, is_dated=x is not None and x.dtype.kind == "M")
        try:
            curves[label] = fit(x, y, weights=weights, **settings)
        except ValueError as error:  # one short series must not hide the others
            failures.append(f"{arguments.by} {label}: {error}" if arguments.by else str(error))
    if curves:
        output.write(curves, arguments)
    if failures:
        more = f" ({len(failures) - 1} more series failed)" if failures[1:] else ""
        raise ValueError(failures[0] + more)


def _settings(arguments: Namespace, is_dated: bool) -> dict[str, Any]:
    """The keywords for fit. Positions and distances stay text where x holds dates."""

    def number(name: str, text: str) -> float:
        try:
            return float(text)
        except ValueError:
            flag = "--" + name.replace("_", "-")
            raise ValueError(f"{flag} is {text!r}, but x holds plain numbers") from None

    settings = {name: value for name, value in vars(arguments).items() if name in FIT_OPTIONS}
    if (arguments.period or "").lower() == "none":
        settings["period"] = False
    if not is_dated:
        settings |= {name: number(name, settings[name]) for name in DISTANCES if settings[name]}
        if arguments.at:
            settings["at"] = [number("at", text) for text in arguments.at]
    return settings
