"""Reads a column of text as numbers, and refuses what could be read in two ways."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress

import numpy as np
import pandas as pd

from .._arrays import Floats, require_exact_enough
from .cells import BETWEEN, GROUPING, NUMBER, QUANTITY, Column

_MINUS_SIGNS = str.maketrans("\u2212\u2013", "--")
_PREFIXES = {
    "p": 1e-12,
    "n": 1e-9,
    "u": 1e-6,
    "\u00b5": 1e-6,
    "\u03bc": 1e-6,
    "m": 1e-3,
    "c": 1e-2,
    "": 1.0,
    "k": 1e3,
    "M": 1e6,
    "G": 1e9,
    "T": 1e12,
    "Ki": 2.0**10,
    "Mi": 2.0**20,
    "Gi": 2.0**30,
    "Ti": 2.0**40,
}
_PREFIXED = re.compile(
    rf"(?:{'|'.join(_PREFIXES)})((?:[smglLVAWJNBbΩ]|Wh|Hz|Pa|bar|bit|[bB]ps)(?:/.+)?)"
)
_SECONDS = {"min": 60.0, "mins": 60.0, "h": 3600.0, "hour": 3600.0, "hours": 3600.0}


def read_numbers(
    column: Column, decimal: str | None, usual_decimal: str, factors: dict[str, float]
) -> pd.Index:
    """The values, under the column's name. `factors` are those that the user gave for units."""
    if column.is_plain:
        return pd.Index(_plain(column, decimal, usual_decimal), name=column.name)
    parts = [QUANTITY.fullmatch(text) for text in column.texts]
    units = [part[2] + part[4] if part else "" for part in parts]
    digits = [part[1] + part[3] if part else text for part, text in zip(parts, column.texts)]
    values = _plain(column.with_texts(digits), decimal, usual_decimal)
    examples = {unit: text for unit, text in zip(units, column.texts) if text}
    if len(examples) < 2 and not factors.keys() & examples.keys():
        return pd.Index(values, name=column.name)
    first = next(iter(examples))
    scales = _scales(list(examples), factors)
    for unit, text in examples.items():
        if unit not in scales:
            odd = unit or first
            raise column.refusal(
                text if unit else examples[first],
                f"is not a number in the unit of the others; pass --unit {odd}=FACTOR to multiply "
                "such values, or --missing",
            )
    is_converted = not factors.keys() & examples.keys()
    name = f"{column.name} ({first})" if is_converted else column.name
    return pd.Index(values * [scales.get(unit, np.nan) for unit in units], name=name)


def find_decimal(column: Column, usual: str) -> str:
    """The decimal mark of a column in which some cells may be no numbers."""
    digits = [part[3] if part else "" for part in map(QUANTITY.fullmatch, column.texts)]
    return _find_decimal(column.with_texts(digits), usual)


def _scales(units: list[str], factors: dict[str, float]) -> dict[str, float]:
    """What turns each unit into the first, or into the one that `factors` leave out."""
    others = [unit for unit in units if unit not in factors]
    if len(others) < len(units) or "" in units:
        return factors | dict.fromkeys([""] if "" in others else others[:1], 1.0)
    base = _PREFIXED.fullmatch(units[0])
    sizes = {prefix + base[1]: size for prefix, size in _PREFIXES.items()} if base else {}
    if units[0] in _SECONDS or (base and base[1] == "s"):
        sizes = {prefix + "s": size for prefix, size in _PREFIXES.items()} | _SECONDS
    if units[0] not in sizes:
        return {units[0]: 1.0}
    return {unit: size / sizes[units[0]] for unit, size in sizes.items()}


def _plain(column: Column, decimal: str | None, usual_decimal: str) -> Floats:
    decimal = decimal or _find_decimal(column, usual_decimal)
    other = "," if decimal == "." else "."
    if column.is_plain and other not in column.joined:
        with suppress(ValueError):  # the check below says where
            return np.concatenate([_parse(block, decimal) for block in column.blocks()])
    misfit = _misfit(column, decimal)
    if misfit is not None:
        if _misfit([misfit], other) is None:
            raise column.refusal(misfit, f"lacks the decimal mark {decimal!r}; see --decimal")
        raise column.unreadable(misfit, "is not a number (see -x, -y and --delimiter)")
    plain = column.joined.translate(_MINUS_SIGNS | str.maketrans(decimal, ".", GROUPING + other))
    return np.array([float(text or "nan") for text in plain.split(BETWEEN)])


def require_exact_integers(column: Column, values: Floats) -> None:
    large = np.flatnonzero(np.abs(values) > 2**53)
    if all(column.texts[row].lstrip("+-").isdecimal() for row in large):
        integers = np.array([int(column.texts[row]) for row in large], object)
        require_exact_enough(integers, values[large], column.name)


def _parse(joined: str, decimal: str) -> Floats:
    """Rounds as float does, without a string for each cell. Empty ones are NaN."""
    is_between = np.frombuffer(f"{BETWEEN}{joined}{BETWEEN}".encode(), np.uint8) == ord(BETWEEN)
    line = joined.replace(BETWEEN, " ").replace(decimal, ".")
    given = np.loadtxt([line], ndmin=1) if line.strip() else np.empty(0)
    if np.count_nonzero(is_between) == len(given) + 1:
        return given
    values = np.full(np.count_nonzero(is_between) - 1, np.nan)
    values[np.diff(np.flatnonzero(is_between)) > 1] = given
    return values


def _misfit(texts: Iterable[str], decimal: str) -> str | None:
    """The first cell that is no number with this decimal mark."""
    matches = NUMBER[decimal].fullmatch
    return next((text for text in texts if not matches(text)), None)


def _find_decimal(column: Column, usual: str) -> str:
    """Each mark is a thousands mark to the other: 1.234 alone does not tell."""
    marks = [mark for mark in ".," if mark in column.joined]
    if not marks:
        return usual
    if len(marks) == 2:
        return min(".,", key=lambda mark: sum(not NUMBER[mark].fullmatch(t) for t in column.texts))
    mark = marks[0]
    other = "," if mark == "." else "."
    if _misfit((text for text in column if mark in text), other) is not None:
        return mark
    marked = [text for text in column if mark in text]
    if _misfit(marked, mark) is not None:
        return other
    unmarked = (text for text in column.texts if text and mark not in text)
    if mark == usual and not any(map(NUMBER[mark].fullmatch, unmarked)):
        return mark  # three decimals throughout
    raise column.refusal(
        marked[0],
        f"may have a decimal or a thousands mark; pass --decimal {mark} or --decimal {other}",
    )
