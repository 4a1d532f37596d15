import random
from dataclasses import replace

import pytest
from pytest import approx

from doinu.core.music.timeline import constant
from doinu.core.sound.instruments import Instrument
from doinu.core.sound.schedule import PlaybackSettings, schedule_of
from doinu.core.sound.sequencer import Reached, Sequencer
from tests.tunes import tune

PLAIN = PlaybackSettings()


def playing(text, start=0, stop=None, **settings):
    sequencer = Sequencer()
    schedule = schedule_of(tune(text, tempos=constant(60.0)), start, stop)
    sequencer.play(schedule, PlaybackSettings(**settings))
    return sequencer


def strikes(events):
    return [(approx(event.time), event.pitch) for event in events if event.velocity]


def test_a_loop_keeps_time_across_its_seam_however_it_is_sliced():
    sequencer = playing("C4 D4 E4", start=2, loop=True)
    events = [event for _ in range(500) for event in sequencer.advance(0.013)]
    assert strikes(events) == list(enumerate([64, 60, 62, 64, 60, 62, 64]))


def test_the_count_in_comes_once_and_is_not_transposed():
    sequencer = playing("C4:2", count_in=True, loop=True, transposition=1)
    assert strikes(sequencer.advance(7)) == [(0, 76), (1, 77), (2, 77), (3, 77), (4, 61), (6, 61)]


def test_a_new_tempo_applies_from_the_middle_of_a_note_without_striking_it_again():
    sequencer = playing("C4 D4 E4")
    sequencer.advance(0.5)
    sequencer.change(PlaybackSettings(tempo=120))
    assert strikes(sequencer.advance(9)) == [(0.75, 62), (1.25, 64)]


def test_a_new_transposition_or_instrument_replaces_the_note_that_sounds():
    sequencer = playing("C4 D4")
    sequencer.advance(0.5)
    sequencer.change(PlaybackSettings(transposition=7, instrument=Instrument.FLUTE))
    ended, *events = sequencer.advance(9)
    assert (ended.time, ended.pitch, ended.velocity) == (0.5, 60, 0)
    assert strikes(events) == [(0.5, 67), (1, 69)]
    assert {event.instrument for event in events} == {Instrument.FLUTE}


def test_turning_the_loop_off_lets_the_pass_finish():
    sequencer = playing("C4 D4", loop=True)
    sequencer.advance(2.5)
    sequencer.change(PLAIN)
    assert strikes(sequencer.advance(9)) == [(3, 62)]
    assert not sequencer.is_playing


def test_a_note_is_reached_when_it_is_heard_not_when_it_is_handed_out():
    sequencer = playing("C4 D4")
    sequencer.advance(9)
    assert sequencer.reached_by(0.9) == [Reached(0, 0)]
    assert sequencer.reached_by(1.5) == [Reached(0, 1)]
    assert sequencer.reached_by(9) == [Reached(0, None)]


@pytest.mark.parametrize(("text", "semitones", "pitch"), [("C9", 14, 122), ("C0", -15, 9)])
def test_a_pitch_beyond_midi_moves_by_octaves(text, semitones, pitch):
    assert strikes(playing(text, transposition=semitones).advance(1)) == [(0, pitch)]


@pytest.mark.parametrize("seed", range(20))
def test_every_note_ends_before_the_next_whatever_the_listener_does(seed):
    chance = random.Random(seed)
    schedule = schedule_of(tune("C4:1/2 C4 r E4:1/3 G4:2 r:1"))
    choices = {
        "tempo": [None, 40, 400],
        "transposition": [-24, 0, 5],
        "instrument": list(Instrument),
        "loop": [False, True],
        "count_in": [False, True],
    }
    sequencer, settings, events = Sequencer(), PLAIN, []
    for _ in range(200):
        name = chance.choice(list(choices))
        settings = replace(settings, **{name: chance.choice(choices[name])})
        sequencer.change(settings)
        if not sequencer.is_playing or chance.random() < 0.05:
            sequencer.play(schedule, settings)
        events += sequencer.advance(chance.uniform(0, 0.6))
    sequencer.stop()
    events += sequencer.advance(0)
    assert [event.time for event in events] == sorted(event.time for event in events)
    for struck, ended in zip(events[::2], events[1::2], strict=True):
        assert struck.velocity
        assert ended == replace(struck, time=ended.time, velocity=0)
