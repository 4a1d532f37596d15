import numpy as np
import pytest

from doinu.core.music.guessing import network
from training.choosers import Choices, Recipe, fit


@pytest.fixture
def models(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "MODELS", tmp_path)
    return tmp_path


def test_a_trained_network_still_chooses_well_after_saving(models):
    options = np.random.default_rng(1).normal(size=(1200, 4, 1)).astype(np.float32)
    nearest_zero = np.abs(options[..., 0]).argmin(axis=1)
    trained = fit(
        Choices(options[:1000], nearest_zero[:1000]), Recipe((16, 1), epochs=20, batch=20)
    )
    network.save_arrays("nearest", trained.arrays())
    chosen = network.shipped_network("nearest")(options[1000:])[..., 0].argmax(axis=1)
    assert np.mean(chosen == nearest_zero[1000:]) > 0.9


def test_a_model_in_another_format_is_refused(models):
    np.savez(models / "later.npz", version=network.FORMAT_VERSION + 1)
    with pytest.raises(ValueError, match="version"):
        network.shipped_network("later")
