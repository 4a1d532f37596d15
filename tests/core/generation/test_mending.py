from dataclasses import asdict
from itertools import product
from random import Random

import pytest

from benchmarks.checker import faults
from doinu.cli.notes import as_json
from doinu.core.formats.reading import read_melody
from doinu.core.generation.generate import generate
from doinu.core.generation.mending import as_met_by
from doinu.core.generation.settings import GenerationSettings, Method, Vary
from doinu.core.generation.thesis_settings import MelodicStructure, ThesisSettings
from doinu.core.generation.variation import Variation
from doinu.core.messages import DoinuError
from doinu.core.music.extraction import Reading
from doinu.gui.wording import word
from doinu.resources import RESOURCES
from tests.deciding import randomly_revised, revision
from tests.tunes import tune

EXAMPLES = [read_melody(p).melody for p in sorted((RESOURCES / "examples").glob("*.musicxml"))]
SONG = tune("C4:1/2 D4 E4:1 G4 A4:1/2 G4 | F4:1 E4 D4:2 | G4:1 B4 C5:3/2 A4:1/2 | F4:1 D4 C4:2")


def declared(melody, viewpoint, *spans):
    return revision(melody, revision(melody).declared(spans, viewpoint))


def batch(now, count=2, seed=1, **settings):
    """The variations, what is wrong with them, and the notices."""
    asked = GenerationSettings(**settings)
    results = list(generate(now.melody, now.structure, asked, count=count, seed=seed))
    melodies = [each.melody for each in results if isinstance(each, Variation)]
    before, *after = (as_json(Reading(each, ())) for each in (now.melody, *melodies))
    wrong = {f for each in after for f in faults(before, asdict(now.structure), each, asked.vary)}
    return melodies, wrong, results[len(melodies) :]


@pytest.mark.parametrize(("seed", "choice"), list(enumerate([*product(Vary, Method)] * 3)))
def test_random_decisions_are_obeyed_or_the_conflict_is_named(seed, choice):
    random = Random(seed)
    now = randomly_revised(random.choice(EXAMPLES), random, 3)
    try:
        _, wrong, notices = batch(now, count=1, seed=seed, vary=choice[0], method=choice[1])
    except DoinuError as error:
        named = error.message.values["labels"].split(", ")
        assert not any(now.patterns[label].borne_out for label in named)
    else:
        told = (label for each in notices for label in each.values.get("labels", "").split(", "))
        assert wrong == {f"pattern {label}" for label in told if label}


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("viewpoint", ["pitch", "int", "3pc", "dur"])
def test_passages_of_other_notes_and_another_total_length_are_made_alike(viewpoint, method):
    now = declared(SONG, viewpoint, (0, 4), (9, 13))
    melodies, wrong, _ = batch(now, count=1, vary=Vary.BOTH, method=method)
    assert melodies and not wrong


@pytest.mark.parametrize("method", Method)
def test_a_pin_reaches_through_a_looser_pattern_around_it(method):
    melody = read_melody(RESOURCES / "examples" / "zortziko-txikia.musicxml").melody
    halves = declared(melody, "3pc", (0, 26), (26, 52))
    now = revision(melody, halves.declared([(35, 41), (43, 49)], "int"))
    melodies, wrong, _ = batch(now, count=1, method=method)
    assert melodies and not wrong


def test_a_pin_is_obeyed_beside_note_labels():
    thesis = ThesisSettings(structure=MelodicStructure.REDUCED_LABELS)
    now = declared(SONG, "pitch", (0, 4), (9, 13))
    melodies, _, _ = batch(now, method=Method.HILL_CLIMB, thesis=thesis)
    assert [each.pitches[:4] == each.pitches[9:13] for each in melodies] == [True, True]


def test_the_only_rhythm_that_fits_is_a_variation():
    now = declared(tune("C4:1 D4:2, E4:2 F4:1"), "dur", (0, 2), (2, 4))
    melodies, wrong, _ = batch(now, vary=Vary.RHYTHM, locked=frozenset({0}))
    assert [each.durations for each in melodies] == [(1, 2, 1, 2)] and not wrong


@pytest.mark.parametrize("viewpoint", ["int", "3pc"])
def test_equal_passages_come_apart_once_their_relation_is_loosened(viewpoint):
    melody = tune("C4 E4 D4 F4 E4 G4 F4 D4, C5 G3 B4, C4 E4 D4 F4 E4 G4 F4 D4")
    melodies, wrong, _ = batch(revision(melody, revision(melody).related_by("A", viewpoint)), 4)
    assert sum(each.pitches[:8] != each.pitches[11:] for each in melodies) > 2 and not wrong


def test_a_relation_in_what_is_not_varied_gets_a_notice():
    now = declared(SONG, "dur", (0, 4), (9, 13))
    (notice,) = batch(now, vary=Vary.MELODY)[2]
    assert f"does not follow {now.decisions.pins[0].label}" in word(notice)


@pytest.mark.parametrize(
    ("text", "viewpoint", "locked", "code"),
    [
        ("C4 D4 E4 G4 r A4 B4", "dur", (), "pin-has-other-rests"),
        ("C4 D4 E4, G4:2 A4 B4", "dur", (), "pin-needs-other-duration"),
        ("C4 D4 E4 G4 A4 B4", "pitch", (0, 3), "pin-needs-other-pitch"),
    ],
)
def test_a_pin_that_cannot_be_obeyed_is_named(text, viewpoint, locked, code):
    now = declared(tune(text), viewpoint, (0, 3), (3, 6))
    with pytest.raises(DoinuError, match=code) as caught:
        batch(now, vary=Vary.BOTH, locked=frozenset(locked))
    assert now.decisions.pins[0].label in word(caught.value.message)


@pytest.mark.parametrize("vary", [Vary.MELODY, Vary.RHYTHM])
def test_the_passages_of_a_rejected_pattern_come_to_differ(vary):
    now = revision(next(each for each in EXAMPLES if each.title.startswith("Doinu berri")))
    tree, line = ("melodic", "pitches") if vary is Vary.MELODY else ("rhythmic", "durations")
    pattern = getattr(now.structure, tree)[-1]
    now = revision(now.melody, now.rejected(pattern.label))
    melodies, wrong, _ = batch(now, count=4, vary=vary)
    kinds = [{getattr(m, line)[slice(*span)] for span in pattern.occurrences} for m in melodies]
    assert not wrong
    assert sum(len(each) > 1 for each in kinds) >= 2


@pytest.mark.parametrize("parts", [999_999_937, 10**30 + 57])
def test_a_new_rhythm_of_absurdly_short_notes_is_refused(parts):
    now = revision(tune(f"C4:1 D4 E4 F4 G4:1/{parts} A4:1 G4 F4"))
    with pytest.raises(DoinuError, match="rhythm-too-fine"):
        batch(now, vary=Vary.RHYTHM)
    assert batch(now, vary=Vary.MELODY)[0]


@pytest.mark.parametrize(("viewpoint", "is_met"), [("pitch", True), ("dur", False)])
def test_a_variation_is_marked_only_where_it_too_breaks_a_pin(viewpoint, is_met):
    now = declared(SONG, viewpoint, (0, 4), (9, 13))
    (melody,), _, _ = batch(now, count=1, vary=Vary.MELODY)
    (pin,) = (each for each in as_met_by(now.structure, melody).by_label().values() if each.pinned)
    assert pin.borne_out is is_met
