from dataclasses import replace
from fractions import Fraction
from xml.etree.ElementTree import fromstring

import pytest
from music21 import converter

from doinu.core.formats.writing import as_bytes
from doinu.core.music.key import Key, Mode
from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.note import ChordSymbol, Grace, Marks, Ornament, Syllable
from doinu.core.music.pitch import Pitch
from doinu.core.music.timeline import Change, constant
from tests import written
from tests.random_melodies import ODD, random_melody
from tests.tunes import tune


def document(melody):
    return fromstring(as_bytes(melody, ".musicxml"))


def read_back(melody, suffix=".musicxml"):
    return written.melody(as_bytes(melody, suffix))


def with_each(melody, field, values):
    events = (replace(e, **{field: v}) for e, v in zip(melody.events, values, strict=True))
    return replace(melody, events=tuple(events))


@pytest.mark.parametrize("seed", range(12))
def test_music21_reads_the_same_notes(seed):
    melody = random_melody(seed)
    score = converter.parseData(as_bytes(melody, ".musicxml").decode(), format="musicxml")
    sounds = []
    for note in score.flatten().notes:
        held = sounds.pop()[1] if note.tie and note.tie.type != "start" else 0
        sounds.append((note.pitch.midi, held + Fraction(note.quarterLength)))
    assert sounds == list(zip(melody.pitches, melody.durations, strict=True))


@pytest.mark.parametrize("seed", range(30))
def test_our_reader_gives_the_melody_back(seed):
    melody = random_melody(seed)
    again = read_back(melody, ".mxl" if seed % 2 else ".musicxml")
    assert written.names(again) == written.names(melody)
    assert (again.onsets, again.durations) == (melody.onsets, melody.durations)
    assert (again.key, again.meter, again.barlines) == (melody.key, melody.meter, melody.barlines)


@pytest.mark.parametrize("seed", range(5))
def test_durations_that_no_symbol_shows_are_still_exact(seed):
    melody = random_melody(seed, ODD)
    score = document(melody)
    ticks = sum(int(duration.text) for duration in score.iter("duration"))
    assert Fraction(ticks, int(score.findtext(".//divisions"))) == melody.end - melody.start


def test_marks_survive_on_tied_notes():
    marks = [
        Marks(
            graces=(Grace(Pitch.written("F", 1, 4), slashed=True),),
            ornaments=(Ornament.TRILL, Ornament.ACCENT),
            chords=(ChordSymbol(-2, "minor", bass=-1), ChordSymbol(0, offset=Fraction(5))),
            starts_slur=True,
        ),
        Marks(fermata=True, ends_slur=True),
    ]
    melody = with_each(tune("G4:6 A4:6"), "marks", marks)
    assert [note.marks for note in read_back(melody).notes] == marks


def test_verses_have_hyphens_and_extenders():
    lyrics = [(Syllable("ai", True), Syllable("bai")), (Syllable("ta", extender=True),), (), ()]
    melody = with_each(tune("C4 D4 E4 F4"), "lyrics", lyrics)
    score = document(melody)
    assert [kind.text for kind in score.iter("syllabic")] == ["begin", "single", "end"]
    assert [line.get("type") for line in score.iter("extend")] == ["start", "stop"]
    assert [note.lyrics for note in read_back(melody).notes] == lyrics


def test_key_metre_and_tempo_changes_keep_their_places():
    melody = tune(
        "C4:2 D4 E4:5/2 F4:1 G4:5",
        keys=(Change(Fraction(0), Key()), Change(Fraction(2), Key(2, Mode.DORIAN))),
        meters=(
            Change(Fraction(0), Meter()),
            Change(Fraction(4), Meter(5, 8, (2, 3))),
            Change(Fraction(13, 2), FREE_METER),
        ),
        tempos=(Change(Fraction(0), 72.5), Change(Fraction(3), 120.0)),
    )
    again = read_back(melody)
    assert (again.keys, again.meters, again.tempos) == (melody.keys, melody.meters, melody.tempos)


def test_only_what_was_given_is_printed():
    given = tune("C4 D4, E4 F4", tempos=constant(90.0))
    guessed = replace(given, tempos=constant(90.0, guessed=True), phrases_guessed=True)
    for tag in ("metronome", "breath-mark"):
        assert [len(document(m).findall(f".//{tag}")) for m in (given, guessed)] == [1, 0]


def test_titles_stay_text():
    score = document(tune("C4", title="<b>Iñaki & \x07co</b>", credit='"Herrikoa"'))
    assert score.findtext(".//work-title") == "<b>Iñaki & co</b>"
    assert score.findtext(".//creator") == '"Herrikoa"'


@pytest.mark.parametrize(
    ("music", "words", "sung"),
    [
        ("C4 | D4 !fine! || E4 !D.C.! |]", "D.C. al Fine", "CDECD"),
        ("C4 | !segno! D4 !fine! || E4 !D.S.! |]", "D.S. al Fine", "CDED"),
        ('C4 "^To Coda" || D4 !D.C.! || !coda! E4 |]', "D.C. al Coda", "CDCE"),
        ('C4 | !segno! D4 "^To Coda" || E4 !D.S.! || !coda! F4 |]', "D.S. al Coda", "CDEDF"),
        ("C4 | D4 !D.C.! |]", "D.C.", "CDCD"),
    ],
)
def test_a_jump_says_where_it_ends(music, words, sung):
    melody = written.melody(written.abc(music))
    assert words in [element.text for element in document(melody).iter("words")]
    played = converter.parseData(as_bytes(melody, ".musicxml")).parts[0].expandRepeats()
    assert "".join(note.step for note in played.flatten().notes) == sung
    assert written.letters(read_back(melody)) == sung
