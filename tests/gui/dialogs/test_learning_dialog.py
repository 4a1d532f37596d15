"""Choosing a style in the Generate panel, and learning one."""

import shutil

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from doinu.core.generation.appraisal import suited_style
from doinu.core.styles.library import STYLE_SUFFIX, shipped_path
from doinu.gui.dialogs.learning import LearningDialog
from doinu.gui.own_styles import own_styles
from doinu.gui.panels.sidebar import Sidebar
from doinu.gui.panels.style_chooser import StyleChooser
from doinu.gui.sentences import say
from doinu.gui.style_messages import style_name
from tests.folders import DRONE, save, songs_in


def style_box(musician):
    if not musician.shown(StyleChooser):
        musician.click("Generate", musician.window.findChild(Sidebar))
    return musician.control("Style", musician.window.findChild(StyleChooser))


def choose(musician, text):
    box = style_box(musician)
    box.showPopup()
    box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
    QTest.keyClick(box.view(), Qt.Key.Key_Return)
    musician.qtbot.wait(5)


def learn(musician, folder, *, drop=False):
    choose(musician, "Learn from a folder…")
    dialog = musician.dialog(LearningDialog)
    if drop:
        musician.click("Leave out tunes full of repeated notes", dialog)
    musician.type_into(musician.control("Folder", dialog), str(folder))
    return dialog


@pytest.fixture
def folder(tmp_path):
    return save(songs_in(tmp_path / "Nire <b>doinuak", 10) / "drone.mid", DRONE).parent


def test_automatic_names_the_style_that_suits_and_a_choice_can_be_undone(musician):
    box = style_box(musician)
    suited = say(style_name(suited_style(musician.state.template.melody)))
    musician.until(lambda: box.currentText() == f"Automatic ({suited})")
    choose(musician, "European song")
    assert musician.state.generation.style == "european-song"
    assert "non-commercial" in box.toolTip()
    musician.press("Ctrl+Z")
    assert (musician.state.generation.style, box.currentIndex()) == (None, 0)


def test_a_learned_style_is_chosen_and_offered_at_the_next_launch(launch, folder):
    musician = launch()
    dialog = learn(musician, folder, drop=True)
    musician.wait()
    assert musician.reads("Tunes learned: 10")
    assert musician.reads("bits a note")
    assert musician.control("Skipped files").toPlainText().startswith("drone.mid: 75% of its")
    musician.click("Close", dialog)
    assert [musician.state.generation.style] == list(map(str, own_styles()))
    assert style_box(musician).currentText() == "Nire b doinuak"
    later = launch()
    choose(later, "Nire b doinuak")
    assert later.state.generation.style == musician.state.generation.style
    assert later.generate()


def test_learning_again_keeps_the_earlier_style(musician, folder):
    dialog = learn(musician, folder)
    musician.wait()
    (first,) = own_styles()
    contents = first.read_bytes()
    musician.click("Learn", dialog)
    musician.wait()
    assert (len(own_styles()), first.read_bytes()) == (2, contents)
    assert musician.state.generation.style != str(first)
    assert musician.reads("was kept")


def test_cancelling_leaves_no_style(musician, folder):
    dialog = learn(musician, folder)
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    musician.wait()
    assert (own_styles(), musician.state.generation.style) == ([], None)
    assert musician.control("Learn", dialog).isEnabled()


def test_a_style_file_is_opened_and_another_file_is_refused(musician, tmp_path):
    good = shutil.copy(shipped_path("chorale"), tmp_path / f"from a friend{STYLE_SUFFIX}")
    (bad := tmp_path / f"bad{STYLE_SUFFIX}").write_text("words")
    for file in (good, bad):
        choose(musician, "Open a style file…")
        musician.name_file(file)
        musician.wait()
        assert musician.state.generation.style == str(good)
        assert style_box(musician).currentText() == "from a friend"
    assert bad.name in musician.document.problem.value
