"""detect_many and fit_many: many series in one call, on C's threads."""

from __future__ import annotations

import copy
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import ExitStack
from ctypes import POINTER, c_char_p, c_int, c_size_t, c_void_p
from typing import TYPE_CHECKING, Any, TypeVar, Union

import numpy as np
from numpy.typing import NDArray

from ._analysis import DETECT_OPTIONS, DISTANCES, FIT_OPTIONS, has_common_slope, read_settings
from ._arrays import address, as_floats, is_pandas
from ._axis import NUMBERS, Axis
from ._curve import Curve, SplineHandle
from ._detection import Detection, DetectionHandle
from ._extras import require
from ._library import Array, Function, Handle, declare, exception_for, fallible
from ._options import Options, make_options
from ._portable import portable
from ._progress import Progress, Watch, in_parts
from ._rows import as_list, each_series, for_each, is_matrix, is_one, is_shared
from ._series import Samples

if TYPE_CHECKING:
    from pandas import DataFrame

_Result = TypeVar("_Result", bound=Detection)
# What one call of C takes: a series whose axis and covariates hold for all, and their numbers.
_Group = tuple[Samples, Any]


class BatchHandle(Handle, kind="batch"):
    pass


_ARGUMENTS = (Array, Array, Array, Array, c_size_t, Options, POINTER(BatchHandle))
_detect_many = fallible("jumpfit_detect_many", *_ARGUMENTS)
_fit_many = fallible("jumpfit_fit_many", *_ARGUMENTS)
_status = declare("jumpfit_batch_status", c_int, BatchHandle, c_size_t)
_message = declare("jumpfit_batch_message", c_char_p, BatchHandle, c_size_t)
_detection = declare("jumpfit_batch_detection", c_void_p, BatchHandle, c_size_t)
_spline = declare("jumpfit_batch_spline", c_void_p, BatchHandle, c_size_t)


class Batch(Sequence[Union[_Result, Exception]]):
    """One item per series: its result, or the exception that it alone would have raised."""

    def __init__(
        self, names: Sequence[Hashable], make: Callable[[int], _Result | Exception]
    ) -> None:
        self._names = names
        self._items: list[_Result | Exception | None] = [None] * len(names)
        self._make = make

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (list(self), list(map(portable, self._names)))

    def __repr__(self) -> str:
        return f"<jumpfit.Batch of {len(self)} series, {len(self.errors)} failed>"

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return [self[k] for k in chosen]
        if self._items[chosen] is None:
            self._items[chosen] = self._make(chosen)
        return self._items[chosen]

    @property
    def errors(self) -> dict[int, Exception]:
        """The exceptions, by the number of their series."""
        return {k: item for k, item in enumerate(self) if isinstance(item, Exception)}

    @property
    def names(self) -> list[Hashable]:
        """Those of a DataFrame's columns or a dictionary's keys; otherwise 0, 1, 2, ..."""
        return list(self._names)

    def to_frame(self, rows: str = "jumps") -> DataFrame:
        """The tables of all series that did not fail, with their names in the column "series"."""
        pandas = require("pandas", "to_frame")
        good = [(name, one) for name, one in zip(self._names, self) if isinstance(one, Detection)]
        tables = [result.to_frame(rows) for _, result in good]
        whole = pandas.concat(tables or [pandas.DataFrame()], ignore_index=rows != "samples")
        names = pandas.Index([name for name, _ in good], tupleize_cols=False)
        whole.insert(0, "series", names.repeat([len(table) for table in tables]))
        return whole


def _rebuild(items: list[Any], names: list[Hashable] | None = None) -> Batch[Any]:
    """Pickles of version 1.0.0 have no names."""
    return Batch(names or range(len(items)), items.__getitem__)


def detect_many(
    x: Any,
    rows: Any = None,
    threads: int | None = None,
    *,
    weights: Any = None,
    progress: Progress = False,
    **settings: Any,
) -> Batch[Detection]:
    """`detect` on each of `rows`, with the same keywords; by default on one thread per core.

    rows        a matrix with one series per row, a list or dictionary of series of any lengths,
                or a DataFrame with one series per column. `detect_many(rows)` leaves x out.
    x, weights  one for all the series, or one for each.
    covariates  one table for all, or a list with a DataFrame, dictionary or matrix for each.

    A bad series spoils no other: its item is the exception.
    """

    def result(batch: BatchHandle, k: int, samples: Samples) -> Detection:
        return Detection(DetectionHandle.borrow(_detection(batch, k), batch), samples)

    settings["threads"] = threads
    return _run(_detect_many, DETECT_OPTIONS, result, x, rows, weights, settings, progress)


def fit_many(
    x: Any,
    rows: Any = None,
    threads: int | None = None,
    *,
    weights: Any = None,
    progress: Progress = False,
    **settings: Any,
) -> Batch[Curve]:
    """`fit` on each of `rows`, which are given as for `detect_many`."""

    def result(batch: BatchHandle, k: int, samples: Samples) -> Curve:
        return Curve(SplineHandle.borrow(_spline(batch, k), batch), samples, common_slope)

    common_slope = has_common_slope(settings)
    settings["threads"] = threads
    return _run(_fit_many, FIT_OPTIONS, result, x, rows, weights, settings, progress)


