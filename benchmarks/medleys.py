"""Melodies of an exact length, made of real tunes from music21's corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from benchmarks.tunes import pieces_in_random_order
from doinu.core.music.extraction import melody_of
from doinu.core.music.melody import Melody
from doinu.core.music.note import Note
from doinu.core.music.timeline import Change


def real_tunes(patterns: Iterable[str]) -> Iterator[Melody]:
    """The same on every run."""
    tunes = (melody_of(piece).melody for _, piece in pieces_in_random_order(patterns))
    return (tune for tune in tunes if not any(change.value.is_free for change in tune.meters))


def medley(tunes: Iterator[Melody], notes: int) -> Melody:
    """The next tunes, each in its key and metre, until there are that many notes."""
    events: list[Note] = []
    keys, meters, end = [], [], Fraction(0)
    while sum(bool(event.pitch) for event in events) < notes:
        tune = next(tunes)
        keys += [Change(end + change.time, change.value) for change in tune.keys]
        meters += [Change(end + change.time, change.value) for change in tune.meters]
        events += [Note(0, tune.start)] * bool(tune.start) + list(tune.events)
        end += tune.end
    stop = Melody(tuple(events)).note_places[notes - 1] + 1
    cut = Melody(tuple(replace(event, id=place) for place, event in enumerate(events[:stop])))
    return replace(
        cut,
        keys=tuple(change for change in keys if change.time < cut.end),
        meters=tuple(change for change in meters if change.time < cut.end),
        title=f"{notes} notes",
    )
