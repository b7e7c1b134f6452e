"""The paper's experiments, and the sweep of obvious jumps; docs/network.md has the protocols."""

import argparse
import itertools
import json
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

import jumpfit

Array = NDArray[np.float64]

HEIGHTS = [0.3 * k for k in range(1, 9)]
NOISES = [0.1 * k for k in range(9)]
# The cells where the noise is at most a third of the jump, row by row.
CELLS = [(noise, height) for noise in NOISES for height in HEIGHTS if noise < height / 3 + 1e-9]

# Tables 1 to 3 of the paper, in percent.
PUBLISHED = {
    "signature": """38 47 50 49 48 49 48 49  10 28 45 50 50 53 48 51  10 21 29 42 46 46 50
        12 14 24 29 37 42  11 14 19 25 31  11 13 17 22  11 13 17  10 12  12""",
    "filter": """24 24 28 24 26 25 24 23  30 27 25 25 27 24 25 27  30 26 28 24 25 28 25
        33 28 29 26 28 28  34 30 30 26 30  34 32 30 28  32 29 33  34 31  33""",
    "network": """89 99 100 100 100 100 100 100  53 93 100 100 100 100 100 100
        67 92 98 100 100 100 100  73 92 97 99 100 100  76 90 95 98 99  79 89 94 97  79 88 95
        79 88  79""",
}


def draw_cell(cell: int, trials: int, seed: int) -> tuple[list[Array], list[Array], list[int]]:
    noise, height = CELLS[cell]
    first = (seed * len(CELLS) + cell) * trials
    signals = [
        jumpfit.generate_signal(first + k, height=height, noise=noise) for k in range(trials)
    ]
    return [s[0] for s in signals], [s[1] for s in signals], [s[2] for s in signals]


def pass_through(number: int) -> jumpfit.Model:
    """A model whose logit is one input, counted from 1, carried on the triangle's rising side."""
    shapes = {
        "conv3.0": (8, 3, 2),
        "conv5.0": (8, 5, 2),
        "conv3.1": (4, 3, 1),
        "conv5.1": (4, 5, 1),
    }
    tensors = {f"{name}.weight": np.zeros(shape, "<f4") for name, shape in shapes.items()}
    tensors |= {f"{name}.bias": np.zeros(shape[2], "<f4") for name, shape in shapes.items()}
    tensors["conv3.0.weight"][number - 1, 1, 0] = 1 / 8
    tensors["conv3.1.weight"][0, 1, 0] = 8
    settings = {"format_version": "1", "width": "4", "depth": "2", "favours_clear_jumps": "0"}
    header: dict[str, Any] = {"__metadata__": {"kind": "detector", **settings}}
    data = b""
    for name, tensor in tensors.items():
        offsets = [len(data), len(data) + tensor.nbytes]
        header[name] = {"dtype": "F32", "shape": tensor.shape, "data_offsets": offsets}
        data += tensor.tobytes()
    text = json.dumps(header).encode()
    return jumpfit.Model.from_bytes(len(text).to_bytes(8, "little") + text + data)


def log_bayes_factors(number: int, xs: list[Array], ys: list[Array]) -> Array:
    """For each signal and gap, input 7 or 8 before it was squashed by 3 z / sqrt(z^2 + 36)."""
    model = pass_through(number)
    found = jumpfit.detect_many(xs, ys, threads=1, method="network", float32=True, model=model)
    logits = np.log([f.gap_probability[:-1] for f in found])
    squashed = np.maximum(logits - logits.max(axis=1, keepdims=True), -2.999)
    return 6 * squashed / np.sqrt(9 - squashed**2)


def evidence(_methods: dict[str, dict[str, Any]], trials: int, seed: int) -> None:
    """The paper's task by the evidence inputs alone, without and with its prior for the gap."""
    hits = []
    for cell in range(len(CELLS)):
        xs, ys, indices = draw_cell(cell, trials, seed)
        local, broad = (log_bayes_factors(number, xs, ys) for number in (7, 8))
        count = len(xs[0])
        prior = np.log(np.diff(np.clip(xs, 6 / count, 1 - 5 / count)) + 1e-300)
        scores = np.array([local, broad, (local + broad) / 2])
        named = np.stack([scores, scores + prior], axis=1).argmax(axis=-1)
        hits.append((named == indices).mean(axis=-1))
    print("\n| Evidence | Alone | With the prior |\n|---|---|---|")
    for name, shares in zip(("Input 7", "Input 8", "Their mean"), np.mean(hits, 0), strict=True):
        print(f"| {name} | {shares[0]:.4f} | {shares[1]:.4f} |")


def print_grid(entries: list[str]) -> None:
    by_cell = dict(zip(CELLS, entries))
    print("| Noise |", " | ".join(f"{height:.1f}" for height in HEIGHTS), "|")
    print("|---" * (len(HEIGHTS) + 1) + "|")
    for noise in NOISES:
        row = (by_cell.get((noise, height), "") for height in HEIGHTS)
        print(f"| {noise:.1f} |", " | ".join(row), "|")


