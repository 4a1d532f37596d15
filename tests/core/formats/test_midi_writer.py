from dataclasses import replace
from fractions import Fraction
from io import BytesIO

import mido
import pytest

from doinu.core.formats.writing import as_bytes
from doinu.core.music.key import Key, Mode
from doinu.core.music.meter import Meter
from doinu.core.music.note import Syllable
from doinu.core.music.timeline import Change, constant
from tests import written
from tests.random_melodies import ODD, random_melody
from tests.tunes import tune


def timed(melody, kind):
    """The events of one kind as mido reads them, with their times in quarter notes."""
    file = mido.MidiFile(file=BytesIO(as_bytes(melody, ".mid")), charset="utf-8")
    found, tick = [], 0
    for event in mido.merge_tracks(file.tracks):
        tick += event.time
        if event.type == kind:
            found.append((Fraction(tick, file.ticks_per_beat), event))
    return found


@pytest.mark.parametrize("seed", range(15))
def test_notes_are_on_the_melodys_clock(seed):
    melody = random_melody(seed)
    starts, ends = timed(melody, "note_on"), timed(melody, "note_off")
    assert tuple(event.note for _, event in starts) == melody.pitches
    assert tuple(time for time, _ in starts) == melody.onsets
    assert tuple(b[0] - a[0] for a, b in zip(starts, ends, strict=True)) == melody.durations


def test_notes_finer_than_a_tick_still_sound_in_turn():
    melody = random_melody(1, (*ODD, "1/1000000"))
    starts, ends = timed(melody, "note_on"), timed(melody, "note_off")
    assert len(starts) == len(melody.notes)
    assert all(a[0] < b[0] for a, b in zip(starts, ends, strict=True))


def test_title_key_metre_tempo_and_words_come_back():
    melody = tune(
        "F#4:1/2 B4:1/2 C#5:1 D5 B4:5/2",
        start=Fraction(2),
        title="Iñaki €",
        keys=constant(Key(5, Mode.MINOR)),
        meters=constant(Meter(5, 8)),
        tempos=constant(80.0),
    )
    words = [Syllable("I", True), Syllable("ña", True), Syllable("ki"), Syllable("da"), None]
    events = (replace(e, lyrics=(word,)) for e, word in zip(melody.events, words, strict=True))
    melody = replace(melody, events=tuple(events))
    assert [event.key for _, event in timed(melody, "key_signature")] == ["Bm"]
    again = written.melody(as_bytes(melody, ".mid"))
    assert (again.title, again.key, again.meter) == (melody.title, melody.key, melody.meter)
    assert (again.onsets, again.tempos) == (melody.onsets, melody.tempos)
    assert written.words(again) == "I-ña-ki da"


def test_a_short_bar_has_its_own_signature():
    meters = tuple(Change(Fraction(time), Meter(3, 4)) for time in ("0", "9/2"))
    signatures = timed(tune("C4:3 D4:3/2 E4:3", meters=meters), "time_signature")
    assert [(time, e.numerator, e.denominator) for time, e in signatures] == [
        (0, 3, 4),
        (3, 3, 8),
        (4.5, 3, 4),
    ]


@pytest.mark.parametrize(("key", "name"), [(Key(4, Mode.DORIAN), "D"), (Key(8), "Ab")])
def test_keys_that_midi_lacks_get_the_nearest(key, name):
    assert timed(tune("C4", keys=constant(key)), "key_signature")[0][1].key == name
