"""Changing and entering notes, by keys and by the pointer."""

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QToolButton

from doinu.gui.editing.bar import EditingBar
from doinu.gui.editing.clipboard import MUSICXML_TYPE
from tests.gui.editing.scribe import (
    chosen,
    click_head,
    drag_head,
    keys,
    on_head,
    on_staff,
    start_with,
    written,
)
from tests.gui.musician import LEFT


def sounded(played):
    return [str(each.melody.notes[0].pitch) for each in played if len(each.melody.notes) == 1]


def test_keys_change_the_selected_notes_and_each_change_sounds(musician, played):
    start_with(musician, "C4 D4 E4 r")
    musician.press("Ctrl+L")
    keys(musician, "Right Up J Alt+Shift+Up Ctrl+Up - = + Down")
    assert sounded(played) == ["C#4", "Db4", "E4", "E5", "Eb5", "E5", "E#5", "E5"]
    assert not any(each.settings.loop for each in played)
    assert not musician.window.work.playback.is_playing
    assert musician.shown(EditingBar)
    for pressed, result in (
        ("4", "E5:1/2 r:1/2 D4 E4 r"),
        ("5 .", "E5:3/2 D4:1/2 E4 r"),
        ("Right Del", "E5:3/2 r:1/2 E4 r"),
        ("Right Ctrl+3", "E5:3/2 r:1/2 E4:1/3 r:1/3 r:1/3 r"),
    ):
        keys(musician, pressed)
        assert written(musician) == result
    keys(musician, "Ctrl+Z Shift+Left Ctrl+Del")
    assert musician.state.template.melody.pitches == (76,)
    keys(musician, "Ctrl+Z")
    assert chosen(musician) == [1, 2]
    start_with(musician, "C4 C4 E4 F4")
    keys(musician, "Right T")
    assert written(musician) == "C4:2 E4 F4"
    keys(musician, "Right T")
    assert musician.reads(musician.document.problem.value) and musician.document.problem.value
    keys(musician, ",")
    assert musician.state.template.melody.phrases == ((0, 2), (2, 3))
    assert not musician.document.problem.value


def test_a_new_melody_is_entered_by_keys_as_in_musescore(musician, played):
    musician.press("Ctrl+N")
    dialog = musician.dialog(QDialog)
    musician.choose("Tonic", "G  (")
    musician.choose("Metre", "3/4")
    musician.choose("Upbeat", "Quarter")
    musician.control("Bars").setValue(2)
    musician.type_into(musician.control("Title", dialog), "Berria <b>")
    musician.wait()
    assert musician.reads("G major  ·  3/4  ·  0 notes") and musician.reads("Berria <b>")
    assert musician.template.score.marks.caret == 0
    keys(musician, "D . G 4 F - E 0 5 Ctrl+3 A B C 6 D 5 T")
    assert written(musician) == "D5 G5:3/2 F#5:1/2 Eb5:1/2 r:1/2 A5:1/3 B5:1/3 C6:1/3 D6:3 r:2"
    assert sounded(played)[:3] == ["D5", "G5", "F#5"]
    keys(musician, "Backspace C Ctrl+Down Ctrl+Z Ctrl+Z E")
    assert str(musician.state.template.melody.notes[-1].pitch) == "E6"
    keys(musician, "Home Shift+G")
    assert written(musician).startswith("G5 D5 G5:3/2")
    keys(musician, "Esc")
    assert musician.template.score.marks.caret is None and chosen(musician) == [0]


