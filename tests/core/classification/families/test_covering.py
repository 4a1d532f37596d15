from collections import Counter
from dataclasses import replace
from itertools import product
from math import log, prod
from random import Random

import numpy as np
import pytest

from doinu.core.classification.families.covering import Coverer
from doinu.core.classification.families.method import THESIS_BEST, Covering, viewpoints_in
from doinu.core.classification.families.tune import UNDEFINED, Tune
from doinu.core.messages import DoinuError
from doinu.core.music.key import Key
from doinu.core.music.meter import FREE_METER
from doinu.core.music.timeline import constant
from tests.families import song
from tests.tunes import tune


def by_the_book(query, other, corpus, method):
    """Lists every shared pattern, and takes them in order of interest."""
    candidates = []
    for view, name in enumerate(method.viewpoints):
        counts = Counter(v for each in corpus for v in each.values(name) if v != UNDEFINED)
        own, others = query.values(name).tolist(), other.values(name).tolist()
        for i, j, length in product(range(len(own)), range(len(others)), range(1, len(own) + 1)):
            pattern = own[i : i + length]
            if len(pattern) == length and pattern == others[j : j + length] and min(pattern) >= 0:
                chance = prod(counts[value] / counts.total() for value in pattern)
                expected = sum(1 - (1 - chance) ** (len(t) - length + 1) for t in (own, others))
                interest = expected + log(2) - 2 * log(expected)
                drift = abs(i * len(others) - j * len(own))
                candidates.append((-round(interest, 8), drift, view, j, -i, length))
    taken, total = [], 0
    for worth, _, _, j, i, length in sorted(candidates):
        sides = [
            ((-i + length <= a) - (a + n <= -i), (j + length <= b) - (b + n <= j))
            for a, b, n in taken
        ]
        if all(x and y and (x == y or not method.collinear) for x, y in sides):
            taken.append((-i, j, length))
            total -= worth
    return total


@pytest.mark.parametrize("collinear", [True, False])
@pytest.mark.parametrize("names", [("intref",), ("intref+c3(dur)", "c5(pitch,3)+ioi")])
def test_the_covering_is_that_of_listing_every_pattern(names, collinear):
    random, method = Random(1), Covering(names, collinear)
    notes = [f"{name}4:{length}" for name in "CDEG" for length in (1, 1, 2)]
    query, *corpus = [Tune.of(tune(" ".join(random.choices(notes, k=k)))) for k in range(9, 17)]
    scores = Coverer([query, *corpus], method).scores(query, np.arange(1, 8), member=0)
    assert scores == pytest.approx([by_the_book(query, each, corpus, method) for each in corpus])


def test_collinearity_refuses_patterns_that_change_places():
    first, second = "C4 D4 E4 F4 G4", "A4 B4 C#5 D#5"
    query, swapped = Tune.of(tune(f"{first} {second}")), Tune.of(tune(f"{second} {first}"))

    def spans(collinear):
        found = Coverer([swapped], Covering(("intref",), collinear)).patterns(query, 0)
        return [(each.span, each.other_span) for each in found]

    assert spans(collinear=False) == [((0, 5), (4, 9)), ((5, 9), (0, 4))]
    assert spans(collinear=True) == [((0, 5), (4, 9))]


def test_a_pattern_too_rare_for_a_float_has_a_finite_interest():
    long = Tune.of(replace(song(1), events=sum((song(n).events for n in range(20)), ())))
    (score,) = Coverer([long], Covering()).scores(long, np.array([0]))
    assert 1500 < score < np.inf


def test_the_viewpoints_have_the_values_of_the_thesis():
    melody = tune("G4 A4:1/2 A4 D5:2, r:1 F#4 G4:2", keys=constant(Key(1)))

    def kinds(name, of=melody):
        values = Tune.of(of).values(name).tolist()
        return "".join("-" if v == UNDEFINED else str(values.index(v)) for v in values)

    assert Tune.of(melody).values("intref").tolist() == [0, 2, 2, 7, 11, 0]
    assert kinds("int") == "-12345"
    assert kinds("c3(pitch)") == "-12141"
    assert kinds("c5(pitch,3)") == "-12341"
    assert kinds("c3(dur)") == "-12313"
    assert kinds("c3i(level)") == "-11313"
    assert kinds("ioi") == "-12241"
    assert kinds("phrpos") == "011303"
    assert kinds("phrpos+c3i(level)") == "-11343"
    assert kinds("intref+c3i(level)", replace(melody, meters=constant(FREE_METER))) == "------"


def test_viewpoints_are_named_as_in_the_thesis_or_as_in_a_shell():
    assert viewpoints_in("intref ⊗ c3i(level) ⊗ phrpos & intref ⊗ phrpos") == THESIS_BEST
    assert viewpoints_in("c5(pitch, 3),5pc+ioi") == ("c5(pitch,3)", "c5(pitch,3)+ioi")
    assert [len(viewpoints_in(name)) for name in ("saturated-linked", "saturated")] == [28, 36]
    for wrong in ("", "int+", "pitch", "int+ioi+intref+phrpos+3pc+5pc+d3pc"):
        with pytest.raises(DoinuError):
            viewpoints_in(wrong)
