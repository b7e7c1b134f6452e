"""The jump regressor on many noisy inputs, against the same network without gates.

python3 tests/bench/many_inputs.py [--seeds 5]
"""

import argparse

import numpy as np

import jumpfit

# Each function on [-1, 1] in every input, and its number of jumps.
PROBLEMS = {
    "step": (lambda x: 1.0 * (x[:, 0] > 0), 1),
    "slanted": (lambda x: 0.3 * np.sin(2 * x[:, 1]) + 2 * (x[:, 0] + x[:, 2] > 0.2), 1),
    "ball": (lambda x: 0.3 * x[:, 0] + 2 * (np.mean(x**2, axis=1) < 0.3), 1),
    "steep": (lambda x: np.tanh(6 * x[:, 0]), 0),
}


def compare(name, inputs, seed):
    """The number of gates, and the ratios of the absolute and the rms error to the plain ones."""
    truth, _ = PROBLEMS[name]
    random = np.random.default_rng(seed)
    known, fresh = (random.uniform(-1, 1, (count, inputs)) for count in (8000, 20_000))
    y = truth(known) + random.normal(0, 0.05, len(known))
    models = [jumpfit.JumpRegressor(seed=seed, gates=gates).fit(known, y) for gates in (64, 0)]
    jump, plain = (abs(model.predict(fresh) - truth(fresh)) for model in models)
    return models[0].gate_count, jump.mean() / plain.mean(), np.sqrt(jump @ jump / (plain @ plain))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=5)
    seeds = range(parser.parse_args().seeds)
    print("| Problem | Inputs | Gates | Absolute error | Rms error |\n|---|---|---|---|---|")
    for name in PROBLEMS:
        for inputs in 8, 12:
            gates, *ratios = np.transpose([compare(name, inputs, seed) for seed in seeds])
            spans = " | ".join(f"{min(ratio):.2f} to {max(ratio):.2f}" for ratio in ratios)
            print(f"| {name} | {inputs} | {min(gates):.0f} to {max(gates):.0f} | {spans} |")


if __name__ == "__main__":
    main()
