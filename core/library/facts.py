"""What the index learns from a file, in two steps: its headings quickly, and later its notes."""

from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..formats.folders import reason_for
from ..formats.readers import abc_fields, abc_tunes, essen, kern
from ..formats.reading import contents_of, list_tunes, read_melody
from ..messages import Message
from ..music.key import Key
from ..music.melody import Melody
from ..music.meter import WEAKEST_LEVEL, Meter, metric_level

NO_LEVEL = WEAKEST_LEVEL + 1  # of a note in free metre
_STRAY = ' \t[]"'  # around the fields of converted collections


class Heading(NamedTuple):
    title: str
    origin: str = ""
    tune_type: str = ""
    meter: Meter | None = None
    key: Key | None = None


class Line(NamedTuple):
    """A melody in little room. Times are in quarter notes, on the melody's clock."""

    pitches: NDArray[np.int16]  # MIDI numbers
    onsets: NDArray[np.float32]
    durations: NDArray[np.float32]
    phrase_ends: NDArray[np.int32]  # how many notes have been sung at the end of each phrase
    levels: NDArray[np.int8]  # metric: 0 on the downbeat
    phrases_guessed: bool


class Facts(NamedTuple):
    meter: Meter
    key: Key
    credit: str
    line: Line


def headings_in(path: Path) -> list[Heading] | Message:
    """One for each tune of a file, or why it can't be read."""
    try:
        return [_tidied(heading, path) for heading in _headings(path)]
    except Exception as error:  # even a fault of ours must not cost the other files
        return reason_for(error)


def facts_of(path: Path, tune: int) -> Facts | Message:
    try:
        melody = read_melody(path, tune).melody
        return Facts(melody.meter, melody.key, melody.credit, line_of(melody))
    except Exception as error:
        return reason_for(error)


def line_of(melody: Melody) -> Line:
    return Line(
        np.array(melody.pitches, np.int16),
        np.array(melody.onsets, np.float32),
        np.array(melody.durations, np.float32),
        np.array([stop for _, stop in melody.phrases], np.int32),
        np.array([_level(*melody.place_in_bar(onset)) for onset in melody.onsets], np.int8),
        melody.phrases_guessed,
    )


def _level(meter: Meter, place: Fraction) -> int:
    """Whatever the grouping of the beats, which MIDI does not keep."""
    return NO_LEVEL if meter.is_free else metric_level(Meter(meter.count, meter.unit), place)


def _headings(path: Path) -> list[Heading]:
    kind, data = contents_of(path)
    if kind == "abc":
        return [_abc_heading(tune) for tune in abc_tunes.tunes_in(data)]
    if kind == "kern":
        records = (kern.records(data, code) for code in ("OTL", "ARE", "AGN"))
        return [Heading(*fields) for fields in zip(*records, strict=True)]
    return [Heading(title) for title in list_tunes(path)]


def _abc_heading(tune: abc_tunes.AbcTune) -> Heading:
    # Essen's K: gives only the tonic.
    key = None if essen.is_song(tune.lines) else abc_fields.key(tune.field("K"))[0]
    meter = abc_fields.meter(tune.field("M"))
    return Heading(tune.field("T"), tune.field("O"), tune.field("R"), meter, key)


def _tidied(heading: Heading, path: Path) -> Heading:
    title = " ".join(heading.title.split()) or path.stem
    return heading._replace(
        title=title.encode(errors="replace").decode(),  # a file's name may be any bytes
        origin=heading.origin.strip(_STRAY),
        tune_type=heading.tune_type.strip(_STRAY).lower(),
    )
