"""The results as JSON: an object for a lone series, a list of them for several.

Channels that share their jumps are one object, which holds that list.
"""

from __future__ import annotations

import dataclasses
import json
import math
from argparse import Namespace
from typing import Any

import numpy as np

from .extras import jump_extras, shown_far_end
from .named import Name
from .results import Result, Results, Shared


def describe(results: Results, arguments: Namespace) -> str:
    items = {result.name: _summary(result, arguments) for result in results.fitted}
    items |= {name: {"error": str(error)} for name, error in results.failures.items()}
    listing = [_identity(name) | items[name] for name in results.names]
    whole: object = items[Name()] if results.is_lone else listing
    if results.shared is not None:
        whole = _shared(results.shared, results.names, arguments) | {"channels": listing}
    return json.dumps(whole, indent=2, default=_iso_format)


def _shared(shared: Shared, names: list[Name], arguments: Namespace) -> dict[str, Any]:
    fit, extras = shared.fit, jump_extras(shared, arguments)
    extras = {"percents" if name == "percent" else name: v for name, v in extras.items()}
    return {
        "x": shared.found._samples.x_name,
        "names": list(map(str, names)),
        "rows": len(shared.found._samples.y),
        "skipped": fit.skipped,
        "any_probability": fit.any_probability,
        "jumps": [
            _only_finite(dataclasses.asdict(jump) | {name: v[k] for name, v in extras.items()})
            for k, jump in enumerate(fit.jumps)
        ],
    }


def _identity(name: Name) -> dict[str, Any]:
    return {"series": str(name)} | ({} if name.by is None else {"by": name.by})


def _summary(result: Result, arguments: Namespace) -> dict[str, Any]:
    curve = result.curve
    extras = jump_extras(result, arguments)
    summary = {
        "x": curve._samples.x_name,
        "y": curve._samples.y_name,
        "method": arguments.method or "scan",
        "rows": len(curve._samples.y),
        "skipped": curve.skipped,
        **({"idle_count": curve.idle_count} if curve.idle_count else {}),
        "noise": curve.noise,
        "smoothing": curve.smoothing,
        "any_probability": curve.any_probability,
        "jumps": [
            _only_finite(dataclasses.asdict(jump) | {name: v[k] for name, v in extras.items()})
            for k, jump in enumerate(curve.jumps)
        ],
        "kinks": [dataclasses.asdict(kink) for kink in curve.kinks],
        "outliers": curve.outliers.tolist(),
        "cycles": [dataclasses.asdict(cycle) for cycle in curve.cycles],
        "effects": [_only_finite(dataclasses.asdict(effect)) for effect in curve.effects],
    }
    if curve.idle_count:
        summary["idle_rows"] = curve.idle_rows.tolist()
    if arguments.segments or curve._has_common_slope:
        summary["segments"] = [_only_finite(dataclasses.asdict(one)) for one in curve.segments]
    if end := shown_far_end(result, arguments):
        label = {} if result.labels is None else {"label": result.labels[end.row]}
        fields = {"index": end.row, "size": end.size, "percent": end.percent}
        summary["last_row_far_off"] = _only_finite(fields | label)
    return summary


def _only_finite(fields: dict[str, Any]) -> dict[str, Any]:
    """JSON has no word for NaN or infinity."""

    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return list(map(plain, value.tolist()))
        return None if isinstance(value, float) and not math.isfinite(value) else value

    return {name: plain(value) for name, value in fields.items()}


def _iso_format(time: Any) -> Any:
    return time.isoformat()
