"""The tables. Each section yields its heading and then its rows."""

import math
import platform
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import channels
import numpy as np
from kinds import KINDS as ACCURACY_KINDS
from trials import Case

import jumpfit

from . import inputs, peers
from .cells import at_least, at_most, duration, number, ratio
from .clock import least_time
from .interfaces import from_c, from_command, from_python, from_r, longest_silence

Table = Iterator[tuple[str, ...]]

MILLION = 1_000_000
BRIEFLY = 0.02  # seconds, for each of many draws
KIND_TARGET = 6
BYTES_TARGET = 120
INTERFACES = "C", "Python", "R"
GAINS = "Target", *(f"From {name}" for name in INTERFACES)
METHODS = ("scan", "network", "signature", "filter")
KERNELS = ("avx512-vnni", "avx2", "neon", "portable")
NETWORK_TARGETS = {
    "ONNX Runtime float32": 5,
    "ONNX Runtime int8": 1.2,
    "PyTorch bfloat16": 2,
    "PyTorch float32": 1,
}


def machine() -> Table:
    yield "Processor", "Kernel", "System", "Python"
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    processor = named[1] if named else platform.machine()
    yield processor, jumpfit.kernel_name(), " ".join(platform.libc_ver()), platform.python_version()


def _beside_peer(
    theirs: float, target: float, job: str, given: inputs.Input, **settings: Any
) -> tuple[list[float], list[str]]:
    """The times per series from each interface and of the peer, and the cells under GAINS."""
    ours = [from_c(job, given, **settings).seconds]
    ours += [interface(job, given, **settings) for interface in (from_python, from_r)]
    gains = [f"{target:,}x", *(at_least(theirs / seconds, target) for seconds in ours)]
    return [seconds / given.series for seconds in (*ours, theirs)], gains


def staircase() -> Table:
    yield "Samples", "Trend", *INTERFACES, "KernelCPD", *GAINS
    for samples in 1000, 10_000, 100_000, MILLION:
        given = inputs.staircase(samples)
        theirs = peers.ask("kernel_cpd", given)
        flat_target = 10 if samples >= 100_000 else 4
        for trend, target, settings in ("default", 3, {}), ("flat", flat_target, {"trend": "flat"}):
            times, gains = _beside_peer(theirs, target, "detect", given, **settings)
            yield f"{samples:,}", trend, *(duration(each / samples) for each in times), *gains


def automatic() -> Table:
    yield "Samples", *INTERFACES, "Rbeast", *GAINS
    for samples, target in (40, 400), (1000, 1000), (10_000, 1000), (100_000, 1000):
        given = inputs.make(samples)
        times, gains = _beside_peer(peers.ask("rbeast", given), target, "fit", given)
        yield f"{samples:,}", *map(duration, times), *gains


def smoothing() -> Table:
    yield "Samples", "Job", *INTERFACES, "smooth.spline", *GAINS
    for samples in 1000, 10_000, 100_000:
        given = inputs.make(samples, "no jumps")
        theirs = peers.smooth_spline(given)
        for job, settings in ("told that there is no jump", {"at": []}), ("with the search", {}):
            times, gains = _beside_peer(theirs, 10, "fit", given, **settings)
            yield f"{samples:,}", job, *map(duration, times), *gains


def evaluation() -> Table:
    yield "A million points", "C", "Python", "SciPy", "From C (target 10x)", "From Python (10x)"
    given = inputs.make(1000, series=1)
    ours = from_c("evaluate", given).seconds, from_python("evaluate", given)
    for form, theirs in peers.ask("scipy", given, {"BSpline": math.nan}).items():
        judge = (lambda gain: at_least(gain, 10)) if form == "BSpline" else ratio
        gains = (judge(theirs / seconds) for seconds in ours)
        yield f"values, against `{form}`", *map(duration, (*ours, theirs)), *gains
    band = from_c("band", given).seconds, from_python("band", given)
    yield "95% band", *map(duration, band), "", "", ""


def network() -> Table:
    yield "Job", "Peer", "jumpfit, per sample", "Peer, per sample", "Target", "Ratio"
    skipped = [("all", peer, math.nan, math.nan) for peer in NETWORK_TARGETS]
    for job, peer, ours, theirs in peers.ask("network", skipped=skipped):
        target = NETWORK_TARGETS[peer]
        gain = at_least(theirs / ours, target)
        yield job, peer, duration(ours), duration(theirs), f"{target}x", gain


def methods() -> Table:
    sizes = 40, 1000, 100_000
    yield "Detection alone", *(f"{n:,}, {side}" for n in sizes for side in ("C", "Python"))
    for method in METHODS:
        cells = []
        for samples in sizes:
            given = inputs.make(samples, jumps=1)
            ours = from_c("detect", given, method=method).seconds
            times = ours, from_python("detect", given, method=method)
            cells += [duration(seconds / given.series) for seconds in times]
        yield method, *cells


