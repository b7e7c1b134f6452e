"""The command's options."""

from __future__ import annotations

from argparse import Action, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from typing import Any

from .._library import VERSION
from .._options import CHOICES


class _Once(Action):
    """Stores a value. argparse would let a second one replace it in silence."""

    def __call__(
        self, parser: ArgumentParser, namespace: Namespace, value: Any, flag: str | None = None
    ) -> None:
        if getattr(namespace, self.dest) not in (self.default, value):
            parser.error(f"{flag} is given twice; run the command once for each value")
        setattr(namespace, self.dest, value)


def make_parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="jumpfit",
        usage="%(prog)s [options] FILE",
        description="Finds the jumps in a column of a data file and fits the curve between them.",
    )
    parser.register("action", None, _Once)
    parser.add_argument(
        "file", metavar="FILE", help="CSV, TSV, blank-separated or Excel; - for standard input"
    )
    parser.add_argument("--version", action="version", version=f"jumpfit {VERSION}")
    for add_group in (_add_columns, _add_output, _add_search, _add_fit, _add_reading):
        add_group(parser)
    return parser


def _add_columns(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("columns, by name or by number from 1")
    x = group.add_mutually_exclusive_group()
    x.add_argument(
        "-x", "--x", metavar="COLUMN", help="numbers or dates; A,B joins the parts of a date"
    )
    x.add_argument("--no-x", action="store_true", help="take the rows as 0, 1, 2, ...")
    group.add_argument("-y", "--y", metavar="COLUMN", help="the values (default: the other one)")
    group.add_argument("--weights", metavar="COLUMN", help="proportional to 1 / variance")
    stacks = group.add_mutually_exclusive_group()
    stacks.add_argument("--by", metavar="COLUMN", help="labels of series, each fitted on its own")
    stacks.add_argument("--pool", action="store_true", help="fit stacked series as one")


def _add_output(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON instead of the table")
    add("-o", "--output", metavar="FILE", help="write the fitted and corrected series as CSV")
    add("--plot", metavar="FILE", help="draw the result; .png, .pdf or .svg")
    add("--follow", action="store_true", help="watch a live feed, and print each alarm at once")
    add("--false-alarms", type=float, metavar="RATE", help="per sample, with --follow (0.0001)")


def _add_search(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "search", "With dates as x, a DISTANCE is a duration such as 7D or 12h."
    ).add_argument
    add("--method", choices=CHOICES["method"], help="all but the scan (default) find one jump")
    add("--count", type=int, metavar="N", help="exactly this many jumps")
    add("--max-count", type=int, metavar="N", help="at most this many")
    add("--sensitivity", type=float, metavar="S", help="report jumps more probable than 1 - S")
    add("--min-size", type=float, metavar="SIZE", help="the smallest jump to report")
    add("--min-distance", metavar="DISTANCE", help="between reported jumps")
    add("--direction", choices=CHOICES["direction"])
    add("--kinks", action="store_const", const=True, help="also report breaks of the slope")
    add("--at", action="append", metavar="X", help="a known jump, instead of a search; repeatable")
    add("--model", metavar="FILE", help="weights for the network")
    add("--float32", action="store_const", const=True, help="run the network in float32")
    add("--kernel", choices=CHOICES["kernel"], help="the instruction set")


def _add_fit(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("curve and noise").add_argument
    add("--trend", choices=CHOICES["trend"], help="the shape between jumps")
    add("--period", metavar="DISTANCE", help="of a cycle of any shape; 'none' looks for no cycle")
    add("--noise", type=float, metavar="SD", help="its standard deviation, if known")
    add("--smoothing", metavar="DISTANCE", help="what the curve averages over")
    add("--lambda-left", type=float, metavar="L", help="with --lambda-right: the two-sided ridge")
    add("--lambda-right", type=float, metavar="L")


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading, where the file leaves doubt").add_argument
    add("--encoding", default="utf-8", metavar="NAME", help="such as cp1252 (default: utf-8)")
    add("--delimiter", type=_delimiter, metavar="CHAR", help="a character, 'tab' or 'blank'")
    add("--decimal", choices=(".", ","), metavar="CHAR", help="the decimal mark, . or ,")
    add("--date-format", metavar="FORMAT", help="such as %%d/%%m/%%Y; or excel, unix or none")
    add("--header", action=BooleanOptionalAction, help="whether the first row names the columns")
    add("--row-names", action="store_true", help="the heading leaves out the first column")
    add("--skip", type=_line_count, default=0, metavar="N", help="ignore the first N lines")
    add("--skip-footer", type=_line_count, default=0, metavar="N", help="and the last N")
    add("--missing", action="append", default=[], metavar="TEXT", help="marks a missing value")
    add("--unit", action="append", default=[], type=_unit, metavar="UNIT=FACTOR", help="as k=1000")
    add("--empty-rows", choices=("ignore", "missing"), help="their meaning where there is no x")
    add("--sheet", metavar="NAME", help="of a workbook, by name or number")


def _delimiter(text: str) -> str:
    character = {"tab": "\t", "\\t": "\t", "blank": " "}.get(text, text)
    if len(character) != 1:
        raise ArgumentTypeError(f"{text!r} is not one character, 'tab' or 'blank'")
    return character


def _unit(text: str) -> tuple[str, float]:
    unit, _, factor = text.partition("=")
    try:
        return unit, float(factor)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a unit and a factor, such as k=1000") from None


def _line_count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a number of lines")
    return int(text)