def tables(methods: dict[str, dict[str, Any]], trials: int, seed: int) -> None:
    """The share of trials that name the exact gap, with the published one in brackets."""
    scores: dict[str, list[float]] = {name: [] for name in methods}
    for cell in range(len(CELLS)):
        xs, ys, indices = draw_cell(cell, trials, seed)
        for name, settings in methods.items():
            found = jumpfit.detect_many(xs, ys, threads=1, **settings)
            scores[name].append(np.mean(np.equal([f.jumps[0].index for f in found], indices)))
    for name, shares in scores.items():
        published = np.array(PUBLISHED.get(name, PUBLISHED["network"]).split(), float)
        error = np.sqrt(sum(p * (1 - p) for p in shares) / trials) / len(CELLS)
        print(f"\n{name}: {np.mean(shares):.4f} ± {error:.4f} ({published.mean() / 100:.3f})\n")
        print_grid([f"{100 * p:.0f} ({q:.0f})" for p, q in zip(shares, published)])


def errors(methods: dict[str, dict[str, Any]], trials: int, seed: int) -> None:
    """Section 3.3: the error of the location, and the curve's largest error outside the stretch
    between the true and the found jump. The truth is the same draw without noise."""
    seen: dict[str, list[tuple[float, float]]] = {name: [] for name in methods}
    for cell, trial in itertools.product(range(len(CELLS)), range(trials)):
        noise, height = CELLS[cell]
        draw = (seed * len(CELLS) + cell) * trials + trial
        x, y, index = jumpfit.generate_signal(draw, height=height, noise=noise)
        truth = jumpfit.generate_signal(draw, height=height, noise=0)[1]
        # Given the samples, the jump is uniform over the part of its gap that the paper allows.
        allowed = np.clip(x[index : index + 2], 6 / len(x), 1 - 5 / len(x))
        position = np.random.default_rng(draw).uniform(*allowed)
        for name, settings in methods.items():
            curve = jumpfit.fit(x, y, **settings)
            found = curve.jumps[0].location
            outside = (x < position) == (x < found)
            seen[name].append((abs(found - position), np.abs(curve(x) - truth)[outside].max()))
    print("\n| Method | Location error | Largest error of the curve |\n|---|---|---|")
    for name, pairs in seen.items():
        location, largest = np.mean(pairs, axis=0)
        print(f"| {name} | {location:.4f} | {largest:.3f} |")


def obvious_jumps(
    random: np.random.Generator, count: int
) -> Iterator[tuple[Array, Array, int, bool]]:
    """Endless series whose jump is at least 100 times the noise and 3 times any other change.

    The jump is masked if the curve itself takes back over a third of it within its gap.
    """
    while True:
        even = np.linspace(0, 1, count)
        spacings = [even, np.sort(random.random(count)), np.geomspace(1e-4, 1, count), even**3]
        t = spacings[random.integers(len(spacings))]
        rate = np.exp(random.uniform(0, np.log(min(count, 300))))
        u = rate * (t - random.random())
        curves = [0 * u, u, u**3, np.sin(u), np.exp(u / 10), np.tanh(u), np.exp(-u * u), np.abs(u)]
        y = curves[random.integers(len(curves))]
        index = random.choice([0, count - 2, *random.integers(count - 1, size=4)])
        steepest = np.abs(np.delete(np.diff(y), index)).max()
        height = max(steepest, 1e-6) * random.choice([3, 3, 5, 30, 1e3, 1e9])
        sign = random.choice([-1, 1])
        masked = bool(sign * (y[index] - y[index + 1]) > height / 3 * (1 + 1e-9))
        y = y + sign * height * (np.arange(count) > index)
        y += random.normal(size=count) * height * random.choice([0, 1e-2, 1e-5])
        yield (
            t * 10 ** random.uniform(-100, 100),
            y * 10 ** random.uniform(-100, 100),
            index,
            masked,
        )


def obvious(methods: dict[str, dict[str, Any]], trials: int, seed: int) -> None:
    random = np.random.default_rng(seed)
    print("\n| Samples | Series | Missed | Masked series | Missed |\n|---|---|---|---|---|")
    for count in (8, 9, 12, 20, 40, 100, 1000, 10_000, 100_000):
        missed: dict[bool, list[bool]] = {False: [], True: []}
        series = min(trials, max(10, trials * 100 // count))
        for x, y, index, masked in itertools.islice(obvious_jumps(random, count), series):
            found = jumpfit.detect(x, y, **methods["network"])
            missed[masked].append(found.jumps[0].index != index)
        print(f"| {count} |", *(f"{len(group)} | {sum(group)} |" for group in missed.values()))


def main() -> None:
    experiments = {"tables": tables, "evidence": evidence, "errors": errors, "obvious": obvious}
    methods: dict[str, dict[str, Any]] = {
        "signature": {"method": "signature"},
        "filter": {"method": "filter"},
        "network": {"method": "network"},
        "float32": {"method": "network", "float32": True},
        "scan": {"count": 1},
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", choices=experiments)
    parser.add_argument("--trials", type=int, default=1000, help="per cell or length")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--model", help="a model file, instead of the built-in model")
    parser.add_argument(
        "--methods", nargs="+", choices=methods, default=[m for m in methods if m != "float32"]
    )
    arguments = parser.parse_args()
    if arguments.model:
        model = jumpfit.Model.load(arguments.model)
        methods["network"]["model"] = methods["float32"]["model"] = model
    chosen = {name: methods[name] for name in arguments.methods}
    experiments[arguments.experiment](chosen, arguments.trials, arguments.seed)


if __name__ == "__main__":
    main()
