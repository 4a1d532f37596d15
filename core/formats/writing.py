"""Saves a melody in the format that a file's suffix names."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..messages import DoinuError
from ..music.melody import Melody
from ..music.pitch import Pitch
from .musicxml_writer import compressed_musicxml_bytes, musicxml_bytes


class _Format(NamedTuple):
    encode: Callable[[Melody], bytes]
    holds: Callable[[Pitch], bool]


def _midi_bytes(melody: Melody) -> bytes:
    from .midi_writer import midi_bytes  # mido loads only when it is needed

    return midi_bytes(melody)


def _has_written_octave(pitch: Pitch) -> bool:
    return 0 <= pitch.octave <= 9


_MUSICXML = _Format(musicxml_bytes, _has_written_octave)
_MIDI = _Format(_midi_bytes, lambda pitch: 0 <= pitch.midi <= 127)
_FORMATS = {
    ".musicxml": _MUSICXML,
    ".xml": _MUSICXML,
    ".mxl": _Format(compressed_musicxml_bytes, _has_written_octave),
    ".mid": _MIDI,
    ".midi": _MIDI,
}
WRITABLE_SUFFIXES = tuple(_FORMATS)


def as_bytes(melody: Melody, suffix: str) -> bytes:
    """The contents of a file with that suffix, such as ".mid"."""
    chosen = _FORMATS.get(suffix.lower())
    if chosen is None:
        raise DoinuError("unwritable-format", suffix=suffix, known=", ".join(WRITABLE_SUFFIXES))
    if not melody.events:
        raise DoinuError("nothing-to-write")
    for number, note in enumerate(melody.notes, 1):
        if note.pitch and not chosen.holds(note.pitch):
            raise DoinuError(
                "unwritable-pitch", number=number, pitch=str(note.pitch), suffix=suffix
            )
    return chosen.encode(melody)


def write_melody(melody: Melody, path: Path) -> None:
    write_atomically(path, as_bytes(melody, path.suffix))


def write_atomically(path: Path, contents: bytes) -> None:
    """Replace a file whole or not at all. A link is followed, and permissions are kept."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".doinu-{os.urandom(6).hex()}.part"
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise DoinuError("file-read-only", path=str(path))
        file = draft.open("xb")
        try:
            with file:
                file.write(contents)
                file.flush()
                os.fsync(file.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except FileNotFoundError as error:
        raise DoinuError("no-folder-to-save-in", folder=str(path.parent)) from error
    except OSError as error:
        raise DoinuError("cannot-save", path=str(path), reason=error.strerror) from error
