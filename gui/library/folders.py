"""The user's folders in the library, and the files that could not be read."""

from pathlib import Path

from PySide6.QtCore import QCoreApplication, Qt
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QWidget,
)

from ...core.library.catalogue import Catalogue
from ..sentences import say
from ..tasks.folders import last_folder
from ..widgets.controls import STRETCH, column, label, push_button, row, styled
from ..widgets.notice import Notice
from .indexer import Indexer

WIDTH_IN_DIGITS = 90
HEIGHT_IN_LINES = 28


def ask_for_folder(indexer: Indexer, parent: QWidget) -> None:
    caption = QCoreApplication.translate("library", "Add a Folder to the Library")
    dialog = QFileDialog(parent, caption, str(last_folder()))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.fileSelected.connect(lambda name: indexer.add_folder(Path(name)))
    dialog.open()


class FoldersDialog(QDialog):
    def __init__(self, indexer: Indexer, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(self.tr("Folders of the Library"))
        self._indexer = indexer
        self._folders: list[Path] = []
        self._list = styled(QListWidget(), "table")
        self._list.setAccessibleName(self.tr("Your folders"))
        self._list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        add = push_button(self.tr("&Add…"), lambda: ask_for_folder(indexer, self))
        self._remove = push_button(self.tr("&Remove"), self._remove_chosen)
        self._remove.setToolTip(self.tr("Take it out of the library. Its files stay as they are."))
        self._list.currentRowChanged.connect(lambda row: self._remove.setEnabled(row >= 0))
        self._remove.setEnabled(False)
        problem = Notice("alarm")
        self._count = label(role="strong")
        self._skipped = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._skipped.setAccessibleName(self.tr("Skipped files"))
        close = QPushButton(self.tr("Close"))
        close.clicked.connect(self.reject)
        layout = column(
            label(self.tr("Your folders, with their subfolders"), "strong"),
            row(self._list, column(add, self._remove, STRETCH)),
            problem,
            self._count,
            self._skipped,
            row(STRETCH, close),
            margins=(16, 16),
        )
        layout.setStretchFactor(self._skipped, 1)
        self.setLayout(layout)
        metrics = self.fontMetrics()
        self.resize(
            metrics.horizontalAdvance("0") * WIDTH_IN_DIGITS, metrics.height() * HEIGHT_IN_LINES
        )
        indexer.catalogue.watch_part(self._own_folders, self._show_folders, owner=self)
        indexer.catalogue.watch_part(lambda each: each.skipped, self._show_skipped, owner=self)
        indexer.problem.watch(problem.tell, owner=self)

    def _own_folders(self, catalogue: Catalogue) -> dict[Path, bool]:
        """And whether each is away."""
        own = (each for each in catalogue.collections if not each.is_built_in)
        return {each.folder: each in catalogue.away for each in own}

    def _show_folders(self, folders: dict[Path, bool]) -> None:
        chosen = self._list.currentRow()
        self._folders = list(folders)
        self._list.clear()
        for folder, is_away in folders.items():
            text = self.tr("{folder} (not available)") if is_away else "{folder}"
            self._list.addItem(text.format(folder=folder))
        self._list.setCurrentRow(min(max(chosen, 0), len(folders) - 1))

    def _show_skipped(self, _: object) -> None:
        skipped = self._indexer.catalogue.value.skipped
        lines = (f"{at.name}/{say(each.entry.name)}: {say(each.reason)}" for at, each in skipped)
        self._count.setText(self.tr("Skipped: {count}").format(count=len(skipped)))
        scrolled = self._skipped.verticalScrollBar().value()
        self._skipped.setPlainText("\n".join(" ".join(line.split()) for line in lines))
        self._skipped.verticalScrollBar().setValue(scrolled)

    def _remove_chosen(self) -> None:
        self._indexer.remove_folder(self._folders[self._list.currentRow()])
