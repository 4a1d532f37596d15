import shutil
import subprocess

import mido
import pytest

from doinu.core.formats.reading import list_tunes
from doinu.core.music.note import Ornament
from doinu.core.notation.chords import chord_name
from tests.shared_data import require
from tests.written import (
    abc,
    changes,
    events,
    letters,
    melody,
    names,
    piece,
    refusal,
    warnings,
    words,
)

ESSEN = """X:1
T: PROBA
N: E9999A
O: Europa
M: 2/4
L: 1/8
K: G
D | G2A_B | A2_BA
BAG2 | G2z
A | _B2AG | G3
"""


@pytest.mark.parametrize(
    ("key", "name", "scale"),
    [
        ("Gm", "G minor", "C4 Eb4 F4 Bb4"),
        ("D Dorian", "D dorian", "C4 E4 F4 B4"),
        ("Amix clef=treble", "A mixolydian", "C#4 E4 F#4 B4"),
        ("bb", "Bb major", "C4 Eb4 F4 Bb4"),
        ("D =c _b", "D major", "C4 E4 F#4 Bb4"),
        ("D exp _e", "D major", "C4 Eb4 F4 B4"),
        ("Hp", "A mixolydian", "C#4 E4 F#4 B4"),
        ("C transpose=-2", "Bb major", "Bb3 D4 Eb4 A4"),
        ("G octave=-1", "G major", "C3 E3 F#3 B3"),
    ],
)
def test_keys(key, name, scale):
    read = melody(abc("CEFB|", key=key))
    assert (str(read.key), names(read)) == (name, scale)


@pytest.mark.parametrize(
    ("reach", "expected"),
    [("", "F#4 F#4 F#5 F4"), ("octave", "F#4 F#4 F5 F4"), ("not", "F#4 F4 F5 F4")],
)
def test_an_accidental_reaches_every_octave_unless_told_otherwise(reach, expected):
    assert names(melody(abc("^FFf2|F4|", header=f"%%propagate-accidentals {reach}\n"))) == expected


@pytest.mark.parametrize(("meter", "length"), [("2/4", 0.25), ("6/8", 0.5)])
def test_the_metre_sets_the_unit_length_where_none_is_given(meter, length):
    assert melody(f"X:1\nM:{meter}\nK:C\nC|").durations == (length,)


def test_broken_rhythms_tuplets_and_chords():
    assert events(melody(abc("C>D (3EFG|[CEc]2 z2|"))) == (
        "C4:3/2 D4:1/2 E4:2/3 F4:2/3 G4:2/3 C5:2 r:2"
    )


def test_marks_stay_on_their_notes():
    first, second, third = melody(abc('"Am7/G"{/B}(TA2 .G) HE|')).notes
    assert first.marks.ornaments == (Ornament.TRILL,)
    assert [(str(grace.pitch), grace.slashed) for grace in first.marks.graces] == [("B4", True)]
    assert [(c.root, c.kind, c.bass) for c in first.marks.chords] == [(3, "minor-seventh", 1)]
    assert first.marks.starts_slur and second.marks.ends_slur and third.marks.fermata


def test_accents_may_be_spelled_in_ascii():
    read = melody("X:1\nT:Iru\\~na \\u00e9 &uuml;\nK:C\nCD|\nw:\\~na-\\'o\n")
    assert (read.title, words(read)) == ("Iruña é ü", "ña-ó")


def test_only_the_chosen_tune_of_a_book_is_read(tmp_path):
    book = (
        "L:1/2\nSome prose.\n\nX:1\nT:Bad\nK:C\nC0/0[[\n\nX:7\nT:Good\nK:C\nDE|\n\nSung by Ada.\n"
    )
    (tmp_path / "book.abc").write_text(book)
    assert list_tunes(tmp_path / "book.abc") == ["Bad", "Good"]
    assert events(melody(book, tune=2)) == "D4:2 E4:2"
    assert refusal(book, tune=3) == "no-such-tune"


def test_stray_blank_lines_lose_no_music():
    assert letters(melody(abc("C4|\nD4|").replace("\n", "\n\n"))) == "CD"


def test_each_voice_is_a_part():
    duet = abc('V:1 name="Goi"\nc4|\nV:2 name="Behe"\nE4|', header="%%score (1 2)\n")
    assert [part.name for part in piece(duet).parts] == ["Goi", "Behe"]
    assert names(melody(duet, 1)) == "E4"


def test_parts_are_sung_in_the_order_of_the_header():
    assert letters(melody(abc("P:A\n|:C4:|\nP:B\nD4|", header="P:(AB)2A\n"))) == "CCDCCDCC"


def test_symbols_that_were_skipped_are_reported():
    assert warnings(abc("CD?EF|")) == ["abc-skipped"]


