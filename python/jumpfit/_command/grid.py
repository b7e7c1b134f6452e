"""A file as a grid of text cells, before any meaning is given to them."""

from __future__ import annotations

import csv
import io
import re
import sys
import warnings
from argparse import Namespace
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .cells import BETWEEN, Kind, kind_of
from .packed import PackedCells, pack, places_of

BLANKS = " "  # as a delimiter: any run of white space
_BETWEEN = BETWEEN.encode()
_MOST_COLUMNS = 16384  # as in a spreadsheet

# By a file's first bytes: the kind of workbook, and the package that pandas reads it with.
_WORKBOOKS = {b"PK\x03\x04": ("xlsx", "openpyxl"), b"\xd0\xcf\x11\xe0": ("xls", "xlrd")}
_COMMENT = re.compile(r"#[# \t]")


@dataclass(frozen=True)
class Grid:
    cells: PackedCells
    lines: NDArray[np.intp]  # each row's line in the file, from 1
    delimiter: str | None  # None for a workbook
    quotes_first: bool = False  # whether rows start with a quoted cell, but are not all quoted


def read_grid(arguments: Namespace) -> Grid:
    """The rows that --skip and --skip-footer leave, comments aside."""
    if arguments.file == "-":
        contents = sys.stdin.buffer.read()
    else:
        with open(arguments.file, "rb") as file:
            contents = file.read()
    if contents[:4] in _WORKBOOKS:
        return _read_workbook(contents, *_WORKBOOKS[contents[:4]], arguments)
    if arguments.sheet:
        raise ValueError("--sheet is given, but the file is no workbook")
    # Each step lets go of the copy before it.
    contents = _as_utf8(contents, arguments.encoding)
    contents, numbers = _data_lines(contents, arguments)
    return _read_lines(contents, numbers, arguments.delimiter or _sniff(contents))


def _as_utf8(contents: bytes, encoding: str) -> bytes:
    advice = "name its encoding, such as --encoding cp1252 or --encoding utf-16"
    try:
        text = contents.decode(encoding)
    except LookupError:
        raise ValueError(f"--encoding is {encoding!r}, which is not a known one") from None
    except UnicodeError:
        raise ValueError(f"the file is neither a workbook nor {encoding} text; {advice}") from None
    if "\0" in text:
        raise ValueError(f"the file holds NUL characters; if it is text, {advice}")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    is_unchanged = contents.isascii() and len(text) == len(contents) and b"\r" not in contents
    return contents if is_unchanged else text.removeprefix("\ufeff").encode()


def _kept(row_count: int, arguments: Namespace) -> slice:
    end = row_count - arguments.skip_footer
    if end <= arguments.skip:
        raise ValueError("the file holds no data")
    return slice(arguments.skip, end)


def _read_lines(lines: bytes, numbers: NDArray[np.intp], delimiter: str) -> Grid:
    last = lines[lines.rfind(b"\n", 0, -1) + 1 :]
    if _has_needless_quotes(lines, delimiter):
        lines = lines.translate(None, b'"')
    quoted_lines, bare_lines = _cut_below_last(b'"', lines)
    bare = _split_bare(bare_lines, delimiter)
    cells = PackedCells(bare)
    _require_few_columns(cells.width)
    if quoted_lines:
        quoted = _split_quoted(quoted_lines, delimiter, cells.width)
        cells = PackedCells(pack(zip(*quoted.T)) + bare)
        if len(quoted) < len(quoted_lines):
            starts = _first_lines(quoted, numbers, delimiter)
            numbers = np.append(starts, numbers[len(quoted_lines) :])
    quotes_first = last.startswith(b'"') and last.count(b'"') < 2 * cells.width
    return Grid(cells, numbers + 1, delimiter, quotes_first)


def _data_lines(text: bytes, arguments: Namespace) -> tuple[bytes, NDArray[np.intp]]:
    """The lines that count, each with its line break, and their numbers from 0."""
    end = len(text)
    while end and text[end - 1] in b"\n \x1a":  # rstrip would copy every file
        end -= 1
    if text[end:] != b"\n":
        text = text[:end] + b"\n"
    breaks = places_of("\n", text)
    numbers = np.arange(len(breaks))[_kept(len(breaks) if end else 0, arguments)]
    text = _lines_between(text, breaks, numbers[0], numbers[-1] + 1)
    above, below = _cut_below_last(b"#", text)
    comments = [k for k, line in enumerate(above) if _COMMENT.match(line)]
    kept = "".join(line + "\n" for line in above if not _COMMENT.match(line))
    return kept.encode() + below, np.delete(numbers, comments) if comments else numbers


def _lines_between(text: bytes, breaks: NDArray[np.intp], start: int, stop: int) -> bytes:
    first, last = (breaks[line - 1] + 1 if line else 0 for line in (start, stop))
    return text[first:last]


def _cut_below_last(mark: bytes, lines: bytes) -> tuple[list[str], bytes]:
    """The lines down to the last one with this mark, which is often the heading, and the rest."""
    last = lines.rfind(mark)
    cut = 0 if last < 0 else lines.index(b"\n", last) + 1
    return lines[:cut].decode().split("\n")[:-1], lines[cut:]


def _first_lines(cells: NDArray[Any], numbers: NDArray[np.intp], delimiter: str) -> Any:
    """Where each row starts, if quoted cells span lines. Stray quotes must not swallow data."""
    inner = [[line for cell in row for line in cell.split("\n")[1:]] for row in cells]
    starts = numbers[np.cumsum([0, *(1 + len(lines) for lines in inner[:-1])])]
    for start, lines in zip(starts, inner):
        if any(sum(map(_is_value, line.split(delimiter))) > 1 for line in lines):
            raise ValueError(
                f"line {start + 1} opens a quotation that takes in later rows of data; close it, "
                "or remove the quotation mark"
            )
    return starts


