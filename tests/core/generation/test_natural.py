from dataclasses import asdict, replace
from fractions import Fraction
from itertools import combinations, groupby, pairwise
from statistics import mean

import pytest

from benchmarks.checker import faults
from doinu.cli.notes import as_json
from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.structure import Pattern, Structure
from doinu.core.formats.reading import read_melody
from doinu.core.generation.appraisal import surprise
from doinu.core.generation.generate import generate
from doinu.core.generation.settings import CLOSE, GenerationSettings, Method, Vary
from doinu.core.generation.variation import Variation
from doinu.core.messages import DoinuError
from doinu.core.music.extraction import Reading
from doinu.core.music.key import Key, Mode
from doinu.core.music.timeline import Change, constant
from doinu.core.styles.style import load_style
from doinu.gui.wording import word
from doinu.resources import RESOURCES
from tests.tunes import tune


def example(name):
    return read_melody(RESOURCES / "examples" / f"{name}.musicxml").melody


SONG = example("zortziko-txikia")


def variations(template=SONG, structure=None, count=6, base=None, **settings):
    structure = analyse(template) if structure is None else structure
    made = generate(
        template, structure, GenerationSettings(**settings), count=count, seed=1, base=base
    )
    return [each for each in made if isinstance(each, Variation)]


def melodies(*arguments, **settings):
    return [each.melody for each in variations(*arguments, **settings)]


def ids(*spans):
    return frozenset(note.id for start, stop in spans for note in SONG.notes[start:stop])


def broken_patterns(melody):
    before, after = (as_json(Reading(each, ())) for each in (SONG, melody))
    return [f for f in faults(before, asdict(analyse(SONG)), after, "both") if "pattern" in f]


def test_variations_end_as_the_template_does_and_never_drone():
    for melody in melodies(count=12):
        assert melody.pitches[-1] == SONG.pitches[-1]
        assert all(len(set(melody.pitches[at : at + 5])) > 1 for at in range(len(SONG.notes) - 4))


def test_no_two_of_a_batch_are_nearly_the_same():
    lines = [melody.pitches for melody in melodies(count=8, key=Key(2))]
    assert all(
        mean(a == b for a, b in zip(*pair, strict=True)) < 0.75 for pair in combinations(lines, 2)
    )


def test_aba_b_never_collapses_even_with_two_pitches():
    template = tune("C4 D4 C4 C4, D4 D4 C4 D4, C4 D4 C4 D4, D4 D4 C4 D4")
    a = Pattern("A", "pitch", 10, ((0, 3), (8, 11)))
    b = Pattern("B", "pitch", 10, ((4, 8), (12, 16)))
    batch = melodies(template, Structure((a, b)), count=20)
    assert len(batch) == 20
    for line in (each.pitches for each in batch):
        assert len({line[0:4], line[4:8], line[8:12]}) == 3


def test_a_transposed_occurrence_keeps_its_interval():
    template = tune("C4 D4 E4 C4, G4 A4 B4 G4, C5 G4 E4 C4")
    structure = Structure((Pattern("A", "int", 10, ((0, 4), (4, 8))),))
    assert {m.pitches[4] - m.pitches[0] for m in melodies(template, structure)} == {7}


def test_a_transposition_that_the_vocabulary_forbids_takes_another_interval():
    template = tune("C4 D4 E4 C4, G4 A4 B4 G4, C5 G4 E4 C4")
    structure = Structure((Pattern("A", "int", 10, ((0, 4), (4, 8))),))
    batch = melodies(template, structure, pitches=frozenset({60, 62, 64, 66}))
    assert {abs(m.pitches[4] - m.pitches[0]) for m in batch} == {2}


def test_a_pentatonic_tune_stays_pentatonic():
    template = tune("C4 D4 E4 G4 A4 G4 E4 D4, E4 G4 A4 C5 A4 G4 E4 G4, " * 2 + "A4 G4 E4 C4:2")
    pitches = [pitch for melody in melodies(template) for pitch in melody.pitches]
    assert mean(pitch % 12 in (5, 11) for pitch in pitches) < 0.03


def test_five_eight_keeps_its_beats():
    template = example("five-eight")

    def crossings(melody):
        places = (melody.place_in_bar(onset)[1] for onset in melody.onsets)
        beats = (Fraction(1, 2), Fraction(3, 2), Fraction(5, 2))
        spans = list(zip(places, melody.durations, strict=True))
        off_beat = sum(
            any(0 < b - at < length for b in beats) for at, length in spans if at not in (0, *beats)
        )
        return off_beat + sum(at + length > beats[-1] for at, length in spans)

    batch = melodies(template, vary=Vary.RHYTHM)
    assert len(batch) == 6
    assert all(crossings(melody) <= crossings(template) for melody in batch)


@pytest.mark.parametrize("method", Method)
def test_locked_notes_keep_pitch_duration_and_place(method):
    locked = [0, 1, 2, 3, 20, 21, 40]
    settings = {"locked": frozenset(SONG.notes[at].id for at in locked), "method": method}
    for melody in melodies(count=3, vary=Vary.BOTH, **settings):
        assert [(melody.notes[at], melody.onsets[at]) for at in locked] == [
            (SONG.notes[at], SONG.onsets[at]) for at in locked
        ]
        assert not broken_patterns(melody)


