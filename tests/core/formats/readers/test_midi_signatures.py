from fractions import Fraction

import pytest

from tests.midi_files import key, meter, midi, played
from tests.tunes import tune
from tests.written import melody, warnings

BAR = 2.5
PHRASE = "D4:1/2 F#4:3/4 G4:1/4 A4:3/4 B4:1/4 | A4:1/2 F#4:1 D5 | C#5:1/2 B4:1 A4:3/4 G4:1/4 |"
ZORTZIKO = tune((PHRASE + " F#4:3/2 E4:1 " + PHRASE + " D4:5/2 ") * 2)
TRUE = [meter(5, 8), key("D")]
WALTZ = "G4:3/2 A4:1/2 B4:1 | D5:2 C5:1 | A4:1 B4:1/2 A4 F#4:1 | G4:2 D4:1 "


def defaults(*times):
    return [event for time in times for event in (meter(4, at=time), key("C", at=time))]


def restored(*times):
    return [event for time in times for event in (meter(5, 8, at=time), key("D", at=time))]


def read(content, as_written=None):
    found = melody(content, signatures=as_written)
    names = [" ".join(str(c.value) for c in line) for line in (found.meters, found.keys)]
    return *names, warnings(content, signatures=as_written), found


EVERY_FEW = (0, 3 * BAR, 7 * BAR, 10 * BAR, 14 * BAR)
LATER = EVERY_FEW[1:]
STRAYS = {
    "at the same tick": [restored(*EVERY_FEW) + defaults(*EVERY_FEW)],
    "a few ticks later": [restored(*EVERY_FEW) + defaults(*(t + 1 / 32 for t in EVERY_FEW))],
    "a note later": [restored(*EVERY_FEW) + defaults(*(t + 0.5 for t in EVERY_FEW))],
    "never taken back": [TRUE + defaults(*LATER)],
    "in another track": [TRUE, defaults(*EVERY_FEW)],
    "in mid-bar": [
        TRUE + defaults(*(t + 1.5 for t in LATER)) + restored(*(t + BAR for t in LATER))
    ],
    "for one bar": [TRUE + defaults(*LATER) + restored(*(t + BAR for t in LATER))],
    "for several bars": [TRUE + defaults(2 * BAR, 9 * BAR) + restored(6 * BAR, 12 * BAR)],
    "for as long as five bars of 4/4": [TRUE + defaults(4 * BAR) + restored(12 * BAR)],
    "by turns": [TRUE + defaults(4, 13, 22, 31) + restored(8, 17, 26, 35)],
    "just before the true ones": [defaults(0) + restored(1 / 48) + defaults(*LATER)],
}


@pytest.mark.parametrize("shape", STRAYS)
def test_stray_default_signatures_are_left_out_unless_the_user_wants_them(shape):
    conductor, *own = STRAYS[shape]
    data = midi(conductor, [*(own[0] if own else []), *played(ZORTZIKO)])
    *found, result = read(data)
    assert found == ["5/8", "D major", ["stray-signatures-dropped"]]
    assert (result.onsets, result.notes[1].pitch) == (ZORTZIKO.onsets, ZORTZIKO.notes[1].pitch)
    meters, keys, warnings, _ = read(data, as_written=True)
    assert "4/4" in meters and "C major" in keys and "stray-signatures-kept" in warnings


def test_strays_of_one_kind_alone_are_found():
    meters = [meter(4, at=t) for t in LATER] + [meter(5, 8, at=t + BAR) for t in LATER]
    keys = [key("C", at=t) for t in LATER] + [key("D", at=t + 2 * BAR) for t in LATER]
    for strays in (meters, keys):
        found = read(midi(TRUE + strays, played(ZORTZIKO)))
        assert found[:3] == ("5/8", "D major", ["stray-signatures-dropped"])


CHANGING = "D4:1 F#4 A4 | B4:2 A4:1 F#4 | G4:1 C#5 | D5:3/2 A4:1 | F#4:1 G4 A4 B4 | A4:3 "
CHANGES = [(3, 4, 0), (4, 4, 3), (2, 4, 7), (5, 8, 9), (4, 4, 11.5), (3, 4, 15.5)]


