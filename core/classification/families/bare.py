"""A melody with only what every format keeps, so that it gets one verdict in all of them."""

from collections.abc import Iterator
from itertools import zip_longest

from ...music.guessing.phrases import with_guessed_phrases
from ...music.melody import Melody
from ...music.meter import Meter
from ...music.note import Note
from ...music.timeline import Change, Timeline


def bare(melody: Melody, most_notes: int) -> Melody:
    """Its first notes, rests and bars, with phrase ends that are guessed from those alone."""
    last = melody.note_places[:most_notes][-1]
    events = tuple(Note(each.id, each.duration, each.pitch) for each in melody.events[: last + 1])
    meters = tuple(each for each in _plain(melody.meters) if each.time <= melody.event_times[last])
    return with_guessed_phrases(Melody(events, melody.start, meters=meters))


def _plain(meters: Timeline[Meter]) -> Iterator[Change[Meter]]:
    """MIDI has no grouping of beats, and gives a short bar a metre of its own."""
    meter = None
    for change, following in zip_longest(meters, meters[1:]):
        length = following.time - change.time if following else 0
        is_one_bar = 0 < length <= change.value.bar_length
        if not (meter and is_one_bar and length < meter.bar_length):
            meter = Meter(change.value.count, change.value.unit)
        yield Change(change.time, meter)
