"""Rebuild and measure the models of origin and tune type: `python -m training.origins`.

Groups of variants are dealt into three sets: one to learn from, one to calibrate on, and one that
is only scored. The model that was scored is the one that ships.
"""

import warnings
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from doinu.core.analysis.viewpoints import Ints
from doinu.core.classification.origins.features import features_of
from doinu.core.classification.origins.model import QUESTIONS, RECORDS, VERSION, Record, Records
from doinu.core.music.guessing.network import (
    Floats,
    Network,
    log_softmax,
    save_arrays,
    shipped_network,
)

from .folk_tunes import FolkTune, folk_tunes, resembling, variant_groups

CALIBRATED, SCORED = 0.1, 0.2  # shares of the groups
WIDTH, PENALTY, ROUNDS = 96, 0.1, 30
BINS = 10


class Split(NamedTuple):
    learned: NDArray[np.bool_]
    calibrated: NDArray[np.bool_]
    scored: NDArray[np.bool_]


def split(tunes: list[FolkTune]) -> Split:
    groups = variant_groups(tunes)
    lots = np.random.default_rng(0).random(groups.max() + 1)[groups]
    scored, held_out = lots < SCORED, lots < SCORED + CALIBRATED
    return Split(~held_out & ~resembling(tunes, held_out), held_out & ~scored, scored)


def learn(features: Floats, labels: Ints) -> Network:
    mean = features.mean(axis=0)
    model = MLPClassifier((WIDTH,), alpha=PENALTY, max_iter=ROUNDS, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(features - mean, labels)
    (first, last), (hidden, output) = model.coefs_, model.intercepts_
    return Network((first, last), (hidden - mean @ first, output))


def calibrated(network: Network, features: Floats, labels: Ints) -> Network:
    """Temperature scaling (Guo and others, 2017), folded into the last layer."""
    scores = network(features)

    def loss(scale: Floats) -> float:
        return float(-log_softmax(scale * scores)[np.arange(len(labels)), labels].mean())

    scale = float(minimize(loss, [1.0]).x[0])
    (first, last), (hidden, output) = network.weights, network.biases
    return Network((first, scale * last), (hidden, scale * output))


def measure(network: Network, features: Floats, labels: Ints, classes: list[str]) -> Record:
    shares = np.exp(log_softmax(network(features)))
    is_right, confidence = shares.argmax(axis=1) == labels, shares.max(axis=1)
    recalls = np.bincount(labels, is_right) / np.bincount(labels)
    gaps = np.bincount((confidence * BINS).astype(int).clip(max=BINS - 1), confidence - is_right)
    figures = is_right.mean(), recalls.mean(), np.bincount(labels).max() / len(labels)
    accuracy, balanced, baseline = (round(float(each), 4) for each in figures)
    error = round(float(abs(gaps).sum() / len(labels)), 4)
    by_class = dict(zip(classes, recalls.round(4).tolist(), strict=True))
    return Record(classes, len(labels), accuracy, balanced, baseline, error, by_class)


def main() -> None:
    tunes = folk_tunes()
    sets = split(tunes)
    features = np.array([features_of(tune.line.pitches, tune.line.onsets) for tune in tunes])
    records = {}
    for question in QUESTIONS:
        names = np.array([tune.classes[question] for tune in tunes])
        classes = sorted(set(names.tolist()) - {""})
        labels = np.searchsorted(classes, names)
        learned, calibrating, scored = (
            (features[chosen], labels[chosen]) for chosen in (each & (names != "") for each in sets)
        )
        save_arrays(f"tune-{question}", calibrated(learn(*learned), *calibrating).arrays())
        network = shipped_network(f"tune-{question}")
        records[question] = measure(network, *scored, classes)
        print(f"{question}, from {len(learned[1])} tunes: {records[question]}")
    text = msgspec.json.format(msgspec.json.encode(Records(VERSION, records)))
    RECORDS.write_bytes(text + b"\n")


if __name__ == "__main__":
    main()
