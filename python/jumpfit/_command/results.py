"""Fits the series of a file, and relates each curve to the file's rows."""

from __future__ import annotations

import math
import sys
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._analysis import fit
from .._arrays import Floats
from .._batch import fit_many
from .._curve import Curve
from .._detection import Detection
from .._joint_report import size_cells
from .._joint_results import JointFit
from .named import Name, Series

if TYPE_CHECKING:
    from pandas import Index


class FarEnd(NamedTuple):
    """A last row that is an outlier. Only later rows can tell whether it starts a jump."""

    row: int
    size: float  # its distance from the curve
    relative_size: float  # infinite at a level of 0, as that of a jump

    @property
    def percent(self) -> float:
        return _percent(self.relative_size)


def _percent(share: float) -> float:
    return 100 * share if math.isfinite(share) else math.nan


class Timeline:
    """Jumps among the file's rows."""

    def __init__(self, found: Detection, labels: Index | None) -> None:
        self.found = found
        self.labels = labels

    @cached_property
    def rows(self) -> NDArray[np.intp]:
        """Those with a value, by rising x. In a file with the newest first, ties are so too."""
        samples = self.found._samples
        rows = np.flatnonzero(samples.usable())
        x = samples.x_numbers()
        if np.all(np.diff(x[rows]) <= 0):
            return rows[::-1]
        return rows[np.argsort(x[rows], kind="stable")]

    @cached_property
    def x(self) -> Floats:
        """Of `rows`, as C's numbers."""
        return self.found._samples.x_numbers()[self.rows]

    def are_recent(self, last: int | None) -> list[bool]:
        """For each jump, whether it leads into the last rows. Rows with one x count as one."""
        distinct = np.unique(self.x)
        first_after = np.searchsorted(distinct, self.found._locations())
        return [last is None or count <= last for count in (len(distinct) - first_after).tolist()]

    def jump_labels(self) -> dict[str, list[str]]:
        """The labels of the rows beside each jump, and of those that enclose its interval."""
        if self.labels is None:
            return {}
        jumps, labels = self.found._jump_columns(), self.labels[self.rows]
        after = np.searchsorted(self.x, jumps["location"])
        places = {
            "label_before": after - 1,
            "label_after": after,
            "label_start": np.searchsorted(self.x, jumps["interval_start"], "right") - 1,
            "label_end": np.searchsorted(self.x, jumps["interval_end"]),
        }
        # A given position on a sample is its own interval, and the jump lies left of that sample.
        places["label_start"] = np.minimum(places["label_start"], after - 1)
        return {
            name: labels[np.clip(place, 0, len(labels) - 1)].tolist()
            for name, place in places.items()
        }


class Result(Timeline):
    def __init__(self, name: Name, curve: Curve, labels: Index | None) -> None:
        super().__init__(curve, labels)
        self.name = name
        self.curve = curve

    def percents(self) -> list[float]:
        """The jumps' sizes in percent of the level before them; NaN where that is 0."""
        return [_percent(jump.relative_size) for jump in self.curve.jumps]

    @cached_property
    def far_end(self) -> FarEnd | None:
        """Of several rows at the last x, most must be outliers."""
        last = self.rows[self.x == self.x[-1]]
        if np.isin(last, self.curve.outliers).mean() <= 1 / 2:
            return None
        levels = np.asarray(self.curve.fitted)[last]
        size = float(np.median(self.curve._samples.y[last] - levels))
        level = abs(float(np.median(levels)))
        return FarEnd(int(last[-1]), size, size / level if level else math.copysign(math.inf, size))


class Shared(Timeline):
    """The jumps of a joint fit."""

    def __init__(self, fit: JointFit, labels: Index | None) -> None:
        super().__init__(fit._shared, labels)
        self.fit = fit

    def percents(self) -> list[Any]:
        """For each jump and channel, as Result has them; NaN where the curve does not break."""
        sizes, locations = self.fit._cells["size"], self.found._locations()
        percents = np.full(sizes.shape, np.nan)
        for k, channel in zip(*size_cells(self.fit)):
            # A channel that lacks rows has the jump in the middle of its own, wider gap.
            own = self.fit.curves[channel]._jump_columns()
            alike = np.flatnonzero(own["size"] == sizes[k, channel])
            if len(alike):
                nearest = alike[np.abs(own["location"][alike] - locations[k]).argmin()]
                percents[k, channel] = _percent(own["relative_size"][nearest])
        return list(percents)


class Results(NamedTuple):
    names: list[Name]  # of all series, in the file's order
    fitted: list[Result]
    failures: dict[Name, Exception]
    shared: Shared | None = None  # with --joint

    @property
    def is_lone(self) -> bool:
        """Whether one series was asked for, rather than as many as the file holds."""
        return self.names == [Name()]


def fit_series(series: dict[Name, Series | ValueError], settings: dict[str, Any]) -> Results:
    """A lone series raises its error. Several run as one batch, and each keeps its own."""
    readable = {name: one for name, one in series.items() if isinstance(one, Series)}
    outcomes: dict[Name, Curve | Series | Exception] = dict(series)
    if lone := readable.get(Name()):
        outcomes[Name()] = fit(
            lone.x, lone.y, weights=lone.weights, covariates=lone.covariates, **settings
        )
    else:
        tables = _column(readable, "covariates")
        batch = fit_many(
            _column(readable, "x"),
            _column(readable, "y"),
            weights=_column(readable, "weights"),
            covariates=tables and list(tables.values()),
            progress=wants_progress(),
            **settings,
        )
        outcomes.update(zip(readable, batch))
    return Results(
        list(series),
        [Result(k, v, readable[k].labels) for k, v in outcomes.items() if isinstance(v, Curve)],
        {name: error for name, error in outcomes.items() if isinstance(error, Exception)},
    )


def wants_progress() -> bool:
    return sys.stderr.isatty() and find_spec("tqdm") is not None


def _column(series: dict[Name, Series], field: str) -> dict[Name, Any] | None:
    """One field of every series. If one series lacks it, all do."""
    values = {name: getattr(one, field) for name, one in series.items()}
    return None if next(iter(values.values())) is None else values
