"""A folder like a bertsolari's: MIDI files with metre and key signature, but no phrase marks."""

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from random import Random

import mido

from doinu.core.formats.midi_writer import midi_bytes
from doinu.core.music.melody import Melody

_NOTES = range(42, 100)  # Essen's songs of these lengths have about 60 on average
_POLYPHONIC_EVERY = 28  # the thesis's collection has 85 in 2,382
_DAMAGED_EVERY = 200
_FILES_A_FOLDER = 500
_SIXTH = 9  # semitones


def write_collection(songs: Sequence[Melody], count: int, folder: Path) -> None:
    fitting = [song for song in songs if len(song.notes) in _NOTES and not song.meter.is_free]
    for number, song in enumerate(Random(1).sample(fitting, count), 1):
        data = _foreign_midi(song, has_second_voice=number % _POLYPHONIC_EVERY == 0)
        path = folder / f"volume {number // _FILES_A_FOLDER + 1}" / f"{number:04}.MID"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data if number % _DAMAGED_EVERY else data[: len(data) // 2])


def _foreign_midi(song: Melody, *, has_second_voice: bool) -> bytes:
    """Without the text by which Doinu knows its own files, and reads them more easily."""
    file = mido.MidiFile(file=BytesIO(midi_bytes(replace(song, credit=""))), charset="utf-8")
    conductor, voice = file.tracks
    conductor[:] = [event for event in conductor if event.type != "text"]
    if has_second_voice:
        notes = (event for event in voice if not event.is_meta)
        file.add_track().extend(each.copy(note=each.note - _SIXTH, channel=1) for each in notes)
    written = BytesIO()
    file.save(file=written)
    return written.getvalue()
