"""Two field jobs on simulated series: a station's offsets and velocity, and a log's repair.

python tests/bench/known_and_repaired.py [DRAWS]
"""

import sys

import numpy as np

import jumpfit

YEAR = 365.25
VELOCITY = 3 / YEAR  # per day
OFFSET = 5.0  # in deviations of the noise
EFFECT = 0.5
LOG_NOISE = 0.3
Z_95 = 1.96


def flicker(random, count):
    """Noise of deviation 1 whose power falls as 1 / frequency. It is cut from a longer stretch."""
    spectrum = np.fft.rfft(random.normal(size=4 * count))
    spectrum[1:] /= np.sqrt(np.arange(1, len(spectrum)))
    noise = np.fft.irfft(spectrum)[:count]
    return (noise - noise.mean()) / noise.std()


def station(seed):
    """Ten years of daily positions: (day, y, covariate, known position, unknown position)."""
    random = np.random.default_rng([1, seed])
    day = np.arange(3653.0)
    known, unknown = random.permutation([random.integers(400, 1600), random.integers(2000, 3200)])
    load = random.normal(size=len(day))
    phases = random.uniform(0, 2 * np.pi, 2)
    y = VELOCITY * day + EFFECT * load + OFFSET * (day >= known) - OFFSET * (day >= unknown)
    y += 2 * np.sin(2 * np.pi * day / YEAR + phases[0]) + np.sin(4 * np.pi * day / YEAR + phases[1])
    y += (random.normal(size=len(day)) + flicker(random, len(day))) / np.sqrt(2)
    return day, y, load, known, unknown


def judge_station(seed):
    """Whether both offsets are reported, and whether each 95% interval holds its true value."""
    day, y, load, known, unknown = station(seed)
    curve = jumpfit.fit(
        day,
        y,
        at=[known],
        search=True,
        period=[YEAR, YEAR / 2],
        trend="common-slope",
        covariates=load,
    )
    given = [jump for jump in curve.jumps if jump.given and jump.location == known]
    found = [jump for jump in curve.jumps if not jump.given and abs(jump.location - unknown) < 2]
    segment, effect = curve.segments[0], curve.effects[0]
    return {
        "both offsets reported": bool(given and found),
        "no other jump": len(curve.jumps) == len(given + found),
        "velocity covered": abs(segment.slope - VELOCITY) < Z_95 * segment.slope_error,
        "given size covered": any(abs(j.size - OFFSET) < Z_95 * j.size_error for j in given),
        "found size covered": any(abs(j.size + OFFSET) < Z_95 * j.size_error for j in found),
        "effect covered": abs(effect.value - EFFECT) < Z_95 * effect.error,
    }


def log_with_dips(seed):
    """Ten dips of 5 that decay over 10 samples."""
    random = np.random.default_rng([2, seed])
    row = np.arange(2000)
    y = 20 + random.normal(0, LOG_NOISE, len(row))
    for start in 100 + 180 * np.arange(10) + random.integers(0, 80, 10):
        y[start:] -= 5 * np.exp(-(row[start:] - start) / 10)
    return y


def log_with_stretches(seed):
    """Hourly readings on a daily cycle, with three stretches that are frozen or at zero."""
    random = np.random.default_rng([3, seed])
    hour = np.arange(2000)
    y = 20 + 3 * np.sin(2 * np.pi * hour / 24) + random.normal(0, LOG_NOISE, len(hour))
    for start in 200 + 550 * np.arange(3) + random.integers(0, 300, 3):
        y[start : start + random.integers(10, 100)] = random.choice([0, y[start - 1]])
    return y


def ends_on_the_data(y):
    return abs(jumpfit.fit(y).corrected[-1] - y[-1]) < LOG_NOISE


def judge_repairs(seed):
    return {
        "back on the data after dips": ends_on_the_data(log_with_dips(seed)),
        "back on the data after stretches": ends_on_the_data(log_with_stretches(seed)),
    }


def counts(judge, draws):
    """For each of the judge's questions, in how many draws the answer is yes."""
    verdicts = [judge(seed) for seed in range(draws)]
    return {name: sum(verdict[name] for verdict in verdicts) for name in verdicts[0]}


def main():
    draws = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    for judge in (judge_station, judge_repairs):
        for name, count in counts(judge, draws).items():
            print(f"{name}: {count} of {draws}")


if __name__ == "__main__":
    main()
