"""detect and fit."""

from __future__ import annotations

from ctypes import POINTER
from typing import Any

from ._axis import NUMBERS
from ._curve import Curve, SplineHandle
from ._detection import Detection, DetectionHandle
from ._library import Function, Handle, fallible
from ._model import ModelSource, use_model
from ._options import Options, make_options
from ._progress import Progress, Watch
from ._series import Samples, SeriesHandle

DETECT_OPTIONS = (
    *("method", "count", "max_count", "sensitivity", "min_size", "min_distance", "direction"),
    *("kinks", "noise", "trend", "period", "at", "model", "kernel", "float32", "threads"),
    *("search", "covariates", "max_width", "min_run", "min_duration", "min_relative_size"),
    "outliers",
)
FIT_OPTIONS = (*DETECT_OPTIONS, "smoothing", "lambda_left", "lambda_right")
DISTANCES = ("min_distance", "period", "smoothing", "max_width", "min_duration")  # in units of x

# Shorter series take a few milliseconds, and a Watch would only add to that.
_SHORTEST_WATCHED = 2000

_DAY = 86400  # C gets times in seconds

_DEFAULTS = Options()

_detect = fallible("jumpfit_detect", SeriesHandle, Options, POINTER(DetectionHandle))
_fit = fallible("jumpfit_fit", SeriesHandle, Options, POINTER(SplineHandle))


def detect(
    x: Any,
    y: Any = None,
    method: str = "scan",
    count: int | None = None,
    weights: Any = None,
    period: Any = None,
    model: ModelSource | None = None,
    *,
    progress: Progress = False,
    **settings: Any,
) -> Detection:
    """Finds the jumps in a series. No setting is required.

    x, y          numbers in any order; x may also be dates or durations. `detect(y)` takes the
                  index of a pandas Series as x, and otherwise 0, 1, 2, ... Missing and masked
                  values are skipped.
    method        "scan" finds any number of jumps; "network", "signature" and "filter" find one.
    count         exactly this many jumps.
    weights       proportional to 1 / variance; 0 skips a row.
    period        of a cycle of any shape, or a list. Others are found; False looks for none.
    model         a Model or its file, for the network.
    progress      True for a progress bar, or a function of (fraction, loss).

    Further settings:
    max_count     at most this many jumps, the most certain ones.
    sensitivity   report jumps more probable than 1 - this; 0.5 by default.
    min_size      the smallest jump to report.
    min_relative_size
                  the same as a share of the level before the jump.
    min_distance  between reported jumps.
    min_duration  leave out excursions that are back sooner than this.
    min_run       a run of this many samples is a level, and not outliers; 4 by default.
    max_width     a rise over up to this much x is a jump.
    outliers      "keep" lets them count in the curve and the sizes; "ignore" by default.
    direction     "both", "up" or "down".
    kinks         True also reports breaks of the slope.
    noise         its standard deviation at weight 1, if known.
    trend         between the jumps: "smooth", "linear", "common-slope" or "flat".
    at            the jumps' positions, if known; a sample exactly at one lies to its right.
    search        True looks for more jumps beside those.
    covariates    what else y depends on, linearly: a vector, a matrix with a column each, a
                  DataFrame or a dictionary. A row with a missing one is skipped.
    kernel        "best", "portable", "avx2", "avx512-vnni" or "neon".
    float32       True runs the network in float32 instead of 8 bits.

    With times as x, distances are durations such as "7D" or a timedelta. Bad input raises
    ValueError.
    """
    settings.update(method=method, count=count, period=period, model=model)
    handle = DetectionHandle()
    samples = _run(_detect, DETECT_OPTIONS, handle, x, y, weights, settings, progress)
    return Detection(handle, samples)


def fit(
    x: Any,
    y: Any = None,
    at: Any = None,
    smoothing: Any = None,
    *,
    weights: Any = None,
    progress: Progress = False,
    **settings: Any,
) -> Curve:
    """Finds the jumps as `detect` does, with the same keywords, and fits the curve between them.

    at            the jumps' positions, if known. Without `search=True` no others are sought.
    smoothing     the distance along x that the curve averages over; by default from the data.
    lambda_left, lambda_right
                  together select the two-sided ridge estimator with these penalties.
    """
    settings.update(at=at, smoothing=smoothing)
    handle = SplineHandle()
    samples = _run(_fit, FIT_OPTIONS, handle, x, y, weights, settings, progress)
    return Curve(handle, samples, has_common_slope(settings))


def _run(
    function: Function,
    allowed: tuple[str, ...],
    result: Handle,
    x: Any,
    y: Any,
    weights: Any,
    settings: dict[str, Any],
    progress: Progress,
) -> Samples:
    if y is None:
        x, y = None, x
    samples = Samples(x, y, weights, settings.pop("covariates", None))
    series = samples.to_handle()
    given = {name: value for name, value in settings.items() if value is not None}
    if given.get("method") == "scan":
        del given["method"]
    try:
        if progress or len(samples.y) >= _SHORTEST_WATCHED:
            options = read_settings(given, allowed, samples)
            with Watch(options, progress):
                function(series, options, result)
        else:
            plain = not given and samples.axis is NUMBERS and samples.covariates is None
            options = _DEFAULTS if plain else read_settings(given, allowed, samples)
            function(series, options, result)
    except ValueError as error:
        raise samples.explain(error) from error.__cause__
    return samples


def has_common_slope(settings: dict[str, Any]) -> bool:
    return bool(settings.get("trend") == "common-slope")


def read_settings(settings: dict[str, Any], allowed: tuple[str, ...], samples: Samples) -> Options:
    """Options for these samples, from the keywords that are not None, which it uses up."""
    axis = samples.axis
    at = settings.pop("at", None)
    model = settings.pop("model", None)
    period = settings.pop("period", None)
    for name in DISTANCES:
        if name in settings:
            settings[name] = axis.length(settings[name], name)
    options = make_options(settings, allowed)
    if samples.covariates is not None:
        options.set_covariates(samples.covariates)
    if isinstance(period, (list, tuple, set, range)) or getattr(period, "ndim", 0) == 1:
        options.set_periods(axis.length(one, "period") for one in period)
    elif period is not None and period is not False:
        options.set("period", axis.length(period, "period"))
    if period is False:
        options.set("cycles", 0)
    if axis is not NUMBERS:
        options.set("day", _DAY)
    if at is not None:
        options.set_positions(axis.numbers(at, "at").reshape(-1))
    if model is not None:
        use_model(options, model)
    return options