def test_the_bar_and_the_staff_do_it_all_by_pointer(musician, played):
    start_with(musician, "C4 D4 r:2 r:4")
    score = musician.template.score
    click_head(musician, 1)
    assert (chosen(musician), played[-1].start) == ([1], 1)
    musician.click("Edit")
    bar = musician.shown(EditingBar)[0]
    assert all(b.width() >= b.sizeHint().width() for b in musician.shown(QToolButton, bar))
    click_head(musician, 0)
    assert sounded(played) == ["C4"] and not musician.window.work.playback.is_playing
    for button in ("Sharp", "Eighth note", "Dot"):
        musician.click(button, bar)
    assert written(musician) == "C#4:3/4 r:1/4 D4 r:2 r:4"
    assert musician.control("Dot", bar).isChecked()
    click_head(musician, 1)
    assert chosen(musician) == [1] and score.marks.rests == {1}
    musician.click("Delete and Close the Gap", bar)
    assert written(musician).startswith("C#4:3/4 D4 r")
    click_head(musician, 0)
    for button in ("Quarter note", "Triplet"):
        musician.click(button, bar)
    assert written(musician).startswith("C#4:1/3 r:1/3 r:1/3 D4:3/4")
    start_with(musician, "C4 r:3")
    musician.click("Edit")
    musician.click("Input", bar)
    musician.click("Quarter note", bar)
    QTest.mouseMove(score, on_staff(musician, 1, 2))
    assert score.marks.shadow.steps == 2
    QTest.mouseClick(score, LEFT, pos=on_staff(musician, 1, 2))
    for button in ("Tie", "Rest", "Input", "Add a Bar at the End"):
        musician.click(button, bar)
    assert written(musician) == "C4 D5:2 r r:4"
    click_head(musician, 1)
    for button in ("Phrase End", "Insert a Note"):
        musician.click(button, bar)
    assert written(musician).startswith("C4 D5:2 D5:2")
    assert musician.state.template.melody.notes[2].ends_phrase and score.marks.shows_phrase_ends


def test_a_notehead_is_dragged_to_a_pitch_in_one_step_and_sideways_selects(musician, played):
    start_with(musician, "C4 F#4 r G4")
    history, score = musician.document.history, musician.template.score
    steps = history.index()
    drag_head(musician, 1, 1, 3, 4)
    assert (written(musician), history.index()) == ("C4 C5 r G4", steps + 1)
    assert sounded(played) == ["B4", "C5"] and musician.shown(EditingBar)
    musician.press("Ctrl+Z")
    musician.qtbot.wait(1)
    drag_head(musician, 1, 3, 0)
    assert (written(musician), history.index()) == ("C4 F#4 r G4", steps)
    QTest.mousePress(score, LEFT, pos=on_head(musician, 1))
    QTest.mouseMove(score, on_head(musician, 3))
    QTest.mouseRelease(score, LEFT, pos=on_head(musician, 3))
    assert (written(musician), chosen(musician)) == ("C4 F#4 r G4", [1, 2, 3])
    drag_head(musician, 3, -2)
    assert written(musician) == "C4 D4 r E4"


def test_an_edit_is_carried_to_the_patterns_other_occurrence(musician):
    before = musician.state.template.melody.pitches
    first, second = (start + 2 for start, _ in musician.structure.by_label()["B"].occurrences)
    musician.press("F4")
    musician.click("Carry")
    musician.click_note(musician.template, first)
    musician.press("Up")
    after = musician.state.template.melody.pitches
    assert [after[at] - before[at] for at in (first, second)] == [1, 1]
    assert musician.structure.by_label()["B"].viewpoint == "pitch"


def test_notes_are_pasted_within_a_window_into_another_and_from_musicxml(launch):
    one, other = launch(), launch()
    start_with(one, "C4:1/3 D4 E4 r:1 F4:2")
    keys(one, "Right Shift+Right Shift+Right Shift+Right Ctrl+X")
    assert written(one) == "r:2 F4:2"
    start_with(other, "G4 G4 G4 G4")
    other.press("Right")
    other.template.score.setFocus()
    keys(other, "Home Right Ctrl+V")
    assert (written(other), chosen(other)) == ("G4 C4:1/3 D4:1/3 E4:1/3 r G4", [1, 2, 3, 4])
    clipboard, foreign = QGuiApplication.clipboard(), QMimeData()
    foreign.setData(MUSICXML_TYPE, clipboard.mimeData().data(MUSICXML_TYPE))
    clipboard.setMimeData(foreign)
    keys(other, "Home Ctrl+V")
    assert written(other).startswith("C4:1/3 D4:1/3 E4:1/3 r")
    clipboard.setText("words")
    other.press("Ctrl+V")
    assert other.reads("The clipboard holds no notes")
    clipboard.clear()
