"""What is learned from a collection: a model, and how well its kind did on works held out."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import compress
from pathlib import Path

import numpy as np

from ....resources import RESOURCES
from ...messages import DoinuError
from ...progress import Progress, unwatched
from .description import Description
from .examples import Examples
from .fitting import fit
from .model import Model
from .storage import DAMAGE, load_arrays, save_arrays
from .texture import Flags
from .thesis import COLUMNS, Floats
from .trial import Trial, folds_of
from .vocabulary import Vocabulary

SHIPPED = RESOURCES / "models" / "composers.npz"
_SAME_PIECE = 0.08  # between interval matrices, which differ by 2 at most


@dataclass(frozen=True, eq=False)
class Knowledge:
    model: Model
    trial: Trial
    refused: Flags  # the held-out pieces that were called unlike anything known
    table: Floats  # the thesis's features of each piece, from which its classifiers learn

    def has_learned(self, piece: Description) -> bool:
        """Whether it is one of the collection's pieces, in this edition or a close one."""
        differences = abs(self.table - piece.thesis)[:, COLUMNS["matrix"]].sum(axis=1)
        return bool(differences.min() < _SAME_PIECE)

    def save(self, path: Path) -> None:
        arrays = self.model._asdict() | self.model.vocabulary._asdict() | vars(self.trial)
        arrays |= {"refused": self.refused, "table": self.table.astype(np.float32)}
        arrays["weights"] = self.model.weights.astype(np.float16)
        save_arrays(path, {name: arrays[name] for name in _STORED})

    @classmethod
    def load(cls, path: Path) -> "Knowledge":
        arrays = load_arrays(path)
        traits, spread, weights, biases, prior, limits, classes, *trial, refused, table = (
            arrays[name] for name in _STORED
        )
        model = Model(Vocabulary(traits, spread), weights.astype(float), biases, prior, limits)
        return cls(model, Trial(tuple(classes.tolist()), *trial), refused, table.astype(float))


_STORED = (
    *("traits", "spread", "weights", "biases", "prior", "limits"),
    *("classes", "labels", "works", "probabilities", "refused", "table"),
)


@cache
def shipped_knowledge() -> Knowledge:
    try:
        return Knowledge.load(SHIPPED)
    except DAMAGE as error:
        raise DoinuError("composers-model-damaged") from error


def learn(
    examples: Examples, cache: Path | None = None, progress: Progress = unwatched
) -> Knowledge:
    place = cache and cache / f"model-{examples.fingerprint}.npz"
    with suppress(*DAMAGE):
        if place:
            return Knowledge.load(place)
    trial, refused = trial_of(examples, progress)
    model = model_of(examples, np.ones(len(refused), bool), lambda *_: progress(0, 0))
    knowledge = Knowledge(model, trial, refused, examples.table)
    with suppress(DoinuError, OSError):  # without a cache it is only slower
        if place:
            knowledge.save(place)
    return knowledge


def trial_of(examples: Examples, progress: Progress = unwatched) -> tuple[Trial, Flags]:
    """And which pieces were refused. Every choice of `fit` is made again inside each fold."""
    labels, works = examples.labels, examples.works
    probabilities = np.zeros((len(labels), len(examples.classes)))
    refused = np.zeros(len(labels), bool)
    folds = list(folds_of(labels, works))
    for done, held_out in enumerate(folds):
        model = model_of(examples, ~held_out, lambda *_, done=done: progress(done, len(folds)))
        for index in np.flatnonzero(held_out).tolist():
            piece = examples.pieces[index].description
            probabilities[index], refused[index] = model.probabilities(piece), model.doubt(piece)
    progress(len(folds), len(folds))
    return Trial(examples.classes, labels, works, probabilities), refused


def model_of(examples: Examples, chosen: Flags, progress: Progress = unwatched) -> Model:
    pieces = [piece.description for piece in compress(examples.pieces, chosen)]
    labels, works = examples.labels[chosen], examples.works[chosen]
    return fit(pieces, labels, works, len(examples.classes), progress)
