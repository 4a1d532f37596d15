from fractions import Fraction

import pytest

from doinu.core.music.choices import SKYLINE
from tests.written import changes, events, letters, melody, names, piece, refusal, warnings, words

OPENING = (
    "<attributes><divisions>{}</divisions><key><fifths>0</fifths><mode>major</mode></key>"
    "<time><beats>2</beats><beat-type>4</beat-type></time></attributes>"
)


def note(name, duration=2, more=""):
    sound = f"<pitch><step>{name[0]}</step><octave>{name[1:]}</octave></pitch>"
    return (
        f"<note>{'<rest/>' if name == 'r' else sound}<duration>{duration}</duration>{more}</note>"
    )


def score(*parts, divisions=1, before=""):
    """Each part is a list of its bars' contents."""
    opening = OPENING.format(divisions)
    bodies = (f"<measure>{opening}{'</measure><measure>'.join(bars)}</measure>" for bars in parts)
    body = "".join(f"<part id='P{number}'>{bars}</part>" for number, bars in enumerate(bodies))
    return f"<?xml version='1.0'?>{before}<score-partwise>{body}</score-partwise>"


def test_a_transposing_instrument_gives_its_sounding_pitch_and_key():
    in_b_flat = "<transpose><diatonic>-1</diatonic><chromatic>-2</chromatic></transpose>"
    read = melody(score([f"<attributes>{in_b_flat}</attributes>" + note("F4")]))
    assert (names(read), str(read.key)) == ("Eb4", "Bb major")


def test_tuplets_rounded_to_whole_divisions_become_exact():
    triplet = (
        "<type>eighth</type><time-modification><actual-notes>3</actual-notes>"
        "<normal-notes>2</normal-notes></time-modification>"
    )
    bar = "".join(note("C4", ticks, triplet) for ticks in (85, 85, 86)) + note("D4", 256)
    assert melody(score([bar], divisions=256)).durations == (*[Fraction(1, 3)] * 3, 1)


def test_a_chord_gives_its_top_note_with_the_words_of_its_lowest():
    chord = note("C4", 2, "<lyric><text>bai</text></lyric>") + note("G4", 2, "<chord/>")
    read = melody(score([chord]))
    assert (names(read), words(read)) == ("G4", "bai")


def test_the_left_hand_stays_out_of_a_keyboard_melody_but_not_of_the_skyline():
    left = "<backup><duration>2</duration></backup>" + 2 * note("C3", 1, "<staff>2</staff>")
    piano = score([note("E5", 1) + note("r", 1) + left])
    assert events(melody(piano)) == "E5:1 r:1"
    assert events(melody(piano, SKYLINE)) == "E5:1 C3:1"
    assert len(piece(piano).parts[0].sounds) == 3


def test_an_empty_bar_is_a_rest_and_cue_notes_are_silent():
    bars = [note("C4"), "", note("D4", 2, "<cue/>"), note("E4")]
    assert events(melody(score(bars))) == "C4:2 r:4 E4:2"


def test_a_repeat_says_how_often():
    thrice = "<barline><repeat direction='backward' times='3'/></barline>"
    assert letters(melody(score([note("C4") + thrice, note("D4")]))) == "CCCD"


def test_a_metronome_mark_counts_in_its_own_beat():
    mark = (
        "<direction><direction-type><metronome><beat-unit>quarter</beat-unit><beat-unit-dot/>"
        "<per-minute>c. 60</per-minute></metronome></direction-type></direction>"
    )
    assert changes(melody(score([mark + note("C4")])).tempos) == [(0, "90.0")]


def test_breath_marks_end_phrases():
    breath = "<notations><articulations><breath-mark/></articulations></notations>"
    read = melody(score([note("C4"), note("D4", 2, breath), note("E4")]))
    assert (read.phrases, read.phrases_guessed) == (((0, 2), (2, 3)), False)


def test_timewise_scores_are_read():
    bars = (f"<measure><part id='P1'>{note(name)}</part></measure>" for name in ("C4", "D4"))
    assert letters(melody(f"<score-timewise>{''.join(bars)}</score-timewise>")) == "CD"


def test_microtones_are_rounded_with_a_warning():
    bar = note("C4").replace("</step>", "</step><alter>0.75</alter>")
    assert warnings(score([bar])) == ["microtones-rounded"]


def test_entities_never_read_another_file(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    doctype = (
        f"<!DOCTYPE score-partwise [<!ENTITY e SYSTEM '{(tmp_path / 'other.txt').as_uri()}'>]>"
    )
    bar = note("C4", 2, "<lyric><text>la&e;</text></lyric>")
    assert words(melody(score([bar], before=doctype))) == "la"


@pytest.mark.parametrize(
    ("bar", "code"),
    [
        (note("H4"), "bar-damaged"),
        (note("C4", "long"), "bar-damaged"),
        (note("C4", -1), "bar-damaged"),
        (note("C40"), "pitch-out-of-range"),
        ("<note><unpitched/><duration>2</duration></note>", "only-drums"),
    ],
)
def test_notes_that_give_no_melody_are_refused(bar, code):
    assert refusal(score([bar])) == code


def test_a_chord_symbol_keeps_its_altered_degrees():
    harmony = (
        "<harmony><root><root-step>G</root-step></root><kind>dominant</kind><degree><degree-value>9"
        "</degree-value><degree-alter>-1</degree-alter><degree-type>add</degree-type></degree></harmony>"
    )
    (chord,) = melody(score([harmony + note("G4")])).notes[0].marks.chords
    assert (chord.kind, chord.text) == ("dominant", "7b9")


def test_a_printed_accidental_counts_where_the_pitch_gives_none():
    assert names(melody(score([note("A4", more="<accidental>sharp</accidental>")]))) == "A#4"


def test_a_da_capo_stays_in_its_movement():
    fine, da_capo = "<sound fine='yes'/>", "<sound dacapo='yes'/>"
    bars = [note("C4"), note("D4"), note("E4") + fine, note("F4") + da_capo, note("G4")]
    text = score(bars)
    for number in (1, 2, 1, 2, 1):
        text = text.replace("<measure>", f"<measure number='{number}'>", 1)
    assert letters(melody(text)) == "CDEFEG"


def test_a_title_that_is_a_files_name_loses_its_extension():
    named = score([note("C4")]).replace(
        "<part ", "<movement-title>bwv1.6.mxl</movement-title><part "
    )
    assert melody(named).title == "bwv1.6"
