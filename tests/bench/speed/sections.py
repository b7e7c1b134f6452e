"""The tables. Each section yields its heading and then its rows."""

import math
import platform
import re
from collections.abc import Iterator
from pathlib import Path

import jumpfit

from . import inputs, peers
from .cells import at_least, at_most, duration, number, ratio
from .interfaces import from_c, from_command, from_python

Table = Iterator[tuple[str, ...]]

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


def automatic() -> Table:
    yield "Samples", "C", "Python", "Rbeast", "From C (target 100x)", "From Python (100x)"
    for samples in 40, 1000, 10_000, 100_000:
        given = inputs.make(samples)
        ours = from_c("fit", given).seconds, from_python("fit", given)
        theirs = peers.ask("rbeast", given)
        times = (duration(seconds / given.series) for seconds in (*ours, theirs))
        yield f"{samples:,}", *times, *(at_least(theirs / seconds, 100) for seconds in ours)


def smoothing() -> Table:
    yield "Samples", "Job", "C", "Python", "smooth.spline", "From C (target 10x)"
    for samples in 1000, 10_000, 100_000:
        given = inputs.make(samples, "no jumps")
        theirs = peers.smooth_spline(given)
        for job, settings in ("told that there is no jump", {"at": []}), ("with the search", {}):
            ours = from_c("fit", given, **settings).seconds
            times = ours, from_python("fit", given, **settings), theirs
            each = (duration(seconds / given.series) for seconds in times)
            yield f"{samples:,}", job, *each, at_least(theirs / ours, 10)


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
    yield "Rows", "Method", "`jumpfit FILE`", "Only `pandas.read_csv`", "The fit from C"
    for samples, method in (40, "scan"), (40, "network"), (100_000, "scan"), (1_000_000, "scan"):
        given = inputs.make(samples, series=1)
        times = *from_command(given, "--method", method), from_c("fit", given, method=method)[0]
        yield f"{samples:,}", method, *map(duration, times)


def kinds() -> Table:
    sizes = 1000, 10_000, 1_000_000
    lengths = (f"{samples:,} samples" for samples in sizes)
    yield "Time against the plain case (target 5x)", *lengths, "Bytes per sample (250)"
    plain = [from_c("fit", inputs.make(samples)).seconds for samples in sizes]
    for kind in inputs.KINDS[1:]:
        used = [from_c("fit", inputs.make(samples, kind)) for samples in sizes]
        ratios = (at_most(usage.seconds / base, 5) for usage, base in zip(used, plain))
        yield kind, *ratios, at_most(used[-1].peak_bytes / sizes[-1], 250, "")


def scaling() -> Table:
    growth = "Time (target 12x)", "Memory (11x)", "Bytes per sample (250)"
    yield "Samples", "Jumps", "Found", "Time", "Peak memory", *growth
    shorter = None
    for samples in 10_000, 100_000, 1_000_000, 10_000_000:
        jumps = samples // 10_000
        used = from_c("fit", inputs.make(samples, jumps=jumps, series=1))
        grown = "", ""
        if shorter:
            time, memory = used.seconds / shorter.seconds, used.peak_bytes / shorter.peak_bytes
            grown = at_most(time, 12), at_most(memory, 11)
        counts = (f"{count:,.0f}" for count in (samples, jumps, used.jumps))
        cost = duration(used.seconds), f"{number(used.peak_bytes / 1e6)} MB"
        yield *counts, *cost, *grown, at_most(used.peak_bytes / samples, 250, "")
        shorter = used


def jumps() -> Table:
    yield "A million samples", "10 jumps", "1,000 jumps", "Found", "Ratio (target 3x)"
    for job in "detect", "fit":
        few, many = (from_c(job, inputs.make(1_000_000, jumps=count)) for count in (10, 1000))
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
        *(machine, automatic, smoothing, evaluation, network, methods, overhead, command),
        *(kinds, scaling, jumps, threads, kernels, others),
    )
}
