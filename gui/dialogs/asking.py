"""Opens the dialogs, which load only then."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QWidget

from ..workspace import Workspace


def ask_to_survey(work: Workspace, window: QWidget) -> None:
    from .survey import SurveyDialog

    SurveyDialog(work, window).open()


def ask_to_learn(work: Workspace, window: QWidget) -> None:
    from .learning import LearningDialog

    dialog = LearningDialog(work.jobs, window)
    dialog.learned.connect(partial(choose_style, work))
    dialog.open()


def choose_style(work: Workspace, style: str | None) -> None:
    state = work.document.state.value
    changed = replace(state, generation=replace(state.generation, style=style))
    work.document.change(QCoreApplication.translate("StyleChooser", "Change Style"), changed)
