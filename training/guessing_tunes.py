"""Which tunes the guesses can trust, and altered copies that widen them."""

from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

import numpy as np

from doinu.core.music.guessing.meter import guess_meter
from doinu.core.music.key import Mode
from doinu.core.music.melody import Melody
from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.timeline import constant


def names_its_tonic(melody: Melody) -> bool:
    """Whether a dance tune's key can be trusted: modal ones are often filed as major."""
    if len(melody.keys) > 1 or melody.keys[0].guessed:
        return False
    final = (melody.pitches[-1] - melody.key.tonic_pitch_class) % 12
    return melody.key.mode is not Mode.MAJOR or final in (0, 4)


def has_steady_meter(melody: Melody) -> bool:
    """Whether the metre is given, and the first one holds for most notes."""
    if melody.meters[0].guessed or melody.meter.is_free:
        return False
    steady = sum(melody.place_in_bar(onset)[0] == melody.meter for onset in melody.onsets)
    return steady >= 0.75 * len(melody.notes)


def with_guessed_meter(melody: Melody) -> Melody:
    """The melody as it would be barred had its file given no metre."""
    meter, place = guess_meter(melody)
    events = melody.events[melody.note_places[0] :]
    return replace(melody, events=events, start=place, meters=constant(meter, guessed=True))


def slipped(melody: Melody, random: np.random.Generator) -> Melody:
    """The melody with a phrase's last note held a beat too long, against steady barlines."""
    inner = melody.phrases[:-1]
    if not inner:
        return melody
    place = melody.note_places[inner[random.integers(len(inner))][1] - 1]
    events = list(melody.events)
    events[place] = replace(events[place], duration=events[place].duration + melody.meter.beats[0])
    return replace(melody, events=tuple(events))


def legato(melody: Melody) -> Melody:
    """The melody with each note held through the rest after it, as many files are written."""
    held = [
        replace(note, duration=note.duration + rest)
        for note, rest in zip(melody.notes, melody.rests_after, strict=True)
    ]
    return replace(melody, events=tuple(held), start=melody.onsets[0])


def roughened(melody: Melody, random: np.random.Generator) -> Melody:
    """The melody as it may come from a poorer source than the corpus."""
    if random.random() < 0.2:
        melody = legato(melody)
    if random.random() < 0.05:
        return replace(melody, meters=constant(FREE_METER))
    if random.random() < 0.6 and not melody.meters[0].guessed:
        return melody
    if has_steady_meter(melody) and random.random() < 0.2:
        melody = slipped(melody, random)
    return with_guessed_meter(melody)


def in_compound_time(melody: Melody) -> Melody | None:
    """A tune in 3/4 or 4/4 with its eighths made long and short, in 9/8 or 12/8."""
    if len(melody.meters) > 1 or melody.meter not in (Meter(3, 4), Meter(4, 4)):
        return None

    def lilted(time: Fraction) -> Fraction:
        beats, rest = divmod(time, 1)
        return Fraction(3 * beats, 2) + min(2 * rest, rest + Fraction(1, 2))

    times = list(map(lilted, melody.event_times))
    timed = zip(melody.events, pairwise(times), strict=True)
    events = tuple(replace(event, duration=end - start) for event, (start, end) in timed)
    return Melody(events, times[0], meters=constant(Meter(3 * melody.meter.count, 8)))
