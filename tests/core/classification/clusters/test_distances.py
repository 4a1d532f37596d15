import numpy as np
import pytest

from doinu.core.classification.clusters.distances import DISTANCES
from doinu.core.classification.clusters.matrices import Kind, counts_of, shares_of


def only(size, *cells):
    matrix = np.zeros((size, size))
    matrix[tuple(zip(*cells, strict=True))] = 1 / len(cells)
    return matrix


def test_a_matrix_counts_each_move_by_the_one_before():
    pitches = [60, 62, 59, 59, 71, 70]
    assert (
        counts_of(pitches, Kind.INTERVAL) == 4 * only(12, (2, 9), (9, 0), (0, 0), (0, 11))
    ).all()
    assert (counts_of(pitches, Kind.CONTOUR) == 4 * only(5, (3, 0), (0, 2), (2, 4), (4, 1))).all()


@pytest.mark.parametrize("name", DISTANCES)
def test_every_distance_is_a_dissimilarity(name):
    lines = np.random.default_rng(0).integers(60, 72, (6, 20))
    matrices = shares_of([counts_of(line, Kind.INTERVAL) for line in lines])
    table = np.array([DISTANCES[name](matrix, matrices) for matrix in matrices])
    assert table == pytest.approx(table.T)
    assert ((table > 0) == ~np.eye(6, dtype=bool)).all() and not table.diagonal().any()


def test_the_distances_follow_their_definitions():
    one, other = only(5, (0, 0), (0, 1)), only(5, (0, 0), (0, 3), (2, 3), (4, 4))
    found = {name: distance(one, other[None])[0] for name, distance in DISTANCES.items()}
    ours, theirs = 0.9 * one + 0.004, 0.9 * other + 0.004
    ways = (ours * np.log2(ours / theirs)).sum(), (theirs * np.log2(theirs / ours)).sum()
    assert found == pytest.approx(
        {
            "manhattan": 1.5,
            "1-norm": 0.5,
            "infinity-norm": 1,
            "frobenius": 0.5**0.5,
            "maximum": 0.5,
            "kullback-leibler": max(ways),
            "jeffrey": sum(ways),
            "earth-mover": (3 + 4 + 7) / 4,
            "intersect": 0.75,
        }
    )
    assert DISTANCES["earth-mover"](only(12, (0, 0)), only(12, (11, 10))[None]) == [3]
