"""The small networks behind the guesses. `python -m training.guessing` rebuilds them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from ....resources import RESOURCES

FORMAT_VERSION = 1
MODELS = RESOURCES / "models"

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Network:
    """Dense layers with rectifiers between them."""

    weights: tuple[Floats, ...]
    biases: tuple[Floats, ...]

    def __call__(self, features: Floats) -> Floats:
        values = features
        for weight, bias in zip(self.weights[:-1], self.biases, strict=False):
            values = np.maximum(values @ weight + bias, 0)
        return values @ self.weights[-1] + self.biases[-1]

    def arrays(self) -> dict[str, Floats]:
        layers = enumerate(zip(self.weights, self.biases, strict=True))
        return {
            f"{kind}{layer}": array
            for layer, pair in layers
            for kind, array in zip(("weight", "bias"), pair, strict=True)
        }

    @classmethod
    def of_arrays(cls, arrays: Mapping[str, Floats]) -> Self:
        layers = range(len(arrays) // 2)
        return cls(
            tuple(arrays[f"weight{layer}"] for layer in layers),
            tuple(arrays[f"bias{layer}"] for layer in layers),
        )


def log_softmax(scores: Floats) -> Floats:
    """Scores along the last axis as log probabilities."""
    shifted: Floats = scores - scores.max(axis=-1, keepdims=True)
    total: Floats = np.exp(shifted).sum(axis=-1, keepdims=True)
    return shifted - np.log(total)


def save_arrays(name: str, arrays: Mapping[str, Floats]) -> None:
    halved = {key: array.astype(np.float16) for key, array in arrays.items()}
    np.savez_compressed(
        MODELS / f"{name}.npz", allow_pickle=False, version=FORMAT_VERSION, **halved
    )
    shipped_arrays.cache_clear()


@cache
def shipped_arrays(name: str) -> dict[str, Floats]:
    with np.load(MODELS / f"{name}.npz") as stored:
        if stored["version"] != FORMAT_VERSION:
            raise ValueError(f"{name}.npz has version {stored['version']}, not {FORMAT_VERSION}")
        return {key: stored[key].astype(np.float32) for key in stored if key != "version"}


def shipped_network(name: str) -> Network:
    return Network.of_arrays(shipped_arrays(name))
