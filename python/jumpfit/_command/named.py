"""A series as it was read, and its name."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from .._arrays import Floats

if TYPE_CHECKING:
    from pandas import Index


class Name(NamedTuple):
    """What tells a series from the file's others. A lone series has neither part."""

    by: str | None = None  # its label in a stacked file
    column: str | None = None  # its column in a wide one

    def __str__(self) -> str:
        return ", ".join(part for part in self if part is not None)

    def title(self, by: str | None) -> str:
        """For a message or a plot: "chromosome 7" says more than "7"."""
        return f"{by} {self}" if by else str(self)


class Series(NamedTuple):
    x: Index | None  # x, y and labels carry their columns' names
    y: Index
    weights: Floats | None
    labels: Index | None  # of the rows
    covariates: dict[str, Floats] | None = None  # by their columns' names
