"""Training a small network to choose one option of many, by Adam on the cross-entropy."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from doinu.core.learning.adam import Adam
from doinu.core.music.guessing.line import Ints, floats
from doinu.core.music.guessing.network import Floats, Network, log_softmax

_LEARNING_RATE = 3e-3


@dataclass(frozen=True)
class Choices:
    """Each case has one row of features and many outputs, or a row for each option and one."""

    features: Floats  # cases, (options,) features
    answers: Ints


@dataclass(frozen=True)
class Recipe:
    layers: tuple[int, ...]  # the hidden sizes, then the outputs
    epochs: int
    batch: int
    decay: float = 0.05
    dropout: float = 0.1  # of the first hidden layer


def fit(choices: Choices, recipe: Recipe) -> Network:
    random = np.random.default_rng(0)
    shapes = list(pairwise((choices.features.shape[-1], *recipe.layers)))
    network = Network(
        tuple(random.standard_normal(shape, np.float32) / shape[0] ** 0.5 for shape in shapes),
        tuple(np.zeros(outputs, np.float32) for _, outputs in shapes),
    )
    adam = Adam((*network.weights, *network.biases), recipe.decay)
    cases = len(choices.answers)
    batches = [
        batch
        for _ in range(recipe.epochs)
        for batch in np.array_split(random.permutation(cases), max(1, cases // recipe.batch))
    ]
    for step, batch in enumerate(batches, 1):
        rate = _LEARNING_RATE * min(step / 50, 1 - (step - 1) / len(batches))
        some = Choices(choices.features[batch], choices.answers[batch])
        adam.step(_gradients(network, some, recipe.dropout, random), rate)
    return network


def _gradients(
    network: Network, choices: Choices, dropout: float, random: np.random.Generator
) -> list[Floats]:
    """For the weights and then the biases."""
    inputs = [choices.features.reshape(-1, choices.features.shape[-1])]
    gates: list[Floats] = []
    for weight, bias in zip(network.weights[:-1], network.biases, strict=False):
        sums = inputs[-1] @ weight + bias
        gate = (sums > 0).astype(np.float32)
        if not gates:
            gate *= (random.random(sums.shape, np.float32) >= dropout) / np.float32(1 - dropout)
        gates.append(gate)
        inputs.append(sums * gate)
    scores = inputs[-1] @ network.weights[-1] + network.biases[-1]

    cases = len(choices.answers)
    # The floor keeps out denormal numbers, which are slow.
    error = floats(np.exp(np.maximum(log_softmax(scores.reshape(cases, -1)), -30)))
    error[np.arange(cases), choices.answers] -= 1
    error = floats(error.reshape(scores.shape) / cases)
    weights: list[Floats] = []
    biases: list[Floats] = []
    for layer in reversed(range(len(inputs))):
        weights.insert(0, inputs[layer].T @ error)
        biases.insert(0, error.sum(axis=0))
        if layer:
            error = error @ network.weights[layer].T * gates[layer - 1]
    return weights + biases


def describe(network: Network, choices: Choices) -> str:
    cases = len(choices.answers)
    chances = log_softmax(network(choices.features).reshape(cases, -1))
    right = np.mean(chances.argmax(axis=1) == choices.answers)
    return f"{right:.1%} right, loss {-chances[np.arange(cases), choices.answers].mean():.3f}"
