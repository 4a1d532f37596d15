"""Which notes of two melodies stand for each other, where one of them has been edited."""

from .melody import Melody


def counterparts(melody: Melody, other: Melody) -> dict[int, int]:
    """From indexes of `melody.notes` to those of `other.notes`: by id, or else by onset."""
    by_id = {note.id: index for index, note in enumerate(other.notes)}
    pairs = {at: by_id.pop(note.id) for at, note in enumerate(melody.notes) if note.id in by_id}
    if by_onset := {other.onsets[index]: index for index in by_id.values()}:
        for at, onset in enumerate(melody.onsets):
            if at not in pairs and onset in by_onset:
                pairs[at] = by_onset[onset]
    return pairs


def equal_notes(melody: Melody, other: Melody) -> dict[int, int]:
    """The counterparts that agree in pitch and duration."""
    return {
        at: to
        for at, to in counterparts(melody, other).items()
        if (melody.pitches[at], melody.durations[at]) == (other.pitches[to], other.durations[to])
    }


def nearest_counterpart(melody: Melody, other: Melody, note: int) -> int:
    """The note of `other` at which to go on from `note`, or its length where none is left."""
    pairs = counterparts(melody, other)
    later = (pairs[at] for at in range(note, len(melody.notes)) if at in pairs)
    return next(later, len(other.notes))
