"""Writes a score in any format. Qt loads only for the formats that are pictures of pages."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...core.analysis.structure import Structure
from ...core.formats.keeping import check_writable
from ...core.formats.writing import (
    AS_WRITTEN,
    WRITABLE_SUFFIXES,
    as_bytes,
    write_atomically,
    write_melody,
)
from ...core.music.melody import Melody
from ...core.progress import Progress, unwatched
from ...core.sound.schedule import PlaybackSettings

BOOKLET_SUFFIX = ".pdf"
PAGE_SUFFIXES = (BOOKLET_SUFFIX, ".svg", ".png")
EXPORT_SUFFIXES = (*WRITABLE_SUFFIXES, *PAGE_SUFFIXES)
PAPERS = ("A4", "Letter")


class Score(NamedTuple):
    melody: Melody
    overlay: Structure | None = None  # for pages only


class Export(NamedTuple):
    scores: Sequence[Score]  # several only on pages
    paper: str | None = None  # None follows the locale
    sound: PlaybackSettings = AS_WRITTEN

    def as_bytes(self, suffix: str, progress: Progress = unwatched) -> bytes:
        if suffix.lower() not in PAGE_SUFFIXES:
            return as_bytes(self._melody, suffix, self.sound, progress)
        from .pictures import picture_bytes

        return picture_bytes(self.scores, suffix.lower(), self.paper, progress)

    def write(self, path: Path, progress: Progress = unwatched) -> None:
        """Whole or not at all."""
        if path.suffix.lower() in PAGE_SUFFIXES:
            check_writable(path)
            write_atomically(path, self.as_bytes(path.suffix, progress))
        else:
            write_melody(self._melody, path, self.sound, progress)

    @property
    def _melody(self) -> Melody:
        (score,) = self.scores
        return score.melody
