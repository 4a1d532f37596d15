"""Carries an edit to the other occurrences of the patterns in which it lies.

A pitch moves by the same interval where the occurrences share their intervals, and else by the
same steps of the scale. A change of rhythm is made again wherever the rhythm was the same.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from ..analysis.structure import Pattern, Structure, walk
from ..analysis.viewpoints import INTERVAL, INTERVAL_CLASS, PITCH, linked_viewpoints
from ..messages import DoinuError
from ..music.key import Key
from ..music.melody import Melody
from ..music.pitch import Pitch
from ..music.spelling import spell
from .edit import Edit, Recipe
from .pitches import MOST_ACCIDENTALS, repitched, stepped
from .places import places_of, still_in

_EXACT = (PITCH, INTERVAL, INTERVAL_CLASS)


def carried(before: Melody, edit: Edit, structure: Structure) -> Edit:
    """`structure` is that of `before`."""
    merged = structure.by_label()
    melodic, rhythmic = (
        [merged[label] for label in dict.fromkeys(pattern.label for pattern, _ in walk(tree))]
        for tree in (structure.melodic, structure.rhythmic)
    )
    melody = edit.melody
    if edit.recipe:
        kinds = (melodic, rhythmic) if edit.recipe.changes_notes else (rhythmic, melodic)
        melody = _with_rhythm_carried(before, melody, edit.recipe, kinds)
    if not (edit.recipe and edit.recipe.changes_notes):
        melody = _with_pitches_carried(before, melody, melodic)
    return Edit(melody, still_in(melody, edit.focus))


def _with_rhythm_carried(
    before: Melody, melody: Melody, recipe: Recipe, kinds: Sequence[Sequence[Pattern]]
) -> Melody:
    places = places_of(before, recipe.subjects)
    if not places:
        return melody
    # A rest goes with the note before it.
    first, last = (bisect_right(before.note_places, at) - 1 for at in (places[0], places[-1]))
    preferred, further = (dict(_echoes(first, last, kind)) for kind in kinds)
    # The rest that a carried rhythm left is filled wherever that rhythm went.
    fills_rests = recipe.changes_notes and not any(before.events[at].pitch for at in places)
    echoes = further | preferred if fills_rests else preferred or further
    written = [before.form.written_time(time) for time in before.event_times]
    done = {written[place] for place in places}
    for index, is_exact in sorted(echoes.items()):
        others = [at + before.note_places[index] - before.note_places[first] for at in places]
        if others[-1] >= len(before.events) or done & {written[at] for at in others}:
            continue
        ids = tuple(before.events[at].id for at in others)
        is_alike = _rhythm(before, places) == _rhythm(before, others)
        if is_alike and len(places_of(melody, ids)) == len(ids):
            with suppress(DoinuError):  # it may not fit there, and the user's own edit stands
                melody = recipe.again(
                    melody, ids, partial(_moved, before, first, index, is_exact)
                ).melody
            done.update(written[at] for at in others)
    return melody


def _with_pitches_carried(before: Melody, melody: Melody, patterns: Sequence[Pattern]) -> Melody:
    now = {note.id: note.pitch for note in melody.notes}
    changed = {
        index: pitch
        for index, note in enumerate(before.notes)
        if (pitch := now.get(note.id)) and pitch != note.pitch
    }
    wanted: dict[Pitch, list[int]] = {}
    done = set(changed)
    for index, pitch in changed.items():
        for other, is_exact in _echoes(index, index, patterns):
            if other not in done:
                done.add(other)
                moved = _moved(before, index, other, is_exact, pitch)
                wanted.setdefault(moved, []).append(before.notes[other].id)
    for pitch, ids in wanted.items():
        melody = repitched(melody, ids, partial(_always, pitch)).melody
    return melody


def _echoes(first: int, last: int, patterns: Sequence[Pattern]) -> Iterator[tuple[int, bool]]:
    """Where else those notes start, through any chain of patterns, and if all of them are exact."""
    seen, waiting = {first}, [(first, True)]
    while waiting:
        waiting.sort(key=lambda entry: entry[1])
        index, is_exact = waiting.pop()
        for pattern in patterns:
            exact = is_exact and linked_viewpoints(pattern.viewpoint)[0] in _EXACT
            for start, stop in pattern.occurrences:
                if start <= index < stop - (last - first):
                    found = {other + index - start for other, _ in pattern.occurrences} - seen
                    seen |= found
                    waiting += [(other, exact) for other in sorted(found)]
                    yield from ((other, exact) for other in sorted(found))


def _moved(melody: Melody, source: int, target: int, is_exact: bool, pitch: Pitch) -> Pitch:
    """A pitch that lies as far from the target note as this one does from the source note."""
    origin, goal = melody.notes[source].pitch, melody.notes[target].pitch
    assert origin and goal
    key = melody.key_at(melody.onsets[target])
    if is_exact or origin == goal:
        moved = pitch.transposed(goal.midi - origin.midi, goal.fifths - origin.fifths)
    else:
        steps = pitch.staff_step - origin.staff_step
        sharps = pitch.midi - stepped(origin, steps, melody.key_at(melody.onsets[source])).midi
        moved = stepped(goal, steps, key).transposed(sharps, 7 * sharps)
    return moved if abs(moved.alter) <= MOST_ACCIDENTALS else spell(moved.midi, key)


def _rhythm(melody: Melody, places: Sequence[int]) -> list[object]:
    return [(melody.events[at].duration, melody.events[at].pitch is None) for at in places]


def _always(pitch: Pitch, old: Pitch, key: Key) -> Pitch:
    return pitch
