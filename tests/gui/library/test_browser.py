import multiprocessing
from threading import Event

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from doinu.core import parallel
from doinu.core.library import library as updating
from doinu.gui.library.folders import FoldersDialog
from doinu.gui.widgets.notice import Notice
from tests.gui.musician import LEFT
from tests.libraries import numbered_book, own_tunes, use_small_corpus, write


class Reader:
    """A musician at the library's window."""

    def __init__(self, musician):
        self.musician = musician
        musician.press("Ctrl+B")
        self.browser = musician.window.work.library
        self.table = self.browser.table
        musician.until(self.browser.isActiveWindow)

    @property
    def titles(self):
        return [tune.title for tune in self.table.tunes]

    def wait(self):
        self.musician.until(lambda: not self.browser.indexer.job)

    def press(self, *keys):
        self.browser.activateWindow()
        self.musician.until(self.browser.isActiveWindow)
        for key in keys:
            QTest.keySequence(self.browser.windowHandle(), QKeySequence(key))

    def type(self, name, text):
        box = self.musician.control(name, self.browser)
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)

    def click(self, name):
        self.musician.click(name, self.browser)

    def row(self, title):
        index = self.table.model().index(self.titles.index(title), 0)
        return self.table.visualRect(index).center()

    def sees(self, title):
        preview = self.browser.preview
        self.musician.until(lambda: preview.template and preview.template.title == title)


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    use_small_corpus(tmp_path / "corpus", monkeypatch)
    return tmp_path / "corpus"


def test_a_tune_is_found_heard_and_opened_by_keys(musician, played):
    reader = Reader(musician)
    reader.wait()
    reader.press("Ctrl+6", "Down")
    reader.sees("Sídhe Beag")
    reader.press("Space", "Down")
    musician.until(lambda: len(played) == 2)
    assert [each.melody.title for each in played] == reader.titles[:2]
    assert musician.window.work.performer.playing.value is None
    reader.press("Ctrl+6")
    assert reader.titles[-1] == "Sídhe Beag"
    reader.press("Ctrl+F")
    QTest.keyClicks(QApplication.focusWidget(), "brunnen")
    reader.press("Down", "Return")
    musician.until(lambda: musician.state.template.title == "DAS MAEDCHEN AM BRUNNEN")
    assert not reader.browser.isVisible()
    assert musician.reads("Essen Folksong Collection, for non-commercial use only")


def test_own_folders_are_added_filtered_refreshed_and_removed_by_mouse(musician, tmp_path):
    own = own_tunes(tmp_path / "mine")
    reader = Reader(musician)
    reader.click("&Add Folder…")
    musician.name_file(own)
    musician.until(lambda: len(reader.titles) == 5)
    reader.wait()
    for name, entry, title in (("Metre", "5/8", "Añorga"), ("Mode", "Dorian", reader.titles[3])):
        musician.choose(name, entry)
        assert reader.titles == [title]
        reader.click("Clear the search")
    reader.type("Origin", "ireland")
    reader.type("Most notes", "5")
    assert (reader.titles, musician.reads("Tunes: 1 of 5")) == (["Sídhe Beag"], True)
    reader.click("Clear the search")
    musician.choose("Collection", "mine")
    QTest.mouseClick(reader.table.horizontalHeader().viewport(), LEFT, pos=QPoint(30, 8))
    assert reader.titles == ["<b>Ilun</b> & argi", "Añorga"]

    QTest.mouseClick(reader.table.viewport(), LEFT, pos=reader.row("Añorga"))
    reader.sees("Añorga")
    write(own / "new.abc", numbered_book(1))
    reader.wait()
    reader.click("Refresh")
    reader.wait()
    assert (reader.titles[0], reader.table.chosen.value.title) == ("Tune 00", "Añorga")

    away = own.rename(tmp_path / "away")
    QTest.mouseClick(reader.table.viewport(), LEFT, pos=reader.row("Tune 00"))
    musician.until(lambda: any(n.text() for n in musician.shown(Notice, reader.browser.preview)))
    reader.press("F5")
    reader.wait()
    assert reader.titles == [] and musician.reads("Its tunes will be back")
    away.rename(own)
    reader.press("F5")
    reader.wait()
    QTest.mouseClick(reader.table.viewport(), LEFT, pos=reader.row("Añorga"))
    QTest.mouseDClick(reader.table.viewport(), LEFT, pos=reader.row("Añorga"))
    musician.until(lambda: musician.state.template.title == "Añorga")

    musician.click("Library")
    reader.click("Show the skipped files")
    folders = musician.dialog(FoldersDialog)
    assert "mine/scan.pdf: " in musician.control("Skipped files", folders).toPlainText()
    musician.click("&Remove", folders)
    musician.until(lambda: len(reader.titles) == 3 and "Añorga" not in reader.titles)
    assert (own / "new.abc").exists()


def test_indexing_is_cancelled_resumed_and_shared(launch, corpus, monkeypatch):
    write(corpus / "airdsAirs" / "book.abc", numbered_book(40))
    go_on, facts_of = Event(), updating.facts_of
    monkeypatch.setattr(parallel, "WORTH_SPREADING", 10**6)
    monkeypatch.setattr(updating, "facts_of", lambda *at: go_on.wait(20) and facts_of(*at))
    musician = launch()
    reader = Reader(musician)
    musician.until(lambda: len(reader.titles) == 44)
    reader.click("Cancel")
    assert musician.reads("Yet to be read for their mode and length: 44")
    reader.press("Down", "Ctrl+End")
    reader.sees("Tune 39")
    reader.click("Resume")
    other = Reader(launch())
    reader.press("Escape")
    musician.until(lambda: musician.reads("Indexing the library…"))
    go_on.set()
    for each in (reader, other):
        each.wait()
        assert len(each.titles) == 43 and all(tune.note_count for tune in each.table.tunes)
    assert reader.table.chosen.value.title == "Tune 39"


def test_closing_the_window_in_mid_index_leaves_no_worker(musician, corpus):
    write(corpus / "airdsAirs" / "book.abc", numbered_book(2000))
    reader = Reader(musician)
    musician.until(multiprocessing.active_children)
    musician.window.close()
    musician.until(lambda: not multiprocessing.active_children())
    assert not reader.browser.isVisible()


def test_the_tune_that_tab_arrives_on_is_marked(musician):
    reader = Reader(musician)
    reader.wait()
    reader.table.setFocus(Qt.FocusReason.TabFocusReason)
    assert [index.row() for index in reader.table.selectionModel().selectedRows()] == [0]
