import pickle

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import jumpfit

SMALL = {"width": 4, "depth": 3, "batch_size": 8, "seed": 1}


def probabilities(model):
    x, y, _ = jumpfit.generate_signal(seed=3)
    return jumpfit.detect(x, y, method="network", model=model).gap_probability


def test_the_network_finds_a_generated_jump():
    x, y, index = jumpfit.generate_signal(seed=5, height=5, noise=0.01)
    assert jumpfit.detect(x, y, "network").jumps[0].index == index


def test_saving_loading_and_pickling(tmp_path):
    model, path = jumpfit.Model.builtin(), tmp_path / "copy.safetensors"
    model.save(path)
    assert path.read_bytes() == model.to_bytes()
    for same in (path, str(path), jumpfit.Model.load(path), pickle.loads(pickle.dumps(model))):
        assert_array_equal(probabilities(same), probabilities(None))


def test_bad_model_files(tmp_path):
    with pytest.raises(OSError, match="absent"):
        jumpfit.Model.load(tmp_path / "absent")
    with pytest.raises(ValueError):
        jumpfit.Model.from_bytes(jumpfit.Model.builtin().to_bytes()[:-9])
    with pytest.raises(ValueError, match="NUL"):
        jumpfit.Model.builtin().save(f"{tmp_path}/a\0b")


def test_training_is_seeded_and_shows_a_bar(capsys):
    model = jumpfit.train(steps=5, progress=True, **SMALL)
    assert "100%" in capsys.readouterr().err
    assert model.to_bytes() == jumpfit.train(steps=5, **SMALL).to_bytes()
    assert model.parameter_count < jumpfit.Model.builtin().parameter_count


def test_training_on_labelled_signals_lowers_the_loss():
    signals = [jumpfit.generate_signal(seed, height=3) for seed in range(32)]
    losses = []
    start = jumpfit.train(steps=1, **SMALL)
    settings = {"steps": 150, "batch_size": 8, "learning_rate": 0.01}
    jumpfit.train(signals, model=start, progress=lambda _, loss: losses.append(loss), **settings)
    assert losses[-1] < np.nanmax(losses) / 2


def test_a_bad_signal_is_named():
    good = jumpfit.generate_signal()
    with pytest.raises(ValueError, match="signal 1: index is -1"):
        jumpfit.train([good, (*good[:2], -1)])
