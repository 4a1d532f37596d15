"""The sets of real tunes that serve as templates. No style has learnt from them."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.tunes import MTC_ANN
from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.structure import Structure
from doinu.core.formats.reading import read_melody
from doinu.core.formats.writing import write_melody
from doinu.core.music.melody import Melody
from doinu.core.parallel import in_parallel
from doinu.core.styles.corpora import CorpusTune
from training.corpus_cache import Corpus, tunes_of
from training.shares import Share, share_for, share_of

SETS = ("essen", "essen-midi", "irish", "mtc-midi")
SONG_NOTES = range(24, 161)
DANCE_NOTES = range(24, 401)

Source = tuple[str, Melody]  # a family, and one of its tunes


@dataclass(frozen=True)
class Template:
    family: str
    melody: Melody
    structure: Structure


@dataclass(frozen=True, eq=False)
class TuneSet:
    title: str
    templates: Sequence[Template]  # in random order
    style: str | None = None  # None lets the app pick
    from_midi: bool = False


def tune_set(name: str, share: Share, count: int) -> TuneSet:
    if name == "irish":
        # One tenth is too few, so the report takes both. Development must not see the scoring one.
        dances = _held_out("irish", {share, "tuning"}, DANCE_NOTES)
        return TuneSet("Irish dance tunes", _templates(dances, count), "irish-dance")
    if name == "mtc-midi":
        if share != "scoring":
            raise SystemExit("MTC-ANN is for scoring only. Leave out --share or mtc-midi.")
        return TuneSet("MTC-ANN from MIDI", _templates(_dutch_songs(), count), from_midi=True)
    songs = _held_out("essen", {share}, SONG_NOTES)
    if name == "essen":
        return TuneSet("European Essen songs", _templates(songs, count))
    copies = _templates(songs, count, through_midi=True)
    return TuneSet("European Essen songs, through MIDI", copies, from_midi=True)


def training_tunes() -> list[Melody]:
    """What the shipped styles learn from."""
    corpora: tuple[Corpus, ...] = ("essen", "irish", "chorales")
    return [melody for name in corpora for melody in share_of(_corpus(name), "training")]


@cache
def _corpus(name: Corpus) -> list[CorpusTune]:
    return [tune for tune in tunes_of(name) if name != "essen" or tune.is_european]


def _held_out(name: Corpus, shares: set[Share], lengths: range) -> list[Source]:
    return [
        (tune.family, tune.melody)
        for tune in _corpus(name)
        if share_for(tune) in shares and len(tune.melody.notes) in lengths
    ]


def _dutch_songs() -> list[Source]:
    with (MTC_ANN / "labels-midi.csv").open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return [(family, read_melody(MTC_ANN / path).melody) for path, family in rows]


def _templates(
    sources: Iterable[Source], count: int, *, through_midi: bool = False
) -> list[Template]:
    shuffled = list(sources)
    Random(0).shuffle(shuffled)
    return list(in_parallel(_template, [(*source, through_midi) for source in shuffled[:count]]))


def _template(family: str, melody: Melody, through_midi: bool) -> Template:
    if through_midi:
        with TemporaryDirectory() as folder:
            path = Path(folder) / "tune.mid"
            write_melody(melody, path)
            melody = read_melody(path).melody
    return Template(family, melody, analyse(melody))
