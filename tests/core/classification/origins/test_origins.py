import numpy as np
import pytest

from doinu.core.classification.origins.features import features_of
from doinu.core.classification.origins.model import guesses_for
from doinu.gui.wording import TEXTS
from tests.tunes import tune

# Written for this test, so no model has met it.
JIG = (
    "D4:1/2 F#4 A4 D5 A4 F#4 G4 B4 G4 E4 F#4 G4 F#4 A4 D5 F#5 E5 D5 C#5 A4 F#4 E4 F#4 E4 "
    "D4 F#4 A4 D5 A4 F#4 G4 B4 G4 E4 F#4 G4 F#4 A4 D5 E5 D5 C#5 D5 A4 F#4 D4:3/2 "
)


def test_a_new_jig_is_taken_for_one_and_every_class_has_a_name():
    origin, kind = guesses_for(tune(2 * JIG))
    assert next(iter(origin.probabilities)) in ("ireland", "scotland")
    assert next(iter(kind.probabilities)) == "jig"
    for guess in (origin, kind):
        assert sum(guess.probabilities.values()) == pytest.approx(1)
        assert all(guess.name_of(code).code in TEXTS for code in guess.probabilities)


def test_neither_key_nor_note_values_are_heard():
    melody = tune(JIG)
    pitches, onsets = np.array(melody.pitches), np.array(melody.onsets, float)
    assert (features_of(pitches, onsets) == features_of(pitches - 7, 2 * onsets + 3)).all()


def test_a_fragment_gets_no_guess_and_a_drone_breaks_nothing():
    assert guesses_for(tune("C4 D4 E4 " * 5)) == []
    assert all(
        np.isfinite([*g.probabilities.values()]).all() for g in guesses_for(tune("C4 " * 16))
    )
