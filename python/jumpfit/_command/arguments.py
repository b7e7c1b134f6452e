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
    for add_group in (_add_columns, _add_output, _add_alarm, _add_search, _add_fit, _add_reading):
        add_group(parser)
    return parser


def require_no_conflict(parser: ArgumentParser, arguments: Namespace) -> None:
    if arguments.last and not arguments.fail_on_jump:
        parser.error("--last narrows --fail-on-jump, which is not given")
    if arguments.detrend and not arguments.plot:
        parser.error("--detrend changes --plot, which is not given")
    if arguments.segments and arguments.output == "-":
        parser.error("--segments and --output - would both write to standard output")
    if arguments.json and arguments.csv:
        parser.error("--json and --csv would both write to standard output")


def _add_columns(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("columns, by name or by number from 1")
    x = group.add_mutually_exclusive_group()
    x.add_argument(
        "-x", "--x", metavar="COLUMN", help="numbers or dates; A,B joins the parts of a date"
    )
    x.add_argument("--no-x", action="store_true", help="take the rows as 0, 1, 2, ...")
    y = group.add_mutually_exclusive_group()
    y.add_argument(
        "-y",
        "--y",
        action="append",
        default=[],
        metavar="COLUMN",
        help="the values (default: the other one); repeat it, or write A,B, for several series",
    )
    y.add_argument("--all-y", action="store_true", help="each other column of numbers is a series")
    group.add_argument("--label", metavar="COLUMN", help="names of the rows, such as commits")
    group.add_argument("--weights", metavar="COLUMN", help="proportional to 1 / variance")
    group.add_argument(
        "--covariate",
        action="append",
        default=[],
        metavar="COLUMN",
        help="what else the values depend on, linearly; repeat it, or write A,B",
    )
    group.add_argument(
        "--joint", action="store_true", help="the series are channels that share their jumps"
    )
    stacks = group.add_mutually_exclusive_group()
    stacks.add_argument("--by", metavar="COLUMN", help="labels of series, each fitted on its own")
    stacks.add_argument("--pool", action="store_true", help="fit stacked series as one")


def _add_output(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("output").add_argument
    add("--json", action="store_true", help="print JSON instead of the table")
    add("--csv", action="store_true", help="print the table of jumps as CSV")
    add("--segments", action="store_true", help="also list the segments; with --csv, only them")
    add("--percent", action="store_true", help="also give sizes in percent of the level before")
    add("-o", "--output", metavar="FILE", help="write the fitted and corrected series as CSV")
    add("--plot", metavar="FILE", help="draw the result; .png, .pdf or .svg")
    add("--detrend", action="store_true", help="take the trend and the cycles out of the plot")
    add("--follow", action="store_true", help="watch a live feed, and print each alarm at once")
    add("--false-alarms", type=float, metavar="RATE", help="per sample, with --follow (0.0001)")


def _add_alarm(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("continuous integration").add_argument
    add(
        "--fail-on-jump",
        action="store_true",
        help="exit with 3 if there is a jump, or else with 4 if a last row is far off",
    )
    add("--last", type=_row_count, metavar="N", help="only a jump into the last N rows fails")


def _add_search(parser: ArgumentParser) -> None:
    add = parser.add_argument_group(
        "search", "With dates as x, a DISTANCE is a duration such as 7D or 12h."
    ).add_argument
    add("--method", choices=CHOICES["method"], help="all but the scan (default) find one jump")
    add("--count", type=int, metavar="N", help="exactly this many jumps")
    add("--max-count", type=int, metavar="N", help="at most this many")
    add("--sensitivity", type=float, metavar="S", help="report jumps more probable than 1 - S")
    add("--min-size", type=float, metavar="SIZE", help="the smallest jump to report")
    add("--min-relative-size", type=_share, metavar="SHARE", help="of the level, as 0.05 or 5%%")
    add("--min-distance", metavar="DISTANCE", help="between reported jumps")
    add("--min-duration", metavar="DISTANCE", help="leave out excursions that are back sooner")
    add("--min-run", type=int, metavar="N", help="so many rows are a level, not outliers (4)")
    add("--max-width", metavar="DISTANCE", help="a rise over up to this distance is a jump")
    add("--direction", choices=CHOICES["direction"])
    add("--kinks", action="store_const", const=True, help="also report breaks of the slope")
    add("--at", action="append", metavar="X", help="a known jump, instead of a search; repeatable")
    add("--search", action="store_const", const=True, help="look for more jumps beside --at")
    add("--model", metavar="FILE", help="weights for the network")
    add("--float32", action="store_const", const=True, help="run the network in float32")
    add("--kernel", choices=CHOICES["kernel"], help="the instruction set")


def _add_fit(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("curve and noise").add_argument
    add("--trend", choices=CHOICES["trend"], help="the shape between jumps")
    add(
        "--period",
        action="append",
        metavar="DISTANCE",
        help="of a cycle of any shape; repeatable; 'none' looks for no cycle",
    )
    add("--outliers", choices=CHOICES["outliers"], help="whether they count in the curve")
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


def _share(text: str) -> float:
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a share such as 0.05 or 5%") from None


def _line_count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"{text!r} is not a number of lines")
    return int(text)


def _row_count(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise ArgumentTypeError(f"{text!r} is not a number of rows, 1 or more")
    return int(text)
