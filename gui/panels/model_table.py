"""The leave-one-out cross-entropy of the style's n-gram models. Choosing a cell picks its model."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from ...core.analysis.viewpoints import DURATION
from ...core.generation.appraisal import suited_style
from ...core.generation.thesis_settings import ThesisSettings
from ...core.messages import DoinuError
from ...core.styles.library import SHIPPED_STYLES
from ...core.styles.ngram import MODELLED, ORDERS, best_model
from ...core.styles.style import load_style
from ..document import Document
from ..sentences import say
from ..widgets.controls import column, holding, label, rename, styled


class ModelTable(QWidget):
    def __init__(self, document: Document, on_choice: Callable[[str, int], object]) -> None:
        super().__init__()
        self._document, self._on_choice = document, on_choice
        self._cells: dict[tuple[str, int], QToolButton] = {}
        grid = QGridLayout()
        grid.setContentsMargins(6, 4, 2, 2)
        grid.setSpacing(1)
        for order in ORDERS:
            grid.addWidget(label(str(order), "quiet"), 0, order, Qt.AlignmentFlag.AlignCenter)
            grid.setColumnStretch(order, 1)
        for line, viewpoint in enumerate(MODELLED, 1):
            grid.addWidget(label(viewpoint.name, "quiet"), line, 0)
            for order in ORDERS:
                cell = self._cells[viewpoint.name, order] = styled(QToolButton(), "segment")
                cell.setCheckable(True)
                cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
                cell.clicked.connect(partial(self._choose, viewpoint.name, order))
                grid.addWidget(cell, line, order)
        self._grid = holding(grid, "segments")
        self._caption = label(role="quiet", wrap=True)
        self.setLayout(column(self._grid, self._caption, spacing=4))
        watch = partial(document.state.watch_part, owner=self)
        watch(lambda state: (state.generation.style, state.lineage), self._show_style)
        watch(lambda state: state.generation.thesis, self._show_chosen)

    def _show_style(self, _: object) -> None:
        state = self._document.state.value
        chosen, template = state.generation.style, state.template
        try:
            suited = suited_style(template.melody) if template and not chosen else None
            style = load_style(chosen or suited or SHIPPED_STYLES[0])
            table = style.ngrams.cross_entropy
        except DoinuError as error:
            self._grid.hide()
            self._caption.setText(say(error.message))
            return
        name = self.tr("{viewpoint}, order {order}: {bits} bits a note")
        for (viewpoint, order), cell in self._cells.items():
            cell.setText(QLocale().toString(table[viewpoint][ORDERS.index(order)], "f", 2))
            rename(cell, name.format(viewpoint=viewpoint, order=order, bits=cell.text()))
        viewpoint, order = best_model(table)
        caption = self.tr(
            "Bits a note at each order, leaving out each of the style's {tunes} tunes in turn. "
            "Lower fits better: for melody, {viewpoint} at order {order}. Click a model to use it."
        )
        tunes = QLocale().toString(style.tunes)
        self._caption.setText(caption.format(tunes=tunes, viewpoint=viewpoint, order=order))
        self._grid.show()

    def _show_chosen(self, settings: ThesisSettings) -> None:
        chosen = (settings.viewpoint, settings.order), (DURATION.name, settings.rhythm_order)
        for model, cell in self._cells.items():
            cell.setChecked(model in chosen)

    def _choose(self, viewpoint: str, order: int, _is_checked: bool = False) -> None:
        self._on_choice(viewpoint, order)
        # A click on the model in use has unchecked its cell.
        self._show_chosen(self._document.state.value.generation.thesis)
