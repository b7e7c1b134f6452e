"""--joint: puts a file's series side by side, and fits them as channels that share their jumps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from graphlib import CycleError, TopologicalSorter
from typing import Any

import numpy as np
import pandas as pd

from .._joint import fit_joint
from .named import Name, Series
from .results import Result, Results, Shared, wants_progress

_Place = tuple[Hashable, int]  # a row's x or label, and how often its series has had that before


def fit_channels(series: dict[Name, Series | ValueError], settings: dict[str, Any]) -> Results:
    """A series that cannot be read is left out, and keeps its error."""
    readable = {name: one for name, one in series.items() if isinstance(one, Series)}
    _require_channels(list(series))
    if next(iter(series)).by is not None:
        readable = _side_by_side(readable)
    first = next(iter(readable.values()))
    # An empty channel takes no part, and keeps the others' places in the results.
    nothing = np.full(len(first.y), np.nan)
    rows = {str(name): readable[name].y if name in readable else nothing for name in series}
    weights = [readable[name].weights if name in readable else None for name in series]
    fit = fit_joint(
        first.x,
        rows,
        weights=None if first.weights is None else weights,
        covariates=first.covariates,
        progress=wants_progress(),
        **settings,
    )
    fitted, failures = [], dict[Name, Exception]()
    for (name, one), curve in zip(series.items(), fit.curves):
        if curve is None:
            too_few = ValueError("it has too few usable rows, and takes no part")
            failures[name] = one if isinstance(one, ValueError) else too_few
        else:
            curve._samples.y_name = readable[name].y.name
            fitted.append(Result(name, curve, first.labels))
    return Results(list(series), fitted, failures, Shared(fit, first.labels))


def _require_channels(names: list[Name]) -> None:
    if names == [Name()]:
        raise ValueError("--joint needs several series: repeat -y, or pass --all-y or --by")
    if names[0].by is not None and len({name.column for name in names}) > 1:
        raise ValueError(
            "--joint takes its channels either from the labels of --by or from several columns "
            "of values, but both are given"
        )


def _side_by_side(stacked: dict[Name, Series]) -> dict[Name, Series]:
    """The series of --by over all their rows, with NaN where one lacks a row."""
    first = next(iter(stacked.values()))
    if first.covariates:
        raise ValueError("--covariate does not go with --joint and --by: channels share one table")
    if first.x is None and first.labels is None:
        if len({len(one.y) for one in stacked.values()}) > 1:
            raise ValueError(
                "the series of --by differ in length, so --joint needs -x or --label to pair "
                "their rows"
            )
        return stacked
    keys = {name: one.labels if one.x is None else one.x for name, one in stacked.items()}
    places = {name: _places(_plain(index)) for name, index in keys.items()}
    order = _merged(places.values()) if first.x is None else _sorted(places.values())
    numbers = {place: k for k, place in enumerate(order)}
    rows = {name: np.array([numbers[place] for place in own]) for name, own in places.items()}
    # For each common row, one of the stacked rows that stand for it.
    _, sources = np.unique(np.concatenate(list(rows.values())), return_index=True)

    def common(field: str) -> pd.Index | None:
        head, *rest = (getattr(one, field) for one in stacked.values())
        return None if head is None else head.append(rest)[sources]

    def spread(name: Name, values: Any, filler: float) -> Any:
        whole = np.full(len(order), filler)
        whole[rows[name]] = values
        return whole

    x, labels = common("x"), common("labels")
    return {
        name: Series(
            x,
            pd.Index(spread(name, one.y, np.nan), name=one.y.name),
            None if one.weights is None else spread(name, one.weights, 0.0),
            labels,
        )
        for name, one in stacked.items()
    }


def _plain(keys: Any) -> list[Any]:
    """Values that sort, and that equal themselves also where x is missing."""
    if keys.dtype.kind == "M":
        return list(keys.asi8.tolist())
    return list((keys if keys.dtype.kind == "O" else keys.fillna(np.inf)).tolist())


def _places(keys: list[Hashable]) -> list[_Place]:
    seen: Counter[Hashable] = Counter()
    places = []
    for key in keys:
        places.append((key, seen[key]))
        seen[key] += 1
    return places


def _sorted(series: Iterable[list[Any]]) -> list[_Place]:
    return sorted({place for places in series for place in places})


def _merged(series: Iterable[list[_Place]]) -> list[_Place]:
    """Labels in an order that keeps that of every series."""
    sorter: TopologicalSorter[_Place] = TopologicalSorter()
    for places in series:
        sorter.add(places[0])
        for before, place in zip(places, places[1:]):
            sorter.add(place, before)
    try:
        return list(sorter.static_order())
    except CycleError as error:
        label = error.args[1][0][0]
        raise ValueError(
            f"the series of --by disagree on the order of the rows around {label!r}; for --joint, "
            "give an x with -x"
        ) from None
