"""Checks a variation against its template, sharing no code with the generator or the analysis.

It takes the JSON of `doinu notes` and `doinu analyse`, and imports nothing from Doinu.
"""

from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import combinations, pairwise
from typing import Any

Json = dict[str, Any]


def faults(
    template: Json,
    structure: Json,
    variation: Json,
    vary: str,
    *,
    pitches: Set[int] | None = None,
    durations: Set[float] | None = None,
) -> list[str]:
    """Unless given, the vocabularies are the template's range and its durations."""
    old, new = template["notes"], variation["notes"]
    if len(old) != len(new):
        return [f"{len(new)} notes instead of {len(old)}"]
    compass = range(min(_column(old, "pitch")), max(_column(old, "pitch")) + 1)
    checks = {
        "words": _column(old, "lyric") == _column(new, "lyric"),
        "rests and length": _silences(old) == _silences(new),
        "duration vocabulary": set(_column(new, "duration"))
        <= (durations or set(_column(old, "duration"))),
        "pitch vocabulary": set(_column(new, "pitch")) <= (pitches or set(compass)),
        "rhythm": vary != "melody" or _column(old, "onset") == _column(new, "onset"),
        "pitches": vary != "rhythm" or _column(old, "pitch") == _column(new, "pitch"),
        "novelty": old != new,
    }
    broken = [name for name, holds in checks.items() if not holds]
    readings: dict[str, set[object]] = {}
    for pattern in _patterns(structure["melodic"] + structure["rhythmic"]):
        for start, stop in pattern["occurrences"]:
            reading = tuple(
                _read(new[start:stop], name) for name in pattern["viewpoint"].split("+")
            )
            readings.setdefault(pattern["label"], set()).add(reading)
    return broken + [f"pattern {label}" for label, seen in readings.items() if len(seen) > 1]


def moved_locks(template: Json, variation: Json, locked: Iterable[int]) -> list[str]:
    """A locked note keeps its pitch, its duration and its onset."""
    old, new = template["notes"], variation["notes"]
    return [f"lock on note {index + 1}" for index in locked if old[index] != new[index]]


def collapses(
    template: Json, structure: Json, variation: Json, phrases: Iterable[Sequence[int]]
) -> list[str]:
    """Passages of equal length that differ in the template, and no longer do."""
    kinds = {
        "melodic": (_occurrences(structure["melodic"]), ("pitch",)),
        "rhythmic": (_occurrences(structure["rhythmic"]), ("dur",)),
        "phrases": (phrases, ("pitch", "dur")),
    }
    found = []
    for kind, (spans, viewpoints) in kinds.items():
        readings = {
            (start, stop): [
                [_read(tune["notes"][start:stop], name) for name in viewpoints]
                for tune in (template, variation)
            ]
            for start, stop in spans
        }
        found += [
            f"{kind} at notes {first[0] + 1} and {second[0] + 1}"
            for (first, (old, new)), (second, (other_old, other_new)) in combinations(
                readings.items(), 2
            )
            if old != other_old and new == other_new
        ]
    return found


def _occurrences(patterns: Sequence[Json]) -> list[Sequence[int]]:
    return [span for pattern in _patterns(patterns) for span in pattern["occurrences"]]


def _patterns(patterns: Sequence[Json]) -> Iterator[Json]:
    for pattern in patterns:
        yield pattern
        yield from _patterns(pattern["children"])


def _column(notes: Sequence[Json], name: str) -> list[Any]:
    return [note[name] for note in notes]


def _silences(notes: Sequence[Json]) -> list[tuple[int, float, float]]:
    """Each rest with the note that it follows, and the tune's two ends."""
    ends = [0.0, *(round(note["onset"] + note["duration"], 6) for note in notes)]
    starts = [*(round(note["onset"], 6) for note in notes), -1.0]
    return [(at, *gap) for at, gap in enumerate(zip(ends, starts, strict=True)) if gap[0] != gap[1]]


def _read(notes: Sequence[Json], viewpoint: str) -> tuple[object, ...]:
    pitches, durations = _column(notes, "pitch"), _column(notes, "duration")
    steps = [after - before for before, after in pairwise(pitches)]
    match viewpoint:
        case "pitch":
            return tuple(pitches)
        case "int":
            return tuple(steps)
        case "intpc":
            return tuple(step % 12 for step in steps)
        case "5pc":
            return tuple((step > 0, step < 0, abs(step) > 2) for step in steps)
        case "3pc":
            return tuple((step > 0, step < 0) for step in steps)
        case "d3pc":
            return tuple((after > before, after < before) for before, after in pairwise(durations))
        case "dur":
            first = notes[0]["onset"]
            return tuple((round(note["onset"] - first, 6), note["duration"]) for note in notes)
    raise ValueError(viewpoint)