def _sniff(lines: bytes) -> str:
    """Looks at the middle of the file, away from titles and footers."""
    breaks = places_of("\n", lines)
    middle = len(breaks) // 2
    reach = min(40, middle // 2 + 1)
    part = _lines_between(lines, breaks, max(0, middle - reach), min(middle + reach, len(breaks)))
    sample = [line[:1000] for line in part.decode().split("\n")]
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", ";", "|", ","]  # a comma beside these is a decimal mark
    try:
        return sniffer.sniff("\n".join(filter(str.strip, sample)), "\t;|,").delimiter
    except csv.Error:  # none of them: one column, or columns between blanks
        return BLANKS


def _require_few_columns(width: int) -> None:
    if width > _MOST_COLUMNS:
        raise ValueError(f"a line has {width} cells; the file must hold one sample per line")


def _has_needless_quotes(lines: bytes, delimiter: str) -> bool:
    """Whether they all enclose whole cells that read the same without them, as R writes them."""
    if b'"' not in lines or delimiter not in "\t;|,":
        return False
    codes, places = np.frombuffer(lines, np.uint8), places_of(f'"\n{delimiter}', lines)
    quotes = np.flatnonzero(codes[places] == ord('"'))
    if not np.array_equal(quotes[::2] + 1, quotes[1::2]):
        return False
    opening, closing = places[quotes[::2]], places[quotes[1::2]]
    outside = codes[np.append(opening - 1, closing + 1)]  # before the first byte is the last break
    is_whole = (outside == ord(delimiter)) | (outside == ord("\n"))
    return bool(is_whole.all() and not np.any(codes[opening + 1] == ord(" ")))


def _split_bare(lines: bytes, delimiter: str) -> bytes:
    """Without quotation marks, lines are packed once their delimiters are replaced."""
    if delimiter == BLANKS:
        lines = lines.replace(b"\t", b" ")
    packed = lines.lstrip(b" ")
    if b" " in packed:  # a cell starts after its spaces
        packed = re.sub(b"\n +", b"\n", packed)
    packed = packed.replace(delimiter.encode(), _BETWEEN)
    if delimiter == BLANKS and _BETWEEN in packed:
        return re.sub(_BETWEEN * 2 + b"+", _BETWEEN, packed)
    return re.sub(_BETWEEN + b" +", _BETWEEN, packed) if b" " in packed else packed


def _split_quoted(lines: list[str], delimiter: str, least_width: int) -> NDArray[Any]:
    if delimiter == BLANKS:
        width = max(least_width, *map(len, map(str.split, lines)))
    else:
        width = max(least_width, max(map(str.count, lines, repeat(delimiter))) + 1)
    _require_few_columns(width)
    widest = delimiter.join(map(str, range(width)))  # pandas pads the rows to the first line
    try:
        frame = pd.read_csv(
            io.StringIO("\n".join([widest, *lines, ""])),
            sep=r"\s+" if delimiter == BLANKS else delimiter,
            header=None,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
            skipinitialspace=delimiter != BLANKS,
        )
    except pd.errors.ParserError as error:
        raise ValueError(f"a quotation mark is out of place: {str(error).strip()}") from None
    cells: NDArray[Any] = frame.to_numpy()[1:]
    return cells


def _read_workbook(contents: bytes, kind: str, engine: str, arguments: Namespace) -> Grid:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and other parts that are not read
            sheets = pd.read_excel(
                io.BytesIO(contents),
                sheet_name=None,
                header=None,
                dtype=object,
                na_filter=False,
                engine=engine,
            )
    except ImportError:
        raise ImportError(
            f"reading an Excel workbook in the {kind} format needs a current {engine}: pip install "
            f"--upgrade {engine}, or save the sheet as {'CSV' if kind == 'xlsx' else 'xlsx or CSV'}"
        ) from None
    except Exception as error:  # a damaged workbook fails in zipfile, the XML parser or the engine
        raise ValueError(
            f"the file is no readable {kind} workbook ({error}); save it from Excel as xlsx or CSV"
        ) from None
    sheet = _choose_sheet(sheets, arguments.sheet).to_numpy(object)
    kept = _kept(len(sheet), arguments)
    cells = PackedCells(pack(map(_as_text, row) for row in sheet[kept]))
    return Grid(cells, np.arange(len(sheet))[kept] + 1, None)


def _choose_sheet(sheets: dict[str, pd.DataFrame], wanted: str | None) -> pd.DataFrame:
    names = ", ".join(map(repr, sheets))
    if wanted is None:
        filled = [sheet for sheet in sheets.values() if _has_numbers(sheet)] or [*sheets.values()]
        if len(filled) > 1:
            raise ValueError(f"the workbook has the sheets {names}; choose one with --sheet")
        return filled[0]
    by_number = {str(number): sheet for number, sheet in enumerate(sheets.values(), 1)}
    if wanted not in by_number | sheets:
        raise ValueError(f"there is no sheet {wanted!r}; the sheets are {names}")
    return (by_number | sheets)[wanted]


def _has_numbers(sheet: pd.DataFrame) -> bool:
    return any(_is_value(_as_text(cell)) for cell in sheet.to_numpy(object).flat)


def _is_value(text: str) -> bool:
    return kind_of(text.strip()) >= Kind.NUMBER


def _as_text(cell: object) -> str:
    if isinstance(cell, float):
        # With four decimals or more, no one can take the point for a thousands mark.
        return str(np.format_float_positional(cell, min_digits=4))
    text = str(cell).replace(BETWEEN, "\ufffd")
    return text.removesuffix(" 00:00:00")  # a day, which may have its time in another column
