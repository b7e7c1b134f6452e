"""The caller's channels: one matrix of values over one x, with their names."""

from __future__ import annotations

import copy
import re
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._arrays import Floats, address, as_floats, as_vector, is_pandas, require_same_order
from ._covariates import named_columns
from ._portable import portable
from ._rows import as_list, each_series, for_each, is_matrix, is_one, is_shared
from ._series import Samples


class Channels:
    """Copies of the caller's values as float64, with what is needed to answer in their terms."""

    def __init__(self, x: Any, rows: Any, weights: Any = None, covariates: Any = None) -> None:
        if not is_one(covariates):
            raise ValueError("covariates is a list of tables, but the channels share one")
        names, series, first = _split(rows)
        self.names: Sequence[Hashable] = names or range(len(series))
        self.has_names = bool(names)
        if not len(series):
            raise ValueError("there are no channels")
        x = as_list(x, names, "x")
        xs = [x] if is_shared(x) else for_each(x, False, len(series), "x")
        if is_matrix(series):
            self.y = as_floats(series, "rows")
        else:
            self.y = self._stack(series, "y", first)
            first = next((one for one in series if is_pandas(one, "Series")), first)
            self._require_one_order(series, first, by_index=x is None)
        self.common = Samples(xs[0], self._like(first), None, covariates)
        self._require_one_x(xs)
        self.weights = self._read_weights(weights, names)

    def __getstate__(self) -> dict[str, Any]:
        return {name: portable(value) for name, value in vars(self).items()}

    def __len__(self) -> int:
        return len(self.y)

    def title(self, k: int) -> str:
        return f"channel {self.names[k]!r}"

    def label(self, k: int) -> str:
        """For a table or a plot."""
        return str(self.names[k]) if self.has_names else f"channel {k}"

    def samples(self, k: int) -> Samples:
        samples = copy.copy(self.common)
        samples.y = self.y[k]
        samples.y_name = self.names[k] if self.has_names else None
        if self.weights is not None:
            samples.weights = self.weights if self.weights.ndim == 1 else self.weights[k]
        return samples

    def shared_samples(self, took_part: NDArray[np.bool_]) -> Samples:
        """The rows that the shared jumps lie between: y is 0 there, and missing elsewhere."""
        present = ~np.isnan(self.y) & took_part[:, None]
        if self.weights is not None:
            present &= self.weights > 0
        samples = copy.copy(self.common)
        samples.y, samples.y_name = np.where(present.any(axis=0), 0.0, np.nan), None
        return samples

    def pointers(self, values: Floats | None) -> NDArray[np.uintp] | None:
        """To each channel's row of a matrix, or for all of them to one vector."""
        if values is None:
            return None
        step = values[0].nbytes if values.ndim == 2 else 0
        return np.asarray((address(values) or 0) + np.arange(len(self)) * step, np.uintp)

    def explain(self, error: Exception) -> Exception:
        """An error from C, which knows a channel only by its number."""
        match = re.match(r"channel (\d+): ", str(error))
        if match is None:
            return self.common.explain(error)
        cause = self.common.explain(ValueError(str(error)[match.end() :]))
        return ValueError(f"{self.title(int(match[1]))}: {cause}")

    def _like(self, first: Any) -> Any:
        """What Samples takes the index and the length from."""
        return first if is_pandas(first, "Series") else self.y[0]

    def _stack(self, series: list[Any], role: str, first: Any) -> Floats:
        length = len(as_vector(first, f"y of {self.title(0)}"))
        matrix = np.ones((len(series), length))
        for k, one in enumerate(series):
            if one is None and role == "weights":
                continue
            values = as_vector(one, f"{role} of {self.title(k)}")
            if len(values) != length:
                raise ValueError(
                    f"{role} of {self.title(k)} has {len(values)} values, but {self.title(0)} has "
                    f"{length}; channels share one x, so mark the rows that one lacks with NaN"
                )
            matrix[k] = values
        return matrix

    def _require_one_order(self, series: list[Any], first: Any, by_index: bool) -> None:
        for k, one in enumerate(series):
            if not is_pandas(one, "Series") or one.index.equals(first.index):
                continue
            if by_index:
                raise ValueError(
                    f"{self.title(k)} has another index than the channels before it; they share "
                    "one x, so align them first, as pandas.DataFrame(rows) does for a dictionary"
                )
            require_same_order(one, self.title(k), first.index, "the channels before it")

    def _require_one_x(self, xs: list[Any]) -> None:
        common = self.common
        for k, x in enumerate(xs[1:], 1):
            numbers = np.arange(len(common.y)) if x is None else common.axis.numbers(x, "x")
            if not np.array_equal(numbers, common.x_numbers(), equal_nan=True):
                raise ValueError(
                    f"{self.title(k)} has another x than {self.title(0)}; channels share one x, "
                    "so mark the rows that one lacks with NaN"
                )

    def _read_weights(self, weights: Any, names: list[Hashable] | None) -> Floats | None:
        """One vector for all channels, or a row for each."""
        if weights is None:
            return None
        if is_pandas(weights, "DataFrame") and names and _has_columns(weights, names):
            weights = dict(weights.items())
        weights = as_list(weights, names, "weights")
        shared = is_shared(weights)
        each = [weights] if shared else for_each(weights, False, len(self), "weights")
        for one in each if self.common.index is not None else ():
            require_same_order(one, "weights", self.common.index, "the channels")
        if shared:
            return Samples(None, self.y[0], weights).weights
        return self._stack(each, "weights", self.y[0])


def _has_columns(table: Any, names: list[Hashable]) -> bool:
    return bool(table.columns.is_unique and set(table.columns) == set(names))


def _split(rows: Any) -> tuple[list[Hashable] | None, Any, Any]:
    """The channels' names if they have any, their values as a matrix or a list, and the first."""
    if is_pandas(rows, "DataFrame") and set(rows.dtypes) == {np.dtype(np.float64)}:
        return list(rows), rows.to_numpy().T, rows.iloc[:, 0]  # without a step for each column
    if is_matrix(rows):
        return None, rows, rows[0]
    columns = None if is_pandas(rows, "Series") else named_columns(rows)
    if columns is None:
        series = each_series(rows)
        names = [one.name if is_pandas(one, "Series") else None for one in series]
        are_named = None not in names and len(set(names)) == len(names)
    else:
        names, series, are_named = [n for n, _ in columns], [one for _, one in columns], True
    return names if are_named else None, series, series[0] if series else None
