import os
import shutil
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import pytest
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPalette, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QToolTip

from doinu.core.analysis.structure import Pattern, Structure
from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.timeline import constant
from doinu.gui.score.colours import pattern_colour
from tests.random_melodies import ODD, USUAL, random_melody
from tests.shared_data import require
from tests.tunes import tune

SONG = tune("G4:1 C5 D5 E5 F5 E5 D5 C5 G4 C5 B4 A4 B4 C5:3, " * 4, start=Fraction(3))
CHILD = Pattern("A.1", "int", 10.0, ((1, 4), (5, 8), (15, 18), (19, 22)))
PARENT = Pattern("A", "pitch", 31.4, ((0, 14), (14, 28)), (CHILD,))
NESTED, FLAT = Structure((PARENT,)), Structure((replace(PARENT, children=()),))


@pytest.fixture
def show(in_window):
    return lambda melody=SONG, structure=NESTED: in_window(melody, structure)


def on_band(view, label, span):
    return next(
        (band.label_row.center() + QPointF(0, placed.y)).toPoint()
        for placed, bands in view.lines()
        for band in bands
        if (band.pattern.label, band.span) == (label, span)
    )


def on_head(view, place):
    return next(
        (head.box.center() + QPointF(0, placed.y)).toPoint()
        for placed, _ in view.lines()
        for head in placed.line.heads
        if head.place == place
    )


def test_patterns_highlight_and_cursor_never_engrave_again(show, engraved):
    view = show()
    view.lines()
    before, count = view.grab().toImage(), len(engraved)
    view.set_structure(FLAT)
    view.set_highlight("A")
    view.set_cursor(3)
    assert view.grab().toImage() != before
    assert len(engraved) == count


def test_the_score_stays_still_until_a_drag_ends(show, qtbot):
    view = show(structure=FLAT)
    height, window = view.lines()[-1][0].bottom, view.window()
    qtbot.mousePress(window.windowHandle(), Qt.MouseButton.LeftButton)
    view.set_structure(NESTED)
    held = view.height()
    qtbot.mouseRelease(window.windowHandle(), Qt.MouseButton.LeftButton)
    assert held == height
    qtbot.waitUntil(lambda: view.height() > height)


def test_pointing_and_clicking_name_the_innermost_band(show, qtbot):
    view = show()
    point = on_band(view, "A.1", (5, 8))
    with qtbot.waitSignal(view.pattern_hovered) as hovered:
        qtbot.mouseMove(view, point)
    with qtbot.waitSignal(view.pattern_clicked) as clicked:
        qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=point)
    assert (hovered.args, clicked.args) == (["A.1"], ["A.1", 5, 8])


def test_a_click_on_a_note_gives_its_index_without_rests(show, qtbot):
    view = show(tune("C4 r D4 E4"), Structure())
    with qtbot.waitSignal(view.note_clicked) as clicked:
        qtbot.mouseClick(view, Qt.MouseButton.LeftButton, pos=on_head(view, 3))
    assert clicked.args == [2]


def test_a_tooltip_has_the_papers_terms_and_keeps_labels_as_text(show):
    view = show(structure=Structure((replace(PARENT, label="<b>A", children=()),)))
    point = on_band(view, "<b>A", (0, 14))
    QApplication.sendEvent(view, QHelpEvent(QEvent.Type.ToolTip, point, view.mapToGlobal(point)))
    text = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()
    assert "<b>A · same pitches" in text
    assert "Viewpoint pitch, interest 31" in text


@pytest.mark.parametrize(("paper", "ink"), [("white", "black"), ("#202020", "white")])
def test_a_highlight_tints_its_notes_alone(show, paper, ink):
    view, palette = show(), QPalette()
    palette.setColor(QPalette.ColorRole.Base, QColor(paper))
    palette.setColor(QPalette.ColorRole.Text, QColor(ink))
    view.setPalette(palette)
    view.set_highlight("A.1")
    image = view.grab().toImage()
    tint = pattern_colour(Pattern("A.1", "pitch", 0, ()), dark=ink == "white")
    colours = [image.pixelColor(on_head(view, place)) for place in (1, 4, 21)]
    assert colours == [tint, QColor(ink), tint]


def test_lines_break_between_phrases_even_in_mid_bar(show):
    starts = [placed.line.heads[0].place for placed, _ in show().lines()]
    assert starts == [0, 14, 28, 42]


def test_narrowing_or_zooming_reflows(show, qtbot):
    view = show()
    lines, height = len(view.lines()), view.height()
    view.window().resize(400, 600)
    qtbot.waitUntil(lambda: view.height() > height)
    narrow = len(view.lines())
    view.set_zoom(1.5)
    assert lines < narrow < len(view.lines())


@pytest.mark.parametrize("meter", [Meter(), FREE_METER])
def test_a_long_melody_is_engraved_only_where_it_is_looked_at(show, engraved, qtbot, meter):
    view = show(tune("C4:1 D4 E4:1/2 F4 G4:1 " * 2000, meters=constant(meter)), Structure())
    with qtbot.waitSignal(view.cursor_moved) as moved:
        view.set_cursor(9999)
    assert moved.args[0].bottom() == view.height()
    assert 2 <= len(engraved) <= 16


@pytest.mark.parametrize("seed", range(12))
def test_any_rhythm_is_engraved_with_its_notes_in_order(show, seed):
    melody = random_melody(seed, USUAL + ODD)
    lines = [placed.line for placed, _ in show(melody, Structure()).lines()]
    assert {head.place for line in lines for head in line.heads} == set(range(len(melody.events)))
    for line in lines:
        lefts = [0, *(head.box.left() for head in line.heads), line.scale.width]
        assert all(left < right for left, right in pairwise(lefts))


def test_no_melody_takes_no_room(show):
    view = show()
    view.set_melody(None)
    view.set_cursor(2)
    assert (view.lines(), view.height()) == ([], 0)


_GRAB = """
import locale, sys
from PySide6.QtWidgets import QApplication
from doinu.gui.score.view import ScoreView
from tests.tunes import tune
application = QApplication([])
print(locale.localeconv()["decimal_point"], end="")
view = ScoreView()
view.set_melody(tune("C4:1/2 D4 F#4:3/2 G4:1/4 A4"))
view.lines()
view.grab().save(sys.argv[1])
"""


def test_the_score_is_the_same_under_a_basque_locale(tmp_path, pytestconfig):
    require(shutil.which("localedef"), "needs localedef")
    made = subprocess.run(["localedef", "-i", "eu_ES", "-f", "UTF-8", tmp_path / "eu_ES.UTF-8"])
    require(made.returncode == 0, "needs the sources of the locales")

    def grabbed(name):
        picture = tmp_path / f"{name}.png"
        environment = os.environ | {"LC_ALL": name, "LOCPATH": str(tmp_path)}
        command = [sys.executable, "-c", _GRAB, picture]
        point = subprocess.check_output(command, env=environment, cwd=pytestconfig.rootpath)
        return point, picture.read_bytes()

    assert grabbed("eu_ES.UTF-8") == (b",", grabbed("C")[1])
