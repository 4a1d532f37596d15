"""What must stay in sight in a window of 1280 by 720."""

from PySide6.QtCore import QPoint, QRect

from doinu.gui.panels.plots import PlotsPanel
from doinu.gui.panels.selection_bar import SelectionBar
from doinu.gui.panels.sidebar import Sidebar
from doinu.gui.widgets.elided import ElidedLabel
from tests.gui.test_window_plots import open_plots


def place(widget):
    return QRect(widget.mapToGlobal(QPoint()), widget.size())


def test_comparing_above_the_plots_shows_a_whole_line_of_each_score(musician):
    musician.generate()
    card = musician.cards()[0]
    musician.click("Compare", card)
    open_plots(musician)
    musician.wait()
    for score in (musician.template.score, card.score):
        in_sight = score.visibleRegion().boundingRect()
        assert in_sight.height() >= 0.9 * score.note_area(0).bottom()  # but for its margin


def test_the_selection_bar_stays_off_the_plots(musician):
    musician.generate()
    musician.drag(musician.template, 0, 4)
    open_plots(musician)
    musician.wait()
    (bar,), (plots,) = musician.shown(SelectionBar), musician.shown(PlotsPanel)
    assert not place(bar).intersects(place(plots))


def test_locks_leave_the_meters_their_words(musician):
    musician.drag(musician.template, 0, 11)
    musician.click("Lock")
    take = musician.generate()[0]
    musician.window.work.keeper.name(take, "For the chorus")
    musician.wait()
    closeness, typicality = musician.shown(ElidedLabel, musician.cards()[0])
    for words in (closeness, typicality):
        assert words.width() >= words.sizeHint().width()


def test_classify_takes_the_other_panels_place_only_in_a_narrow_window(musician):
    window = musician.window
    sidebar, classify = window.findChild(Sidebar), window.menuBar().classify
    classify.trigger()
    assert sidebar.isHidden()
    window.resize(1900, 1000)
    musician.until(sidebar.isVisible)
    window.resize(1280, 720)
    musician.until(sidebar.isHidden)
    musician.document.conflict.set("No room")
    assert sidebar.isVisible() and not classify.isChecked()
