from doinu.core.sound.midi_input import Chords


def test_keys_that_overlap_in_legato_are_separate_notes_and_a_chord_is_its_top_note():
    chords = Chords()
    assert chords.hear([0x90, 60, 80], 0.0) == []
    assert chords.hear([0x90, 67, 80], 0.2) == [60]
    assert chords.hear([0x80, 60, 0], 0.21) + chords.hear([0x90, 64, 80], 0.22) == []
    assert chords.hear([0xC0, 5], 0.23) + chords.settle(0.24) == []
    assert chords.settle(0.3) == [67]
    assert chords.hear([0x90, 67, 0], 0.5) + chords.settle(1.0) == []
