"""Runs kinds of series, each drawn afresh, and counts the draws that come out wholly right.

quiet   no jump; right when none is reported
found   right when every jump is found within the tolerance, and no other
season  the same, under cycles
errors  a jump at a given position; right when its 95% interval holds the true change of the mean,
        and its standard error is under `widest`, about twice that of an estimator told the model
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

import jumpfit

Array = NDArray[Any]
GROUPS = ("quiet", "found", "season", "errors")
CONFIDENT = 0.95


@dataclass
class Case:
    y: Array
    jumps: Sequence[int] = ()  # the last row on the left of each
    tolerance: int = 2
    x: Array | None = None
    size: float | None = None
    widest: float = np.inf
    judged_from: int = 0  # reports left of this row count neither way
    settings: dict[str, Any] = field(default_factory=dict)


Draw = Callable[[Generator], Case]


@dataclass
class Score:
    """The share of right draws in each group and kind, and whether each confident jump is real."""

    shares: dict[str, dict[str, float]] = field(default_factory=dict)
    confident: list[bool] = field(default_factory=list)

    def mean(self, group: str) -> float:
        return float(np.mean(list(self.shares[group].values())))

    def judge(self, case: Case) -> bool:
        x = np.arange(case.y.size) if case.x is None else case.x
        jumps = jumpfit.fit(x, case.y, **case.settings).jumps
        if case.size is not None:
            return abs(jumps[0].size - case.size) / 1.96 <= jumps[0].size_error <= case.widest
        judged = [jump for jump in jumps if jump.index >= case.judged_from]
        true = np.array(case.jumps)
        self.confident += [
            bool(np.any(abs(true - jump.index) <= case.tolerance))
            for jump in judged
            if jump.probability > CONFIDENT
        ]
        rows = np.array([jump.index for jump in judged])
        return len(rows) == len(true) and bool(np.all(abs(rows - true) <= case.tolerance))


class Kinds:
    """A list of generators. A kind's place in it picks its random stream, so add at the end."""

    def __init__(self) -> None:
        self.entries: list[tuple[str, Draw]] = []

    def group(self, group: str) -> Callable[[Draw], Draw]:
        def register(draw: Draw) -> Draw:
            self.entries.append((group, draw))
            return draw

        return register

    def score(self, draws: int, seed: int = 0, only: Sequence[str] = ()) -> Score:
        """`only` names groups or kinds; without it, all are run."""
        score = Score()
        for number, (group, draw) in enumerate(self.entries):
            if not only or group in only or draw.__name__ in only:
                random = np.random.default_rng([seed, number])
                right = sum(score.judge(draw(random)) for _ in range(draws))
                score.shares.setdefault(group, {})[draw.__name__] = right / draws
        return score


def share_of_sure_alarms(samples: int, draws: int, seed: int = 0) -> float:
    """The share of series of white noise that get a jump with a probability above 0.999."""
    noise = np.random.default_rng([seed, samples]).normal(size=(draws, samples))
    found = (jumpfit.detect(y).jumps for y in noise)
    return sum(any(jump.probability > 0.999 for jump in jumps) for jumps in found) / draws
