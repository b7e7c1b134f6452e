"""How figures are written in the tables. NaN stands for a peer that is not installed."""

import math


def number(value: float) -> str:
    """Three significant digits, without an exponent."""
    return f"{value:,.{max(0, 2 - math.floor(math.log10(abs(value) or 1)))}f}"


def duration(seconds: float) -> str:
    if math.isnan(seconds):
        return "skipped"
    units = (1, "s"), (1e-3, "ms"), (1e-6, "µs")
    unit, name = next((pair for pair in units if seconds >= pair[0]), (1e-9, "ns"))
    return f"{number(seconds / unit)} {name}"


def ratio(value: float) -> str:
    return "skipped" if math.isnan(value) else f"{number(value)}x"


def _judged(value: float, unit: str, met: bool) -> str:
    if math.isnan(value):
        return "skipped"
    return f"{number(value)}{unit}, {'met' if met else '**missed**'}"


def at_least(value: float, target: float, unit: str = "x") -> str:
    return _judged(value, unit, value >= target)


def at_most(value: float, target: float, unit: str = "x") -> str:
    return _judged(value, unit, value <= target)
