from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest
from PySide6.QtWidgets import QApplication

from doinu.core.analysis.structure import Pattern, Structure
from doinu.core.editing import notes, pitches, signatures, text
from doinu.core.messages import DoinuError
from doinu.core.music.key import Key
from doinu.core.music.melody import Melody
from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.note import Syllable
from doinu.core.music.pitch import Pitch
from doinu.core.music.timeline import constant
from doinu.gui.score import engraving, typesetting
from tests.random_melodies import random_melody
from tests.tunes import tune

LONG = tune("C4:1 D4 E4:1/2 F4 G4:1 A4:2 G4 " * 150)


def random_edit(melody, random):
    place = random.randrange(len(melody.events))
    ids, time = [melody.events[place].id], melody.event_times[place]
    pitch, word = Pitch.written("F", 1, 5), Syllable("la", *random.choices((True, False), k=2))
    return random.choice(
        [
            lambda: pitches.moved_by_semitones(melody, ids, random.choice((-12, 1, 12))),
            lambda: notes.entered(melody, time, pitch, Fraction(1, 2), insert=True),
            lambda: notes.with_duration(melody, ids, Fraction(4)),
            lambda: notes.removed(melody, ids),
            lambda: text.with_syllable(melody, ids[0], 0, word),
            lambda: signatures.with_key(melody, Key(random.randint(-3, 3)), time),
            lambda: signatures.with_meter(melody, Meter(3, 4), time),
        ]
    )().melody


def look(view):
    rooms = [(placed[1:], placed.line.heads) for placed, _ in view.lines()]
    return rooms, view.grab().toImage()


def scrolled_to(view, place):
    area = view.window()
    area.verticalScrollBar().setValue(view.line_of(place).top)
    area.grab()
    return area


@pytest.mark.parametrize("seed", range(3))
def test_a_score_reached_by_edits_looks_like_one_engraved_afresh(in_window, seed):
    random, melody = Random(seed), random_melody(seed, length=30)
    view = in_window(melody, Structure())
    for _ in range(8):
        try:
            melody = random_edit(melody, random)
        except DoinuError:
            continue
        view.set_melody(melody)
        QApplication.processEvents()
    edited, scale = look(view), view.lines()[0][0].line.scale
    engraving._recent.clear()
    afresh = type(view)()
    afresh.resize(scale.width, 0)
    afresh.set_melody(melody)
    afresh.lines()
    afresh.resize(view.size())
    assert look(afresh) == edited


def test_lines_look_the_same_from_the_helper_and_after_its_death(in_window, monkeypatch):
    helper, view = typesetting.helper, in_window(random_melody(5, length=60), Structure())
    helper.stop()
    alone = look(view)
    monkeypatch.setattr(typesetting, "LOADING_SECONDS", 0)
    helper.start()
    for is_alive in (True, False):
        if not is_alive:
            helper._process.kill()
        engraving._recent.clear()
        view.set_melody(random_melody(5, length=60))
        assert look(view) == alone
        assert helper.is_ready == is_alive


def test_an_edit_engraves_only_its_line_and_undoing_it_none(in_window, engraved):
    view = in_window(LONG, Structure())
    area = scrolled_to(view, 500)
    before = (view.line_of(500).y, view.height(), area.verticalScrollBar().value())
    engraved.clear()
    for melody in (pitches.moved_by_steps(LONG, [500], 1).melody, LONG):
        view.set_melody(melody)
        view.set_structure(None)
        area.grab()
        assert (view.line_of(500).y, view.height(), area.verticalScrollBar().value()) == before
    assert len(engraved) == 1


def test_deeper_lanes_leave_the_line_in_sight_where_it_is(in_window):
    view = in_window(LONG, Structure())
    bar = scrolled_to(view, 500).verticalScrollBar()
    child = Pattern("A.1", "pitch", 10.0, ((0, 3), (7, 10)))
    for structure in (Structure((Pattern("A", "pitch", 20.0, ((0, 14),), (child,)),)), Structure()):
        before = bar.value()
        view.set_melody(replace(LONG))
        view.set_structure(structure)
        assert view.line_of(500).top == bar.value() != before


@pytest.mark.parametrize(
    ("melody", "places"),
    [
        (Melody(()), [0]),
        (Melody((), meters=constant(FREE_METER)), [0]),
        (tune("r:4 " * 16), list(range(16))),
    ],
)
def test_a_score_without_notes_has_staves_to_write_on(in_window, melody, places):
    lines = [placed.line for placed, _ in in_window(melody, Structure()).lines()]
    assert [head.place for line in lines for head in line.heads] == places
    assert all(line.staff.contains(head.box.center()) for line in lines for head in line.heads)
