"""Where the tune falls, the tree that the user cuts, and what is known of the chosen cluster."""

from typing import NamedTuple

from PySide6.QtWidgets import QComboBox, QWidget

from ....core.classification.clusters.clustering import Cluster, Clustering
from ....core.music.melody import Melody
from ...sentences import say
from ...widgets.choice import Choice
from ...widgets.controls import STRETCH, column, label, link_button, row, show_value, spin_box
from ...widgets.elided import ElidedLabel
from ...workspace import Workspace
from .dendrogram import Dendrogram
from .matrices import Matrices
from .styling import Styling

_TITLES = 3


class Place(NamedTuple):
    clustering: Clustering
    melody: Melody
    neighbour: int


class Clusters(QWidget):
    def __init__(self, work: Workspace, matrices: Matrices) -> None:
        super().__init__()
        self._work, self._matrices = work, matrices
        self._place: Place | None = None
        self._clusters: list[Cluster] = []
        self._name, self._where = label(role="heading", wrap=True), label(role="quiet", wrap=True)
        self._dendrogram = Dendrogram(self._cut, self._choose)
        self._count = spin_box(self.tr("Number of clusters"), 1, 1, self._cut)
        self._count.setKeyboardTracking(False)
        self._count.setToolTip(self._count.accessibleName())
        self._choice = Choice[int](self.tr("Cluster"), {}, self._choose)
        self._choice.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        shares = self.tr("Shares of the moves from note to note, here and in all the tunes.")
        self._traits = label(wrap=True, tip=shares)
        self._titles = [ElidedLabel("quiet") for _ in range(_TITLES)]
        see = link_button(
            self.tr("See and play…"), self.tr("See and play typical tunes"), self._see
        )
        self._styling = Styling(work)
        chosen = row(self._choice, label(self.tr("of"), "quiet"), self._count)
        chosen.setStretch(0, 1)
        typical = row(label(self.tr("Typical tunes"), "strong"), STRETCH, see)
        self.setLayout(
            column(
                column(self._name, self._where, spacing=2),
                *(self._dendrogram, chosen, self._traits),
                column(typical, *self._titles, spacing=0),
                self._styling,
            )
        )

    def show_place(self, place: Place) -> None:
        """The user's cut lasts for as long as the tree does."""
        is_same = self._place and self._place.clustering is place.clustering
        count = len(self._clusters) if is_same else place.clustering.tree.suggested_count()
        self._place, self._clusters = place, []
        self._cut(count)

    def _cut(self, count: int) -> None:
        if not self._place or count == len(self._clusters):
            return
        clustering, _, neighbour = self._place
        tunes, tree = clustering.repertoire.members, clustering.tree
        self._clusters = clustering.clusters(count)
        self._count.setMaximum(max(tree.most, self._count.value()))
        show_value(self._count, count)
        self._count.setMaximum(tree.most)
        self._choice.offer({c.number - 1: f"{c.number}. {say(c.name)}" for c in self._clusters})
        own = self._clusters[tree.cluster_of(neighbour, count)]
        self._name.setText(say(own.name))
        where = self.tr("This tune falls in cluster {number} of {count}, nearest to “{title}”")
        title = tunes[neighbour].title[:60]
        self._where.setText(where.format(number=own.number, count=count, title=title))
        self._choose(own.number - 1)

    def _choose(self, index: int) -> None:
        assert self._place
        (clustering, melody, neighbour), cluster = self._place, self._clusters[index]
        repertoire = clustering.repertoire
        self._choice.choose(index)
        self._dendrogram.show_cut(clustering.tree, len(self._clusters), index, neighbour)
        size = self.tr("{count} of the {total} tunes")
        size = size.format(count=len(cluster.members), total=len(repertoire.members))
        make_up = ", ".join(map(say, cluster.make_up))
        evidence = (say(trait.evidence) for trait in cluster.traits)
        self._traits.setText("\n".join([": ".join(filter(None, (size, make_up))), *evidence]))
        for line, title in enumerate(self._titles):
            title.setText(cluster.typical[line].title if line < len(cluster.typical) else "")
        self._styling.offer(repertoire, cluster)
        self._matrices.compare(melody, repertoire, cluster.members)

    def _see(self) -> None:
        from .typical import TypicalDialog

        assert self._place
        cluster = self._clusters[self._choice.value]
        TypicalDialog(self._work, self._place.clustering, cluster, self).open()
