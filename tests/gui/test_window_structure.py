from dataclasses import replace

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from doinu.core.analysis.decisions import NO_DECISIONS
from doinu.core.editing.notes import removed
from doinu.core.formats.writing import write_melody
from doinu.gui.panels.pattern_tree import LABEL, PatternTree
from doinu.gui.score.colours import palette_colour, pattern_colour
from doinu.gui.tasks import analysing
from tests.gui.musician import LEFT, at_note
from tests.tunes import tune

FIGURE = "C4 G4 E4 A4 F4 B4 D4 C5 "
# The figure is at notes 2, 12 and 22, counted from 0.
SONG = tune(f"E5 E5 {FIGURE} B3 A3 {FIGURE} F5 G5 {FIGURE} G4 G4 A4 B4 C5 D5 E5 D5 B4 G4")
THRICE = ((2, 10), (12, 20), (22, 30))
CONTROL = Qt.KeyboardModifier.ControlModifier


def opened(launch, tmp_path):
    write_melody(SONG, path := tmp_path / "song.musicxml")
    musician = launch(path)
    assert patterns(musician)["A"].occurrences == THRICE
    return musician


def patterns(musician):
    return musician.structure.by_label()


def on_band(musician, label, start, end=None):
    """The middle of an occurrence's label row, or its "left" or "right" end."""
    for placed, bands in musician.template.score.lines():
        for band in bands:
            is_open = {"left": band.open_left, "right": band.open_right}.get(end)
            if (band.pattern.label, band.span[0]) == (label, start) and not is_open:
                row = band.label_row.translated(0, placed.y)
                x = {"left": row.left() + 3, "right": row.right() - 3}.get(end, row.center().x())
                return QPoint(round(x), round(row.center().y()))
    raise LookupError(label)


def pick(musician, widget, point, *entries):
    """From a context menu and its submenus."""
    asked = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
    QApplication.sendEvent(widget, asked)
    click_through(musician, *entries)


def click_through(musician, *entries):
    menu = QApplication.activePopupWidget()
    for entry in entries:
        action = next(each for each in menu.actions() if each.iconText().startswith(entry))
        point = menu.actionGeometry(action).center()
        for step in range(8):  # a menu ignores a pointer that has not moved since it opened
            QTest.mouseMove(menu, point + QPoint(step, 0))
        QTest.mouseClick(menu, LEFT, pos=point)
        if menu := action.menu():
            musician.until(menu.isVisible)


def from_menu_bar(musician, *entries):
    bar = musician.window.menuBar()
    title = next(each for each in bar.actions() if each.iconText() == "Patterns")
    QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(title).center())
    click_through(musician, *entries)


def drag(musician, source, target, modifier=Qt.KeyboardModifier.NoModifier):
    score = musician.template.score
    QTest.mousePress(score, LEFT, modifier, source)
    QTest.mouseMove(score, target)
    QTest.mouseRelease(score, LEFT, modifier, target)


def confirm(musician):
    QTest.keyClick(musician.dialog(QDialog), Qt.Key.Key_Return)


def test_a_pattern_is_edited_with_the_mouse(launch, tmp_path, played):
    musician = opened(launch, tmp_path)
    score, history = musician.template.score, musician.document.history
    QTest.mouseClick(score, LEFT, pos=on_band(musician, "A", 12))
    musician.click("Pin")
    strict = replace(musician.state.analysis, melodic_threshold=500)
    musician.document.change("Threshold", replace(musician.state, analysis=strict))
    assert [(p.label, p.pinned) for p in musician.structure.melodic] == [("A", True)]

    steps, card = history.index(), musician.template
    QTest.mousePress(score, LEFT, pos=on_band(musician, "A", 2, "right"))
    QTest.mouseMove(score, at_note(card, 7))
    assert patterns(musician)["A"].occurrences == ((2, 8), (12, 18), (22, 28))
    QTest.mouseMove(score, at_note(card, 15))  # it stops at the next occurrence
    QTest.mouseRelease(score, LEFT, pos=at_note(card, 15))
    assert patterns(musician)["A"].occurrences == ((2, 12), (12, 22), (22, 32))
    assert not patterns(musician)["A"].borne_out and history.index() == steps + 1
    musician.press("Ctrl+Z")
    QTest.mousePress(score, LEFT, pos=on_band(musician, "A", 2, "left"))
    QTest.mouseMove(score, at_note(card, 5))
    assert patterns(musician)["A"].occurrences[0] == (5, 10)
    QTest.keyClick(score, Qt.Key.Key_Escape)
    QTest.mouseRelease(score, LEFT, pos=at_note(card, 5))
    assert patterns(musician)["A"].occurrences == THRICE and history.index() == steps

    pick(musician, score, on_band(musician, "A", 12), "Remove the Occurrence at Notes 13 to 20")
    assert patterns(musician)["A"].occurrences == (THRICE[0], THRICE[2])
    musician.drag(card, 12, 14)
    pick(musician, score, on_band(musician, "A", 2), "Add Selection")
    assert patterns(musician)["A"].occurrences == THRICE
    pick(musician, score, on_band(musician, "A", 2), "Relation", "Transposed")
    tree = musician.control("Melodic patterns")
    pick(musician, tree.viewport(), QPoint(40, 8), "Colour", "Green")
    pick(musician, tree.viewport(), QPoint(40, 8), "Rename")
    name = musician.control("Name", musician.dialog(QDialog))
    musician.type_into(name, "R1")
    assert musician.reads("Another pattern")
    musician.type_into(name, "<b>Q&A")
    pattern = patterns(musician)["<b>Q&A"]
    assert pattern.viewpoint == "int"
    assert pattern_colour(pattern, dark=False) == palette_colour(2, dark=False)

    musician.click("Reject")
    assert musician.structure.melodic == ()
    from_menu_bar(musician, "Restore Rejected", "<b>Q&A")
    assert musician.state.decisions == NO_DECISIONS
    musician.press("Ctrl+Z")
    from_menu_bar(musician, "Reset Structure")
    assert musician.state.decisions == NO_DECISIONS


