"""Jump sizes at known cutoffs, beside published estimates; docs/fit.md has the figures.

JUMPFIT_DATA names the folder of real series.
"""

import json
import os
from pathlib import Path

from accuracy import read_series

import jumpfit


def main() -> None:
    if "JUMPFIT_DATA" not in os.environ:
        print("regression discontinuity: skipped, JUMPFIT_DATA is not set")
        return
    folder = Path(os.environ["JUMPFIT_DATA"])
    for name, truth in json.loads((folder / "truth.json").read_text()).items():
        estimates = [each for each in truth.get("published_size", []) if "se" in each]
        if not estimates or not truth["jumps"]:
            continue
        jump = jumpfit.fit(*read_series(folder, name), at=truth["jumps"]).jumps[0]
        print(f"{name}: {jump.size:.3f} ± {jump.size_error:.3f}")
        for each in estimates:
            distance = (jump.size - each["value"]) / each["se"]
            print(f"  {distance:+.1f} errors from {each['value']} ± {each['se']}, {each['how']}")


if __name__ == "__main__":
    main()
