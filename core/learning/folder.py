"""A style from a folder of tunes, cleaned as in Goienetxea (2019), section 2.3.1."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise
from pathlib import Path

from ..formats.folders import Contents, Entry, Found, Skipped, in_order, read_folder
from ..messages import DoinuError, message
from ..music.melody import Melody
from ..progress import Progress, unwatched
from .adapt import Adapted, adapt
from .lessons import Lesson, lesson_of

FEWEST_NOTES = 4
RUN = 4  # equal pitches in a row
MOST_IN_RUNS = 0.2  # of a tune's notes: three runs in a tune of the thesis's mean length
_ENOUGH_WITH_HINTS = 600  # tunes; hints cost an analysis


@dataclass(frozen=True)
class Example:
    melody: Melody
    lesson: Lesson
    shape: Hashable  # equal for copies of a tune


def read_examples(
    folder: Path, *, drop_repetitive: bool = False, progress: Progress = unwatched
) -> Contents[Example]:
    """Each tune once: a copy among the held-out tunes would flatter the style."""
    contents = read_folder(folder, partial(_example, drop_repetitive), progress)
    firsts: dict[Hashable, Entry] = {}
    skipped = list(contents.skipped)
    for entry, example in contents.tunes.items():
        first = firsts.setdefault(example.shape, entry)
        if first != entry:
            skipped.append(Skipped(entry, message("tune-duplicate", entry=first.name)))
    return Contents({entry: contents.tunes[entry] for entry in firsts.values()}, in_order(skipped))


def learn_style(name: str, examples: Contents[Example], progress: Progress = unwatched) -> Adapted:
    tunes = examples.tunes.values()
    return adapt(name, [each.melody for each in tunes], [each.lesson for each in tunes], progress)


def share_in_runs(melody: Melody) -> float:
    """The share of the notes that lie in long runs on one pitch."""
    lengths = (len(list(run)) for _, run in groupby(melody.pitches))
    return sum(length for length in lengths if length >= RUN) / len(melody.notes)


def _example(drop_repetitive: bool, found: Found) -> Example:
    melody = found.melody
    if len(melody.notes) < FEWEST_NOTES:
        raise DoinuError("tune-too-short", least=FEWEST_NOTES)
    if drop_repetitive and (share := share_in_runs(melody)) >= MOST_IN_RUNS:
        raise DoinuError("tune-repetitive", percent=round(100 * share), run=RUN)
    # Spread evenly, since a collection is often sorted by kind.
    with_hints = found.index * _ENOUGH_WITH_HINTS % found.total < _ENOUGH_WITH_HINTS
    return Example(melody, lesson_of(melody, with_hints=with_hints), _shape(melody))


def _shape(melody: Melody) -> Hashable:
    """The intervals and the times between onsets, which no transposition or format changes."""
    intervals = tuple(later - pitch for pitch, later in pairwise(melody.pitches))
    gaps = (float(later) - float(onset) for onset, later in pairwise(melody.onsets))
    return intervals, tuple(round(gap, 4) for gap in gaps)