def test_a_lock_holds_outside_the_vocabulary():
    top = SONG.pitches.index(max(SONG.pitches))
    pitches = frozenset(SONG.pitches) - {max(SONG.pitches)}
    batch = melodies(structure=Structure(), locked=ids((top, top + 1)), pitches=pitches)
    assert all(m.pitches[top] == max(SONG.pitches) == max(m.pitches) for m in batch)


def test_a_selection_changes_only_with_its_other_occurrences():
    first, second = analyse(SONG).melodic[1].occurrences
    for variation in variations(selection=ids(first)):
        assert variation.changed
        assert set(variation.changed) <= {*range(*first), *range(*second)}
        assert not broken_patterns(variation.melody)


def test_with_every_note_locked_the_locks_are_named():
    with pytest.raises(DoinuError) as refusal:
        variations(locked=ids((0, 99)))
    assert "locked" in word(refusal.value.message)


@pytest.mark.parametrize("vary", [Vary.MELODY, Vary.RHYTHM])
def test_the_distance_slider_moves_away_from_the_template(vary):
    closeness = [mean(v.closeness for v in variations(vary=vary, distance=d)) for d in (0, 0.75, 1)]
    assert closeness == sorted(closeness, reverse=True)
    assert closeness[0] >= (0.8 if vary is Vary.MELODY else 0.7)


def test_the_adventure_slider_raises_the_surprise():
    bits = [mean(each.bits for each in variations(adventure=a, count=8)) for a in (0, 0.5, 1)]
    assert bits == sorted(bits)


def test_more_like_this_stays_near_that_variation():
    (favourite,) = melodies(count=1, distance=1)
    for melody in melodies(base=favourite, distance=CLOSE):
        assert (
            0.6 < mean(a == b for a, b in zip(melody.pitches, favourite.pitches, strict=True)) < 1
        )


@pytest.mark.parametrize("method", Method)
def test_a_singers_range_and_largest_leap_are_kept(method):
    for melody in melodies(count=3, singer_range=(45, 60), largest_leap=4, method=method):
        assert 45 <= min(melody.pitches) <= max(melody.pitches) <= 60
        assert max(abs(b - a) for a, b in pairwise(melody.pitches)) <= 4
        assert not broken_patterns(melody)


@pytest.mark.parametrize("mode", [Mode.MINOR, Mode.DORIAN, Mode.PHRYGIAN, Mode.MIXOLYDIAN])
def test_a_target_key_gives_its_scale_and_ends_on_its_tonic(mode):
    key = Key(4, mode)
    for melody in melodies(key=key):
        assert melody.key == key
        assert all(note.pitch.fifths in key.scale for note in melody.notes)
        assert melody.notes[-1].pitch.fifths == key.tonic
        assert not broken_patterns(melody)


def test_a_minor_tunes_leading_note_does_not_follow_it_into_another_mode():
    minor = tune(
        "A4 B4 C5 B4 A4 G#4 A4 E4, F#4 G#4 A4 C5 B4 G#4 A4", keys=constant(Key(3, Mode.MINOR))
    )
    key = Key(3, Mode.MIXOLYDIAN)
    assert {n.pitch.fifths for m in melodies(minor, key=key) for n in m.notes} <= set(key.scale)


def test_steps_alone_fill_the_gaps_of_a_scale_instead_of_droning():
    template = tune("C4 E4 G4 C5 G4 E4 G4 C4, E4 G4 C5 E5 C5 G4 E4 C4, D4 G4 C5 G4 E4 G4 D4 C4")
    for line in (each.pitches for each in melodies(template, largest_leap=2)):
        assert max(len(list(run)) for _, run in groupby(line)) <= 4


def test_notes_held_outside_the_range_are_reported():
    settings = GenerationSettings(singer_range=(60, 72), selection=ids((0, 4)))
    *_, notice = generate(SONG, analyse(SONG), settings, count=1, seed=1)
    assert "outside the singer's range" in word(notice)


def test_a_chosen_vocabulary_serves_every_key_of_the_tune():
    keys = (Change(Fraction(0), Key(0)), Change(Fraction(4), Key(-3)))
    template = tune("C4 E4 G4 C5 Eb4 F4 Bb4 G4 Ab4 F4 Eb4", keys=keys)
    batch = melodies(template, pitches=frozenset({60, 64, 67}))
    assert {pitch for melody in batch for pitch in melody.pitches[4:]} == {60, 64, 67}


def test_a_notes_surprise_owes_nothing_to_later_pitches():
    style, ending = load_style("european-song"), tune("C6 C3 F#5", keys=constant(SONG.key)).events
    changed = (
        replace(old, pitch=new.pitch) for old, new in zip(SONG.events[-3:], ending, strict=True)
    )
    other = replace(SONG, events=(*SONG.events[:-3], *changed))
    assert surprise(other, style)[:-3] == pytest.approx(surprise(SONG, style)[:-3], abs=1e-4)
    assert sum(surprise(other, style)[-3:]) > sum(surprise(SONG, style)[-3:]) + 10


def test_a_reel_gets_the_irish_style_and_a_song_the_european(tmp_path):
    path = tmp_path / "reel.abc"
    path.write_text(
        "X:1\nM:C|\nL:1/8\nK:D\nDFAF BFAF|DFAd cAGE|FAdf ecAG|FGEF DCDE|"
        "fdad bdad|fdaf gece|dfed cABc|dBAG FDD2|]\n"
    )
    assert variations(read_melody(path).melody, count=1)[0].settings.style == "irish-dance"
    assert variations(count=1)[0].settings.style == "european-song"
