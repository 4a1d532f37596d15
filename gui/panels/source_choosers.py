"""Which tune of the file, and which part of the piece, is the template."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QComboBox, QWidget

from ...core.music.choices import SKYLINE, Skyline
from ..document import Document
from ..jobs import Jobs
from ..state import Source
from ..tasks.opening import JOB, Opener
from ..widgets.controls import STRETCH, label, row

NARROWEST, WIDEST = 140, 380  # pixels, whatever the length of a title


class SourceChoosers(QWidget):
    """Each chooser shows only where there is a choice."""

    def __init__(self, document: Document, jobs: Jobs, opener: Opener) -> None:
        super().__init__()
        self._document = document
        self._opener = opener
        self._tunes = _Chooser(self.tr("Tune"), self._choose_tune)
        self._parts = _Chooser(self.tr("Melody from"), self._choose_part)
        self.setLayout(row(self._tunes, self._parts, STRETCH, spacing=16))
        document.state.watch_part(lambda s: s.template and s.template.source, self._show)
        jobs.ended.connect(self._show_what_was_read)

    @property
    def _source(self) -> Source:
        template = self._document.state.value.template
        assert template and template.source
        return template.source

    def _show(self, source: Source | None) -> None:
        if source is None:
            self.hide()
            return
        piece = source.piece
        untitled, unnamed = self.tr("Untitled"), self.tr("Unnamed part")
        tunes = [f"{number}. {title or untitled}" for number, title in enumerate(source.tunes, 1)]
        self._tunes.offer(tunes, source.tune - 1)
        parts = [
            f"{index + 1}. {piece.parts[index].name or unnamed}" for index in piece.pitched_parts
        ]
        if piece.is_polyphonic:
            parts.append(self.tr("The highest notes (skyline)"))
        chosen = piece.likeliest_part if source.choices.part is None else source.choices.part
        self._parts.offer(parts, _parts_of(source).index(chosen))
        self.setHidden(self._tunes.isHidden() and self._parts.isHidden())

    def _show_what_was_read(self, kind: str) -> None:
        """A choice that failed or was cancelled must not stay on show."""
        if kind == JOB:
            self._tunes.revert()
            self._parts.revert()

    def _choose_tune(self, index: int) -> None:
        self._opener.choose_tune(self._source, index + 1)

    def _choose_part(self, index: int) -> None:
        self._opener.choose_part(self._source, _parts_of(self._source)[index])


def _parts_of(source: Source) -> list[int | Skyline]:
    return [*source.piece.pitched_parts, SKYLINE]


class _Chooser(QWidget):
    def __init__(self, name: str, on_choice: Callable[[int], object]) -> None:
        super().__init__()
        self._chosen = 0
        self._box = QComboBox()
        self._box.setAccessibleName(name)
        self._box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._box.setMinimumWidth(NARROWEST)
        self._box.setMaximumWidth(WIDEST)
        self._box.setMaxVisibleItems(16)
        self._box.activated.connect(lambda index: index != self._chosen and on_choice(index))
        self.setLayout(row(label(name, "quiet"), self._box))

    def offer(self, options: Sequence[str], chosen: int) -> None:
        self._chosen = chosen
        self._box.clear()
        self._box.addItems(options)
        self.revert()
        self.setVisible(len(options) > 1)

    def revert(self) -> None:
        self._box.setCurrentIndex(self._chosen)
