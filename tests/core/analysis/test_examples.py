import json

import pytest

from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.structure import walk
from doinu.core.formats.reading import read_melody
from doinu.resources import RESOURCES

FOLDER = RESOURCES / "examples"
INDEX = json.loads((FOLDER / "index.json").read_bytes())


def example(name):
    return read_melody(FOLDER / f"{name}.musicxml").melody


def test_the_index_lists_every_example():
    assert sorted(entry["file"] for entry in INDEX) == sorted(
        path.name for path in FOLDER.glob("*.musicxml")
    )


@pytest.mark.parametrize("entry", INDEX, ids=lambda entry: entry["file"])
def test_an_example_leaves_nothing_to_guess(entry):
    reading = read_melody(FOLDER / entry["file"])
    melody = reading.melody
    assert reading.warnings == ()
    assert melody.title == entry["title"]
    assert melody.credit == entry["credit"] == "Written for Doinu"
    assert not any(change.guessed for change in melody.keys + melody.meters + melody.tempos)
    assert not melody.phrases_guessed


@pytest.mark.parametrize(
    ("name", "couplet"), [("zortziko-txikia", [7, 6]), ("zortziko-handia", [10, 8])]
)
def test_a_zortziko_sings_its_strophe_one_syllable_a_note(name, couplet):
    melody = example(name)
    assert [stop - start for start, stop in melody.phrases] == couplet * 4
    assert all(note.syllable for note in melody.notes)


def test_the_first_example_shows_a_contour_a_repeat_and_a_nested_transposition():
    patterns = analyse(read_melody(FOLDER / INDEX[0]["file"]).melody).melodic
    assert [(pattern.label, pattern.viewpoint) for pattern, _ in walk(patterns)] == [
        ("A", "5pc"),
        ("B", "pitch"),
        ("B.1", "int"),
    ]


def test_the_nested_rhythm_has_three_levels():
    patterns = analyse(example("nested-rhythm")).rhythmic
    tree = [
        (pattern.label, pattern.length, [start for start, _ in pattern.occurrences])
        for pattern, _ in walk(patterns)
    ]
    assert tree == [
        ("R1", 35, [0, 35]),
        ("R1.1", 16, [0, 18, 35, 53]),
        ("R1.1.1", 6, [0, 6, 18, 24, 35, 41, 53, 59]),
    ]


def test_the_dorian_example_repeats_its_first_part_with_two_endings():
    melody = example("dorian-repeat")
    assert str(melody.key) == "D dorian"
    assert len(melody.form.legs) == 3
    assert melody.pitches[:14] == melody.pitches[17:31]
