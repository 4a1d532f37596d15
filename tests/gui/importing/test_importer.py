from random import Random

from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMessageBox

from benchmarks.simulated_player import Player, recording
from doinu.core.editing.text import with_title
from doinu.gui.importing.paste_dialog import PasteDialog
from doinu.gui.importing.score_dialog import FullScoreDialog
from tests.midi_files import key, meter, midi, played
from tests.tunes import tune
from tests.written import abc, letters

Key, LEFT, SHIFT = Qt.Key, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
DUET = abc("V:1\nc d e f|g a b c'|e4|d4|\nV:2\n[C,E,]4|D,2 E,2|F,2 G,2|A,4|")


def test_guesses_and_fixes_are_corrected_from_their_notices(launch, tmp_path):
    line = tune("D4:1/2 F#4:1 A4 | C#5:1/2 B4:1 A4 | F#4:3/2 E4:1 | D4:5/2 " * 2)
    strays = [event for at in (5, 12.5) for event in (meter(4, at=at), key("C", at=at))]
    (tmp_path / "strays.mid").write_bytes(midi([meter(5, 8), key("D"), *strays], played(line)))
    musician = launch(tmp_path / "strays.mid")

    def meters():
        musician.wait()
        return [str(change.value) for change in musician.state.template.melody.meters]

    assert meters() == ["5/8"] and musician.reads("stray 4/4 and C major signatures")
    musician.click("As Written")
    assert meters() == ["5/8", "4/4"]
    musician.click("Fix")
    assert meters() == ["5/8"]

    musician.window.work.editor.apply("Title", with_title(musician.state.template.melody, "Mine"))
    musician.choose("Grid", "Quarter")
    musician.answer("Keep My Changes")
    assert musician.control("Grid").currentText() == "Automatic"
    musician.choose("Grid", "Quarter")
    assert "without your changes" in musician.dialog(QMessageBox).text()
    musician.answer("Read Again")
    musician.wait()
    assert {onset.denominator for onset in musician.state.template.melody.onsets} == {1}
    musician.press("Ctrl+Z")
    assert musician.state.template.title == "Mine"
    assert musician.control("Grid").currentText() == "Automatic"

    free = recording(tune("G4:1 A4:1/2 B4 C5:1 D5 " * 6), Player(False, drift=0.1), Random(0))
    (tmp_path / "free.mid").write_bytes(free)
    musician.open(tmp_path / "free.mid")
    assert musician.reads("found the beat") and not musician.reads("names no key")
    musician.click("Show all")
    assert musician.reads("names no key")
    musician.click("Correct…")
    musician.dialog(QDialog).reject()
    musician.click("Use the File's Tempo")
    musician.wait()
    assert musician.state.template.melody.tempo == 120


def test_pasted_abc_is_opened_and_its_tunes_are_searched(musician):
    QGuiApplication.clipboard().setText("X:1\nK:C\nz4|")
    musician.press("Ctrl+Shift+V")
    dialog = musician.dialog(PasteDialog)
    musician.click("Open", dialog)
    musician.until(lambda: musician.reads("no notes"))
    titles = [*(f"Reel {number}" for number in range(30)), "Érase una vez"]
    book = "".join(f"X:{n}\nT:{title}\nM:4/4\nK:C\nCDEF|\n\n" for n, title in enumerate(titles, 1))
    musician.control("ABC text", dialog).setPlainText(book)
    musician.click("Open", dialog)
    musician.wait()
    assert musician.state.template.title == "Reel 0" and not musician.shown(PasteDialog)

    box = musician.control("Tune")
    box.setFocus()
    box.lineEdit().selectAll()
    QTest.keyClicks(box, "vez erase")
    QTest.keyClick(QApplication.activePopupWidget(), Key.Key_Return)
    musician.wait()
    assert musician.state.template.title == "Érase una vez"

    dropped = QMimeData()
    dropped.setText(abc("G A B c|"))
    copy, plain = Qt.DropAction.CopyAction, Qt.KeyboardModifier.NoModifier
    musician.window.dropEvent(QDropEvent(QPointF(9, 9), copy, dropped, LEFT, plain))
    musician.wait()
    assert letters(musician.state.template.melody) == "GABC"
    musician.press("Ctrl+Z")
    musician.press("Ctrl+Z")
    assert box.isEditable() and box.currentText() == "1. Reel 0"


def test_a_part_and_bars_are_picked_from_the_full_score(launch, tmp_path):
    (tmp_path / "duet.abc").write_text(DUET)
    musician = launch(tmp_path / "duet.abc")
    musician.click("Full Score")
    dialog = musician.dialog(FullScoreDialog)
    score = dialog.score
    musician.until(lambda: score.area_of(1, 1))
    assert musician.control("Melody from", dialog).value == 0

    def at(staff, bar):
        return score.area_of(staff, bar).center().toPoint() + QPoint(3, 0)

    QTest.mousePress(score.viewport(), LEFT, pos=at(1, 1))
    QTest.mouseMove(score.viewport(), at(1, 2))
    QTest.mouseRelease(score.viewport(), LEFT, pos=at(1, 2))
    assert [musician.control(name, dialog).value() for name in ("First bar", "Last bar")] == [2, 3]
    musician.click("All Bars", dialog)
    for pressed in (Key.Key_Up, Key.Key_Down, Key.Key_End, Key.Key_Left):
        QTest.keyClick(score, pressed)
    QTest.keyClick(score, Key.Key_Right, SHIFT)
    QTest.keyClick(score, Key.Key_Return)
    musician.wait()
    assert letters(musician.state.template.melody) == "FGA"
    assert musician.control("Full Score").text() == "Bars 3–4 of the Full Score…"
    musician.press("Ctrl+Z")
    assert len(musician.state.template.melody.notes) == 10
