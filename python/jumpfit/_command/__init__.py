"""The jumpfit command: file -> grid of cells -> table -> columns -> fit -> output."""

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
    output.check_targets(arguments)
    require("pandas", "the jumpfit command")
    if arguments.plot:
        require("matplotlib", "--plot")
    from .columns import read_columns  # pandas takes most of the start-up time

    x, y, weights = read_columns(arguments)
    is_dated = x is not None and x.dtype.kind == "M"
    curve = fit(x, y, weights=weights, **_settings(arguments, is_dated))
    output.write(curve, arguments)


def _settings(arguments: Namespace, is_dated: bool) -> dict[str, Any]:
    """The keywords for fit. Positions and distances stay text where x holds dates."""

    def number(name: str, text: str) -> float:
        try:
            return float(text)
        except ValueError:
            flag = "--" + name.replace("_", "-")
            raise ValueError(f"{flag} is {text!r}, but x holds plain numbers") from None

    settings = {name: value for name, value in vars(arguments).items() if name in FIT_OPTIONS}
    if not is_dated:
        settings |= {name: number(name, settings[name]) for name in DISTANCES if settings[name]}
        if arguments.at:
            settings["at"] = [number("at", text) for text in arguments.at]
    return settings
