"""The network beside ONNX Runtime and PyTorch, on the same weights and one thread.

Needs onnxruntime, onnx, torch and safetensors. Our times are those of the whole public call, with
the features and the noise model; the peers' are those of the layers alone.
"""

import argparse
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnxruntime
import safetensors.torch
import torch
from onnxruntime import quantization

import jumpfit

FEATURES = 8
JOBS = {"one signal of 40": (1, 40), "256 signals of 40": (256, 40), "one of 20,000": (1, 20_000)}


class Row(NamedTuple):
    job: str
    peer: str
    ours: float  # seconds per sample
    theirs: float


class Network(torch.nn.Module):
    """The detector as docs/model-format.md describes it, on [signal, feature, gap]."""

    def __init__(self, model: jumpfit.Model) -> None:
        super().__init__()
        tensors = safetensors.torch.load(model.to_bytes())
        self.layers = torch.nn.ModuleList(
            torch.nn.ModuleList(self.conv(tensors, f"conv{taps}.{layer}") for taps in (3, 5))
            for layer in range(len(tensors) // 4)
        )

    @staticmethod
    def conv(tensors: dict[str, torch.Tensor], name: str) -> torch.nn.Conv1d:
        inputs, taps, outputs = tensors[f"{name}.weight"].shape
        conv = torch.nn.Conv1d(inputs, outputs, taps, padding=taps // 2)
        conv.weight.data = tensors[f"{name}.weight"].permute(2, 0, 1).contiguous()
        conv.bias.data = tensors[f"{name}.bias"].clone()
        return conv

    def forward(self, features: torch.Tensor) -> torch.Tensor:
        hidden: list[torch.Tensor] = []
        for layer in self.layers[:-1]:
            inputs = torch.cat(hidden, 1) if hidden else features
            sums = torch.cat([conv(inputs) for conv in layer], 1)
            hidden.append(torch.relu(1 - (sums - 1).abs()))
        return sum(conv(hidden[-1]) for conv in self.layers[-1])[:, 0]


def best_time(call: Callable[[], Any], budget: float) -> float:
    """The least CPU time of one call, over at least two calls and `budget` seconds."""
    times: list[float] = []
    while len(times) < 2 or sum(times) < budget:
        start = time.thread_time()
        call()
        times.append(time.thread_time() - start)
    return min(times)


def onnx_sessions(network: Network) -> dict[str, onnxruntime.InferenceSession]:
    """float32, and int8 with static scales, which is ONNX Runtime's fastest form."""

    class Calibration(quantization.CalibrationDataReader):
        batches = iter([{"features": torch.randn(16, FEATURES, 39).numpy()}])

        def get_next(self) -> dict[str, Any] | None:
            return next(self.batches, None)

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    with tempfile.TemporaryDirectory() as folder:
        paths = {kind: Path(folder, f"{kind}.onnx") for kind in ("float32", "int8")}
        torch.onnx.export(
            network,
            (torch.zeros(1, FEATURES, 39),),
            paths["float32"],
            input_names=["features"],
            dynamic_axes={"features": {0: "signals", 2: "gaps"}},
            dynamo=False,
        )
        quantization.quantize_static(
            paths["float32"],
            paths["int8"],
            Calibration(),
            quant_format=quantization.QuantFormat.QOperator,
            activation_type=quantization.QuantType.QUInt8,
            per_channel=True,
        )
        return {kind: onnxruntime.InferenceSession(path, options) for kind, path in paths.items()}


def our_call(model: jumpfit.Model, signals: int, samples: int) -> Callable[[], Any]:
    drawn = [jumpfit.generate_signal(k, samples, height=1.2, noise=0.3) for k in range(signals)]
    xs, ys = (np.array([signal[axis] for signal in drawn]) for axis in (0, 1))
    if signals == 1:
        return partial(jumpfit.detect, xs[0], ys[0], method="network", model=model)
    return partial(jumpfit.detect_many, xs, ys, threads=1, method="network", model=model)


def inference(model: jumpfit.Model, budget: float = 1, bfloat16: bool = True) -> Iterator[Row]:
    torch.set_num_threads(1)
    sessions = onnx_sessions(Network(model).eval())
    halved = Network(model).eval().bfloat16().requires_grad_(False)
    for job, (signals, samples) in JOBS.items():
        features = torch.randn(signals, FEATURES, samples - 1)  # the peers' time ignores the values
        peers = {
            f"ONNX Runtime {kind}": partial(session.run, None, {"features": features.numpy()})
            for kind, session in sessions.items()
        }
        ours = best_time(our_call(model, signals, samples), budget) / (signals * samples)
        for peer, call in peers.items():
            yield Row(job, peer, ours, best_time(call, budget) / (signals * samples))
        if bfloat16:
            # Emulated, the whole job would take minutes, so a part of it is timed.
            native = torch.ops.mkldnn._is_mkldnn_bf16_supported()
            part = (features if native else features[:16, :, :999]).bfloat16()
            theirs = best_time(partial(halved, part), budget) / (len(part) * (part.shape[2] + 1))
            yield Row(job, "PyTorch bfloat16", ours, theirs)


def training(model: jumpfit.Model, steps: int = 6, batch_size: int = 64) -> Iterator[Row]:
    torch.set_num_threads(1)
    network = Network(model)
    adam = torch.optim.Adam(network.parameters(), 1e-4)
    features, answers = torch.randn(batch_size, FEATURES, 39), torch.randint(39, (batch_size,))

    def their_steps() -> None:
        for _ in range(steps):
            adam.zero_grad()
            torch.nn.functional.cross_entropy(network(features), answers).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1)
            adam.step()

    signals = [jumpfit.generate_signal(seed) for seed in range(batch_size)]
    settings = {"steps": steps, "batch_size": batch_size, "learning_rate": 1e-4, "threads": 1}
    our_steps = partial(jumpfit.train, signals, model=model, **settings)
    ours, theirs = (best_time(c, 0) / (steps * batch_size * 40) for c in (our_steps, their_steps))
    yield Row("training", "PyTorch float32", ours, theirs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", help="a model file, instead of the built-in model")
    parser.add_argument("--budget", type=float, default=1, help="seconds for each timing")
    parser.add_argument("--skip-bfloat16", action="store_true", help="it is slow where emulated")
    arguments = parser.parse_args()
    model = jumpfit.Model.load(arguments.model) if arguments.model else jumpfit.Model.builtin()
    print("| Job | Peer | jumpfit, µs per sample | Peer | Ratio |\n|---|---|---|---|---|")
    for rows in (inference(model, arguments.budget, not arguments.skip_bfloat16), training(model)):
        for job, peer, ours, theirs in rows:
            figures = f"{ours * 1e6:.1f} | {theirs * 1e6:.1f} | {theirs / ours:.2f}"
            print(f"| {job} | {peer} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
