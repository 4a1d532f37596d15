import random
from fractions import Fraction

import pytest
from mido import MetaMessage, UnknownMetaMessage

from doinu.core.formats.midi_marks import EXACT_BARS
from tests.midi_files import meter, midi, played
from tests.tunes import tune
from tests.written import changes, events, melody, names, piece, refusal, warnings, words

SONG = tune(
    "C4:1 D4:1/2 E4 F4:3/4 G4:1/4 A4:1 | G4:2 r:1 E4 | F4:1/3 G4 F4 E4:1 D4:3/2 r:1/2 | C4:4"
)


@pytest.mark.parametrize("held", [1, 0.99, 0.9, 0.75, 1.05])
def test_notes_let_go_early_or_late_get_their_written_length(held):
    assert events(melody(midi([meter(4), *played(SONG, held=lambda: held)]))) == events(SONG)


@pytest.mark.parametrize("seed", range(5))
def test_playing_by_hand_is_rounded_and_reported(seed):
    chance = random.Random(seed)
    notes = played(
        SONG, held=lambda: chance.uniform(0.88, 1.04), late=lambda: chance.uniform(-0.04, 0.04)
    )
    data = midi([meter(4), *notes])
    assert events(melody(data)) == events(SONG)
    assert "rhythm-rounded" in warnings(data)


def test_exact_short_rests_and_quintuplets_are_kept():
    line = tune("C4:3/4 r:1/4 D4:1/5 E4 F4 G4 A4 B4:1 C5")
    assert events(melody(midi([meter(4), *played(line)]))) == events(line)


def test_silence_before_the_first_note_is_an_upbeat():
    read = melody(midi([meter(3), *played(tune("D4 G4:3", start=Fraction(2)))]))
    assert (read.start, events(read)) == (2, "D4:1 G4:3")


def test_an_upbeat_put_on_the_first_beat_is_found():
    data = midi([meter(3), *played(tune("D4:1" + " G4:1 A4 B4 C5:3 B4:1 A4 F4 G4:3" * 4))])
    assert melody(data).start == 2
    assert "upbeat-guessed" in warnings(data)


def test_missing_signatures_are_guessed_and_reported():
    read = melody(midi(played(SONG)))
    assert read.keys[0].guessed and read.meters[0].guessed and read.phrases_guessed
    assert warnings(midi(played(SONG))) == ["meter-guessed", "key-guessed"]


def test_signatures_and_tempo_change_and_spell_the_notes():
    conductor = [meter(2), meter(3, at=4), (4, MetaMessage("set_tempo", tempo=10**6))]
    conductor += [(time, MetaMessage("key_signature", key=k)) for time, k in ((0, "D"), (4, "Ebm"))]
    read = melody(midi(conductor, played(tune("F#4:4 F#4:3"))))
    assert names(read) == "F#4 Gb4"
    assert changes(read.meters) == [(0, "2/4"), (4, "3/4")]
    assert changes(read.tempos)[1:] == [(4, "60.0")]


def test_a_default_c_major_gives_way_to_the_notes():
    line = tune("D4 F#4 A4 F#4 G4 E4 C#4 E4 F#4 A4 C#5 D5 A4 F#4 E4 D4")
    read = melody(midi([(0, MetaMessage("key_signature", key="C")), *played(line)]))
    assert (str(read.key), read.keys[0].guessed) == ("D major", True)


def test_an_unknown_event_keeps_its_time_and_a_foreign_chunk_is_skipped():
    data = midi([meter(4), *played(tune("C4:2 D4:2")), (1, UnknownMetaMessage(0x60, (1,)))])
    assert events(melody(data[:14] + b"XFIH\0\0\0\2ab" + data[14:])) == "C4:2 D4:2"


def test_channels_are_parts_and_drums_are_never_the_melody():
    drums = list(played(tune("A5 A5 A5 A5"), channel=9))
    data = midi([*played(tune("C3:4"), channel=0), *played(SONG, channel=1), *drums], kind=0)
    assert [part.is_drums for part in piece(data).parts] == [False, False, True]
    assert melody(data).pitches == SONG.pitches
    assert refusal(data, part=2) == "part-without-notes"
    assert refusal(midi(drums)) == "only-drums"


def test_karaoke_words_find_the_part_that_sings_them():
    texts = ["@KMIDI KARAOKE FILE", "@TAgurra", "\\A", "gur", "/e", "ta"]
    lyrics = [(max(0, n - 2), MetaMessage("text", text=text)) for n, text in enumerate(texts)]
    read = melody(midi(lyrics, played(tune("C6:4")), played(tune("C4 D4 E4 F4"), channel=1)))
    assert (read.title, words(read), read.phrases) == ("Agurra", "A-gur e-ta", ((0, 2), (2, 4)))


def test_each_track_of_a_type_2_file_is_a_tune():
    assert names(melody(midi(played(tune("C4")), played(tune("D4")), kind=2), tune=2)) == "D4"


def test_a_file_cut_anywhere_is_refused():
    data = midi([meter(4)], played(SONG))
    assert {refusal(data[:size]) for size in range(4, len(data))} == {"file-cut-off"}


@pytest.mark.parametrize("held", [1, 0.9])
@pytest.mark.parametrize("count", [7, 11, 13, 17])
def test_a_fast_run_on_a_rare_grid_keeps_its_notes(count, held):
    line = tune(" ".join(f"{'CD'[n % 2]}4:1/{count}" for n in range(count)) + " G4:1 A4 B4")
    assert events(melody(midi([meter(4), *played(line, held=lambda: held)]))) == events(line)


def test_playing_by_hand_into_one_of_our_files_is_still_rounded():
    chance = random.Random(0)
    notes = played(SONG, held=lambda: chance.uniform(0.88, 1), late=lambda: chance.uniform(0, 0.04))
    mark = (0, MetaMessage("text", text=EXACT_BARS))
    assert events(melody(midi([mark, meter(4)], notes))) == events(SONG)


def test_music21_s_grace_notes_are_left_out_and_hold_no_later_note(tmp_path):
    from music21 import note, stream

    line = [note.Note(f"{letter}4") for letter in "CEDEFECGFE"]
    for place in (1, 3, 7):
        line[place] = line[place].getGrace()
    bar = stream.Stream()
    bar.append(line)
    read = melody(bar.write("midi", tmp_path / "graces.mid").read_bytes())
    assert events(read) == events(tune("C4 D4 F4 E4 C4 F4 E4 r"))
