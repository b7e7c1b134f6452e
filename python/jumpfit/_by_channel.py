"""The channels' own results, by number or by name."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, Optional, TypeVar

import numpy as np

from ._detection import Detection
from ._portable import portable

_Result = TypeVar("_Result", bound=Detection)


class ByChannel(Sequence[Optional[_Result]]):
    """A result for each channel, made when first asked for; None for one that took no part."""

    def __init__(self, names: Sequence[Hashable], make: Callable[[int], _Result | None]) -> None:
        self._names = names
        self._make = make
        self._made: dict[int, _Result | None] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (portable(self._names), list(self))

    def __repr__(self) -> str:
        return f"<results of {len(self)} channels>"

    def __len__(self) -> int:
        return len(self._names)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, slice):
            return [self[k] for k in range(len(self))[key]]
        k = self._number(key)
        if k not in self._made:
            self._made[k] = self._make(k)
        return self._made[k]

    def named(self, name: Hashable) -> Any:
        """By name alone, which also serves names that are numbers."""
        return self[self._number_named(name)]

    def _number(self, key: Hashable) -> int:
        """A whole number is always a place in the order, as in a jump's arrays."""
        if not isinstance(key, (int, np.integer)):
            return self._number_named(key)
        if not -len(self) <= int(key) < len(self):
            raise IndexError(
                f"there are only {len(self)} channels; for the one named {key}, use named({key})"
            )
        return int(key) % len(self)

    def _number_named(self, name: Hashable) -> int:
        number = self._numbers.get(name)
        if number is None:
            problem = "several channels are" if name in self._numbers else "no channel is"
            raise KeyError(f"{problem} called {name!r}")
        return number

    @cached_property
    def _numbers(self) -> dict[Hashable, int | None]:
        """None for a name that several channels have."""
        numbers: dict[Hashable, int | None] = {}
        for k, name in enumerate(self._names):
            numbers[name] = None if name in numbers else k
        return numbers


def _rebuild(names: Sequence[Hashable], results: list[Any]) -> ByChannel[Any]:
    return ByChannel(names, results.__getitem__)
