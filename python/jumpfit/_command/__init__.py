"""The jumpfit command: file -> grid of cells -> table -> series -> results -> output."""

from __future__ import annotations

import gc
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import cache
from typing import Any

from .._analysis import DISTANCES, FIT_OPTIONS
from .._extras import require
from .._formats import printable
from . import alarm, output
from .arguments import make_parser, require_no_conflict
from .follow import follow
from .results import fit_series


def main(words: Sequence[str] | None = None) -> int:
    parser = make_parser()
    arguments = parser.parse_args(words)
    require_no_conflict(parser, arguments)
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader has left, and Python must not try to flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (ValueError, OSError, ImportError, MemoryError) as error:
        _complain(str(error) or "out of memory")
        return 1
    return status


def _complain(message: str) -> None:
    print(f"jumpfit: {printable(message)}", file=sys.stderr)


@cache
def _load_pandas() -> None:
    """Searching its objects for garbage, now and at exit, would add a quarter to the start-up."""
    gc.disable()
    try:
        require("pandas", "the jumpfit command")
    finally:
        gc.freeze()
        gc.enable()


def _run(arguments: Namespace) -> int:
    if arguments.follow or arguments.false_alarms is not None:
        follow(arguments)
        return 0
    output.check_targets(arguments)
    _load_pandas()
    if arguments.plot:
        require("matplotlib", "--plot")
    from .joint import fit_channels
    from .series import read_series  # pandas takes most of the start-up time

    series = read_series(arguments)
    x = next(one.x for one in series.values() if not isinstance(one, ValueError))
    settings = _settings(arguments, x is not None and x.dtype.kind == "M")
    results = (fit_channels if arguments.joint else fit_series)(series, settings)
    if results.fitted:
        output.write(results, arguments)
        sys.stdout.flush()  # in a log of both streams, the verdict comes last
    for name, error in results.failures.items():
        _complain(f"{name.title(arguments.by)}: {error}")
    status, reasons = alarm.judge(results, arguments)
    for reason in reasons:
        _complain(reason)
    return status or int(bool(results.failures))


def _settings(arguments: Namespace, is_dated: bool) -> dict[str, Any]:
    """The keywords for fit. Positions and distances stay text where x holds dates."""

    def number(name: str, text: str) -> float:
        try:
            return float(text)
        except ValueError:
            flag = "--" + name.replace("_", "-")
            raise ValueError(f"{flag} is {text!r}, but x holds plain numbers") from None

    settings = {name: value for name, value in vars(arguments).items() if name in FIT_OPTIONS}
    if arguments.period and any(text.lower() == "none" for text in arguments.period):
        if len(arguments.period) > 1:
            raise ValueError("--period none seeks no cycle, so it takes no other --period")
        settings["period"] = False
    for name in () if is_dated else ("at", *DISTANCES):
        if isinstance(settings[name], list):
            settings[name] = [number(name, text) for text in settings[name]]
        elif settings[name]:
            settings[name] = number(name, settings[name])
    return settings
