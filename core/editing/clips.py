"""Copy and paste. A clip is a small melody."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction

from ..messages import DoinuError
from ..music.melody import Melody
from ..music.note import Note
from ..music.timeline import constant
from ..notation.values import is_plain, odd_part
from .edit import Edit, Ids, Move, Recipe
from .pieces import NEW, rest, silenced
from .pitches import check_singable
from .places import event_starting, ids_between, length_of, onset_of, places_of, tuplet_at
from .placing import inserted, overwritten, settled, with_paired_slurs


def copied(melody: Melody, ids: Collection[int]) -> Melody:
    """From the first of those events to the last, with rests for those that weren't chosen."""
    places, chosen = places_of(melody, ids), set(ids)
    if not places:
        raise DoinuError("nothing-to-copy")
    events = melody.events[places[0] : places[-1] + 1]
    time = melody.event_times[places[0]]
    clip = Melody(
        tuple(event if event.id in chosen else silenced(event) for event in events),
        keys=constant(melody.key_at(time)),
        meters=constant(melody.place_in_bar(time)[0]),
        phrases_guessed=melody.phrases_guessed,
    )
    return with_paired_slurs(clip)


def pasted(melody: Melody, time: Fraction, clip: Melody, *, insert: bool = False) -> Edit:
    """Notes that are written over give their ids to the new ones, and their words to bare ones."""
    events = [
        replace(
            event,
            id=NEW,
            pitch=event.pitch and check_singable(event.pitch),
            ends_phrase=event.ends_phrase and not clip.phrases_guessed,
        )
        for event in clip.events
    ]
    length, old = length_of(events), event_starting(melody, time)
    tuplet = None if insert else tuplet_at(melody, min(time, melody.end))
    if tuplet and tuplet.start < time:
        if time + length > tuplet.stop and not is_plain(time + length):
            raise DoinuError("paste-into-tuplet")
    elif not is_plain(length):
        # Part of a tuplet is filled up with a rest, or all that follows would lie off the beat.
        events.append(rest(-length % Fraction(odd_part(length.denominator), length.denominator)))
    if insert:
        changed, time = inserted(melody, time, events)
    else:
        changed = overwritten(melody, time, _in_place_of_old(melody, time, events))

    def again(other: Melody, ids: Ids, move: Move) -> Edit:
        moved = (replace(e, pitch=e.pitch and move(e.pitch), lyrics=()) for e in clip.events)
        return pasted(
            other, onset_of(other, *ids), replace(clip, events=tuple(moved)), insert=insert
        )

    recipe = Recipe((old.id,), again, changes_notes=True) if old else None
    return Edit(settled(changed), ids_between(changed, time, time + length), recipe)


def _in_place_of_old(melody: Melody, time: Fraction, events: list[Note]) -> list[Note]:
    placed = []
    for event in events:
        old = event_starting(melody, time)
        if old and old.pitch and event.pitch:
            event = replace(
                event,
                id=old.id,
                lyrics=event.lyrics or old.lyrics,
                ends_phrase=event.ends_phrase or old.ends_phrase,
            )
        placed.append(event)
        time += event.duration
    return placed
