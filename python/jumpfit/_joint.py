"""detect_joint and fit_joint: several channels that share their jumps."""

from __future__ import annotations

from ctypes import POINTER, c_size_t
from typing import Any

from ._analysis import DETECT_OPTIONS, FIT_OPTIONS, has_common_slope, read_settings
from ._arrays import address
from ._channels import Channels
from ._joint_results import JointDetection, JointFit, JointHandle
from ._library import Array, Function, fallible
from ._options import Options
from ._progress import Progress, Watch

_FOR_ONE_SERIES = ("model", "float32", "lambda_left", "lambda_right")

_ARGUMENTS = (Array, Array, Array, c_size_t, c_size_t, Options, POINTER(JointHandle))
_detect_joint = fallible("jumpfit_detect_joint", *_ARGUMENTS)
_fit_joint = fallible("jumpfit_fit_joint", *_ARGUMENTS)


def detect_joint(
    x: Any,
    rows: Any = None,
    threads: int | None = None,
    *,
    weights: Any = None,
    progress: Progress = False,
    **settings: Any,
) -> JointDetection:
    """Finds the jumps that several channels share, and which channels each one hits.

    rows        a matrix with one channel per row, a list or dictionary of channels, or a DataFrame
                with one channel per column. NaN marks the rows that a channel lacks.
    x           one for all the channels. `detect_joint(rows)` leaves it out.
    weights     one vector for all the channels, or one for each.
    covariates  one table; each channel has its own effects.

    The other keywords are those of `detect`, less the methods that find one jump. Each channel has
    its own units, curve and noise. One with too few usable rows takes no part.
    """
    settings["threads"] = threads
    return JointDetection(
        *_run(_detect_joint, DETECT_OPTIONS, x, rows, weights, settings, progress)
    )


def fit_joint(
    x: Any,
    rows: Any = None,
    threads: int | None = None,
    *,
    weights: Any = None,
    progress: Progress = False,
    **settings: Any,
) -> JointFit:
    """Finds the jumps as `detect_joint` does, and fits each channel's curve and sizes."""
    settings["threads"] = threads
    handle, channels = _run(_fit_joint, FIT_OPTIONS, x, rows, weights, settings, progress)
    return JointFit(handle, channels, has_common_slope(settings))


def _run(
    function: Function,
    allowed: tuple[str, ...],
    x: Any,
    rows: Any,
    weights: Any,
    settings: dict[str, Any],
    progress: Progress,
) -> tuple[JointHandle, Channels]:
    if rows is None:
        x, rows = None, x
    given = {name: value for name, value in settings.items() if value is not None}
    _refuse_other_methods(given)
    channels = Channels(x, rows, weights, given.pop("covariates", None))
    tables = channels.pointers(channels.y), channels.pointers(channels.weights)
    count, length = channels.y.shape
    handle = JointHandle()
    try:
        options = read_settings(given, allowed, channels.common)
        with Watch(options, progress):
            x_address = address(channels.common.x)
            function(x_address, *map(address, tables), length, count, options, handle)
    except ValueError as error:
        raise channels.explain(error) from error.__cause__
    return handle, channels


def _refuse_other_methods(settings: dict[str, Any]) -> None:
    reason = "only the scan and its fit take several channels"
    if (method := settings.get("method", "scan")) != "scan":
        raise ValueError(f"method is {method!r}, but {reason}")
    for name in _FOR_ONE_SERIES:
        if settings.get(name, False) is not False:
            raise ValueError(f"{name} is given, but {reason}")
