"""Uses the real window as a person does: finds controls by their names, then clicks and types."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMessageBox,
    QWidget,
)

from doinu.gui.panels.generate import GeneratePanel
from doinu.gui.panels.sidebar import Sidebar
from doinu.gui.panels.template import TemplatePanel
from doinu.gui.panels.variation_card import VariationCard
from tests.sound_servers import PATIENCE

LEFT = Qt.MouseButton.LeftButton


class Musician:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window
        self.document = window.work.document
        self.template = window.findChild(TemplatePanel)

    @property
    def state(self):
        return self.document.state.value

    @property
    def structure(self):
        return self.document.findings.value.structure

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    def wait(self):
        """Until every job is done and the window shows the outcome."""
        self.until(lambda: self.window.is_complete and not self.window.work.jobs.running)
        self.until(lambda: not self.window.work.projects.saver.is_busy)
        self.until(lambda: len(self.cards()) == len(self.state.listed))
        self.qtbot.wait(5)

    def shown(self, kind, within=None):
        return [each for each in (within or self.window).findChildren(kind) if each.isVisible()]

    def cards(self):
        return sorted(self.shown(VariationCard), key=QWidget.y)

    def control(self, name, within=None):
        def name_of(widget):
            is_button = isinstance(widget, QAbstractButton)
            return widget.accessibleName() or (is_button and widget.text())

        return next(each for each in self.shown(QWidget, within) if name_of(each) == name)

    def reads(self, text):
        return any(text in label.text() for label in self.shown(QLabel))

    def click(self, name, within=None):
        control = self.control(name, within)
        QTest.mouseClick(control, LEFT, pos=QPoint(8, control.height() // 2))
        self.qtbot.wait(1)

    def press(self, keys):
        if not self.window.isActiveWindow():
            with self.qtbot.waitActive(self.window):
                self.window.activateWindow()
        QTest.keySequence(self.window.windowHandle(), QKeySequence(keys))

    def type_into(self, box, text):
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        QTest.keyClick(box, Qt.Key.Key_Return)

    def pick(self, menu, entry):
        menus = {action.iconText(): action.menu() for action in self.window.menuBar().actions()}
        next(action for action in menus[menu].actions() if action.iconText() == entry).trigger()

    def dialog(self, kind):
        self.until(lambda: isinstance(QApplication.activeModalWidget(), kind))
        return QApplication.activeModalWidget()

    def name_file(self, path):
        edit = self.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit")
        edit.setText(str(path))
        QTest.keyClick(edit, Qt.Key.Key_Return)

    def export(self, tune_name, path):
        """From the button on that score, in the format that the path names."""
        self.click(f"Export {tune_name}…")
        self.click("Export…", self.dialog(QDialog))
        self.name_file(path)
        self.wait()

    def answer(self, button):
        self.click(button, self.dialog(QMessageBox))

    def answer_soon(self, button):
        """For a question that blocks until it is answered."""
        QTimer.singleShot(0, lambda: self.answer(button))

    def open(self, path):
        self.press("Ctrl+O")
        self.name_file(path)
        self.wait()

    def save_as(self, path):
        self.press("Ctrl+Shift+S")
        self.name_file(path)
        self.wait()

    def lock_all(self):
        self.press("Ctrl+A")
        self.press("Ctrl+K")

    def pick_from_submenu(self, menu, submenu, start):
        """Clicks the entry that starts so, and returns the texts of them all."""
        shown = self.window.menuBar()
        for name in (menu, submenu):
            shown = next(each for each in shown.actions() if each.iconText() == name).menu()
        shown.popup(QPoint())
        entries = {action.text(): action for action in shown.actions() if action.text()}
        chosen = next(action for text, action in entries.items() if text.startswith(start))
        QTest.mouseClick(shown, LEFT, pos=shown.actionGeometry(chosen).center())
        shown.close()
        self.wait()
        return list(entries)

    def generate(self):
        self.press("Ctrl+G")
        self.wait()
        return self.state.batch.takes if self.state.batch else ()

    def show_settings(self, *sections):
        """Bring the Generate panel forward, and unfold those sections of it."""
        self.click("Generate", self.window.findChild(Sidebar))
        for section in sections:
            self.click(section, self.window.findChild(GeneratePanel))

    def choose(self, name, entry):
        """Pick the entry of a drop-down that starts so."""
        box = self.control(name)
        index = box.findText(entry, Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchCaseSensitive)
        assert index >= 0 and box.isEnabled()
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(index, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.qtbot.wait(1)

    def click_note(self, card, note, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.mouseClick(card.score, LEFT, modifier, at_note(card, note))

    def drag(self, card, first, last):
        QTest.mousePress(card.score, LEFT, pos=at_note(card, first))
        QTest.mouseMove(card.score, at_note(card, last))
        QTest.mouseRelease(card.score, LEFT, pos=at_note(card, last))

    def pick_from_context_menu(self, widget, point, entry):
        asked = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
        QApplication.sendEvent(widget, asked)
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.iconText() == entry)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.wait()


def at_note(card, note):
    return card.score.note_area(note).center().toPoint()