def test_a_tune_runs_no_code_reads_no_file_and_prints_nothing(tmp_path, capsys):
    (tmp_path / "more.abc").write_text("GGGG|")
    music = f"%%abc-include {tmp_path / 'more.abc'}\nC4|[M:print(1)/4]D4|"
    assert letters(melody(abc(music, meter="print(2)/4"))) == "CD"
    assert capsys.readouterr() == ("", "")


def test_pitches_agree_with_abc2midi(tmp_path):
    require(shutil.which("abc2midi"), "needs abc2midi")
    text = abc("|:^F f =c C-|C _B,2 b|1 c>d e2:|2 [K:Eb]ABe'2||\n(3EFG =A2::^^F __B F2:|", key="D")
    (tmp_path / "tune.abc").write_text(text)
    subprocess.run(["abc2midi", "tune.abc", "-silent", "-o", "tune.mid"], cwd=tmp_path, check=True)
    played = mido.MidiFile(tmp_path / "tune.mid")
    assert melody(text).pitches == tuple(e.note for e in played if e.type == "note_on")


def test_essen_lines_are_phrases_and_accidentals_give_the_mode():
    song = melody(ESSEN)
    assert song.phrases == ((0, 7), (7, 11), (11, 16))
    assert not song.phrases_guessed
    assert (song.start, changes(song.meters)) == (1.5, [(0, "2/4")])
    assert str(song.notes[7].pitch) == "Bb4"
    assert song.key.mode.has_minor_third and song.key.tonic == 1


def test_a_line_end_in_ordinary_abc_is_no_phrase_mark():
    tune = melody(ESSEN.replace("N: E9999A\n", ""))
    assert tune.phrases_guessed
    assert str(tune.key) == "G major"


def test_very_short_notes_and_rare_tuplets_keep_their_exact_lengths():
    read = melody(abc("C/32 D31/32 (45:32:1E/8 F41/45 G2 |]"))
    assert events(read) == "C4:1/32 D4:31/32 E4:4/45 F4:41/45 G4:2"


def test_an_escaped_character_in_words_is_not_syntax():
    read = melody(abc("C D E F |]\n" r"w: 50\u0025 a\u002ab \u005c \u007c"))
    assert words(read) == "50% a*b \\ |"


def test_chord_symbols_keep_their_whole_names():
    read = melody(abc('"D7sus4"C "Bb5"D "Ebm(maj7)/Gb"E "N.C."F |]'))
    chords = [chord for note in read.notes for chord in note.marks.chords]
    assert list(map(chord_name, chords)) == ["D7sus4", "Bb5", "Ebm(maj7)/Gb", "N.C."]
    assert [chord.kind for chord in chords] == ["dominant", "power", "major-minor", "none"]


def test_a_tie_reaches_back_across_a_repeat_sign():
    assert events(melody(abc("|: C2 D C- :| E4 |]"))) == "C4:2 D4:1 C4:3 D4:1 C4:1 E4:4"


@pytest.mark.parametrize(
    ("music", "expected"),
    [
        ("|:C2 ^F2-|1 F2 G2:|2 F2 F2|]", "C4 F#4 G4 C4 F#4 F4"),
        ("|:C4|1 ^F4-:|2 F4|]", "C4 F#4 C4 F4"),
        ("F2-^F2|^F4-|=F4|", "F4 F#4 F#4 F4"),
    ],
)
def test_a_tie_carries_its_accidental_into_endings_but_not_past_another(music, expected):
    assert names(melody(abc(music))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [("a-gur", [None, None, "a", "gur"]), ("a-gur jau-nak", ["a", "gur", "jau", "nak"])],
)
def test_words_belong_to_the_line_above_if_they_fit_it(text, expected):
    read = melody(abc(f'C2 D2|\n"Am"E2 {{A}}[FA]2|\nw:{text}'))
    assert [note.syllable and note.syllable.text for note in read.notes] == expected


def test_mixed_octave_marks_add_up_and_a_treble_clefs_middle_line_moves_no_note():
    assert names(melody(abc("c', C,' c,'' c,,'|"))) == "C5 C4 C6 C4"
    assert names(melody(abc("C D E F|", key="C treble middle=d"))) == "C4 D4 E4 F4"
    assert names(melody(abc("V:1 clef=treble m=d\nC D E F|"))) == "C4 D4 E4 F4"
    assert names(melody(abc("c d e f|", key="C bass middle=d"))) == "C3 D3 E3 F3"


def test_an_essen_title_gets_its_umlauts_back():
    song = "X:1\nT:Sch\x94ne M\x81llerin é\nN:A0001\nO:Europa\nM:2/4\nL:1/4\nK:C\nCD | EF\nG2\n"
    assert melody(song).title == "Schöne Müllerin é"