def overhead() -> Table:
    yield "Call on 40 samples", "C", "Python", "Extra (target 30 µs)"
    given = inputs.make(40)
    for job in "detect", "fit":
        # A small difference of two times: take turns, so that a slow spell hits both.
        turns = [(from_c(job, given).seconds, from_python(job, given)) for _ in range(3)]
        c, python = (min(times) / given.series for times in zip(*turns))
        yield f"`{job}`", duration(c), duration(python), at_most((python - c) * 1e6, 30, " µs")


def command() -> Table:
    yield "File", "`jumpfit FILE`", "Only `pandas.read_csv`", "The fit", "Ratio (target 1.5x)"
    short, long = (dict(zip("xy", inputs.make(n).columns[:, 0])) for n in (40, MILLION))
    minutes = np.datetime64("2024-01-01", "s") + 60 * np.arange(MILLION)
    readings = dict(zip("abc", np.random.default_rng(0).normal(size=(3, MILLION))))
    for name, columns, method in (
        ("40 rows", short, "scan"),
        ("40 rows, by the network", short, "network"),
        ("1,000,000 rows", long, "scan"),
        ("1,000,000 rows with ISO dates", long | {"x": minutes}, "scan"),
        ("1,000,000 rows with three more columns", long | readings, "scan"),
    ):
        whole, read, fit = from_command(columns, method)
        yield name, *map(duration, (whole, read, fit)), at_most(whole / (read + fit), 1.5)


def kinds() -> Table:
    sizes = 1000, 10_000, MILLION
    lengths = (f"{samples:,} samples" for samples in sizes)
    memory = f"Bytes per sample ({BYTES_TARGET})"
    yield f"Time against the plain case (target {KIND_TARGET}x)", *lengths, memory
    plain = [from_c("fit", inputs.make(samples)).seconds for samples in sizes]
    for kind in inputs.KINDS[1:]:
        used = [from_c("fit", inputs.make(samples, kind)) for samples in sizes]
        ratios = (at_most(usage.seconds / base, KIND_TARGET) for usage, base in zip(used, plain))
        yield kind, *ratios, at_most(used[-1].peak_bytes / sizes[-1], BYTES_TARGET, "")


def _time_and_plain_time(case: Case) -> tuple[float, float]:
    def time(x: np.ndarray | None, y: np.ndarray, seconds: float, **settings: Any) -> float:
        return least_time(partial(jumpfit.fit, x, y, threads=1, **settings), seconds=seconds)

    xs, ys = inputs.make(case.y.size, series=4).columns
    plain = np.mean([time(x, y, BRIEFLY / len(ys)) for x, y in zip(xs, ys)])
    return time(case.x, case.y, BRIEFLY, **case.settings), float(plain)


def accuracy_kinds() -> Table:
    yield "Kind", f"Time against the plain case (target {KIND_TARGET}x)"
    ratios = {}
    for place, (_, draw) in enumerate(ACCURACY_KINDS.entries):
        cases = (draw(np.random.default_rng([place, k, 1])) for k in range(4))
        own, plain = np.sum([_time_and_plain_time(case) for case in cases], axis=0)
        ratios[draw.__name__] = own / plain
    over = sum(value > KIND_TARGET for value in ratios.values())
    median = float(np.median(list(ratios.values())))
    yield f"the median of {len(ratios)}, of which {over} miss", at_most(median, KIND_TARGET)
    for name in sorted(ratios, key=ratios.__getitem__, reverse=True)[:5]:
        yield f"`{name}`", at_most(ratios[name], KIND_TARGET)


