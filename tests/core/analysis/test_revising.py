from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from doinu.core.analysis.decisions import NO_DECISIONS
from doinu.core.analysis.following import followed
from doinu.core.analysis.labels import colour_of
from doinu.core.analysis.settings import AnalysisSettings
from doinu.core.analysis.structure import Structure, walk
from doinu.core.editing.notes import as_rests, entered, removed
from doinu.core.editing.pitches import moved_by_semitones
from doinu.core.formats.reading import read_melody
from doinu.core.messages import DoinuError
from doinu.core.music.pitch import Pitch
from doinu.resources import RESOURCES
from tests.deciding import randomly_revised, revision
from tests.tunes import tune

EXAMPLES = [read_melody(p).melody for p in sorted((RESOURCES / "examples").glob("*.musicxml"))]
FIGURE, OTHER = "C4 G4 E4 A4 F4 B4 D4 C5 ", "E5 D5 C5 D5 D5 B4 C5 A4 "
SONG = tune(f"{FIGURE} B3 {OTHER} F5 G3 {OTHER} G5 A5 {FIGURE}")
A, B = ((0, 8), (29, 37)), ((9, 17), (19, 27))
NOTHING = AnalysisSettings(999, 999, ())
NEW_PITCH, CROTCHET = Pitch.written("F", 1, 4), Fraction(1)


def shape(structure):
    patterns = walk(structure.melodic + structure.rhythmic)
    return [(p.label, p.viewpoint, p.occurrences, colour_of(p), depth) for p, depth in patterns]


def after(decisions, *edits):
    melody = SONG
    for edit in edits:
        edited = edit(melody).melody
        melody, decisions = edited, followed(decisions, melody, edited)
    return revision(melody, decisions, NOTHING)


def inserting(time):
    return lambda melody: entered(melody, Fraction(time), NEW_PITCH, CROTCHET, insert=True)


def writing(time):
    return lambda melody: entered(melody, Fraction(time), NEW_PITCH, CROTCHET)


@pytest.mark.parametrize("melody", EXAMPLES, ids=lambda melody: melody.title)
def test_pinning_any_pattern_moves_nothing_and_outlasts_any_settings(melody):
    found = revision(melody)
    for label, pattern in found.patterns.items():
        assert shape(revision(melody, found.pinned(label)).structure) == shape(found.structure)
        for settings in (NOTHING, AnalysisSettings(2, 2, min_length=2, covering="length")):
            pinned = revision(melody, found.pinned(label), settings).patterns[label]
            assert pinned.pinned and pinned.borne_out and pinned.occurrences == pattern.occurrences


@pytest.mark.parametrize("melody", EXAMPLES, ids=lambda melody: melody.title)
def test_a_rejected_pattern_returns_neither_shorter_nor_looser_until_it_is_restored(melody):
    def ties(pattern):
        pairs = combinations(pattern.occurrences, 2)
        return {tie for a, b in pairs for tie in zip(range(*a), range(*b), strict=True)}

    found = revision(melody)
    for pattern, depth in walk(found.structure.melodic):
        rejected = found.patterns[pattern.label]
        now = revision(melody, found.rejected(pattern.label))
        assert pattern.label not in now.patterns
        for other in Structure(now.structure.melodic).by_label().values():
            if abs(other.length - rejected.length) <= 2:
                assert len(ties(other) & ties(rejected)) < rejected.length - 1
        if depth:
            tops = ([p.occurrences for p in each.structure.melodic] for each in (now, found))
            assert next(tops) == next(tops)
        assert now.restored(now.decisions.rejections[0]) == NO_DECISIONS


@pytest.mark.parametrize("seed", range(40))
def test_any_decisions_give_a_tree_whose_bands_never_cross(seed):
    random = Random(seed)
    now = randomly_revised(random.choice(EXAMPLES), random, 8)
    assert {p.label for p in now.patterns.values() if p.pinned} == {
        pin.label for pin in now.decisions.pins
    }
    for family in (now.structure.melodic, now.structure.rhythmic):
        patterns = Structure(family).by_label().values()
        assert all(len(p.occurrences) > 1 for p in patterns)
        assert all(stop - start == p.length for p in patterns for start, stop in p.occurrences)
        spans = sorted(span for pattern in patterns for span in pattern.occurrences)
        assert not any(a < c < b < d for (a, b), (c, d) in combinations(spans, 2))


