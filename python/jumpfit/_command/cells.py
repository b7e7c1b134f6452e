"""A column of text, and what kind of thing a cell looks like."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

BETWEEN = "\0"  # the cells of a column; no text holds it
_CHARACTERS_AT_ONCE = 1 << 16

_MISSING = ("", "na", "n/a", "nan", "-nan", "null", "none", "-", "--", "?", ".")
_SHEET_ERRORS = ("#N/A", "#DIV/0!", "#NUM!", "#VALUE!", "#REF!", "#NAME?", "#NULL!")

# Spaces, thin or not, and apostrophes can only group digits.
GROUPING = " \u00a0\u2009\u202f'\u2019"
YEAR, MONTH = r"(?:1[89]|20)\d\d", r"(?:0[1-9]|1[0-2])"


def _number_pattern(decimal: str) -> re.Pattern[str]:
    group = re.escape(GROUPING + ("," if decimal == "." else "."))
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|[1-9]\d?(?:,\d\d)+,\d{{3}})"
    point = re.escape(decimal)
    return re.compile(rf"[-+\u2212\u2013]?(?:{whole}(?:{point}\d*)?|{point}\d+)(?:[eE][-+]?\d+)?|")


NUMBER = {decimal: _number_pattern(decimal) for decimal in ".,"}  # or an empty cell
_CURRENCY = "[$€£¥]"
_UNIT = rf"(?:(?:[^\W\d_]|[%‰°/·]|{_CURRENCY})+(?:(?<=[ms])[23])?)"
# The sign, a currency, the digits and a unit.
QUANTITY = re.compile(
    rf"([-+\u2212]?)({_CURRENCY}?)\s?(-?[.,]?\d[\d.,{GROUPING}]*?(?:[eE][-+]?\d+)?)\s*({_UNIT}?)"
)

_CLOCK = re.compile(r"\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[AP]M)? ?(?:Z|UTC|[-+][\d:]+)?", re.I)
_COMPACT_DATE = re.compile(rf"{YEAR}{MONTH}(?:0[1-9]|[12]\d|3[01])(?:\d{{4}}|\d{{6}})?")
_DATE_WORDS = re.compile(
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mon|tue|wed|thu|fri|sat|sun)[a-z]*"
    r"|(?<=\d)(?:st|nd|rd|th)|[ap]m|utc|gmt|(?<=:\d\d )(?-i:[A-Z]{1,3}T)\b",
    re.I,
)
_DATE = re.compile(r"Q?[-/., ]*\d[\d\W]*(?:[TQW][\d\W]+)?(?<!-)Z?")


class Kind(IntEnum):
    MISSING = 0
    WORD = 1
    LABEL = 2  # words with digits
    QUANTITY = 3  # a number with its unit
    NUMBER = 4
    DATE = 5
    CLOCK = 6


def kind_of(text: str) -> Kind:
    """What a cell that is not missing looks like; whether it can be read is for pandas to say."""
    if not re.search(r"\d", text):
        return Kind.NUMBER if text.lstrip("+-").lower() == "inf" else Kind.WORD
    if _COMPACT_DATE.fullmatch(text):
        return Kind.DATE
    if any(pattern.fullmatch(text) for pattern in NUMBER.values()):
        return Kind.NUMBER
    if _CLOCK.fullmatch(text):
        return Kind.CLOCK
    bare, quantity = _DATE_WORDS.sub("", text), QUANTITY.fullmatch(text)
    if quantity and quantity[2] + quantity[4] and not _DATE_WORDS.fullmatch(quantity[4]):
        return Kind.QUANTITY
    return Kind.DATE if _DATE.fullmatch(bare) else Kind.LABEL


def missing_marks(extra: Iterable[str]) -> frozenset[str]:
    usual = (spell(mark) for mark in _MISSING for spell in (str.lower, str.upper, str.title))
    return frozenset((*usual, "NaN", "NaT", "<NA>", *_SHEET_ERRORS, *extra))


@dataclass(frozen=True)
class Column:
    name: str
    joined: str  # the cells, with BETWEEN between them; empty where a value is missing
    lines: NDArray[np.intp]

    @classmethod
    def of(cls, name: str, texts: Iterable[str], lines: NDArray[np.intp]) -> Column:
        return cls(name, BETWEEN.join(texts), lines)

    @cached_property
    def texts(self) -> list[str]:
        return self.joined.split(BETWEEN)

    def __iter__(self) -> Iterator[str]:
        """The texts, made as they are needed: most checks are settled by the first few."""
        return chain.from_iterable(block.split(BETWEEN) for block in self.blocks())

    def blocks(self) -> Iterator[str]:
        """`joined`, cut between cells into pieces that stay in the cache."""
        start = 0
        while (end := self.joined.find(BETWEEN, start + _CHARACTERS_AT_ONCE)) >= 0:
            yield self.joined[start:end]
            start = end + 1
        yield self.joined[start:]

    @cached_property
    def is_plain(self) -> bool:
        """Whether the cells hold only digits, signs, exponents, points and commas."""
        allowed = f"0123456789-+eE.,{BETWEEN}".encode()
        return not any(block.encode().translate(None, allowed) for block in self.blocks())

    def with_texts(self, texts: Iterable[str]) -> Column:
        return Column.of(self.name, texts, self.lines)

    def part(self, rows: NDArray[np.intp]) -> Column:
        return Column.of(self.name, (self.texts[row] for row in rows), self.lines[rows])

    def refusal(self, text: str, problem: str) -> ValueError:
        line = self.lines[self.texts.index(text)]
        return ValueError(f"line {line}, {self.name}: {text[:60]!r} {problem}")

    def unreadable(self, text: str, problem: str) -> ValueError:
        """A refusal of one cell, with the way out that its place suggests."""
        row = self.texts.index(text)
        advice = "if it marks a missing value, pass it to --missing"
        if row == 0:
            advice += f"; if its line is no data, see --header and --skip {self.lines[0]}"
        elif len(self.texts) - row <= 20:
            advice += "; if the data ends above it, see --skip-footer"
        return self.refusal(text, f"{problem}; {advice}")
