"""Points a tab at the user's own labelled folder or table, and remembers it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFileDialog, QWidget

from ..remembered import recalled_text, remember
from ..tasks.folders import last_folder
from ..widgets.controls import label, plain_tip, row

_BUILT_IN, _OWN, _ASK_FOLDER, _ASK_TABLE = range(4)


class CollectionChooser(QWidget):
    """`path` is None while the tab uses what Doinu comes with, which `built_in` names."""

    def __init__(
        self, key: str, built_in: str, on_change: Callable[[], object], *, needs_labels: bool = True
    ) -> None:
        super().__init__()
        labelled = self.tr("A folder, a subfolder per class…")
        self._folder_entry = labelled if needs_labels else self.tr("A folder of tunes…")
        self._key, self._built_in, self._on_change = f"classify/{key}", built_in, on_change
        self._own = recalled_text(self._key)
        self.path = Path(self._own) if self._own else None
        name = self.tr("Compare with")
        self.box = QComboBox()
        self.box.setAccessibleName(name)
        self.box.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.box.activated.connect(self._act)
        layout = row(label(name, "quiet"), self.box)
        layout.setStretchFactor(self.box, 1)
        self.setLayout(layout)
        self._show()

    def choose(self, path: Path | None) -> None:
        self.path, self._own = path, str(path or self._own)
        remember(self._key, str(path or ""))
        self._show()
        self._on_change()

    def _show(self) -> None:
        self.box.clear()
        self.box.addItem(self._built_in, _BUILT_IN)
        if self._own:
            self.box.addItem(Path(self._own).name, _OWN)
        self.box.addItem(self._folder_entry, _ASK_FOLDER)
        self.box.addItem(self.tr("A CSV table of files and labels…"), _ASK_TABLE)
        self.box.setCurrentIndex(self.box.findData(_OWN if self.path else _BUILT_IN))
        self.box.setToolTip(plain_tip(str(self.path or "")))

    def _act(self, index: int) -> None:
        choice = self.box.itemData(index)
        if choice in (_BUILT_IN, _OWN):
            self.choose(Path(self._own) if choice == _OWN else None)
            return
        self._show()
        dialog = QFileDialog(self, self.tr("Choose a Labelled Collection"), str(last_folder()))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if choice == _ASK_FOLDER:
            dialog.setFileMode(QFileDialog.FileMode.Directory)
        else:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
            dialog.setNameFilters([self.tr("Tables (*.csv *.tsv *.txt)"), self.tr("All files (*)")])
        dialog.fileSelected.connect(lambda name: self.choose(Path(name)))
        dialog.open()
