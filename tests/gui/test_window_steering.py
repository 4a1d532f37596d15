"""The Generate panel's sliders, key, range and leap."""

from itertools import pairwise
from statistics import mean

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QScrollArea, QToolBar

from doinu.core.generation.settings import GenerationSettings
from doinu.core.music.key import Key, Mode
from doinu.gui.panels.sidebar import Sidebar
from tests.gui.test_window_generating import click_key


def sung(takes):
    return {pitch for take in takes for pitch in take.melody.pitches}


def test_the_sliders_move_their_measures_and_reset_exactly(musician):
    musician.show_settings("Advanced")
    musician.click("Fixed")
    for name, measure in (("Distance", lambda v: -v.closeness), ("Adventure", lambda v: v.bits)):
        means = []
        for key in (Qt.Key.Key_Home, Qt.Key.Key_End):
            QTest.keyClick(musician.control(name), key)
            means.append(mean(measure(take.variation) for take in musician.generate()))
        assert means[0] < means[1]
        musician.click(f"Reset: {name}")
        assert musician.state.generation == GenerationSettings()


def test_a_slider_comes_back_to_its_default_and_its_moves_are_one_step(musician):
    musician.show_settings()
    slider = musician.control("Distance")
    for key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
        QTest.keyClick(slider, key)
    assert musician.state.generation == GenerationSettings()
    for _ in range(3):
        QTest.keyClick(slider, Qt.Key.Key_Left)
    musician.press("Ctrl+Z")
    assert musician.state.generation == GenerationSettings()


def test_key_voice_and_leap_are_obeyed_and_shown_on_the_piano(musician):
    musician.show_settings("Key and range")
    chosen = {"Mode": "Dorian", "Key": "D", "Singer's range": "Bass", "Largest leap": "Fourth"}
    for name, entry in chosen.items():
        musician.choose(name, entry)
    key, takes = Key(2, Mode.DORIAN), musician.generate()
    assert {take.melody.key for take in takes} == {key}
    assert sung(takes) <= {pitch for pitch in range(40, 63) if pitch % 12 in key.pitch_classes}
    assert max(abs(a - b) for take in takes for a, b in pairwise(take.melody.pitches)) <= 5
    assert sung(takes) <= musician.control("Allowed pitches").keys_in_view().keys()
    assert musician.reads("9 from A2 to B3")
    assert musician.reads("D Dorian · Bass · Fourth")
    for _ in range(1 + len(chosen)):
        musician.press("Ctrl+Z")
    assert musician.state.generation == GenerationSettings()
    assert musician.control("Mode").currentText() == "major"


def test_a_custom_range_is_obeyed_and_a_key_beyond_it_widens_it(musician):
    musician.show_settings("Key and range")
    musician.choose("Singer's range", "Custom")
    musician.choose("Highest note", "C5")
    assert musician.state.generation.singer_range == (62, 72)
    assert sung(musician.generate()) <= set(range(62, 73))
    click_key(musician, 74)
    assert musician.state.generation.singer_range == (62, 74)
    assert musician.reads("8 from D4 to D5")


def test_controls_that_do_not_apply_are_disabled(musician):
    melodic = ("Key", "Mode", "Singer's range", "Largest leap", "Allowed pitches")
    musician.show_settings("Key and range", "Advanced")
    assert all(musician.control(name).isEnabled() for name in (*melodic, "Distance", "Adventure"))
    musician.click("Rhythm")
    musician.choose("Method", "Hill")
    assert not any(musician.control(n).isEnabled() for n in (*melodic, "Distance", "Adventure"))


def test_nothing_is_clipped_in_a_small_window(musician):
    musician.show_settings()
    area = musician.window.findChild(Sidebar).findChild(QScrollArea)
    assert area.verticalScrollBar().maximum() == 0
    musician.show_settings("Key and range", "Durations", "Advanced")
    musician.choose("Singer's range", "Custom")
    musician.drag(musician.template, 0, 3)
    musician.click("Lock")
    musician.generate()
    musician.type_into(musician.control("Name", musician.cards()[0]), "A long name " * 6)
    musician.wait()
    for each in musician.shown(QScrollArea):
        assert each.widget().width() <= each.viewport().width()
    assert musician.window.width() == 1280


def test_generate_shows_that_it_is_busy(musician):
    button = musician.control("Generate", musician.shown(QToolBar)[-1])
    musician.press("Ctrl+G")
    assert button.text() == "Working…"
    musician.wait()
    assert button.text() == "Generate"
