"""A melody as the comparisons read it, and the thesis's viewpoints on it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ...analysis import viewpoints
from ...analysis.viewpoints import Ints, Viewpoint
from ...formats.folders import reason_for
from ...formats.reading import read_melody
from ...library.facts import NO_LEVEL, Line, line_of
from ...messages import DoinuError, Message
from ...music.melody import Melody
from .bare import bare

MOST_NOTES = 512  # a longer melody is compared by its opening
UNDEFINED = -1
_TICKS = 96  # in a quarter note
_VALUES = 2**10  # more than any one viewpoint has


@dataclass(frozen=True, eq=False)
class Tune:
    pitches: Ints
    onsets: Ints  # in ticks
    durations: Ints
    levels: Ints
    phrase_ends: Ints  # as the file marks them, if it does
    heard_ends: Ints  # from the notes alone, except in the library
    tonic: int  # a pitch class

    @classmethod
    def of(cls, melody: Melody) -> Self:
        if not melody.notes:
            raise DoinuError("no-notes")
        tune = cls.of_line(line_of(bare(melody, MOST_NOTES)), melody.key.tonic_pitch_class)
        marked = [stop for _, stop in melody.phrases if stop <= MOST_NOTES]
        return replace(tune, phrase_ends=np.array(marked, np.int64))

    @classmethod
    def of_line(cls, line: Line, tonic: int) -> Self:
        def opening(values: ArrayLike) -> Ints:
            return np.asarray(values)[:MOST_NOTES].round().astype(np.int64)

        ends = opening(line.phrase_ends[line.phrase_ends <= MOST_NOTES])
        return cls(
            opening(line.pitches),
            opening((line.onsets - line.onsets[0]) * _TICKS),
            opening(line.durations * _TICKS),
            opening(line.levels),
            ends,
            ends,
            tonic,
        )

    def __len__(self) -> int:
        return len(self.pitches)

    def values(self, name: str) -> Ints:
        """One number a note for a name such as "int+ioi". Equal numbers are equal values."""
        columns = np.array([VIEWPOINTS[part](self) for part in name.split("+")])
        joined: Ints = _VALUES ** np.arange(len(columns)) @ columns
        return np.where((columns == UNDEFINED).any(axis=0), UNDEFINED, joined)


def _by_note(viewpoint: Viewpoint, attributes: Ints) -> Ints:
    """A value belongs to the later of its two notes."""
    values = viewpoint.sequence(attributes) % _VALUES
    return np.concatenate([[UNDEFINED], values])


def _level_contour(tune: Tune) -> Ints:
    contour = _by_note(viewpoints.THREE_POINT_CONTOUR, -tune.levels)
    return np.where(tune.levels == NO_LEVEL, UNDEFINED, contour)


def _phrase_position(tune: Tune) -> Ints:
    inside, first, last = range(3)
    positions = np.full(len(tune), inside)
    positions[[0, *tune.phrase_ends[tune.phrase_ends < len(tune)]]] = first
    positions[tune.phrase_ends - 1] = last
    return positions


VIEWPOINTS: dict[str, Callable[[Tune], Ints]] = {
    "intref": lambda tune: viewpoints.INTERVAL_CLASS.value(np.array(tune.tonic), tune.pitches),
    "int": lambda tune: _by_note(viewpoints.INTERVAL, tune.pitches),
    "c3(pitch)": lambda tune: _by_note(viewpoints.THREE_POINT_CONTOUR, tune.pitches),
    "c5(pitch,3)": lambda tune: _by_note(viewpoints.FIVE_POINT_CONTOUR, tune.pitches),
    "c3(dur)": lambda tune: _by_note(viewpoints.DURATION_CONTOUR, tune.durations),
    "c3i(level)": _level_contour,
    "ioi": lambda tune: _by_note(viewpoints.INTERVAL, tune.onsets),
    "phrpos": _phrase_position,
}


def titled_tune(path: Path, number: int) -> tuple[str, Tune] | Message:
    """Workers call this, and so need not load numba."""
    try:
        melody = read_melody(path, number).melody
        return melody.title or path.stem, Tune.of(melody)
    except Exception as error:  # even a fault of ours must not cost the other tunes
        return reason_for(error)


def spans_of(tunes: Sequence[Tune]) -> Ints:
    """Where each starts and stops, once their notes are put end to end."""
    ends = np.cumsum([0, *map(len, tunes)], dtype=np.int64)
    return np.column_stack([ends[:-1], ends[1:]])
