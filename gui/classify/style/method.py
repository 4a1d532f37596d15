"""The matrix and the distance that tunes are clustered by."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from ....core.classification.clusters.clustering import DEFAULT_KIND
from ....core.classification.clusters.distances import DEFAULT_DISTANCE
from ....core.classification.clusters.matrices import Kind
from ...widgets.choice import Choice
from ...widgets.controls import label, row


class MethodRow(QWidget):
    def __init__(self, on_change: Callable[[], object]) -> None:
        super().__init__()
        kinds = {Kind.INTERVAL: self.tr("Intervals"), Kind.CONTOUR: self.tr("Contour")}
        distances = {
            "manhattan": self.tr("Manhattan"),
            "1-norm": self.tr("1-norm"),
            "infinity-norm": self.tr("∞-norm"),
            "frobenius": self.tr("Frobenius"),
            "maximum": self.tr("Maximum modulus"),
            "kullback-leibler": self.tr("Kullback-Leibler"),
            "jeffrey": self.tr("Jeffrey"),
            "earth-mover": self.tr("Earth mover's"),
            "intersect": self.tr("Intersect"),
        }
        self.kind = Choice(self.tr("Matrix"), kinds, lambda _: on_change())
        self.distance = Choice(self.tr("Distance"), distances, lambda _: on_change())
        self.kind.choose(DEFAULT_KIND)
        self.distance.choose(DEFAULT_DISTANCE)
        for choice in (self.kind, self.distance):
            choice.setToolTip(choice.accessibleName())
        layout = row(label(self.tr("By"), "quiet"), self.kind, self.distance)
        layout.setStretchFactor(self.distance, 1)
        self.setLayout(layout)
