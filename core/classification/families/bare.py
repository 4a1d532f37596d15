"""A melody with only what every format keeps, so that it gets one verdict in all of them."""

from ...music.guessing.phrases import with_guessed_phrases
from ...music.melody import Melody
from ...music.meter import Meter
from ...music.note import Note
from ...music.timeline import Change


def bare(melody: Melody, most_notes: int) -> Melody:
    """Its first notes, rests and bars, with phrase ends that are guessed from those alone."""
    last = melody.note_places[:most_notes][-1]
    events = tuple(Note(each.id, each.duration, each.pitch) for each in melody.events[: last + 1])
    meters = tuple(
        Change(change.time, Meter(change.value.count, change.value.unit))
        for change in melody.meters
        if change.time <= melody.event_times[last]
    )
    return with_guessed_phrases(Melody(events, melody.start, meters=meters))