def _run(
    function: Function,
    allowed: tuple[str, ...],
    result: Callable[[BatchHandle, int, Samples], _Result],
    x: Any,
    rows: Any,
    weights: Any,
    settings: dict[str, Any],
    progress: Progress,
) -> Batch[_Result]:
    if rows is None:
        x, rows = None, x
    names = list(rows) if isinstance(rows, Mapping) or is_pandas(rows, "DataFrame") else None
    x, weights = as_list(x, names, "x"), as_list(weights, names, "weights")
    rows = as_list(rows, names, "rows")
    covariates = settings.pop("covariates", None)
    given = {name: value for name, value in settings.items() if value is not None}
    stack: _Matrix | _List
    if is_matrix(rows) and is_shared(x) and is_shared(weights) and is_one(covariates):
        stack = _Matrix(x, rows, weights, covariates)
    else:
        one_axis = any(given.get(name, False) is not False for name in ("at", *DISTANCES))
        stack = _List(x, rows, weights, covariates, one_axis)
    count = stack.table.shape[1]
    places = np.empty((count, 2), np.intp)  # each series' batch, and its number there
    batches: list[BatchHandle] = []
    groups = stack.groups()
    with ExitStack() as undo:
        reports = in_parts(progress, [len(members) for _, members in groups], undo)
        for (leader, members), report in zip(groups, reports):
            try:
                options = read_settings(dict(given), allowed, leader)
            except ValueError as error:
                raise leader.explain(error) from error.__cause__
            table = np.ascontiguousarray(stack.table[:, members])
            places[members, 0], places[members, 1] = len(batches), np.arange(len(members))
            batches.append(BatchHandle())
            with Watch(options, report):
                function(*map(address, table), len(members), options, batches[-1])

    def item(k: int) -> _Result | Exception:
        samples = stack.samples(k)
        if isinstance(samples, Exception):
            return samples
        batch, number = batches[places[k, 0]], int(places[k, 1])
        status = _status(batch, number)
        if status:
            return samples.explain(exception_for(status, _message(batch, number)))
        return result(batch, number, samples)

    return Batch(names or range(count), item)


def _entry(samples: Samples) -> tuple[int, ...]:
    """One column of the table that C reads: the pointers to x, y and weights, and the length."""
    pointers = (address(array) or 0 for array in (samples.x, samples.y, samples.weights))
    return (*pointers, len(samples.y))


class _Matrix:
    """Series that share x, weights and covariates, prepared without a Python step for each."""

    def __init__(self, x: Any, rows: Any, weights: Any, covariates: Any) -> None:
        self._y = as_floats(rows, "rows")
        self._first = Samples(x, self._y[0], weights, covariates)
        self.table = np.repeat(np.array(_entry(self._first), np.uintp)[:, None], len(rows), axis=1)
        self.table[1] = address(self._y) + np.arange(len(rows)) * self._y[0].nbytes

    def groups(self) -> list[_Group]:
        return [(self._first, np.arange(len(self._y)))]

    def samples(self, k: int) -> Samples:
        samples = copy.copy(self._first)
        samples.y = self._y[k]
        return samples


class _List:
    """Series of any lengths. Settings in units of x need them all on `one_axis`."""

    def __init__(self, x: Any, rows: Any, weights: Any, covariates: Any, one_axis: bool) -> None:
        series = each_series(rows)
        count = len(series)
        axis: Axis | None = None
        self._samples: list[Samples | ValueError] = []
        self._groups: dict[tuple[bool, int], _Group] = {}
        self.table: NDArray[np.uintp] = np.zeros((4, count), np.uintp)
        xs = for_each(x, is_shared(x), count, "x")
        weights = for_each(weights, is_shared(weights), count, "weights")
        tables = for_each(covariates, is_one(covariates), count, "covariates")
        for k, y in enumerate(series):
            try:
                samples = Samples(xs[k], y, weights[k], tables[k], axis)
                self._join_group(k, samples, tables[k])
            except ValueError as error:
                self._samples.append(error.with_traceback(None))
                continue
            self._samples.append(samples)
            self.table[:, k] = _entry(samples)
            axis = samples.axis if one_axis else None

    def _join_group(self, k: int, samples: Samples, table: Any) -> None:
        """A call of C has one set of options, with the covariates and, for times, a day."""
        kind = samples.axis is NUMBERS, id(table)
        if kind not in self._groups and samples.covariates is not None:
            try:  # now, so that a bad table spoils only its own series
                make_options({}).set_covariates(samples.covariates)
            except ValueError as error:
                raise samples.explain(error) from None
        leader, members = self._groups.setdefault(kind, (samples, []))
        members.append(k)
        samples.covariates = leader.covariates

    def groups(self) -> list[_Group]:
        """Without any usable series, an empty group still has the settings checked."""
        return list(self._groups.values()) or [(Samples(None, ()), [])]

    def samples(self, k: int) -> Samples | ValueError:
        return self._samples[k]
