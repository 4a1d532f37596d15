"""Traits and the thesis's features, in a musician's terms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import groupby

import numpy as np

from ...messages import Message, message
from .texture import TICKS, Flags, Ints
from .thesis import COLUMNS, GLOBAL_FEATURES, Floats
from .traits import GROUPS, groups_of, unpacked

SHOWN = 6
_ROOM = {"rhythm": 1}  # a second would be the same rhythm again; other groups may give two
_RARE = 3  # fewer occurrences may be chance, or a misprint
_DEGREES = ("1", "♭2", "2", "♭3", "3", "4", "♯4", "5", "♭6", "6", "♭7", "7")
_LENGTHS = {
    int(TICKS * quarters): name
    for name, quarters in {
        "32nd": 1 / 8,
        "triplet-16th": 1 / 6,
        "16th": 1 / 4,
        "triplet-8th": 1 / 3,
        "dotted-16th": 3 / 8,
        "8th": 1 / 2,
        "dotted-8th": 3 / 4,
        "quarter": 1,
        "dotted-quarter": 3 / 2,
        "half": 2,
        "dotted-half": 3,
    }.items()
}
# Semitones above the root. Two notes, and chords without their fifth, are told by their intervals.
_CHORDS = {
    "major": (0, 4, 7),
    "minor": (0, 3, 7),
    "diminished": (0, 3, 6),
    "augmented": (0, 4, 8),
    "dominant-seventh": (0, 4, 7, 10),
    "minor-seventh": (0, 3, 7, 10),
    "half-diminished": (0, 3, 6, 10),
    "diminished-seventh": (0, 3, 6, 9),
}


def trait_evidence(traits: Ints, counts: Ints, support: Floats) -> list[Message]:
    """The traits with the most `support` that can be put in words, and not all of one group."""
    found: list[Message] = []
    room = [_ROOM.get(group, 2) for group in GROUPS]
    kinds_told, groups = set(), groups_of(traits)
    for place in np.argsort(-support, kind="stable"):
        if support[place] <= 0 or len(found) == SHOWN:
            break
        kinds, values = zip(*unpacked(int(traits[place])), strict=True)
        if counts[place] < _RARE or not room[groups[place]] or kinds[0] in kinds_told:
            continue
        if trait := _worded(kinds, values):
            found.append(message("trait-counted", trait=trait, count=int(counts[place])))
            room[groups[place]] -= 1
            kinds_told.add(kinds[0])
    return found


def thesis_evidence(features: str, row: Floats, table: Floats, is_own: Flags) -> list[Message]:
    """Where the piece and the composer's pieces, `is_own`, stray the same way from the mean."""
    row, table = row[COLUMNS[features]], table[:, COLUMNS[features]]
    mean, spread = table.mean(axis=0), table.std(axis=0) + 1e-4
    agreement = (row - mean) * (table[is_own].mean(axis=0) - mean) / spread**2
    return [
        message(
            "feature-compared",
            feature=_feature(features, int(column)),
            here=float(row[column]),
            own=float(table[is_own, column].mean()),
            others=float(table[~is_own, column].mean()),
        )
        for column in np.argsort(-agreement)[:SHOWN]
        if agreement[column] > 0
    ]


def _feature(features: str, column: int) -> Message:
    if features == "global":
        return message(f"feature-{GLOBAL_FEATURES[column]}")
    nearest = [(interval + 5) % 12 - 5 for interval in divmod(column, 12)]
    return message("feature-intervals", run=_run(map(_motion, nearest)))


def _worded(kinds: Sequence[str], values: Sequence[int]) -> Message | None:
    if tuple(kinds) == ("span", "held"):
        octaves = round(values[0] / 3)  # a span is counted in major thirds
        code = "trait-span-held" if values[1] else "trait-span"
        return message(code, octaves=octaves, held=values[1]) if octaves > 1 else None
    tell = _TELLERS.get(kinds[0]) if len(set(kinds)) == 1 else None
    run = tell(values) if tell else None
    return run and message(f"trait-{kinds[0]}", run=run)


def _run(parts: Iterable[Message], joint: str = "trait-then") -> Message:
    counted = ((part, len(list(alike))) for part, alike in groupby(parts))
    told = (message("trait-again", part=part, count=n) if n > 1 else part for part, n in counted)
    return reduce(lambda first, then: message(joint, first=first, then=then), told)


def _motion(semitones: int) -> Message:
    if not semitones:
        return message("motion-none")
    size = message(f"interval-{abs(semitones)}")
    return message("motion-up" if semitones > 0 else "motion-down", interval=size)


def _motions(values: Sequence[int]) -> Message:
    return _run(map(_motion, values))


def _lengths(values: Sequence[int]) -> Message | None:
    if not set(values) <= _LENGTHS.keys():
        return None
    return _run(message(f"length-{_LENGTHS[value]}") for value in values)


def _degrees(values: Sequence[int]) -> Message:
    degrees = " ".join(_DEGREES[value % 12] for value in values)
    return message("degrees-minor" if values[-1] >= 12 else "degrees-major", degrees=degrees)


def _members(classes: int) -> list[int]:
    return [member for member in range(12) if classes >> member & 1]


def _harmonies(values: Sequence[int]) -> Message | None:
    if min(value.bit_count() for value in values) < 2:
        return None
    chords = (" ".join(_DEGREES[member] for member in _members(value)) for value in values)
    return _run(message("as-it-is", text=chord) for chord in chords)


def _chord(values: Sequence[int]) -> Message:
    members = _members(values[0])
    if len(members) == 1:
        return message("chord-bare")
    intervals = _run((message(f"interval-{member}") for member in members[1:]), "trait-and")
    return next(_chord_names(set(members)), message("chord-intervals", intervals=intervals))


def _chord_names(members: set[int]) -> Iterator[Message]:
    for name, chord in _CHORDS.items():
        for inversion, bass in enumerate(chord):
            if {(member - bass) % 12 for member in chord} == members:
                yield message(f"chord-inversion-{inversion}", chord=message(f"chord-{name}"))


def _counts(values: Sequence[int]) -> Message:
    chords = (message("struck-many", count=n) if n > 1 else message("struck-one") for n in values)
    return _run(chords)


_TELLERS: dict[str, Callable[[Sequence[int]], Message | None]] = {
    **dict.fromkeys(("step", "top", "bass"), _motions),
    **dict.fromkeys(("time", "gap"), _lengths),
    "degree": _degrees,
    "function": _harmonies,
    "chord": _chord,
    "struck": _counts,
}