def test_a_rejected_run_does_not_return_a_little_out_of_step():
    melody = tune("C4 " * 40)
    now = revision(melody, revision(melody).rejected("A"))
    assert max(pattern.length for pattern in now.structure.melodic) <= 13


def test_a_shortened_pattern_is_not_enclosed_by_its_old_self():
    now = revision(SONG, revision(SONG).resized("A", 1, 0))
    assert [p.occurrences for p in now.structure.melodic] == [((1, 8), (30, 37)), B]


def test_a_name_keeps_its_colour_and_leaves_the_other_labels_alone():
    found = revision(SONG)
    now = revision(SONG, found.renamed("A", "  The   call "))
    assert [(p.label, colour_of(p)) for p in now.structure.melodic] == [("The call", 0), ("B", 1)]
    stricter = revision(SONG, found.renamed("B", "C"), AnalysisSettings(2, 2))
    assert stricter.patterns["C"].occurrences == B


def test_loosening_a_pattern_loosens_the_children_that_would_hold_it_fast():
    melody = tune(f"{FIGURE * 2} B3 A3 G5 E5 E5 " * 2)
    now = revision(melody, revision(melody).related_by("A", "3pc"))
    assert [now.patterns[label].viewpoint for label in ("A", "A.1")] == ["3pc", "3pc"]
    moved = revision(SONG, revision(SONG).related_by("A", "dur"))
    assert (
        moved.patterns["A"].occurrences == A
        and "A" in Structure(moved.structure.rhythmic).by_label()
    )


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda now: now.renamed("A", "B"), "label-taken"),
        (lambda now: now.renamed("A", " "), "label-length"),
        (lambda now: now.resized("B", 0, 3), "passages-overlap"),
        (lambda now: now.resized("A", 0, 1), "passage-past-the-end"),
        (lambda now: now.resized("A", 7, 0), "passage-too-short"),
        (lambda now: now.without_occurrence("A", A[0]), "too-few-passages"),
        (lambda now: now.declared([(0, 3), (9, 13)], "int"), "unequal-passages"),
        (lambda now: now.declared([(6, 10), (20, 24)], "int"), "pins-cross"),
    ],
)
def test_an_impossible_change_is_named(change, code):
    with pytest.raises(DoinuError, match=code):
        change(revision(SONG, revision(SONG).pinned("A")))


@pytest.mark.parametrize(
    ("edits", "occurrences", "borne_out"),
    [
        ([lambda m: moved_by_semitones(m, [10], 1)], B, False),
        ([inserting(9)], ((10, 18), (20, 28)), True),
        ([inserting(17)], ((9, 17), (20, 28)), True),
        ([inserting(10)], ((10, 18), (20, 28)), False),
        ([inserting(22), inserting(12)], ((9, 18), (20, 29)), True),
        ([lambda m: removed(m, [9])], ((9, 16), (19, 26)), True),
        ([lambda m: removed(m, [16])], ((9, 16), (18, 25)), True),
        ([writing(9), writing(26)], B, False),
        ([lambda m: as_rests(m, [12]), writing(12)], B, False),
    ],
)
def test_a_pin_follows_edits(edits, occurrences, borne_out):
    pattern = after(revision(SONG).pinned("B"), *edits).patterns["B"]
    assert (pattern.occurrences, pattern.borne_out) == (occurrences, borne_out)


def test_a_pin_ends_with_its_notes_and_never_takes_a_new_note_for_an_old_id():
    pinned = revision(SONG).pinned("A")
    assert after(pinned, lambda m: removed(m, range(8))).decisions == NO_DECISIONS
    shorter = replace(SONG, events=SONG.events[:-1])
    reused = replace(SONG, events=(*SONG.events[:12], SONG.events[-1], *SONG.events[12:-1]))
    decisions = followed(followed(pinned, SONG, shorter), shorter, reused)
    assert revision(reused, decisions).patterns["A"].occurrences == ((0, 7), (30, 37))
