import os
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QMessageBox

from doinu.core.project.files import open_project
from doinu.gui.examples import examples
from doinu.gui.projects.snapshots import project_of
from doinu.gui.projects.windows import ask_before_logout, open_windows
from tests.gui.musician import LEFT

STORED = Path(__file__).parents[2] / "core" / "project" / "version-1.doinu"


def holds(path, state):
    return open_project(path).project == project_of(state)


def test_a_project_is_saved_and_its_modified_mark_tells_the_truth(launch, short_tune, tmp_path):
    musician, path = launch(short_tune), tmp_path / "Goiza.abc.doinu"
    window, source = musician.window, short_tune.read_bytes()
    assert not window.isWindowModified()
    musician.lock_all()
    assert window.windowHandle().title() == "Goiza* – Doinu"
    musician.press("Ctrl+S")
    offered = musician.dialog(QFileDialog).findChild(QLineEdit, "fileNameEdit").text()
    assert offered == "Goiza.doinu"
    musician.name_file(short_tune)
    musician.wait()
    assert holds(path, musician.state) and short_tune.read_bytes() == source
    assert window.windowHandle().title() == "Goiza.abc – Doinu"
    for keys, is_modified in (("Ctrl+Z", True), ("Ctrl+Shift+Z", False), ("Ctrl+Z", True)):
        musician.press(keys)
        assert window.isWindowModified() == is_modified

    musician.press("Ctrl+G")
    while not musician.state.takes:
        musician.qtbot.wait(1)
    musician.press("Ctrl+S")
    musician.wait()
    assert len(open_project(path).project.takes) < len(musician.state.takes)
    assert window.isWindowModified()
    musician.click("Save")
    musician.wait()
    assert holds(path, musician.state)
    assert window.close()


def test_a_project_opens_whole_without_its_style_and_from_the_recent_files(launch, tmp_path):
    path = tmp_path / "R&B.doinu"
    path.write_bytes(STORED.read_bytes())
    musician = launch(path)
    assert holds(path, musician.state) and len(musician.cards()) == 2
    assert musician.reads("Nire doinuak.doinustyle, is missing")
    assert not musician.window.isWindowModified()
    musician.generate()
    assert musician.reads("There is no style file") and holds(path, musician.state)

    musician.pick("Examples", examples()[0].title)
    musician.wait()
    musician.pick_from_submenu("File", "Open Recent", "R&&B.doinu")
    assert holds(path, musician.state)
    path.unlink()
    assert len(musician.pick_from_submenu("File", "Open Recent", "R&&B.doinu")) == 2
    assert musician.reads("no such file")
    musician.open(STORED)
    assert len(musician.pick_from_submenu("File", "Open Recent", "&Clear")) == 2
    assert musician.pick_from_submenu("File", "Open Recent", "&Clear") == ["&Clear the List"]


def test_opening_loses_nothing_and_never_saves_one_over_another(launch, short_tune, tmp_path):
    musician, first, second = launch(short_tune), tmp_path / "1.doinu", tmp_path / "2.doinu"
    musician.save_as(first)
    saved = first.read_bytes()
    musician.lock_all()
    musician.pick("Examples", examples()[0].title)
    musician.wait()
    assert not musician.window.isWindowModified()
    musician.press("Ctrl+S")
    musician.name_file(second)
    musician.wait()
    assert first.read_bytes() == saved and holds(second, musician.state)
    other = musician.state

    musician.press("Ctrl+Z")
    assert musician.window.windowHandle().title() == "1* – Doinu"
    musician.press("Ctrl+S")
    musician.wait()
    assert holds(first, musician.state) and holds(second, other)

    musician.press("Ctrl+Z")
    unlocked = musician.state
    musician.open(second)
    musician.pick_from_submenu("File", "Back to Unsaved Work", "1")
    assert project_of(musician.state) == project_of(unlocked)
    musician.press("Ctrl+Z")
    musician.lock_all()
    musician.press("Ctrl+Q")
    assert "“2”" in musician.dialog(QMessageBox).text()
    musician.answer("&Don't Save")
    assert "“1”" in musician.dialog(QMessageBox).text()
    musician.answer("&Save")
    musician.until(musician.window.isHidden)
    assert holds(first, unlocked) and holds(second, other)


def test_another_tune_of_the_source_is_another_project(launch, short_tune, tmp_path):
    short_tune.write_text(short_tune.read_text() + "\nX:2\nT:Gaua\nL:1/4\nK:C\nGFED|]\n")
    musician = launch(short_tune)
    musician.save_as(tmp_path / "1.doinu")
    musician.choose("Tune", "2.")
    musician.wait()
    musician.lock_all()
    assert musician.window.windowHandle().title() == "Gaua* – Doinu"
    musician.press("Ctrl+Z")
    musician.press("Ctrl+Z")
    assert musician.window.close()


def test_nothing_is_replaced_or_given_up_unasked(launch, short_tune, tmp_path):
    musician, path = launch(short_tune), tmp_path / "old.doinu"
    path.write_text("precious")
    musician.lock_all()
    musician.press("Ctrl+W")
    musician.answer("&Save")
    musician.name_file(tmp_path / "old")
    musician.answer("Cancel")
    assert path.read_text() == "precious" and musician.window.isVisible()

    (tmp_path / "folder.doinu").mkdir()
    musician.press("Ctrl+W")
    musician.answer("&Save")
    musician.name_file(tmp_path / "folder")
    musician.answer("Replace")
    musician.wait()
    assert musician.reads("could not be saved")
    assert musician.window.isVisible() and musician.window.isWindowModified()
    musician.press("Ctrl+S")
    musician.name_file(tmp_path / "folder")
    QTest.mouseClick(musician.control("Replace", musician.dialog(QMessageBox)), LEFT)
    assert not musician.window.close()  # while that save is failing
    musician.answer("Cancel")

    musician.save_as(path)
    musician.answer("Replace")
    musician.wait()
    path.write_text("from elsewhere")
    for answer in ("Cancel", "&Replace"):
        assert path.read_text() == "from elsewhere"
        musician.press("Ctrl+S")
        assert "Another window or program" in musician.dialog(QMessageBox).text()
        musician.answer(answer)
        musician.wait()
    assert holds(path, musician.state)
    assert not [name for name in os.listdir(tmp_path) if name.startswith(".")]  # noqa: PTH208


class Session:
    outcome = None

    def allowsInteraction(self):
        return True

    def cancel(self):
        self.outcome = "cancelled"

    def release(self):
        self.outcome = "released"


def test_logging_out_asks_in_every_window_that_has_work(launch, short_tune):
    musician, session = launch(short_tune), Session()
    musician.lock_all()
    musician.press("Ctrl+Shift+N")
    assert len(open_windows()) == 2
    for answer, outcome in (("Cancel", "cancelled"), ("&Don't Save", "released")):
        assert musician.window.isVisible()
        musician.answer_soon(answer)
        ask_before_logout(session)
        assert session.outcome == outcome
    assert not open_windows()
