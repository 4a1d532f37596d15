import subprocess
import sys

from doinu.gui.plots.contours import ContourPlot
from doinu.gui.plots.convergence import ConvergencePlot


def open_plots(musician):
    musician.click("Plots")
    musician.until(lambda: musician.shown(ContourPlot))
    return musician.shown(ContourPlot)[0]


def test_the_plots_follow_the_chosen_variation_and_the_cursor(musician, played):
    take = musician.generate()[1]
    plot = open_plots(musician)
    musician.click("Play variation 2")
    assert tuple(plot.template_line.yData[::2]) == musician.state.template.melody.pitches
    assert tuple(plot.variation_line.yData[::2]) == take.melody.pitches
    assert tuple(plot.bars.opts["height"]) == take.variation.surprise
    musician.window.work.playback.note_reached.emit(5)
    for cursor in plot.cursors:
        assert cursor.isVisible()
        assert take.melody.onsets[5] < cursor.value() < take.melody.onsets[6]
    musician.click("Stop")
    assert not any(cursor.isVisible() for cursor in plot.cursors)
    musician.click("Hide the plots")
    assert not plot.isVisible()


def test_hill_climbing_also_offers_its_convergence(musician):
    musician.show_settings("Advanced")
    musician.type_into(musician.control("How many"), "1")
    musician.choose("Method", "Hill")
    musician.generate()
    plot = open_plots(musician)
    musician.click("Convergence")
    assert musician.shown(ConvergencePlot)
    musician.choose("Method", "Natural")
    musician.generate()
    assert plot.isVisible()
    assert not musician.shown(ConvergencePlot)


def plotted(plot):
    return tuple(plot.variation_line.yData[::2])


def test_the_plots_show_the_top_of_a_sorted_list(musician):
    musician.generate()
    plot = open_plots(musician)
    for order in ("Closest", "Most typical"):
        musician.choose("Sort", order)
        assert plotted(plot) == musician.state.listed[0].melody.pitches
        musician.generate()
        assert plotted(plot) == musician.state.listed[0].melody.pitches


def test_the_plots_leave_a_kept_variation_for_a_new_batch(musician):
    musician.show_settings("Advanced")
    musician.type_into(musician.control("How many"), "1")
    (kept,) = musician.generate()
    plot = open_plots(musician)
    musician.document.current.set(kept)
    musician.click("Keep")
    musician.choose("Method", "Hill")
    (climbed,) = musician.generate()
    assert plotted(plot) == climbed.melody.pitches
    assert musician.control("Convergence")
    musician.document.current.set(kept)
    assert plotted(plot) == kept.melody.pitches


def test_the_launch_waits_for_neither_plots_nor_the_generator():
    program = "import sys, doinu.gui.window; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"pyqtgraph", "doinu.core.generation.generate"} & set(loaded)
