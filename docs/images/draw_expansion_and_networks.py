"""Draws expansion.png, jump-regression.png and forecasting.png beside this file."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

import jumpfit

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "examples"))
from burgers import CENTERS, glimm, van_der_corput  # noqa: E402

BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "0.7"
NETWORKS = (("plain network", 0, ORANGE), ("jump block", None, BLUE))


def panels(count: int) -> Any:
    return plt.subplots(1, count, figsize=(9, 3), layout="constrained")[1]


def draw_expansion() -> None:
    function, samples = panels(2)
    x = np.linspace(-4, 4, 400)
    function.plot(x, np.exp(-1 / x**2), color=GREY, linewidth=4, label="exp(-1/x²)")
    for sigma, color in (2, ORANGE), (1, BLUE), (0.01, GREEN):
        expansion = jumpfit.expand(lambda x: np.exp(-1 / x**2), sigma=sigma, degree=10)
        function.plot(x, expansion(x), color=color, label=f"sigma {sigma}")
    function.set(title="A function without a Taylor series, degree 10", ylim=(-0.1, 1.5))
    function.legend(ncols=2, loc="upper center")

    random = np.random.default_rng(0)
    x = random.uniform(-2, 2, 600)
    y = np.where(x < 0, np.sin(2 * x), 1.5 * np.cos(2 * x)) + random.normal(0, 0.15, len(x))
    samples.plot(x, y, ".", color=GREY, markersize=3)
    for side, end in ("left", -1), ("right", 1):
        grid = np.linspace(0, end)
        samples.plot(grid, jumpfit.expand(y, 0, 0.3, 2, x=x, side=side)(grid), color=BLUE)
    sizes, errors = jumpfit.expand_jump(y, 0, 0.3, 2, x=x)
    samples.set_title(f"Samples from each side: a jump of {sizes[0]:.2f} ± {errors[0]:.2f}")


def draw_regression() -> None:
    line, *maps = panels(3)
    random = np.random.default_rng(0)
    x = random.random(4000)
    y = np.sin(10 * (x - 0.5)) + (x > 0.5) + random.normal(0, 0.05, len(x))
    close = np.linspace(0.46, 0.54, 2000)
    line.plot(x, y, ".", color=GREY, markersize=3)
    line.set(title="Close to a jump on a line", xlim=(0.46, 0.54), ylim=(-0.6, 1.6))

    def surface(points: Any) -> Any:
        u, v = points.T
        return np.sin(4 * u) * np.cos(3 * v) + (np.hypot(u - 0.5, v - 0.5) < 0.3)

    points = random.random((8000, 2))
    grid = np.indices((300, 300)).reshape(2, -1).T / 299
    for (name, gates, color), ax in zip(NETWORKS, maps):
        regressor = jumpfit.JumpRegressor(gates=gates)
        line.plot(close, regressor.fit(x, y).predict(close), color=color, label=name)
        error = abs(regressor.fit(points, surface(points)).predict(grid) - surface(grid))
        style = {"extent": (0, 1, 0, 1), "origin": "lower", "cmap": "Greys", "vmax": 0.3}
        image = ax.imshow(error.reshape(300, 300).T, vmin=0, **style)
        ax.set_title(f"Error on a surface: {name}")
    line.legend()
    plt.colorbar(image, ax=maps, shrink=0.8, extend="max")


def draw_forecast() -> None:
    history, last = panels(2)
    states = glimm(0.5 + 0.5 * np.sin(2 * np.pi * CENTERS), van_der_corput(600))
    last.plot(CENTERS, states[500], ":", color="0.4", label="last known state, t = 1")
    last.plot(CENTERS, states[600], color=GREY, linewidth=4, label="Glimm scheme")
    for name, gates, color in NETWORKS:
        future = jumpfit.Forecaster(gates=gates).fit(states[:401]).forecast(100, states[:501])
        last.plot(CENTERS, future[-1], ".-", color=color, linewidth=1, markersize=4, label=name)
    last.set(title="The shock at t = 1.2", xlabel="x", ylabel="u", xlim=(0, 0.4))
    last.legend()
    history.imshow(
        np.vstack([states[:501], future]), extent=(0, 1, 0, 1.2), origin="lower", aspect="auto"
    )
    history.axhline(1, color="white", linestyle="--", linewidth=1)
    history.set(title="The scheme up to t = 1, then the forecast", xlabel="x", ylabel="t")


def main() -> None:
    plt.rcParams.update({"font.size": 9, "axes.titlesize": 9, "legend.frameon": False})
    pictures = {
        "expansion": draw_expansion,
        "jump-regression": draw_regression,
        "forecasting": draw_forecast,
    }
    for name, draw in pictures.items():
        draw()
        plt.savefig(HERE / f"{name}.png", dpi=100, pil_kwargs={"optimize": True})
        plt.close()


if __name__ == "__main__":
    main()
