"""The shipped models, which `python -m training.origins` rebuilds and measures."""

from functools import cache
from typing import NamedTuple

import msgspec
import numpy as np

from ...messages import Message, message
from ...music.guessing.network import MODELS, log_softmax, shipped_network
from ...music.melody import Melody
from .features import features_of

VERSION = 1
RECORDS = MODELS / "origins.json"
QUESTIONS = ("origin", "type")
FEWEST_NOTES = 16


class Record(msgspec.Struct, frozen=True):
    """A model's classes, and how it did on tunes that it never saw."""

    classes: list[str]
    held_out: int
    accuracy: float
    balanced_accuracy: float
    majority_baseline: float
    calibration_error: float  # the mean gap between confidence and accuracy, in ten bins
    recalls: dict[str, float]


class Records(msgspec.Struct, frozen=True):
    version: int
    questions: dict[str, Record]


class Guess(NamedTuple):
    question: str
    probabilities: dict[str, float]  # likeliest first
    record: Record

    def name_of(self, code: str) -> Message:
        return message(f"{self.question}-{code}")

    @property
    def measured(self) -> Message:
        record = self.record
        return message(
            "origins-measured",
            accuracy=round(100 * record.accuracy),
            count=record.held_out,
            baseline=round(100 * record.majority_baseline),
            balanced=round(100 * record.balanced_accuracy),
            classes=len(record.classes),
        )


def guesses_for(melody: Melody) -> list[Guess]:
    """One for each of QUESTIONS, or none for a fragment."""
    if len(melody.notes) < FEWEST_NOTES:
        return []
    features, guesses = features_of(melody.pitches, np.array(melody.onsets, float)), []
    for question, record in _records().items():
        shares = np.exp(log_softmax(shipped_network(f"tune-{question}")(features)))
        ranked = {record.classes[each]: float(shares[each]) for each in np.argsort(-shares)}
        guesses.append(Guess(question, ranked, record))
    return guesses


@cache
def _records() -> dict[str, Record]:
    records = msgspec.json.decode(RECORDS.read_bytes(), type=Records)
    if records.version != VERSION:
        raise ValueError(f"{RECORDS.name} has version {records.version}, not {VERSION}")
    return records.questions
