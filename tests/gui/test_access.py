import ast
import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QLineEdit,
    QMainWindow,
    QPushButton,
    QToolButton,
    QTreeWidgetItemIterator,
)

from doinu.gui.classify.panel import ClassifyPanel
from doinu.gui.shortcuts.dialog import ShortcutsDialog
from doinu.gui.shortcuts.widget_keys import WIDGET_KEYS
from doinu.gui.widgets.actions import add_action
from doinu.gui.widgets.controls import column, holding
from tests.families import labelled_folder
from tests.gui.access import faults_of, menus_of
from tests.libraries import use_small_corpus

GUI = Path(__file__).resolve().parents[2] / "gui"
SOURCES = {
    path.relative_to(GUI).with_suffix("").as_posix(): path.read_text("utf-8")
    for path in GUI.rglob("*.py")
}
NAMED_KEY = re.compile(r"(?<!< Qt\.Key\.)\bKey_\w+\b(?! <)")  # not the bounds of a range
BY_DESIGN = {
    "MainWindow: QLineEdit 'Name' in VariationCard can't be reached by keyboard",  # F2 goes there
    # The template's score takes these first while it has the keyboard: see editing/keys.py.
    "MainWindow: A is claimed by ['&Switch A/B', 'Enter A']",
    "MainWindow: Ctrl+Down is claimed by ['Choose &Next', 'Down an Octave']",
    "MainWindow: Ctrl+Up is claimed by ['Choose &Previous', 'Up an Octave']",
    # Select None is disabled while there is a job to cancel.
    "MainWindow: Esc is claimed by ['&Cancel', 'Select &None']",
}


def our_dialogs():
    """Those that no other extends."""
    bases = {
        node.name: [ast.unparse(base) for base in node.bases]
        for source in SOURCES.values()
        if "Dialog" in source
        for node in ast.parse(source).body
        if isinstance(node, ast.ClassDef)
    }

    def is_dialog(name):
        return name == "QDialog" or any(map(is_dialog, bases.get(name, ())))

    return set(filter(is_dialog, bases)).difference(*bases.values())


class Inspector:
    def __init__(self, musician):
        self.musician = musician
        self.faults = set()
        self.seen = set()

    def inspect(self, window):
        self.seen.add(type(window).__name__)
        if type(window).__name__ in ("QFileDialog", "QColorDialog", "QPrintDialog"):
            return  # the system's own
        window.activateWindow()
        self.musician.qtbot.wait(1)
        self.faults |= faults_of(window)

    def follow(self, act):
        """Inspect and close whatever dialog that opens, even one that blocks."""

        def look():
            for dialog in self.musician.shown(QDialog):
                self.inspect(dialog)
                dialog.reject()

        QTimer.singleShot(0, look)
        act()
        self.musician.qtbot.wait(1)
        look()


def unfold_everything(musician):
    while folded := [
        button
        for button in musician.shown(QToolButton)
        if button.property("role") == "disclosure" and not button.isChecked()
    ]:
        folded[0].click()
        musician.wait()


def inspect_classify(inspector, families):
    musician = inspector.musician
    panel = musician.window.findChild(ClassifyPanel)
    for tab, answer, method, opener in (
        ("Family", "Tunes searched", ("Method of comparing", "Pattern covering"), "Compare…"),
        ("Style", "This tune falls", ("Matrix", "Contour"), "See and play typical tunes"),
        ("Composer", "Right for", ("Listen for", "12 global"), "Confusion matrix…"),
    ):
        musician.click(tab, panel)
        assert tab == "Family" or panel.isAncestorOf(musician.window.focusWidget())
        panel.tabs[tab.lower()].collection.choose(families)
        musician.wait()
        assert musician.reads(answer)
        unfold_everything(musician)
        inspector.inspect(musician.window)
        inspector.follow(partial(musician.click, opener, panel))
        musician.choose(*method)  # which shows further controls
        musician.wait()
        inspector.inspect(musician.window)
        musician.control("Compare with").setFocus()


