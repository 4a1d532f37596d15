from dataclasses import replace

import pytest
from PySide6.QtWidgets import QAbstractButton

from doinu.core.analysis.settings import Covering
from doinu.core.generation.settings import Method
from doinu.core.generation.thesis_settings import MelodicStructure, ThesisSettings
from doinu.core.styles.style import load_style
from doinu.gui.panels.analysis_options import AnalysisOptions
from doinu.gui.panels.model_table import ModelTable
from doinu.gui.panels.thesis_options import ThesisOptions


def opened(musician, widget):
    widget.setParent(musician.window)
    widget.resize(280, 600)
    widget.show()
    return widget


@pytest.fixture
def options(musician):
    return opened(musician, ThesisOptions(musician.window.work))


def choose(musician, name, text):
    box = musician.control(name)
    box.activated.emit(box.findText(text))


def use_style(musician, style):
    settings = replace(musician.state.generation, style=style)
    musician.document.change("Style", replace(musician.state, generation=settings))


@pytest.fixture
def table(musician, options):
    choose(musician, "Method", "Hill climbing")
    musician.click("Compare the models")
    return options.findChild(ModelTable)


def cell(table, model):
    buttons = table.findChildren(QAbstractButton)
    return next(each for each in buttons if each.accessibleName().startswith(f"{model}:"))


def test_the_models_show_only_for_the_methods_that_use_them(musician, options):
    assert not musician.reads("Melodic n-gram order")
    choose(musician, "Method", "Iterative random walk")
    assert musician.reads("Melodic n-gram order")
    musician.document.history.undo()
    assert musician.control("Method").currentText() == "Natural"


def test_the_choices_reach_the_variations(musician, options):
    choose(musician, "Method", "Iterative random walk")
    choose(musician, "Melodic structure", "Note labels, contour reduced")
    choose(musician, "Viewpoint", "5pc")
    musician.type_into(musician.control("Melodic n-gram order"), "2")
    variation = musician.generate()[0].variation
    assert variation.settings.method is Method.RANDOM_WALK
    assert variation.settings.thesis == ThesisSettings("5pc", 2, 3, MelodicStructure.REDUCED_LABELS)
    assert variation.convergence["pitch"]


def test_a_cell_of_the_table_picks_its_model(musician, table):
    for model in ("pitch, order 4", "dur, order 2", "dur, order 2"):
        cell(table, model).click()
    assert musician.state.generation.thesis == ThesisSettings("pitch", 4, 2)
    checked = [each for each in table.findChildren(QAbstractButton) if each.isChecked()]
    assert checked == [cell(table, "pitch, order 4"), cell(table, "dur, order 2")]
    assert musician.control("Viewpoint").currentText() == "pitch"


def test_the_table_follows_the_style_and_says_when_it_is_lost(musician, table, tmp_path):
    use_style(musician, str(tmp_path / "lost.doinustyle"))
    assert musician.reads("lost.doinustyle")
    assert not musician.shown(QAbstractButton, table)
    use_style(musician, "chorale")
    bits = load_style("chorale").ngrams.cross_entropy["int"][2]
    assert cell(table, "int, order 3").text() == f"{bits:.2f}"
    assert len(musician.shown(QAbstractButton, table)) == 30


def test_covering_by_length_is_an_undoable_analysis_setting(musician):
    opened(musician, AnalysisOptions(musician.document))
    musician.click("Cover by length")
    assert musician.document.findings.value.settings.covering is Covering.LENGTH
    musician.document.history.undo()
    assert not musician.control("Cover by length").isChecked()
