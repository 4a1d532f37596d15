import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from doinu.gui.examples import examples

HEADER = "M:2/4\nL:1/4\nK:C\n"
TWO_TUNES = f"X:1\nT:Up\n{HEADER}CD|EF|G2|]\n\nX:2\nT:Down\n{HEADER}GF|ED|C2|]\n"
CROSSING = f"X:1\nT:Duet\n{HEADER}V:1 name=Flute\nce|Gc|]\nV:2 name=Viola\nEG|BE|]\n"


@pytest.fixture
def written(tmp_path):
    def write(text, name="tune.abc"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def choose_next(musician, chooser):
    QTest.keyClick(musician.control(chooser), Qt.Key.Key_Down)
    musician.wait()
    return musician.state.template.melody.pitches


def test_the_first_launch_shows_an_analysed_example_with_its_credit(musician):
    assert musician.state.template.source.path == examples()[0].path
    assert musician.reads(examples()[0].credit)
    assert musician.structure.melodic
    assert musician.reads("No variations yet")
    assert not musician.shown(QComboBox)
    assert not musician.document.history.canUndo()


def test_every_example_opens_from_its_menu(musician):
    for example in reversed(examples()):
        musician.pick("Examples", example.title)
        musician.wait()
        assert musician.state.template.source.path == example.path


def test_a_dropped_file_opens_and_is_not_moved(musician, written):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(written(TWO_TUNES))])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    keys = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(600, 200), actions, data, *keys)
        QApplication.sendEvent(musician.window, event)
        assert event.isAccepted()
        assert event.dropAction() == Qt.DropAction.CopyAction
    musician.wait()
    assert musician.window.windowTitle().startswith("Up")


def test_another_tune_of_the_file_can_be_chosen_and_undone(launch, written):
    musician = launch(written(TWO_TUNES))
    assert choose_next(musician, "Tune") == (67, 65, 64, 62, 60)
    musician.press("Ctrl+Z")
    assert musician.control("Tune").currentText() == "1. Up"


def test_a_tune_that_cannot_be_read_leaves_the_chooser_on_the_open_one(launch, written):
    musician = launch(written(f"X:1\nT:Up\n{HEADER}CD|]\n\nX:2\nT:Silent\n{HEADER}z2|]\n"))
    assert choose_next(musician, "Tune") == (60, 62)
    assert musician.reads("no notes")
    assert musician.control("Tune").currentText() == "1. Up"


def test_the_other_tunes_stay_in_reach_when_the_first_cannot_be_read(launch, written):
    musician = launch(written(f"X:1\nT:Silent\n{HEADER}z2|]\n\nX:2\nT:Up\n{HEADER}CD|]\n"))
    assert musician.control("Tune").currentText() == "2. Up"


def test_a_polyphonic_piece_gives_a_part_or_its_skyline(musician, written):
    musician.open(written(CROSSING))
    assert musician.state.template.melody.pitches == (72, 76, 67, 72)
    assert musician.reads("likeliest melody")
    assert choose_next(musician, "Melody from") == (64, 67, 71, 64)
    assert choose_next(musician, "Melody from") == (72, 76, 71, 72)


def test_a_guess_is_shown_as_one(launch, written):
    musician = launch(written("X:1\nT:Bare\nL:1/4\nK:none\nCDEF GFED C4\n"))
    assert musician.reads("C major (guessed)")


def test_a_failed_open_names_the_file_and_leaves_the_work_whole(musician, written):
    musician.generate()
    before = musician.state
    musician.open(written("Shopping: eggs", "list.mid"))
    assert musician.reads("Couldn't open “list.mid”. This is not a MusicXML")
    assert musician.state == before
    musician.click("Dismiss")
    assert not musician.reads("list.mid")


def test_a_missing_argument_is_reported_over_the_example(launch, tmp_path):
    musician = launch(tmp_path / "gone.abc")
    assert musician.reads("no such file")
    assert musician.state.template.source.path == examples()[0].path


def test_opening_is_undone_with_the_variations(musician, written):
    takes = musician.generate()
    musician.open(written(TWO_TUNES))
    assert not musician.cards()
    musician.press("Ctrl+Z")
    musician.wait()
    assert musician.state.takes == takes
    assert len(musician.cards()) == len(takes)


def test_a_long_title_with_tags_stays_text_and_does_not_widen_the_window(launch, written):
    musician = launch(written(f"X:1\nT:<b>Bold</b>{' and long' * 40}\n{HEADER}CD|]\n"))
    title = next(label for label in musician.shown(QLabel) if "<b>" in label.text())
    assert title.textFormat() == Qt.TextFormat.PlainText
    assert "&lt;b&gt;" in title.toolTip()
    assert musician.window.width() == 1280


def test_a_long_tune_is_analysed_in_the_background(launch, written):
    musician = launch(written(f"X:1\nT:Long\n{HEADER}" + "CE|GA|Bc|dG|FE|DC|\n" * 101))
    first = musician.document.findings.value
    QTest.keyClick(musician.control("Melodic threshold"), Qt.Key.Key_End)
    assert musician.document.findings.value is first
    musician.wait()
    assert musician.document.findings.value.fit(musician.state)


def test_a_small_screen_has_room_for_the_title_bar_too(launch):
    window = launch(size=None).window
    assert window.height() + 40 <= window.screen().availableSize().height()


def test_one_note_is_counted_in_the_singular(launch, written):
    musician = launch(written(f"X:1\n{HEADER}C2|]\n"))
    assert musician.reads("1 note")
    assert not musician.reads("1 notes")
