"""The local regions of a row among the training rows."""

import numpy as np
from scipy.spatial.distance import cdist

from .classifier import Flags, Floats, Ints, Ranges

_NEIGHBOURS_A_CLASS = 3  # Galar's region has this many times the number of classes
_CELLS_AT_ONCE = 2**22


class Regions:
    def __init__(self, rows: Floats, labels: Ints, class_count: int) -> None:
        self._ranges, self._labels, self._class_count = Ranges(rows), labels, class_count
        self._rows = self._ranges.scaled(rows)

    def classes_near(self, rows: Floats) -> Flags:
        """K-NN: for each row, which classes have a member in its region."""
        count = _NEIGHBOURS_A_CLASS * self._class_count
        neighbours, _ = self._nearest(rows, np.arange(len(self._labels)), count)
        near = np.zeros((len(rows), self._class_count), bool)
        np.put_along_axis(near, self._labels[neighbours], True, axis=1)
        return near

    def nearest_of(self, label: int, rows: Floats, count: int) -> tuple[Ints, Floats]:
        """K-NNE: each row's nearest members of one class, and their distances."""
        return self._nearest(rows, np.flatnonzero(self._labels == label), count)

    def _nearest(self, rows: Floats, among: Ints, count: int) -> tuple[Ints, Floats]:
        count, step = min(count, len(among)), max(1, _CELLS_AT_ONCE // len(among))
        rows, members = self._ranges.scaled(rows), self._rows[among]
        found, distances = np.empty((len(rows), count), np.intp), np.empty((len(rows), count))
        for start in range(0, len(rows), step):
            # Exact, so that a row's ties fall the same way whichever rows come with it.
            part, apart = slice(start, start + step), cdist(rows[start : start + step], members)
            found[part] = apart.argpartition(count - 1, axis=1)[:, :count]
            distances[part] = np.take_along_axis(apart, found[part], axis=1)
        return among[found], distances
