"""The scan's accuracy with default settings; docs/accuracy.md describes the protocols.

JUMPFIT_DATA names the folder of real series, and JUMPFIT_CASES that of the fixed hard cases.
"""

import argparse
import json
import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import hard_kinds
import kinds
import numpy as np
import sibling_kinds
import synthetic
import trials

import jumpfit


def match(found: Sequence[float], true: Sequence[float], tolerance: float) -> dict[int, int]:
    """Pairs each true jump with a found one within the tolerance, nearest first."""
    pairs: dict[int, int] = {}
    distances = [(abs(f - t), i, k) for i, t in enumerate(true) for k, f in enumerate(found)]
    for distance, i, k in sorted(distances):
        if distance <= tolerance and i not in pairs and k not in pairs.values():
            pairs[i] = k
    return pairs


def score_family(family: str, curves: int, seed: int, given: bool) -> dict[str, float]:
    random = np.random.default_rng([seed, synthetic.FAMILIES.index(family)])
    seen = defaultdict(list)
    for trial in range(curves):
        x, y, truth, gaps, sizes = synthetic.draw(random, family, trial, with_jumps=True)
        places = (x[gaps] + x[gaps + 1]) / 2
        curve = jumpfit.fit(x, y, at=places if given else None)
        pairs = match([jump.index for jump in curve.jumps], gaps, 2)
        lower, upper = curve.band(x)
        seen["F1"] += [1] * (2 * len(pairs)) + [0] * (len(gaps) + len(curve.jumps) - 2 * len(pairs))
        seen["RMSE"].append(np.sqrt(np.mean((curve(x) - truth) ** 2)))
        seen["curve covered"].append(np.mean((lower <= truth) & (truth <= upper)))
        for i, k in match([jump.index for jump in curve.jumps], gaps, 5).items():
            jump = curve.jumps[k]
            seen["size covered"].append(abs(jump.size - sizes[i]) <= 1.96 * jump.size_error)
            seen["place covered"].append(jump.interval[0] <= places[i] <= jump.interval[1])
            seen["width"].append(np.sum((x > jump.interval[0]) & (x < jump.interval[1])) + 1)
        x, y, *_ = synthetic.draw(random, family, trial, with_jumps=False)
        seen["false alarms"].append(not given and len(jumpfit.detect(x, y).jumps) > 0)
    return {name: (np.median if name == "width" else np.mean)(seen[name]) for name in seen}


def run_synthetic(arguments: argparse.Namespace) -> None:
    rows = {
        family: score_family(family, arguments.trials, arguments.seed, arguments.given)
        for family in arguments.families
    }
    names = [
        "F1",
        "false alarms",
        "RMSE",
        "curve covered",
        "size covered",
        "place covered",
        "width",
    ]
    rows["mean"] = {name: np.mean([row[name] for row in rows.values()]) for name in names}
    print(f"{'':12}" + "".join(f"{name:>15}" for name in names))
    for family, row in rows.items():
        print(f"{family:12}" + "".join(f"{row[name]:15.3f}" for name in names))


def read_series(folder: Path, name: str) -> np.ndarray:
    return np.genfromtxt(folder / f"{name}.csv", delimiter=",", skip_header=1).T


def run_real(_: argparse.Namespace) -> None:
    if "JUMPFIT_DATA" not in os.environ:
        print("real series: skipped, JUMPFIT_DATA is not set")
        return
    folder = Path(os.environ["JUMPFIT_DATA"])
    hits = total = false = 0
    for name, truth in json.loads((folder / "truth.json").read_text()).items():
        if not truth["blind"]:
            continue
        found = [jump.location for jump in jumpfit.detect(*read_series(folder, name)).jumps]
        pairs = match(found, truth["jumps"], truth["tolerance"])
        rest = [place for k, place in enumerate(found) if k not in pairs.values()]
        excused = match(rest, truth["optional_jumps"], truth["tolerance"]).values()
        wrong = [round(place, 3) for k, place in enumerate(rest) if k not in excused]
        missed = [place for i, place in enumerate(truth["jumps"]) if i not in pairs]
        if wrong or missed:
            print(f"  {name}: missed {missed}, false {wrong}")
        hits, total, false = hits + len(pairs), total + len(truth["jumps"]), false + len(wrong)
    print(f"real series: {hits} of {total} jumps found, {false} false")


def is_solved(x: np.ndarray, y: np.ndarray, gaps: Sequence[int]) -> bool:
    return hard_kinds.is_right([jump.index for jump in jumpfit.detect(x, y).jumps], gaps)


def run_hard(arguments: argparse.Namespace) -> None:
    if "JUMPFIT_CASES" in os.environ:
        folder = Path(os.environ["JUMPFIT_CASES"])
        cases = json.loads((folder / "expected.json").read_text())
        wrong = [name for name in cases if not is_solved(*read_series(folder, name), cases[name])]
        print(f"fixed hard cases: {len(cases) - len(wrong)} of {len(cases)} right; wrong: {wrong}")
    else:
        print("fixed hard cases: skipped, JUMPFIT_CASES is not set")
    draws = range(arguments.seed, arguments.seed + arguments.draws)
    shares = {
        name: np.mean([is_solved(*make(np.random.default_rng(seed))) for seed in draws])
        for name, make in hard_kinds.KINDS.items()
    }
    imperfect = ", ".join(f"{name} {share:.2f}" for name, share in shares.items() if share < 1)
    print(f"fresh hard kinds: {sum(shares.values()):.1f} of {len(shares)} right; {imperfect}")


def run_kinds(which: trials.Kinds, arguments: argparse.Namespace) -> None:
    score = which.score(arguments.draws, arguments.seed, arguments.only)
    for group, shares in score.shares.items():
        print(f"{group}: mean {score.mean(group):.3f}, worst {min(shares.values()):.2f}")
        for name, share in shares.items():
            print(f"  {share:.2f} {name}")
    real, claimed = sum(score.confident), len(score.confident)
    if claimed:
        print(f"jumps above {trials.CONFIDENT}: {real} of {claimed} real, {real / claimed:.2%}")


def run_short(arguments: argparse.Namespace) -> None:
    shares = {
        samples: trials.share_of_sure_alarms(samples, 100 * arguments.draws, arguments.seed)
        for samples in range(8, 21)
    }
    worst = max(shares, key=lambda samples: shares[samples])
    print(
        f"white noise of 8 to 20 samples with a jump above 0.999: "
        f"{np.mean(list(shares.values())):.3%}; at worst {shares[worst]:.3%}, with {worst} samples"
    )


def main() -> None:
    parts: dict[str, Callable[[argparse.Namespace], None]] = {
        "synthetic": run_synthetic,
        "real": run_real,
        "hard": run_hard,
        "kinds": partial(run_kinds, kinds.KINDS),
        "siblings": partial(run_kinds, sibling_kinds.KINDS),
        "short": run_short,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--families", nargs="+", default=synthetic.FAMILIES)
    parser.add_argument("--trials", type=int, default=1200, help="curves of each sort per family")
    parser.add_argument("--draws", type=int, default=100, help="fresh draws of each kind")
    parser.add_argument("--only", nargs="+", default=(), help="groups or names of kinds to run")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--given", action="store_true", help="fit at the true positions")
    arguments = parser.parse_args()
    for part in arguments.parts:
        parts[part](arguments)


if __name__ == "__main__":
    main()
