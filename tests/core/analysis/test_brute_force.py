"""The analysis against a slow reading of its definition, which shares only the corpus counts."""

import json
import random
from collections import defaultdict
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import comb, log, prod
from statistics import median_low

import pytest

from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.settings import AnalysisSettings, Covering
from doinu.core.analysis.structure import Structure, walk
from doinu.core.music.melody import Melody
from doinu.core.music.note import Note
from doinu.core.music.pitch import Pitch
from doinu.resources import RESOURCES

BACKGROUND = json.loads((RESOURCES / "models/background.json").read_bytes())
PLAIN = ("pitch", "int", "intpc", "5pc", "3pc")
STRICTEST_FIRST = [name + link for name in PLAIN for link in ("+d3pc", "")]


def sign(number):
    return (number > 0) - (number < 0)


OF_INTERVAL = {
    "int": lambda interval: interval,
    "intpc": lambda interval: interval % 12,
    "5pc": lambda interval: sign(interval) * (2 if abs(interval) > 2 else 1),
    "3pc": sign,
}


def features(melody, name, start, stop):
    """What a relation asks of a passage, as (table, value) pairs."""
    ticks = BACKGROUND["ticks_per_quarter"]
    centre = median_low(melody.pitches)
    pitches = [pitch - centre for pitch in melody.pitches[start:stop]]
    durations = [int(duration * ticks) for duration in melody.durations[start:stop]]
    if name == "dur":
        rests = [int(rest * ticks) for rest in melody.rests_after[start : stop - 1]]
        later = zip(rests, durations[1:], strict=True)
        return (("dur", (durations[0],)), *(("rest+dur", value) for value in later))
    plain, _, link = name.partition("+")
    found = [("pitch", (pitches[0],))] if plain == "pitch" else []
    for (low, high), (before, after) in zip(pairwise(pitches), pairwise(durations), strict=True):
        value = high if plain == "pitch" else OF_INTERVAL[plain](high - low)
        found.append((name, (value, sign(after - before)) if link else (value,)))
    return tuple(found)


@cache
def probability(table, value):
    counts = {tuple(row[:-1]): row[-1] for row in BACKGROUND["counts"][table]}
    return (counts.get(value, 0) + 1) / (sum(counts.values()) + len(counts) + 1)


@cache
def interest_of(pattern, count, places):
    p = prod(probability(*feature) for feature in pattern)
    terms = (comb(places, k) * p**k * (1 - p) ** (places - k) for k in range(count, places + 1))
    return -log(sum(terms))


def every_repeat(melody, names, parents, min_length):
    """Each repeat's places; a place lists its starts in every occurrence of one parent."""
    repeats = defaultdict(list)
    for starts, size in parents:
        for length in range(min_length, size):
            for offset in range(size - length + 1):
                copies = [start + offset for start in starts]
                for name in names:
                    seen = {features(melody, name, copy, copy + length) for copy in copies}
                    if len(seen) == 1:
                        repeats[name, length, seen.pop()].append(copies)
    return {repeat: sorted(places) for repeat, places in repeats.items() if len(places) > 1}


def brute_level(melody, names, parents, threshold, min_length, ranking):
    repeats = every_repeat(melody, names, parents, min_length)
    covered, chosen = set(), []
    while True:
        options = []
        for (name, length, pattern), places in repeats.items():
            used, kept = set(covered), []
            for copies in places:
                notes = set(range(copies[0], copies[0] + length))
                if not notes & used:
                    used |= notes
                    kept.append(copies)
            if len(kept) > 1:
                value = interest_of(pattern, len(kept), len(melody.notes) - length + 1)
                if value >= threshold:
                    rank = (ranking(round(value, 8), length), kept[0][0], names.index(name))
                    options.append((rank, value, length, kept, used))
        if not options:
            return chosen
        _, value, length, kept, covered = min(options)
        chosen.append((sorted(start for copies in kept for start in copies), length, value))


def brute_force(melody, names, threshold, settings, ranking=lambda value, size: (-value, -size)):
    found, parents = [], [([0], len(melody.notes))]
    for depth in range(settings.max_depth):
        level = brute_level(melody, names, parents, threshold, settings.min_length, ranking)
        parents = [(starts, length) for starts, length, _ in level]
        for starts, length, value in level:
            spans = tuple((start, start + length) for start in starts)
            holds = (n for n in names if len({features(melody, n, *span) for span in spans}) == 1)
            found.append((depth, spans, next(holds), pytest.approx(value, abs=1e-6)))
    return sorted(found, key=lambda entry: entry[:2])


def flattened(patterns):
    merged = Structure(patterns).by_label()
    depths = {pattern.label: depth for pattern, depth in walk(patterns)}
    return sorted(
        (depths[label], pattern.occurrences, pattern.viewpoint, pattern.interest)
        for label, pattern in merged.items()
    )


def random_tune(rng):
    """Grown by copying earlier passages, some of them transposed, stretched or in a new rhythm."""
    pitches = rng.sample([55, 60, 62, 64, 65, 67, 72], rng.randint(1, 5))
    durations = rng.sample([Fraction(1, 3), Fraction(1, 2), Fraction(1), 2], rng.randint(1, 3))
    size, rows = rng.randint(6, 34), []
    while len(rows) < size:
        if len(rows) < 3 or rng.random() < 0.4:
            rows.append((rng.choice(pitches), rng.choice(durations), rng.random() < 0.1))
            continue
        shift, stretch = rng.choice([(0, 1), (0, 1), (0, 1), (2, 1), (12, 1), (-60, 2)])
        new_rhythm = rng.random() < 0.2
        rows += [
            (pitch * stretch + shift, rng.choice(durations) if new_rhythm else duration, rest)
            for pitch, duration, rest in rows[rng.randrange(len(rows)) :][: rng.randint(2, 14)]
        ]
    events = []
    for pitch, duration, rest in rows[:size]:
        events.append(Note(len(events), Fraction(duration), Pitch(pitch, 0)))
        if rest:
            events.append(Note(len(events), Fraction(1)))
    return Melody(tuple(events))


@pytest.mark.parametrize("seed", range(150))
def test_the_structure_equals_brute_force(seed):
    rng = random.Random(seed)
    melody = random_tune(rng)
    names = rng.choice([PLAIN, rng.sample(STRICTEST_FIRST, rng.randint(1, 4))])
    settings = AnalysisSettings(
        melodic_threshold=rng.choice([0.5, 3, 6, 9.5]),
        rhythmic_threshold=rng.choice([0.5, 3, 9.5]),
        viewpoints=(*names, "dur"),
        min_length=rng.choice([2, 3, 3, 4]),
        max_depth=rng.choice([1, 2, 3, 4]),
    )
    structure = analyse(melody, settings)
    names = sorted(names, key=STRICTEST_FIRST.index)
    melodic = brute_force(melody, names, settings.melodic_threshold, settings)
    rhythmic = brute_force(melody, ["dur"], settings.rhythmic_threshold, settings)
    assert flattened(structure.melodic) == melodic
    assert flattened(structure.rhythmic) == rhythmic


@pytest.mark.parametrize("seed", range(25))
def test_covering_by_length_equals_brute_force(seed):
    def by_length(interest, length):
        return -length, -interest

    melody = random_tune(random.Random(seed))
    settings = AnalysisSettings(melodic_threshold=4, covering=Covering.LENGTH)
    patterns = analyse(melody, settings).melodic
    assert flattened(patterns) == brute_force(melody, PLAIN, 4, settings, by_length)
