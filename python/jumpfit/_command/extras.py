"""What options add to a curve's own results, in every form of output."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from .alarm import has_far_end
from .results import FarEnd, Result, Shared


def jump_extras(result: Result | Shared, arguments: Namespace) -> dict[str, list[Any]]:
    """Further columns for the table of jumps. A shared jump has a percent for each channel."""
    columns: dict[str, list[Any]] = {}
    if arguments.percent or arguments.fail_on_jump or arguments.min_relative_size:
        columns["percent"] = result.percents()
    if arguments.last:
        columns["recent"] = result.are_recent(arguments.last)
    return columns | result.jump_labels()


def shown_far_end(result: Result, arguments: Namespace) -> FarEnd | None:
    """Of a lone series it is shown only where it decides the exit status."""
    is_wanted = arguments.fail_on_jump or any(result.name)
    return result.far_end if is_wanted and has_far_end(result, arguments) else None
