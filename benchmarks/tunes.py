"""The real tunes that the benchmarks share: 200 from music21's corpus and the 360 of MTC-ANN."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

from doinu.core.formats.reading import list_tunes, read_melody, read_piece
from doinu.core.messages import DoinuError
from doinu.core.music.extraction import melody_of
from doinu.core.music.melody import Melody
from doinu.core.music.piece import Piece
from doinu.core.styles.corpora import corpus_folder

MTC_ANN = Path(__file__).resolve().parents[2] / "shared" / "data" / "mtc-ann"
DANCE_BOOKS = ("oneills1850/*.abc", "ryansMammoth/*.abc", "airdsAirs/*.abc")
_SEED = 2019
# How many tunes to draw, and from which files of the corpus.
_DRAWS = (
    (100, ("essenFolksong/*.abc",)),
    (70, DANCE_BOOKS),
    (30, ("bach/bwv*.mxl",)),
)


def benchmark_tunes() -> list[tuple[str, Melody]]:
    """Named melodies, the same on every run."""
    dutch = sorted((MTC_ANN / "krn").glob("*.krn"))
    if not dutch:
        raise SystemExit(f"The benchmarks need the kern files of MTC-ANN in {MTC_ANN / 'krn'}.")
    drawn = [
        (name, melody_of(piece).melody)
        for count, files in _DRAWS
        for name, piece in islice(pieces_in_random_order(files), count)
    ]
    return [*drawn, *((path.stem, read_melody(path).melody) for path in dutch)]


def pieces_in_random_order(patterns: Iterable[str]) -> Iterator[tuple[str, Piece]]:
    paths = sorted(path for pattern in patterns for path in corpus_folder().glob(pattern))
    entries = [
        (path, number)
        for path in paths
        for number in range(1, (len(list_tunes(path)) if path.suffix == ".abc" else 1) + 1)
    ]
    Random(_SEED).shuffle(entries)
    for path, number in entries:
        try:
            piece = read_piece(path, number)
        except DoinuError:
            continue  # a few entries are damaged or have no notes
        yield f"{path.parent.name}/{path.stem}/{number}", piece
