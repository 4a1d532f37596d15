"""Saves a melody in the format that a file's suffix names."""

import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ..messages import DoinuError
from ..music.melody import Melody
from ..music.pitch import Pitch
from ..progress import Progress, unwatched
from ..sound.schedule import PlaybackSettings

AS_WRITTEN = PlaybackSettings()


class _Format(NamedTuple):
    module: str  # loaded, with its libraries, only when it is needed
    encoder: str
    holds: Callable[[Pitch], bool]


def _has_written_octave(pitch: Pitch) -> bool:
    return 0 <= pitch.octave <= 9


_MUSICXML = _Format("musicxml_writer", "musicxml_bytes", _has_written_octave)
_MIDI = _Format("midi_writer", "midi_bytes", lambda pitch: 0 <= pitch.midi <= 127)
_FORMATS = {
    ".musicxml": _MUSICXML,
    ".xml": _MUSICXML,
    ".mxl": _MUSICXML._replace(encoder="compressed_musicxml_bytes"),
    ".mid": _MIDI,
    ".midi": _MIDI,
    ".abc": _Format("abc_writer", "abc_bytes", _has_written_octave),
    ".mei": _Format("mei_writer", "mei_bytes", _has_written_octave),
}
SOUND_SUFFIX = ".wav"
WRITABLE_SUFFIXES = (*_FORMATS, SOUND_SUFFIX)


def as_bytes(
    melody: Melody,
    suffix: str,
    sound: PlaybackSettings = AS_WRITTEN,
    progress: Progress = unwatched,
) -> bytes:
    """The contents of a file with that suffix, such as ".mid".

    Only ".wav" heeds `sound`, for its instrument, tempo and transposition, and reports progress.
    """
    return b"".join(_chunks(melody, suffix, sound, progress))


def write_melody(
    melody: Melody, path: Path, sound: PlaybackSettings = AS_WRITTEN, progress: Progress = unwatched
) -> None:
    """Like `as_bytes`, but sound goes to the disk as it is made. Cancelling leaves no file."""
    chunks = _chunks(melody, path.suffix, sound, progress)
    write_atomically(path, chain([next(chunks)], chunks))  # a refusal comes before the first


def _chunks(
    melody: Melody, suffix: str, sound: PlaybackSettings, progress: Progress
) -> Iterator[bytes]:
    if suffix.lower() not in WRITABLE_SUFFIXES:
        raise DoinuError("unwritable-format", suffix=suffix, known=", ".join(WRITABLE_SUFFIXES))
    if not melody.events:
        raise DoinuError("nothing-to-write")
    if suffix.lower() == SOUND_SUFFIX:
        from .wav_writer import wav_chunks

        yield from wav_chunks(melody, sound, progress)
        return
    chosen = _FORMATS[suffix.lower()]
    for number, note in enumerate(melody.notes, 1):
        if note.pitch and not chosen.holds(note.pitch):
            raise DoinuError(
                "unwritable-pitch", number=number, pitch=str(note.pitch), suffix=suffix
            )
    yield getattr(import_module(f".{chosen.module}", __package__), chosen.encoder)(melody)


def write_atomically(
    path: Path, contents: bytes | Iterable[bytes], verify: Callable[[Path], None] | None = None
) -> None:
    """Replace a file whole or not at all. A link is followed, and permissions are kept.

    `verify` sees the new file before it takes the old one's place, and may raise.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".doinu-{os.urandom(6).hex()}.part"
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise DoinuError("file-read-only", path=str(path))
        file = draft.open("xb")
        try:
            with file:
                file.writelines([contents] if isinstance(contents, bytes) else contents)
                file.flush()
                os.fsync(file.fileno())
            if verify:
                verify(draft)
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
            _flush_folder(target.parent)
        finally:
            draft.unlink(missing_ok=True)
    except FileNotFoundError as error:
        raise DoinuError("no-folder-to-save-in", folder=str(path.parent)) from error
    except OSError as error:
        raise DoinuError("cannot-save", path=str(path), reason=error.strerror) from error


def remove_stale_drafts(folder: Path) -> None:
    """Those that a crash left. One that is being written is never ten minutes old."""
    with suppress(OSError):
        for draft in folder.glob(f".doinu-{'[0-9a-f]' * 12}.part"):
            if time.time() - draft.stat().st_mtime > 600:
                draft.unlink()


def _flush_folder(folder: Path) -> None:
    """So that the new name outlasts a power cut. Windows and some file systems can't."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
