"""--follow: lines as they arrive -> samples -> a stream -> one line for each alarm."""

from __future__ import annotations

import codecs
import csv
import datetime as dt
import json
import math
import os
import re
import stat
import time
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, BinaryIO

from .._stream import STREAM_OPTIONS, Alarm, Stream
from .._time_text import iso_date
from .arguments import make_parser
from .cells import Kind, kind_of, missing_marks

_HONOURED = (
    *STREAM_OPTIONS,
    *("file", "follow", "json", "x", "no_x", "y", "weights", "encoding", "delimiter", "decimal"),
    *("date_format", "header", "skip", "missing"),
)
_POLL_SECONDS = 0.05
_READ_BYTES = 1 << 16
_LONGEST_LINE = 1 << 20
_NO_COLUMN = object()

Sample = tuple[int, float, Any, float]  # the line's number, y, x and the weight


def follow(arguments: Namespace) -> None:
    _refuse_other_options(arguments)
    settings = {name: getattr(arguments, name) for name in STREAM_OPTIONS}
    settings["period"] = _period(arguments.period)
    stream = Stream(**settings)
    reader = _Reader(arguments)
    from_pipe = arguments.file == "-"
    with open(0 if from_pipe else arguments.file, "rb", closefd=not from_pipe) as source:
        grows = not from_pipe and stat.S_ISREG(os.fstat(source.fileno()).st_mode)
        for lines in _lines(source, arguments.encoding, arguments.file if grows else None):
            samples: list[Sample] = []
            try:
                samples.extend(filter(None, map(reader.read, lines)))
            finally:  # the alarms before a bad line still count
                _push(stream, samples, arguments.json)


def _refuse_other_options(arguments: Namespace) -> None:
    if not arguments.follow:
        raise ValueError("--false-alarms needs --follow")
    defaults = make_parser().parse_args(["-"])
    for name, value in vars(arguments).items():
        if name not in _HONOURED and value != getattr(defaults, name):
            raise ValueError(f"--{name.replace('_', '-')} does not apply to --follow")
    if arguments.date_format == "excel":
        raise ValueError("--date-format excel does not apply to --follow")
    for name in ("y", "period"):
        if len(set(getattr(arguments, name) or ())) > 1:
            flag = "-y" if name == "y" else "--period"
            raise ValueError(f"{flag} is given more than once, but --follow takes only one")


def _period(texts: list[str] | None) -> Any:
    if not texts or texts[0].lower() == "none":
        return None
    try:
        return float(texts[0])
    except ValueError:
        return texts[0]  # a duration


def _lines(source: BinaryIO, encoding: str, growing: str | None) -> Iterator[list[str]]:
    """The whole lines that each read brings. A `growing` file has no end."""
    try:
        decoder = codecs.getincrementaldecoder(encoding)(errors="replace")
    except LookupError:
        raise ValueError(f"there is no encoding {encoding!r}") from None
    rest, after_return = "", False
    while (block := os.read(source.fileno(), _READ_BYTES)) or growing:
        if not block and growing:
            _require_same_file(source, growing)
            time.sleep(_POLL_SECONDS)
        elif text := decoder.decode(block):
            *lines, rest = re.split(r"\r\n?|\n", rest + text.removeprefix("\n" * after_return))
            after_return = text.endswith("\r")
            yield lines
            if len(rest) > _LONGEST_LINE:
                raise ValueError(f"a line has more than {_LONGEST_LINE} characters")
    if rest:
        yield [rest]


def _require_same_file(source: BinaryIO, path: str) -> None:
    """Waiting on a file that nobody writes to any more would look like a feed without jumps."""
    opened = os.fstat(source.fileno())
    is_cut = opened.st_size < os.lseek(source.fileno(), 0, os.SEEK_CUR)
    if is_cut or not os.path.exists(path) or not os.path.samestat(opened, os.stat(path)):
        raise ValueError(f"{path} was cut short or replaced; to go on past that, use tail -F")


def _push(stream: Stream, samples: list[Sample], as_json: bool) -> None:
    if not samples:
        return
    lines, y, x, weights = zip(*samples)
    try:
        alarms = stream.push(y, None if x[0] is _NO_COLUMN else x, weights)
    except ValueError as error:
        if len(samples) == 1:
            raise ValueError(f"line {lines[0]}: {error}") from None
        alarms = []
        for sample in samples:  # to find the line
            _push(stream, [sample], as_json)
    for alarm in alarms:
        print(_as_json(alarm) if as_json else _as_text(alarm), flush=True)


def _as_json(alarm: Alarm) -> str:
    return json.dumps(asdict(alarm), default=lambda date: date.isoformat())


def _as_text(alarm: Alarm) -> str:
    place = f"{alarm.location:.15g}" if isinstance(alarm.location, float) else alarm.location
    return (
        f"jump at {place}: {alarm.size:+.4g} +- {alarm.size_error:.2g}, "
        f"probability {alarm.probability:.2f}, raised at row {alarm.raised}"
    )


