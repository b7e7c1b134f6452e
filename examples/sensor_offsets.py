"""Repairs a temperature log: the offsets of two recalibrations, and a dip that recovers."""

import numpy as np
import pandas as pd

import jumpfit

# Four weeks of hourly readings: a daily cycle, slow weather, noise and a gap.
times = pd.date_range("2024-05-01", periods=28 * 24, freq="60min", tz="Europe/Berlin")
days = np.arange(len(times)) / 24
noise = np.random.default_rng(0).normal(0, 0.15, len(times))
true = pd.Series(15 + 3 * np.sin(2 * np.pi * days) + 2 * np.sin(days / 5) + noise, times)
log = true.copy()
log["2024-05-09 10:00":] += 1.8
log["2024-05-21 15:00":] -= 2.5
log -= np.where(days >= 17, 4 * np.exp(-np.abs(days - 17) / 0.25), 0)  # a door was left open
log["2024-05-14 02:00":"2024-05-14 09:00"] = np.nan

curve = jumpfit.fit(log, period="1D")
print(curve)

repaired = curve.corrected  # a Series on the log's own index
print(f"largest error before: {(log - true).abs().max():.2f}")
print(f"largest error after: {(repaired - true).abs().max():.2f}")
