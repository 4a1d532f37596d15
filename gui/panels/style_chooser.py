"""The style that variations are drawn from."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QFileDialog, QWidget

from ...core.music.melody import Melody
from ...core.styles.library import SHIPPED_STYLES, STYLE_SUFFIX
from ..own_styles import own_styles
from ..sentences import say
from ..style_messages import style_name, style_source
from ..tasks.folders import last_folder, remember_folder
from ..widgets.controls import column, label, plain_tip
from ..workspace import Workspace

SUITING, OPENING = "suit-style", "open-style"
SETTLING = 400  # ms for a new score to be drawn, before the styles are loaded
PAUSE_IN_EDITING = 2000  # ms
TIP = Qt.ItemDataRole.ToolTipRole


class StyleChooser(QWidget):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._suited: str | None = None
        self._is_stale = True
        self._met: dict[str, None] = {}  # every style chosen in this window, in order
        self._box = _StyleBox(self._fill)
        self._box.setAccessibleName(self.tr("Style"))
        self._box.activated.connect(self._activate)
        self._actions: list[Callable[[], object]] = []
        self._settling = QTimer(self, singleShot=True)
        self._settling.timeout.connect(self._find_suited)
        self.setLayout(column(label(self.tr("Style"), "strong"), self._box, spacing=6))
        watch = work.document.state.watch_part
        watch(lambda state: state.generation.style, lambda _: self._fill(), owner=self)
        watch(lambda state: state.template, lambda _: self._await_pause(), owner=self)
        watch(lambda state: state.lineage, lambda _: self._forget_suited(), owner=self)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()
        if self._is_stale:
            self._settling.start(SETTLING)

    def _fill(self) -> None:
        if not self.isVisible():
            return
        chosen = self._work.document.state.value.generation.style
        if chosen:
            self._met[chosen] = None
        self._box.clear()
        self._actions.clear()
        automatic, tip = self.tr("Automatic"), self.tr("The shipped style that suits the template.")
        if self._suited:
            automatic = self.tr("Automatic ({style})").format(style=say(style_name(self._suited)))
            tip += "\n" + say(style_source(self._suited))
        self._add(automatic, tip, partial(self._choose, None))
        styles = list(dict.fromkeys([*SHIPPED_STYLES, *map(str, own_styles()), *self._met]))
        for style in styles:
            name, source = say(style_name(style)), say(style_source(style))
            self._add(name, source, partial(self._choose, style))
        self._box.insertSeparator(self._box.count())
        self._add(self.tr("Open a style file…"), "", self._ask_for_file)
        self._add(self.tr("Learn from a folder…"), "", self._ask_to_learn)
        self._box.setCurrentIndex(styles.index(chosen) + 1 if chosen else 0)
        self._box.setToolTip(self._box.currentData(TIP))

    def _add(self, text: str, tip: str, act: Callable[[], object]) -> None:
        self._box.addItem(text, len(self._actions))
        self._box.setItemData(self._box.count() - 1, plain_tip(tip), TIP)
        self._actions.append(act)

    def _activate(self, index: int) -> None:
        self._actions[self._box.itemData(index)]()
        self._fill()  # a command must not stay on show

    def _choose(self, style: str | None) -> None:
        self._work.jobs.cancel(OPENING)
        self._work.document.steer(self.tr("Change Style"), style=style)

    def _await_pause(self) -> None:
        self._work.jobs.cancel(SUITING)
        self._is_stale = True
        if self.isVisible():
            self._settling.start(PAUSE_IN_EDITING)

    def _forget_suited(self) -> None:
        self._suited = None
        self._fill()
        if self.isVisible():
            self._settling.start(SETTLING)

    def _find_suited(self) -> None:
        if template := self._work.document.state.value.template:
            self._work.jobs.start(
                SUITING,
                self.tr("Choosing a style…"),
                lambda _: [_suited_style(template.melody)],
                on_result=self._show_suited,
                on_failure=self._work.document.problem.set,
            )

    def _show_suited(self, style: str) -> None:
        self._suited, self._is_stale = style, False
        self._fill()

    def _ask_to_learn(self) -> None:
        from ..dialogs.learning import LearningDialog

        LearningDialog(self._work, self.window()).open()

    def _ask_for_file(self) -> None:
        dialog = QFileDialog(self.window(), self.tr("Open a Style"), str(last_folder()))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        styles = self.tr("Styles ({names})").format(names=f"*{STYLE_SUFFIX}")
        dialog.setNameFilters([styles, self.tr("All files (*)")])
        dialog.fileSelected.connect(self._open)
        dialog.open()

    def _open(self, file: str) -> None:
        remember_folder(Path(file))
        problem = self._work.document.problem
        problem.set("")
        self._work.jobs.start(
            OPENING,
            self.tr("Opening the style…"),
            lambda _: [_checked(str(Path(file)))],
            on_result=self._choose,
            on_failure=problem.set,
        )


class _StyleBox(QComboBox):
    def __init__(self, refill: Callable[[], object]) -> None:
        super().__init__()
        self._refill = refill
        # A long name must not widen the panel.
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMaxVisibleItems(16)

    def showPopup(self) -> None:
        self._refill()  # another window may have learned a style
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change the style, or open a dialog


# The models load on a job's thread, after the launch.
def _suited_style(melody: Melody) -> str:
    from ...core.generation.appraisal import suited_style

    return suited_style(melody)


def _checked(file: str) -> str:
    from ...core.styles.style import load_style

    load_style(file)
    return file
