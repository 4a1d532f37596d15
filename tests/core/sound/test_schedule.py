from dataclasses import replace
from fractions import Fraction

import pytest
from pytest import approx

from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.note import Grace, Marks, Ornament
from doinu.core.music.pitch import Pitch
from doinu.core.music.timeline import Change, constant
from doinu.core.sound.schedule import HIGH_WOOD_BLOCK, schedule_of
from tests.tunes import tune

SECONDS = constant(60.0)  # a quarter note lasts a second


def marked(text, *marks):
    melody = tune(text, tempos=SECONDS)
    events = [replace(note, marks=mark) for note, mark in zip(melody.events, marks, strict=True)]
    return replace(melody, events=tuple(events))


def test_a_tempo_change_moves_every_later_note_even_from_inside_a_note():
    tempos = (Change(Fraction(0), 60.0), Change(Fraction(2), 120.0))
    schedule = schedule_of(tune("C4 D4:2 r:1 E4", tempos=tempos))
    assert [tone.start for tone in schedule.tones] == [0, 1, 3]
    assert [tone.note for tone in schedule.tones] == [0, 1, 2]
    assert (schedule.end, schedule.tempo) == (3.5, 60)


def test_a_span_loops_on_itself_with_the_rest_that_follows_it():
    schedule = schedule_of(tune("C4 D4 E4 r F4", tempos=SECONDS), 1, 3)
    assert [tone.pitch for tone in schedule.tones] == [62, 64]
    assert (schedule.start, schedule.end, schedule.entry) == (1, 4, 0)


def test_playing_from_a_note_keeps_the_whole_melody_for_the_loop():
    schedule = schedule_of(tune("r C4 D4 E4", tempos=SECONDS), 2)
    assert (schedule.start, schedule.end, schedule.entry) == (0, 4, 2)


@pytest.mark.parametrize(
    ("meter", "start", "beats", "downbeats"),
    [
        (Meter(4, 4), 0, [-4, -3, -2, -1], [-4]),
        (Meter(3, 4), 2, [-5, -4, -3, -2, -1], [-5, -2]),
        (Meter(6, 8), Fraction(5, 2), [-5.5, -4, -2.5, -1], [-5.5, -2.5]),
        (Meter(5, 8), 0, [-2.5, -2, -1], [-2.5]),
        (Meter(5, 8, (3, 2)), Fraction(3, 2), [-4, -2.5, -1.5], [-4, -1.5]),
        (FREE_METER, 0, [-4, -3, -2, -1], [-4]),
    ],
)
def test_the_count_in_is_a_bar_of_felt_beats_and_leads_up_to_an_upbeat(
    meter, start, beats, downbeats
):
    melody = tune("C4:1/2 D4", start=Fraction(start), meters=constant(meter), tempos=SECONDS)
    clicks = schedule_of(melody).clicks
    assert [click.start - start for click in clicks] == beats
    assert [click.start - start for click in clicks if click.pitch == HIGH_WOOD_BLOCK] == downbeats


def test_graces_fall_on_the_beat_and_leave_a_short_note_half_its_length():
    graces = Marks(graces=(Grace(Pitch.written("D", 0, 5)), Grace(Pitch.written("B", 0, 4))))
    tones = schedule_of(marked("C5:1/8 C5:1", graces, graces)).tones
    assert [(tone.pitch, tone.note) for tone in tones[:3]] == [(74, 0), (71, 0), (72, 0)]
    assert [tone.start for tone in tones] == approx([0, 1 / 32, 1 / 16, 0.125, 0.185, 0.245])


def test_slurs_join_notes_and_staccato_shortens_them():
    staccato = Marks(ornaments=(Ornament.STACCATO,))
    melody = marked(
        "C4 D4 E4 F4", Marks(starts_slur=True), Marks(), Marks(ends_slur=True), staccato
    )
    assert [tone.end for tone in schedule_of(melody).tones] == approx([1, 2, 2.96, 3.5])


def test_downbeats_are_stressed():
    melody = tune("C4 D4 E4 F4", start=Fraction(1), meters=constant(Meter(2, 4)))
    upbeat, downbeat, *rest = (tone.velocity for tone in schedule_of(melody).tones)
    assert upbeat < downbeat
    assert rest == [upbeat, downbeat]
