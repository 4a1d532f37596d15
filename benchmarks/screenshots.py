"""Retakes the pictures in docs/images/ from the real window. It needs no display."""

import os
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QToolButton, QWidget

from benchmarks.staging import settle, staged_window
from doinu.core.styles.corpora import corpus_folder
from doinu.gui.classify.panel import ClassifyPanel
from doinu.gui.examples import examples
from doinu.gui.panels.analysis_options import AnalysisOptions
from doinu.gui.panels.sidebar import Sidebar
from doinu.gui.panels.template import TemplatePanel
from doinu.gui.theme import Look
from doinu.gui.window import MainWindow

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SEED = 2019


def take(window: MainWindow, name: str, part: type[QWidget] | None = None) -> None:
    settle(window)
    subject = window.findChild(part) if part else window
    assert subject
    margin = 10 if part else 0
    area = subject.rect().translated(subject.mapTo(window, subject.rect().topLeft()))
    picture = window.grab(area.adjusted(-margin, -margin, margin, margin))
    assert picture.save(str(IMAGES / f"{name}.png"), quality=0)
    print(f"docs/images/{name}.png")


def press(window: MainWindow, text: str) -> None:
    """Click the sidebar's button of that name."""
    sidebar = window.findChild(Sidebar)
    assert sidebar
    named = [button for button in sidebar.findChildren(QToolButton) if button.text() == text]
    next((button for button in named if button.isVisible()), named[0]).click()


def vary_and_compare(window: MainWindow) -> None:
    work, document = window.work, window.work.document
    template = document.state.value.template
    assert template
    window.resize(1280, 720)
    settle(window)
    press(window, "Generate")
    press(window, "Key and range")
    work.keeper.lock(template, range(5))
    document.select(template, frozenset(range(8, 13)))
    work.generator.start()
    take(window, "steering")

    document.selection.set(None)
    work.keeper.unlock_all(template)
    document.steer("", distance=0.55)
    work.generator.start()
    settle(window)
    first = document.state.value.takes[0]
    work.keeper.name(first, "For the chorus")
    document.toggle_compared(first)
    press(window, "Key and range")
    window.resize(1600, 1000)
    next(each for each in window.findChildren(QToolButton) if each.text() == "Plots").click()
    take(window, "compare")
    press(window, "Patterns")


def edit_and_classify(window: MainWindow) -> None:
    document = window.work.document
    template = document.state.value.template
    assert template
    window.resize(1280, 720)
    document.is_editing.set(True)
    document.select(template, frozenset({3}))
    take(window, "editing")
    document.is_editing.set(False)
    document.select_nothing()

    window.resize(1600, 1000)
    toggle = next(each for each in window.findChildren(QToolButton) if each.text() == "Classify")
    toggle.click()
    panel = window.findChild(ClassifyPanel)
    assert panel
    panel.switch.choose("style")
    settle(window)
    take(window, "classify")
    toggle.click()


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    IMAGES.mkdir(exist_ok=True)
    with staged_window() as (window, _):
        work, document = window.work, window.work.document
        window.theme.choose(Look.LIGHT)
        edit_and_classify(window)
        document.change("", replace(document.state.value, fixed_seed=SEED))
        work.generator.start()
        take(window, "window-light")
        vary_and_compare(window)

        window.theme.choose(Look.DARK)
        window.resize(1280, 720)
        work.opener.open_example(next(each for each in examples() if "nested" in each.path.name))
        take(window, "nested-dark")

        window.theme.choose(Look.LIGHT)
        window.resize(1280, 560)
        work.opener.open(corpus_folder() / "bach" / "bwv66.6.mxl")
        take(window, "parts", TemplatePanel)
        window.resize(1280, 720)
        press(window, "Advanced")
        take(window, "advanced", AnalysisOptions)


if __name__ == "__main__":
    main()