def test_true_changes_of_metre_stay_even_among_strays():
    signatures = [meter(n, unit, at + start) for start in (0, 18.5) for n, unit, at in CHANGES]
    notes = list(played(tune(CHANGING * 2)))
    expected = "3/4 4/4 2/4 5/8 4/4 3/4 4/4 2/4 5/8 4/4 3/4"
    assert read(midi([key("D"), *signatures], notes))[:3] == (expected, "D major", [])
    data = midi([key("D"), *signatures, *defaults(7, 15.5, 27.5)], notes)
    assert read(data)[:3] == (expected, "D major", ["stray-signatures-dropped"])


def test_a_true_change_to_four_four_and_c_major_stays():
    march = "C5:1 B4 A4 G4 | F4:2 E4 | F4:1 G4 A4 F4 | E4:2 C4 | C4:4 "
    signatures = TRUE + defaults(10) + restored(30)
    line = tune(PHRASE + " D4:5/2 " + march + PHRASE + " D4:5/2")
    assert read(midi(signatures, played(line)))[:3] == (
        "5/8 4/4 5/8",
        "D major C major D major",
        [],
    )


def test_weak_evidence_is_only_an_offer():
    line = tune("D4 E4 F#4 G4 A4 B4 A4 G4 F#4 E4 F#4 G4 A4 G4 E4 D4 C#4 D4 E4 D4")
    data = midi([meter(4), key("D"), key("C", at=8), key("D", at=12)], played(line))
    assert read(data)[1:3] == ("D major C major D major", ["stray-signatures-kept"])
    assert read(data, as_written=False)[1:3] == ("D major", ["stray-signatures-dropped"])


def test_a_waltz_under_the_default_metre_gets_its_own():
    data = midi([meter(4), key("G")], played(tune(WALTZ * 4)))
    assert read(data)[:3] == ("3/4", "G major", ["signature-replaced"])
    assert read(data, as_written=True)[:3] == ("4/4", "G major", ["signature-doubted"])


def test_a_wrong_key_in_notation_is_kept_and_its_fix_offered():
    text = "X:1\nM:4/4\nL:1/4\nK:F\nD ^F A ^F | G E ^C E | ^F A ^c d | =B A ^F E | D4 |\n"
    *kept, written = read(text)
    *fixed, result = read(text, as_written=False)
    assert kept == ["4/4", "F major", ["signature-doubted"]]
    assert fixed == ["4/4", "D major", ["signature-replaced"]]
    assert result.pitches == written.pitches


def test_an_upbeat_before_a_late_first_signature_stays_an_upbeat():
    line = tune("A4:1 " + PHRASE * 4 + " D4:5/2")
    signatures = defaults(0) + restored(1) + defaults(1 + 4 * BAR, 1 + 8 * BAR)
    meters, _, _, result = read(midi(signatures, played(line)))
    assert (meters, result.start) == ("5/8", Fraction(3, 2))


def test_a_few_notes_with_no_signature_get_an_upbeat_only_on_clear_evidence():
    scale = melody(midi(played(tune("C4:1 D4 E4 F4 G4 A4 B4 C5"))))
    assert (str(scale.meter), scale.start) == ("4/4", 0)
    assert melody("X:1\nK:C\nCDEF|").start == 0
    waltz = melody(midi(played(tune("D4:1 G4:2 B4:1 A4:2 D4:1 G4:3"))))
    assert (str(waltz.meter), waltz.start) == ("3/4", 2)


@pytest.mark.parametrize(
    ("signature", "notes", "name", "code"),
    [
        ("b-", "g a b- cc dd ee- dd cc b- a g f# g dd ee- g", "G dorian", "mode-guessed"),
        ("", "d f# a cc# dd cc# b a g f# e c# d f# e d", "C major", "signature-doubted"),
    ],
)
def test_notation_keeps_a_signature_that_names_no_key(signature, notes, name, code):
    quarters = "".join(f"4{note}\n" for note in notes.split())
    assert read(f"**kern\n*M4/4\n*k[{signature}]\n{quarters}*-\n")[1:3] == (name, [code])