class _Reader:
    """Turns lines into samples. A feed cannot be read ahead, so its first line sets the layout."""

    def __init__(self, arguments: Namespace) -> None:
        self._arguments = arguments
        self._missing = missing_marks(arguments.missing)
        self._line = 0
        self._delimiter = ""
        self._width = 0  # until the first line
        self._columns: dict[str, int] = {}
        self._has_dates: bool | None = None  # until the first x

    def read(self, line: str) -> Sample | None:
        self._line += 1
        line = line.lstrip("\ufeff")
        is_comment = line.lstrip().startswith("#") and line.strip() not in self._missing
        if self._line <= self._arguments.skip or is_comment or not line.strip():
            return None
        try:
            is_heading = not self._width and self._lay_out(line)
            return None if is_heading else self._sample(self._split(line))
        except (ValueError, OverflowError, csv.Error) as error:
            raise ValueError(f"line {self._line}: {error}") from None

    def _split(self, line: str) -> list[str]:
        if self._delimiter == " ":  # a date and its time of day stay together
            return re.findall(r"\d{4}-\d\d-\d\d \d\d:\S+|\S+", line)
        cells = next(csv.reader([line], delimiter=self._delimiter, skipinitialspace=True))
        return [cell.strip() for cell in cells]

    def _lay_out(self, line: str) -> bool:
        """Chooses the delimiter and the columns, and tells whether this line names them."""
        arguments = self._arguments
        marks = (mark for mark in "\t;," if mark in line and mark != arguments.decimal)
        self._delimiter = arguments.delimiter or next(marks, " ")
        cells = self._split(line)
        self._width = len(cells)
        names = {"y": next(iter(arguments.y), None), "x": arguments.x, "weights": arguments.weights}
        asked = {role: name for role, name in names.items() if name}
        is_heading = arguments.header
        if is_heading is None:
            kinds = {kind_of(cell) for cell in cells if cell not in self._missing}
            is_heading = bool(kinds) and not kinds & {Kind.NUMBER, Kind.DATE}
        for role, name in asked.items():
            self._columns[role] = _find_column(name, cells if is_heading else [], len(cells))
        free = [k for k in range(len(cells)) if k not in self._columns.values()]
        wanted = [role for role in ("x", "y") if role not in asked]
        if "x" in wanted and (arguments.no_x or len(free) < len(wanted)):
            wanted.remove("x")
        if "y" in wanted and len(free) != len(wanted):
            raise ValueError(f"there are {len(cells)} columns; choose the values with -y")
        if len(free) > len(wanted) > 0:
            raise ValueError(f"there are {len(cells)} columns; choose x with -x, or pass --no-x")
        self._columns.update(zip(wanted, free))
        return bool(is_heading)

    def _sample(self, cells: list[str]) -> Sample:
        if len(cells) != self._width:
            raise ValueError(f"there are {len(cells)} cells, but the first line has {self._width}")
        texts = {role: cells[column] for role, column in self._columns.items()}
        y, weight = self._number(texts["y"]), self._number(texts.get("weights", "1"))
        if "x" not in texts:
            return self._line, y, _NO_COLUMN, weight
        if texts["x"] in self._missing:
            return self._line, y, None, weight
        return self._line, y, self._position(texts["x"]), weight

    def _number(self, text: str) -> float:
        if text in self._missing:
            return math.nan
        swapped = str.maketrans(",.", ".,") if self._arguments.decimal == "," else {}
        try:
            return float(text.translate(swapped))
        except ValueError:
            advice = "see --missing and --decimal"
            raise ValueError(f"{text[:60]!r} is not a number; {advice}") from None

    def _position(self, text: str) -> Any:
        form = self._arguments.date_format
        if form == "unix":
            epoch = dt.datetime(1970, 1, 1, tzinfo=dt.timezone.utc)
            return epoch + dt.timedelta(seconds=self._number(text))
        if self._has_dates is None:
            self._has_dates = form != "none" and (bool(form) or kind_of(text) != Kind.NUMBER)
        if not self._has_dates:
            return self._number(text)
        try:
            return dt.datetime.strptime(text, form) if form else iso_date(text)
        except ValueError:
            expected = f"of the form {form}" if form else "in ISO 8601; see --date-format"
            raise ValueError(f"{text[:60]!r} is not a date {expected}") from None


def _find_column(name: str, names: list[str], count: int) -> int:
    if name in names:
        return names.index(name)
    if name.isdecimal() and 1 <= int(name) <= count:
        return int(name) - 1
    if "," in name:
        raise ValueError(f"{name!r} names several columns, but --follow takes one for each role")
    known = ", ".join(names) or f"1 to {count}"
    raise ValueError(f"there is no column {name!r}; the columns are {known}")
