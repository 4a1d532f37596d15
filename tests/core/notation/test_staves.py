from doinu.core.formats.musicxml_score_writer import system_musicxml
from doinu.core.music.choices import NO_CHOICES
from doinu.core.notation.staves import FullScore
from doinu.core.notation.written import Clef
from tests.midi_files import meter, midi, played
from tests.tunes import tune
from tests.written import abc, piece


def sounds(read):
    return [sorted((t.onset, t.end, t.height) for t in part.sounds) for part in read.parts]


def test_a_full_score_holds_every_voice_and_chord_of_every_part():
    upper = [*played(tune("E5:4")), *played(tune("C5:1/3 D5 C5 B4:1 G4:2"))]
    lower = [*played(tune("C3:2 G2"), channel=1), *played(tune("E3:2 B2"), channel=1)]
    original = piece(midi([meter(4), *upper, *lower]))
    score = FullScore(original, NO_CHOICES)
    assert [staff.clef for staff in score.staves] == [Clef.TREBLE, Clef.BASS]
    assert sounds(piece(system_musicxml(score, range(1)))) == sounds(original)


def test_bars_are_numbered_from_the_upbeat_and_a_slur_stays_in_its_line():
    score = FullScore(piece(abc("V:1\nG|(c2 d2|e4)|\nV:2\nz|C4|(E2 G2)|")), NO_CHOICES)
    assert score.numbers == [0, 1, 2]
    assert [system_musicxml(score, range(n, n + 1)).count("<slur") for n in (1, 2)] == [0, 2]
