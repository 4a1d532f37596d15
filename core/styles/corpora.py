"""The tune collections that music21 installs, read in place.

The Essen collection was encoded under Helmut Schaffrath; its permission covers non-commercial use.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from importlib.util import find_spec
from itertools import groupby, pairwise
from pathlib import Path

from ..formats.readers import abc
from ..formats.readers.abc_tunes import AbcTune, tunes_in
from ..formats.readers.essen import SONG_NUMBER
from ..formats.reading import read_piece
from ..messages import DoinuError
from ..music.choices import Choices
from ..music.extraction import melody_of
from ..music.melody import Melody
from ..parallel import in_parallel

# These repeat songs of the other files.
ESSEN_DUPLICATES = ("test", "variant")
_EUROPEAN = re.compile(r"europa|luxemburg|lothringen|irland|ireland|scotland|deutschland", re.I)
IRISH_COLLECTIONS = {"oneills1850": "Ireland", "ryansMammoth": "Ireland", "airdsAirs": "Scotland"}
_HYMN_OPENING = 7  # different pitches in a row that identify a hymn tune


@dataclass(frozen=True)
class CorpusTune:
    name: str
    family: str  # shared by variants of one tune, which a split must keep together
    origin: str  # as its collection words it, from the widest region to the narrowest
    melody: Melody

    @property
    def is_european(self) -> bool:
        return bool(_EUROPEAN.search(self.origin))


def corpus_folder() -> Path:
    """Found without importing music21, which is slow."""
    spec = find_spec("music21")
    if spec is None or spec.origin is None:
        raise DoinuError("corpus-missing")
    return Path(spec.origin).parent / "corpus"


def essen_songs() -> list[CorpusTune]:
    paths = (corpus_folder() / "essenFolksong").glob("*.abc")
    return _read_all(_essen_file, (p for p in paths if not p.name.startswith(ESSEN_DUPLICATES)))


def irish_tunes() -> list[CorpusTune]:
    """O'Neill's Music of Ireland, Ryan's Mammoth Collection and Aird's Airs."""
    folders = (corpus_folder() / name for name in IRISH_COLLECTIONS)
    tunes = _read_all(_irish_file, (path for folder in folders for path in folder.glob("*.abc")))
    # Some of O'Neill's tunes are in two files.
    return list({(tune.melody.pitches, tune.melody.durations): tune for tune in tunes}.values())


def chorale_melodies() -> list[CorpusTune]:
    """The sopranos of Bach's chorales, with a phrase ending at each fermata."""
    paths = (corpus_folder() / "bach").glob("bwv*")
    return _read_all(_chorale_file, (path for path in paths if path.suffix in (".mxl", ".xml")))


def _read_all(read: Callable[[Path], list[CorpusTune]], paths: Iterable[Path]) -> list[CorpusTune]:
    files = in_parallel(read, [(path,) for path in sorted(paths)])
    return [tune for tunes in files for tune in tunes]


def _abc_melodies(path: Path) -> Iterable[tuple[int, AbcTune, Melody]]:
    for number, tune in enumerate(tunes_in(path.read_bytes()), 1):
        try:
            yield number, tune, melody_of(abc.piece_from(tune)).melody
        except DoinuError:
            continue  # a few entries are damaged or have no notes


def _essen_file(path: Path) -> list[CorpusTune]:
    return [
        CorpusTune(song[0], song[1], tune.field("O"), melody)
        for _, tune, melody in _abc_melodies(path)
        if (song := SONG_NUMBER.match(tune.field("N")))
    ]


def _irish_file(path: Path) -> list[CorpusTune]:
    tunes = []
    for number, _, melody in _abc_melodies(path):
        name = f"{path.parent.name}/{path.stem}/{number}"
        family = title_family(melody.title) or name
        tunes.append(CorpusTune(name, family, IRISH_COLLECTIONS[path.parent.name], melody))
    return tunes


def title_family(title: str) -> str:
    """What the titles of a tune's settings have in common."""
    first = title.casefold().partition(" -- ")[0]
    return re.sub(r"\(.*?\)|\bthe\b|\b(1st|2nd|first|second) setting|\W", "", first)


def _chorale_file(path: Path) -> list[CorpusTune]:
    piece = read_piece(path)
    sopranos = [i for i in piece.pitched_parts if piece.parts[i].name.lower().startswith("sopran")]
    if not sopranos:
        return []
    melody = melody_of(piece, Choices(sopranos[0])).melody
    if any(note.marks.fermata for note in melody.notes):
        events = (replace(e, ends_phrase=bool(e.pitch) and e.marks.fermata) for e in melody.events)
        melody = replace(melody, events=tuple(events), phrases_guessed=False)
    return [CorpusTune(path.stem, _hymn_of(melody), "Europa, Deutschland", melody)]


def _hymn_of(melody: Melody) -> str:
    """Bach set many hymns several times, in other keys and with other passing notes."""
    timed = zip(melody.pitches, melody.onsets, strict=True)
    on_beats = (pitch for pitch, onset in timed if onset.denominator == 1)
    opening = [pitch for pitch, _ in groupby(on_beats)][:_HYMN_OPENING]
    return " ".join(f"{later - pitch:+}" for pitch, later in pairwise(opening))