def scaling() -> Table:
    growth = "Growth (target 12x)", f"Bytes per sample ({BYTES_TARGET})"
    yield "Series", "Samples", "Jumps", "Found", "Time", "Peak memory", *growth
    for name, make, settings in (
        ("curve", lambda samples: inputs.make(samples, jumps=samples // 10_000, series=1), {}),
        ("staircase", partial(inputs.staircase, series=1), {"trend": "flat"}),
    ):
        shorter = None
        for samples in 10_000, 100_000, MILLION, 10 * MILLION:
            given = make(samples)
            used = from_c("fit", given, **settings)
            grown = at_most(used.seconds / shorter.seconds, 12) if shorter else ""
            counts = (f"{count:,.0f}" for count in (samples, len(given.positions), used.jumps))
            cost = duration(used.seconds), f"{number(used.peak_bytes / 1e6)} MB"
            yield name, *counts, *cost, grown, at_most(used.peak_bytes / samples, BYTES_TARGET, "")
            shorter = used


def progress() -> Table:
    yield "Series", "The fit", "Longest time without a call (target 0.2 s)"

    def row(name: str, given: inputs.Input, **settings: Any) -> tuple[str, ...]:
        whole, silence = longest_silence(given, **settings)
        return name, duration(whole), at_most(silence, 0.2, " s")

    for kind in (
        *("plain", "unsorted x", "correlated noise", "a period", "rainfall"),
        "a given jump per 10 samples",
    ):
        yield row(kind, inputs.make(MILLION, kind))
    yield row("staircase, flat", inputs.staircase(MILLION), trend="flat")
    yield row("plain, 10,000,000 samples", inputs.make(10 * MILLION))


def jumps() -> Table:
    yield "A million samples", "10 jumps", "1,000 jumps", "Found", "Ratio (target 3x)"
    for job in "detect", "fit":
        few, many = (from_c(job, inputs.make(MILLION, jumps=count)) for count in (10, 1000))
        times = duration(few.seconds), duration(many.seconds)
        found = f"{few.jumps:.0f} and {many.jumps:,.0f}"
        yield f"`{job}`", *times, found, at_most(many.seconds / few.seconds, 3)


def threads() -> Table:
    yield "Batch", "One thread", "From Python", "Two threads", "Gain (target 1.8x)"
    for job, series, samples, method in (
        ("fit_many", 2000, 40, "scan"),
        ("fit_many", 200, 1000, "scan"),
        ("detect_many", 200, 1000, "scan"),
        ("detect_many", 256, 40, "network"),
    ):
        given = inputs.make(samples, series=series)
        one, two = (from_c(job, given, method=method, threads=count).seconds for count in (1, 2))
        times = one, from_python(job, given, method=method, threads=1), two
        name = f"`{job}`, {method}, {series:,} series of {samples:,}"
        yield name, *map(duration, times), at_least(one / two, 1.8)


def series_threads() -> Table:
    yield "A million samples", "One thread", "Two threads", "Gain (target 1.6x)", "Result"
    stairs = inputs.staircase(MILLION)
    for name, given, settings in (
        ("plain", inputs.make(MILLION), {}),
        ("staircase", stairs, {}),
        ("staircase, flat", stairs, {"trend": "flat"}),
    ):
        one, two = (from_c("fit", given, threads=count, **settings).seconds for count in (1, 2))
        curves = [jumpfit.fit(*given.columns[:, 0], threads=count, **settings) for count in (1, 2)]
        is_same = all(
            curves[0].to_frame(rows).equals(curves[1].to_frame(rows))
            for rows in ("jumps", "samples")
        )
        verdict = "the same" if is_same else "**differs**"
        yield name, duration(one), duration(two), at_least(one / two, 1.6), verdict


def joint() -> Table:
    cells = channels.CELLS
    yield "Time against `detect_many` (target 2x)", *(f"{c.hit} of {c.channels}" for c in cells)

    def time(function: Any, sets: list[np.ndarray]) -> float:
        return sum(least_time(partial(function, y, threads=1), seconds=BRIEFLY) for y in sets)

    for family in channels.FAMILIES:
        random = np.random.default_rng(1)
        draws = ([channels.draw(random, family, cell, True)[0] for _ in range(8)] for cell in cells)
        ratios = (time(jumpfit.detect_joint, y) / time(jumpfit.detect_many, y) for y in draws)
        yield family, *(at_most(value, 2) for value in ratios)


def kernels() -> Table:
    yield "Kernel", "Fit, 1,000 samples", "Fit, 100,000", "Network, 40", "Network, 1,000"
    jobs = ("fit", 1000, "scan"), ("fit", 100_000, "scan")
    jobs += ("detect", 40, "network"), ("detect", 1000, "network")
    for kernel in KERNELS:
        try:
            jumpfit.detect(range(8), kernel=kernel)
        except ValueError:
            yield kernel, *["not measured"] * len(jobs)
            continue
        cells = []
        for job, samples, method in jobs:
            given = inputs.make(samples)
            used = from_c(job, given, method=method, kernel=kernel)
            cells.append(duration(used.seconds / given.series))
        yield kernel, *cells


def others() -> Table:
    yield "Job", "C", "Python", "Peer"
    short, long, field = inputs.make(4000, series=1), inputs.make(100_000), inputs.moving_front()
    brief = {"steps": 100}  # enough for a model whose use is timed
    for name, job, given, settings in (
        ("Load the built-in model", "load_model", short, {}),
        ("Train the detector, 4 steps of 32", "train", short, {"steps": 4, "threads": 1}),
        ("Expand exp to degree 4", "expand_function", short, {}),
        ("Expand 100,000 samples to degree 4", "expand_series", long, {}),
        ("Train the regressor on 4,000 samples", "train_regressor", short, {}),
        ("Predict 4,000 values", "predict", short, brief),
        ("Train the forecaster on 400 states of 100 cells", "train_forecaster", field, {}),
        ("Forecast 100 states", "forecast", field, brief),
    ):
        ours = from_c(job, given, **settings).seconds, from_python(job, given, **settings)
        peer = f"`numpy.polyfit`: {duration(peers.ask('polyfit', given))}" if given is long else ""
        yield name, *map(duration, ours), peer


SECTIONS = {
    section.__name__: section
    for section in (
        *(machine, staircase, automatic, smoothing, evaluation, network, methods, overhead),
        *(command, kinds, accuracy_kinds, scaling, jumps, progress),
        *(threads, series_threads, joint, kernels, others),
    )
}
