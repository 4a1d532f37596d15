"""How much of a melody a structure explains (Goienetxea, 2019, section 2.3.3)."""

from collections.abc import Sequence
from math import comb, log, log2

import numpy as np

from ..music.melody import Melody
from .background import surprises
from .structure import Pattern, Structure
from .surface import Surface
from .viewpoints import FIVE_POINT_CONTOUR, Ints, Viewpoint, linked_viewpoints

_THESIS_PITCHES = 33  # the different pitches in its corpus, from which a vocabulary is drawn


def coverage(melody: Melody, patterns: Sequence[Pattern]) -> float:
    """The share of the notes that lie in an occurrence."""
    spans = (span for pattern in patterns for span in pattern.occurrences)
    covered = {note for span in spans for note in range(*span)}
    return len(covered) / len(melody.notes) if melody.notes else 0.0


def compression(melody: Melody, structure: Structure) -> float:
    """Bits a note to write the pitches, given the top-level melodic patterns. Lower is better."""
    if not melody.notes:
        return 0.0
    surface = Surface.of(melody)
    pitches = np.array(surface.pitches)
    vocabulary = np.array(sorted(set(surface.pitches)))
    size = len(vocabulary)
    bits = log2(comb(max(_THESIS_PITCHES, size), size))
    note_bits = np.full(len(pitches), log2(size))
    patterns = [pattern for pattern in structure.melodic if pattern.borne_out]
    viewpoints = [linked_viewpoints(pattern.viewpoint)[0] for pattern in patterns]
    for viewpoint in dict.fromkeys(viewpoints):
        nats = surprises(viewpoint.name, surface.values(viewpoint.name))
        bits_left = np.log2(_choices(viewpoint, pitches, vocabulary))
        for pattern, its_viewpoint in zip(patterns, viewpoints, strict=True):
            if its_viewpoint is not viewpoint:
                continue
            start, stop = pattern.occurrences[0]
            bits += sum(nats[start : stop - viewpoint.reach]) / log(2)
            for start, stop in pattern.occurrences:
                constrained = slice(start + viewpoint.reach, stop)
                note_bits[constrained] = bits_left[constrained]
    return (bits + float(note_bits.sum())) / len(pitches)


def _choices(viewpoint: Viewpoint, pitches: Ints, vocabulary: Ints) -> Ints:
    """For each note, how many pitches would give its value after the note before it."""
    previous = np.roll(pitches, 1)
    values = viewpoint.value(previous, pitches)
    choices: Ints = (viewpoint.value(previous[:, None], vocabulary) == values[:, None]).sum(axis=1)
    if viewpoint is FIVE_POINT_CONTOUR:
        choices[np.abs(values) == 1] = 2  # the thesis charges every step one bit
    return choices
