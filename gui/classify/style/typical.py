"""A cluster's typical tunes, engraved and played."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QListWidget, QWidget

from ....core.classification.clusters.clustering import Cluster, Clustering
from ....core.classification.clusters.repertoire import Member, Repertoire
from ....core.library.catalogue import Listing
from ....core.library.sources import Collection, built_in_collections
from ...library.preview import Preview
from ...sentences import say
from ...widgets.controls import column, row, styled
from ...workspace import Workspace


class TypicalDialog(QDialog):
    def __init__(
        self, work: Workspace, clustering: Clustering, cluster: Cluster, parent: QWidget
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        title = self.tr("Typical Tunes of Cluster {number}: {name}")
        self.setWindowTitle(title.format(number=cluster.number, name=say(cluster.name)))
        tunes = [
            _listing(clustering.repertoire, each, say(clustering.label_of(each.label)))
            for each in cluster.typical
        ]
        self.preview = Preview(work)
        self.addAction(self.preview.play)
        self.finished.connect(self.preview.shut_down)
        titles = styled(QListWidget(), "table")
        titles.setAccessibleName(self.tr("Typical tunes"))
        titles.setFixedWidth(220)
        titles.setSpacing(3)
        titles.setWordWrap(True)
        titles.addItems([tune.title for tune in tunes])
        titles.currentRowChanged.connect(lambda index: self.preview.follow(tunes[index]))
        titles.setCurrentRow(0)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(row(titles, self.preview), buttons, margins=(12, 12)))
        self.resize(980, 520)


def _listing(repertoire: Repertoire, tune: Member, label: str) -> Listing:
    collection, file = Collection(repertoire.folder, repertoire.folder.name), tune.file
    if not repertoire.own_folder:  # it needs its collection's credit
        name, _, file = file.partition("/")
        unknown = Collection(repertoire.folder / name, name)
        collection = next((c for c in built_in_collections() if c.folder.name == name), unknown)
    return Listing(0, collection, file, tune.number, tune.title, label, "", None, None, 0, "", "")
