"""The six methods on the same stratified folds, sharing each fold's sub-problems."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import msgspec
import numpy as np
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from ...formats.folders import reason_for
from ...messages import DoinuError
from ...parallel import in_parallel
from ...progress import Progress, unwatched
from .catalogue import BASE_CLASSIFIERS, pairwise
from .classifier import Flags, Floats, dealt
from .estimators import DYNOVO, VALIDATION_FOLDS
from .names import METHODS, NEIGHBOURS, POOL
from .subproblems import Subproblems
from .table import Table

_VERSION = 1  # of kept folds: raise it when a method's answers change
_MOST_VALUES = 50  # of a nominal attribute; the rarest share one indicator


@dataclass(frozen=True)
class Study:
    bases: tuple[str, ...] = POOL  # plain OVO takes the first
    folds: int = 10
    repeats: int = 1
    neighbours: int = NEIGHBOURS
    seed: int = 0


@dataclass(frozen=True)
class Tally:
    """Sums over the held-out rows of a fold."""

    rows: int
    right: dict[str, int]  # by method, and by base classifier under plain OVO
    subproblems: dict[str, int]


@dataclass(frozen=True)
class Result:
    table: Table
    folds: Sequence[Tally]

    def accuracy(self, name: str) -> float:
        return sum(fold.right[name] for fold in self.folds) / self._rows

    def subproblems(self, method: str) -> float:
        return sum(fold.subproblems[method] for fold in self.folds) / self._rows

    @property
    def _rows(self) -> int:
        return sum(fold.rows for fold in self.folds)


def compare(
    tables: Sequence[Table], study: Study, keep: Path | None = None, progress: Progress = unwatched
) -> list[Result]:
    """Folds that an earlier run left in the folder `keep` are not run again."""
    for table in tables:
        if len(table.labels) < study.folds:
            values = {"rows": len(table.labels), "folds": study.folds}
            raise DoinuError("table-few-rows", name=table.name, **values)
    turns = [(repeat, fold) for repeat in range(study.repeats) for fold in range(study.folds)]
    # Tables alternate, so that the progress is even and the workers' shares are alike.
    calls = [(table, study, *turn, keep) for turn in turns for table in tables]
    tallies = list(in_parallel(_kept_tally, calls, progress))
    return [Result(table, tallies[place :: len(tables)]) for place, table in enumerate(tables)]


def encoded(table: Table, training: Flags) -> Floats:
    """All the rows as numbers, with the means, modes and categories of the training rows."""
    numbers = SimpleImputer(keep_empty_features=True)
    categories = make_pipeline(
        SimpleImputer(strategy="most_frequent", keep_empty_features=True),
        OneHotEncoder(
            sparse_output=False,
            min_frequency=2,  # so that names and other identifiers say nothing
            max_categories=_MOST_VALUES,
            handle_unknown="infrequent_if_exist",
        ),
    )
    parts = ((numbers, table.numeric), (categories, table.nominal))
    return np.hstack(
        [step.fit(part[training]).transform(part) for step, part in parts if part.size]
    )


def tally(table: Table, study: Study, held_out: Flags) -> Tally:
    rows = encoded(table, ~held_out)
    classes, labels = np.unique(table.labels[~held_out], return_inverse=True)
    bases = [BASE_CLASSIFIERS[name]() for name in study.bases]
    shared = Subproblems(bases, rows[~held_out], labels, VALIDATION_FOLDS, study.seed)
    rows, truth = rows[held_out], table.labels[held_out]
    plans = {name: shared.plan(len(rows), base) for base, name in enumerate(study.bases)}
    for name in METHODS:
        method = pairwise(name)
        if isinstance(method, DYNOVO):
            method.n_neighbors = study.neighbours
        plans[name] = method.adopt(shared).plan(rows)
    answers = shared.answers(rows, list(plans.values()))
    winners = {name: shared.votes(answers, plan).argmax(axis=1) for name, plan in plans.items()}
    return Tally(
        len(rows),
        {name: int((classes[winners[name]] == truth).sum()) for name in plans},
        {name: int(shared.pairs_in(plans[name]).sum()) for name in METHODS},
    )


def _kept_tally(table: Table, study: Study, repeat: int, fold: int, keep: Path | None) -> Tally:
    held_out = dealt(table.labels, study.folds, study.seed + repeat) == fold
    if keep is None:
        return tally(table, study, held_out)
    digest = sha256(repr((_VERSION, study.bases, study.neighbours, study.seed)).encode())
    for part in (table.numeric, table.nominal, table.labels, held_out):
        digest.update(repr(part.shape).encode() + part.tobytes())
    path = keep / f"{digest.hexdigest()[:32]}.json"
    with suppress(OSError, msgspec.DecodeError):  # not there, or cut short
        return msgspec.json.decode(path.read_bytes(), type=Tally)
    try:
        keep.mkdir(parents=True, exist_ok=True)
        found = tally(table, study, held_out)
        path.write_bytes(msgspec.json.encode(found))
    except OSError as error:
        raise DoinuError("table-not-kept", name=str(keep), reason=reason_for(error)) from None
    return found
