"""The tune's two matrices, beside the mean of a cluster's."""

from collections.abc import Sequence

from PySide6.QtWidgets import QGridLayout, QWidget

from ....core.classification.clusters.matrices import Kind, counts_of, shares_of
from ....core.classification.clusters.repertoire import Repertoire
from ....core.music.melody import Melody
from ...widgets.controls import label
from .heat_map import HeatMap


class Matrices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(4)
        names = {
            Kind.INTERVAL: (self.tr("This tune's intervals"), self.tr("The cluster's intervals")),
            Kind.CONTOUR: (self.tr("This tune's contour"), self.tr("The cluster's contour")),
        }
        self._maps = {kind: [HeatMap(kind, name) for name in names[kind]] for kind in Kind}
        for line, maps in enumerate(self._maps.values()):
            for side, heat_map in enumerate(maps):
                grid.addWidget(label(heat_map.accessibleName(), "small"), 2 * line, side)
                grid.addWidget(heat_map, 2 * line + 1, side)
        key = self.tr(
            "How often one move (row) is followed by another (column). Intervals are semitones "
            "upward within the octave, so 10 is also a tone down. Double arrows are leaps."
        )
        grid.addWidget(label(key, "small", wrap=True), 2 * len(Kind), 0, 1, 2)

    def compare(self, melody: Melody, repertoire: Repertoire, members: Sequence[int]) -> None:
        for kind, maps in self._maps.items():
            own = shares_of(counts_of(melody.pitches, kind))
            mean = repertoire.matrices[kind][list(members)].mean(axis=0)
            for heat_map, shares in zip(maps, (own, mean), strict=True):
                heat_map.show_shares(shares, max(own.max(), mean.max()))