def test_a_pattern_is_edited_with_keys(launch, tmp_path, played):
    musician = opened(launch, tmp_path)
    tree = next(t for t in musician.shown(PatternTree) if t.accessibleName() == "Melodic patterns")
    tree.setFocus()
    musician.press("Home")
    musician.press("Ctrl+I")
    assert patterns(musician)["A"].pinned and tree.currentItem().data(0, LABEL) == "A"
    for keys in ("Alt+Left", "Alt+Left", "Alt+Right", "Alt+Shift+Right"):
        musician.press(keys)
    assert patterns(musician)["A"].occurrences == ((3, 9), (13, 19), (23, 29))
    for _ in range(4):
        musician.press("Alt+Shift+Left")
    assert patterns(musician)["A"].occurrences[0] == (0, 9) and musician.reads("past the start")

    def menu_keys(*keys):
        musician.press("Alt+T")
        for key in keys:
            QTest.keyClick(QApplication.activePopupWidget(), key)

    musician.press("Alt+O")
    menu_keys(Qt.Key.Key_M)
    menu_keys(Qt.Key.Key_R, Qt.Key.Key_Down, Qt.Key.Key_Return)
    menu_keys(Qt.Key.Key_C, Qt.Key.Key_Down, Qt.Key.Key_Return)
    musician.press("Shift+F2")
    musician.type_into(musician.control("Name", musician.dialog(QDialog)), "Call")
    call = patterns(musician)["Call"]
    assert (call.occurrences, call.viewpoint, call.colour) == (((0, 9), (20, 29)), "int", 1)

    musician.press("Ctrl+I")
    tree.setFocus()
    musician.press("Home")
    musician.press("Del")
    assert [each.label for each in musician.state.decisions.rejections] == ["A"]
    assert "A" not in patterns(musician) and len(musician.state.template.melody.notes) == 40
    menu_keys(Qt.Key.Key_T, Qt.Key.Key_Return)
    assert patterns(musician)["A"].occurrences == THRICE

    musician.template.score.setFocus()
    for keys in ("End", *["Shift+Left"] * 7, "Ctrl+J"):
        musician.press(keys)
    assert musician.reads("two halves")
    confirm(musician)
    assert musician.structure.melodic[-1].occurrences == ((32, 36), (36, 40))
    while musician.state.decisions != NO_DECISIONS:
        musician.press("Ctrl+Z")


def test_declared_passages_are_obeyed_and_outlast_edits(launch, tmp_path, played, monkeypatch):
    musician = opened(launch, tmp_path)
    card = musician.template
    drag(musician, at_note(card, 3), at_note(card, 6))
    drag(musician, at_note(card, 32), at_note(card, 36), CONTROL)
    musician.click("Relate…")
    assert musician.reads("from 4 to 5")
    confirm(musician)
    (pin,) = musician.state.decisions.pins
    declared = patterns(musician)[pin.label]
    assert declared.occurrences == ((3, 7), (32, 36)) and not declared.borne_out
    assert patterns(musician)["A"].occurrences == THRICE

    musician.document.change("Count", replace(musician.state, count=2))
    takes = musician.generate()
    assert [take.melody.pitches[3:7] == take.melody.pitches[32:36] for take in takes] == [True] * 2
    musician.window.work.keeper.make_template(takes[0])
    assert patterns(musician)[pin.label].borne_out

    monkeypatch.setattr(analysing, "MOST_NOTES_AT_ONCE", 0)
    melody = musician.state.template.melody
    musician.window.work.editor.apply("Delete", removed(melody, [melody.notes[0].id]))
    assert not musician.document.findings.value.fit(musician.state)
    assert patterns(musician)[pin.label].occurrences == ((2, 6), (31, 35))
    musician.wait()
    assert musician.document.findings.value.fit(musician.state)
    assert patterns(musician)[pin.label].occurrences == ((2, 6), (31, 35))
