"""Which values a picture shows: the series as it is, or with some of its parts taken out."""

from __future__ import annotations

import numpy as np

from .._arrays import Floats, as_whole
from .._curve import Curve
from .._detection import Detection
from .._report import is_passing

_MOST_TURNS = 60  # of a cycle that is drawn as a line; more would be a smear
_RIPPLE = 0.25  # a cycle below this share of the strongest only thickens its line
_PHASES = np.linspace(-0.5, 0.5, 97, endpoint=False)


class View:
    """Samples and curve in C's numbers, with any covariates at their means."""

    def __init__(self, found: Detection, detrend: bool = False, bins: int | None = None) -> None:
        self.found, self.detrend = found, detrend
        self.curve = found if isinstance(found, Curve) else None
        if detrend and self.curve is None:
            raise ValueError("detrend needs a curve to take out; use fit in place of detect")
        self.bins = None if bins is None else as_whole(bins, "bins")
        if self.bins is not None and self.bins < 0:
            raise ValueError(f"bins is {bins}; it must not be negative")
        self.jumps = found._jump_columns()
        self.usable = found._samples.usable()
        self.x = found._samples.x_numbers()
        self.y = found._samples.y
        self.fast_period = 0.0  # the longest that turns too often to be drawn
        if self.curve is None:
            return
        if detrend:
            self.y = self.y - np.asarray(self.curve.fitted) + self.staircase(self.curve, self.x)
        else:
            self.y = self.y - self.curve._covariate_part()
            periods = self.curve._periods()
            is_fast = periods * _MOST_TURNS < np.ptp(self.x[self.usable])
            amplitudes = np.array([cycle.amplitude for cycle in self.curve.cycles])
            is_strong = amplitudes > _RIPPLE * amplitudes.max(initial=0)
            self.fast_period = periods[is_fast & is_strong].max(initial=0)

    @property
    def y_label(self) -> object:
        name = self.found._samples.y_name
        if self.detrend:
            return f"{'y' if name is None else name}, detrended"
        if self.curve is not None and self.curve.effects:
            return f"{'y' if name is None else name}, at the covariates' means"
        return name

    def staircase(self, curve: Curve, x: Floats) -> Floats:
        """What the jumps add at x.

        The repair follows a decay or an outage. It also follows a wide edge, but the curve breaks
        sharply there, so that the edge is in the residuals already.
        """
        segments = np.searchsorted(self.jumps["location"], x, "right")
        levels = np.append(0, np.cumsum(self.jumps["lasting"]))[segments]
        follows = np.append(False, is_passing(self.jumps))[segments]
        return np.where(follows, -curve._without_jumps(x, np.zeros(len(x))), levels)

    def fast_cycles(self, curve: Curve, x: Floats) -> tuple[Floats, Floats, Floats]:
        """The lowest, mean and highest value of the cycles over one fast period around each x."""
        around = x[:, None] + self.fast_period * _PHASES
        cycles = curve._values(around) - curve._trend(around)
        return cycles.min(axis=1), cycles.mean(axis=1), cycles.max(axis=1)
