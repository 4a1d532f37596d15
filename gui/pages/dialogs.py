"""The questions before exporting and printing. Each starts with the answers given last time."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QSettings, Qt, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QFormLayout, QWidget

from ..names import tune_name
from ..state import State, Take, Tune
from ..widgets.choice import Choice
from ..widgets.controls import STRETCH, column, label
from .contents import Contents, Extent
from .exporting import BOOKLET_SUFFIX, PAGE_SUFFIXES, PAPERS
from .paper import usual_paper

T = TypeVar("T")
_WIDTH = 62  # characters
_HINT_LINES = 3
_OVERLAY, _FORMAT, _PAPER = "export/overlay", "export/format", "export/paper"


def chosen_paper() -> str:
    paper = str(QSettings().value(_PAPER))
    return paper if paper in PAPERS else usual_paper()


class _ContentsDialog(QDialog):
    def __init__(self, state: State, tune: Tune, parent: QWidget, extents: list[Extent]) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._state, self._tune, self._extent = state, tune, Extent.ONE
        one = tune_name(state, tune) if isinstance(tune, Take) else self.tr("The template")
        kept = self.tr("Kept variations ({count}), a file each")
        booklet = self.tr("A booklet of the template and the kept variations ({count})")
        names = {
            Extent.ONE: one,
            Extent.KEPT_AS_FILES: kept.format(count=len(state.kept)),
            Extent.BOOKLET: booklet.format(count=len(state.kept)),
        }
        self._form = QFormLayout()
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        offered = {extent: names[extent] for extent in (extents if state.kept else extents[:1])}
        self._add_choice(self.tr("&What"), offered, self._choose_extent)
        self._overlay = QCheckBox(self.tr("Show the &patterns in colour, with a legend"))
        self._overlay.setAccessibleName(self.tr("Show the patterns"))
        self._overlay.setChecked(bool(QSettings().value(_OVERLAY, False, bool)))
        self._overlay.toggled.connect(self._refresh)
        self._hint = label(role="quiet", wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._hint.setMinimumHeight(_HINT_LINES * self.fontMetrics().lineSpacing())
        self._buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._buttons.rejected.connect(self.reject)
        self.setLayout(column(self._form, self._hint, STRETCH, self._buttons, margins=(16, 14)))
        self.setMinimumWidth(_WIDTH * self.fontMetrics().averageCharWidth())

    def _add_choice(
        self, name: str, options: dict[T, str], on_choice: Callable[[T], object]
    ) -> Choice[T]:
        choice = Choice(name.replace("&", ""), options, on_choice)
        choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._form.addRow(name, choice)
        return choice

    def _add_button(self, text: str, act: Callable[[Contents], object], *, default: bool) -> None:
        def finish() -> None:
            QSettings().setValue(_OVERLAY, self._overlay.isChecked())
            with_overlay = self._overlay.isChecked() and self._overlay.isEnabled()
            self.accept()
            act(Contents(self._state, self._tune, self._extent, with_overlay))

        button = self._buttons.addButton(text, QDialogButtonBox.ButtonRole.AcceptRole)
        button.setDefault(default)
        button.clicked.connect(finish)

    def _choose_extent(self, extent: Extent) -> None:
        self._extent = extent
        self._refresh()

    def _refresh(self) -> None:
        self._hint.setText(self._about_pages())

    def _about_pages(self) -> str:
        if self._overlay.isChecked():
            return self.tr("Repeats are written out, so that each pattern shows where it is sung.")
        return self.tr("Plain sheet music, with repeat signs.")


class ExportDialog(_ContentsDialog):
    chosen = Signal(object, str, str)  # the contents, the suffix and the format's name

    def __init__(self, state: State, tune: Tune, parent: QWidget) -> None:
        super().__init__(state, tune, parent, list(Extent))
        self.setWindowTitle(self.tr("Export"))
        self._formats = {
            ".musicxml": (self.tr("MusicXML"), self.tr("For notation programs.")),
            ".mxl": (self.tr("Compressed MusicXML"), self.tr("For notation programs.")),
            ".mid": (self.tr("MIDI"), self.tr("For sequencers and players.")),
            ".abc": (self.tr("ABC"), self.tr("Plain text, for tune collections.")),
            ".mei": (self.tr("MEI"), self.tr("For scholarly editions.")),
            ".pdf": (self.tr("PDF"), self.tr("Pages to print or send.")),
            ".svg": (self.tr("SVG"), self.tr("One drawing of all the pages, sharp at any size.")),
            ".png": (self.tr("PNG"), self.tr("One picture of all the pages.")),
            ".wav": (
                self.tr("WAV"),
                self.tr("Sound, with the instrument, tempo and transposition that are set now."),
            ),
        }
        last = str(QSettings().value(_FORMAT))
        self._suffix = last if last in self._formats else next(iter(self._formats))
        names = {suffix: f"{name} ({suffix})" for suffix, (name, _) in self._formats.items()}
        self._format = self._add_choice(self.tr("&Format"), names, self._choose_format)
        papers = dict(zip(PAPERS, (self.tr("A4"), self.tr("Letter")), strict=True))
        self._paper = self._add_choice(
            self.tr("Pape&r"), papers, lambda paper: QSettings().setValue(_PAPER, paper)
        )
        self._paper.choose(chosen_paper())
        self._form.addRow("", self._overlay)
        self._add_button(self.tr("Export…"), self._report, default=True)
        self._refresh()

    @property
    def _shown_suffix(self) -> str:
        return BOOKLET_SUFFIX if self._extent is Extent.BOOKLET else self._suffix

    def _choose_format(self, suffix: str) -> None:
        self._suffix = suffix
        self._refresh()

    def _refresh(self) -> None:
        suffix = self._shown_suffix
        self._format.choose(suffix)
        self._format.setEnabled(self._extent is not Extent.BOOKLET)
        hints = [self._formats[suffix][1]]
        for control in (self._paper, self._overlay):
            control.setEnabled(suffix in PAGE_SUFFIXES)
        if suffix in PAGE_SUFFIXES:
            hints.append(self._about_pages())
        if self._extent is Extent.KEPT_AS_FILES:
            hints.append(self.tr("No file in the folder is replaced."))
        self._hint.setText(" ".join(hints))

    def _report(self, contents: Contents) -> None:
        QSettings().setValue(_FORMAT, self._suffix)
        self.chosen.emit(contents, self._shown_suffix, self._formats[self._shown_suffix][0])


class PrintDialog(_ContentsDialog):
    to_preview = Signal(object)  # the contents
    to_print = Signal(object)

    def __init__(self, state: State, tune: Tune, parent: QWidget) -> None:
        super().__init__(state, tune, parent, [Extent.ONE, Extent.BOOKLET])
        self.setWindowTitle(self.tr("Print"))
        self._form.addRow("", self._overlay)
        self._add_button(self.tr("Print…"), self.to_print.emit, default=True)
        self._add_button(self.tr("Preview…"), self.to_preview.emit, default=False)
        self._refresh()
