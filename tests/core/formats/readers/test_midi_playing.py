import struct
from dataclasses import replace
from fractions import Fraction
from random import Random

import mido
import pytest

from benchmarks.simulated_player import SEQUENCER, Player, recording
from doinu.core.music.choices import Grid
from doinu.core.music.meter import Meter
from doinu.core.music.timeline import constant
from tests.midi_files import meter, midi, played
from tests.tunes import tune
from tests.written import events, melody, piece, refusal, warnings

LINE = "D4:1 | G4:3/2 A4:1/2 B4:1 | D5:2 C5:1/2 B4 | A4:1 B4:1/2 A4 F#4:1 | G4:2 "
WALTZ = tune(LINE * 3, start=Fraction(2), meters=constant(Meter(3, 4)))
MARCH = tune("C4:1 E4:3/4 F4:1/4 G4:1 G4 | A4:1/3 B4 C5 G4:1 E4:1/2 D4 C4:1 | " * 3 + "C4:4")
PLAYERS = {
    "lagging": Player(lag=0.06),
    "legato": Player(held=(1, 1), overlap=0.08),
    "staccato": Player(held=(0.3, 0.5)),
    "with rolled chords, brushes and the pedal": Player(chords=0.5, brushes=0.15, pedal=True),
    "a half gate": replace(SEQUENCER, held=(0.5, 0.5)),
    "quantised": replace(SEQUENCER, held=(0.75, 1.1)),
}


def but_last(line):
    return events(line).rsplit(":", 1)[0].removeprefix("r:2 ")


@pytest.mark.parametrize("player", PLAYERS)
def test_playing_to_a_click_gets_the_written_rhythm(player):
    found = melody(recording(MARCH, PLAYERS[player], Random(1)))
    assert (found.start, but_last(found)) == (0, but_last(MARCH))


@pytest.mark.parametrize("player", [Player(swing=0.65), replace(SEQUENCER, swing=0.6)])
def test_swung_eighths_are_written_even(player):
    data = recording(WALTZ, player, Random(1))
    assert but_last(melody(data)) == but_last(WALTZ)
    assert "swing-straightened" in warnings(data)


def test_without_a_click_the_beat_metre_and_upbeat_are_found():
    data = recording(WALTZ, Player(clicks=False, drift=0.12, breath=0.2), Random(2))
    found = melody(data)
    assert (but_last(found), found.meter, found.start) == (but_last(WALTZ), Meter(3, 4), 2)
    assert found.meters[0].guessed and found.tempos[0].guessed
    assert warnings(data)[:2] == ["beat-found", "meter-guessed"]
    assert warnings(data, file_beat=True)[0] == "beat-ignored"
    assert melody(data, file_beat=True).tempo == 120
    assert {onset.denominator for onset in melody(data, grid=Grid.QUARTER).onsets} == {1}


def test_two_players_without_a_click_share_one_beat():
    chance = Random(0)
    bass = tune("G2:3 G2 D3 G2:2 r:1 " * 3, start=Fraction(3))
    tracks = [
        [(1.27 * time + chance.gauss(0, 0.02), event) for time, event in notes]
        for notes in (played(WALTZ, held=lambda: 0.9), played(bass, channel=1, held=lambda: 0.9))
    ]
    upper, lower = (part.tones for part in piece(midi(*tracks)).parts)
    start = upper[0].onset - 2
    assert [tone.onset - start for tone in upper] == list(WALTZ.onsets)
    assert [tone.onset - start for tone in lower] == list(bass.onsets)


@pytest.mark.parametrize("player", [SEQUENCER, Player(jitter=0.008)])
def test_a_chosen_grid_holds_every_onset_and_end(player):
    data = recording(MARCH, player, Random(1))
    for grid in Grid:
        found = melody(data, grid=grid)
        denominators = {time.denominator for time in found.event_times}
        if (player, grid) != (SEQUENCER, Grid.AS_PLAYED):
            assert all(any(d % each == 0 for d in grid.divisions) for each in denominators)
    assert but_last(melody(data, grid=Grid.SIXTEENTH_TRIPLETS)) == but_last(MARCH)
    assert "short-notes-dropped" in warnings(data, grid=Grid.QUARTER)


def test_as_played_keeps_the_gaps():
    data = midi([meter(4), *played(tune("C4 D4 E4 F4"), held=lambda: 0.75)])
    assert events(melody(data, grid=Grid.AS_PLAYED)).startswith("C4:3/4 r:1/4 D4:3/4")


def bank(number, channel=0):
    return 0, mido.Message("control_change", channel=channel, control=0, value=number)


def exclusive(text):
    return 0, mido.Message("sysex", data=bytes.fromhex(text))


GS_RESET = exclusive("41 10 42 12 40 00 7f 00 41")


@pytest.mark.parametrize(
    "setup",
    [
        [bank(120)],
        [bank(127)],
        [GS_RESET, exclusive("41 10 42 12 40 11 15 02 18")],
        [exclusive("43 10 4c 08 00 07 02")],
    ],
)
def test_a_drum_kit_on_another_channel_is_never_the_melody(setup):
    drums, bass = list(played(tune("C5 D5 E5 F5 G5"))), played(tune("C3:5"), channel=1)
    assert melody(midi(setup, drums, bass)).pitches == (48,)
    assert refusal(midi(setup + drums)) == "only-drums"


def test_the_last_bank_of_gs_holds_no_drums():
    assert melody(midi([GS_RESET, bank(127), *played(MARCH)])).pitches == MARCH.pitches


@pytest.mark.parametrize("frames", [25, 29])
def test_smpte_time_is_counted_by_the_tempo(frames):
    ticks_a_second = (29.97 if frames == 29 else frames) * 80
    notes = [(time * 0.625 * ticks_a_second / 480, event) for time, event in played(MARCH)]
    data = midi([meter(4), (0, mido.MetaMessage("set_tempo", tempo=625_000)), *notes])
    found = melody(data[:12] + struct.pack("bB", -frames, 80) + data[14:])
    assert (events(found), found.tempo) == (events(MARCH), 96)


def test_junk_after_the_tracks_is_ignored_and_an_uncounted_track_is_read():
    data = midi([meter(4)], played(MARCH))
    for damaged in (data + b"\x1a" * 77, data[:11] + b"\1" + data[12:]):
        assert events(melody(damaged)) == events(MARCH)


def test_a_last_note_is_not_drawn_out_into_a_tie():
    line, chance = tune("C4:1 r E4 F4 G4:2 r:1 G4 C4:4"), Random(1)
    shares = iter((0.8, 0.82, 0.78, 0.8, 0.81, 0.94))
    notes = played(line, held=lambda: next(shares), late=lambda: chance.uniform(-0.03, 0.03))
    assert melody(midi([meter(4), *notes])).durations[-1] == 4