def test_every_control_has_a_name_and_a_way_by_keyboard(launch, played, tmp_path, monkeypatch):
    use_small_corpus(tmp_path, monkeypatch)
    musician = launch(size=(1400, 1100))
    window, inspector = musician.window, Inspector(musician)
    unfold_everything(musician)
    window.work.reviser.choose(musician.structure.melodic[0].label)
    musician.document.select(musician.state.template, frozenset({0, 1, 2}))
    inspector.inspect(window)
    entries = [action for menu in menus_of(window) for action in menu.actions()]
    for action in entries:
        if action.text().endswith("…") or action.iconText() in (
            "About Doinu",
            "Keyboard Shortcuts",
        ):
            inspector.follow(action.trigger)
    inspector.follow(lambda: window.work.library.browse() or musician.click("&Folders…"))
    sound = window.transport.sound_menu
    sound.popup(QPoint())
    inspector.inspect(sound)
    sound.close()

    musician.control("How many").setValue(2)
    musician.generate()
    window.menuBar().plots.trigger()
    musician.document.select(musician.state.takes[0], frozenset({0, 1, 2}))
    inspector.inspect(window)
    window.menuBar().classify.setChecked(True)
    inspect_classify(inspector, labelled_folder(tmp_path / "tunes", size=2))
    faults = sorted(inspector.faults - BY_DESIGN)
    assert not faults, "\n".join(faults)
    assert our_dialogs() - inspector.seen == set(), "open these dialogs in this test"


def test_the_inspection_finds_each_kind_of_fault(qtbot):
    window = QMainWindow()
    qtbot.addWidget(window)
    menu = window.menuBar().addMenu("&Tune")
    add_action(menu, "&Sing", print, "Ctrl+S")
    add_action(menu, "&Save", print, "Ctrl+S")
    hum = QPushButton("Hum", focusPolicy=Qt.FocusPolicy.NoFocus)
    window.setCentralWidget(holding(column(QLineEdit(), hum)))
    window.show()
    assert [re.sub(r"QMainWindow: | in \w+", "", fault) for fault in sorted(faults_of(window))] == [
        "Ctrl+S is claimed by ['&Save', '&Sing']",
        "QLineEdit '' has no accessible name",
        "QPushButton 'Hum' can't be reached by keyboard",
        "['&Sing', '&Save'] share Alt+S",
    ]


def test_the_list_of_shortcuts_follows_the_actions_and_is_searched(musician):
    add_action(musician.window.menuBar().addMenu("&Later"), "&Hum && Sing…", print, "Ctrl+Alt+H")
    musician.press("F1")
    dialog = musician.dialog(ShortcutsDialog)

    def found(query):
        QApplication.focusWidget().selectAll()
        QTest.keyClicks(QApplication.focusWidget(), query)
        items = QTreeWidgetItemIterator(musician.control("Shortcuts", dialog))
        return [(each.value().text(0), each.value().text(1)) for each in items]

    musician.until(dialog.isActiveWindow)
    assert found("HUM") == found("alt+h sing") == [("Later", ""), ("Hum & Sing", "Ctrl+Alt+H")]
    assert found("library refresh") == [("Library", ""), ("Refresh", "F5")]
    assert found("library pgup")[1][0] == "Choose a tune"
    assert found("banjo") == [] and musician.reads("No shortcut matches.")


def test_keys_that_widgets_handle_are_listed(qapp):
    listed = {
        module: {QKeySequence(key)[0].key().name for keys in commands for key in keys.split()}
        for module, (_, commands) in WIDGET_KEYS.items()
    }
    named = {module: set(NAMED_KEY.findall(text)) for module, text in SOURCES.items()}
    handled = {module: keys - {"Key_Enter"} for module, keys in named.items() if keys}
    unlisted = {module: keys - listed.get(module, set()) for module, keys in handled.items()}
    assert {module: keys for module, keys in unlisted.items() if keys} == {}
    assert listed.keys() <= handled.keys()
