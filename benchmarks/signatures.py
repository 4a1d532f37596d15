"""How contradicted MIDI signatures are treated: `python -m benchmarks.signatures`.

Real songs of the Essen collection are written as MIDI with their true signatures, which should be
left alone, and with made-up faults, which should be repaired.
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import pairwise
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from doinu.core.formats.midi_writer import time_signatures
from doinu.core.formats.reading import read_melody
from doinu.core.music.melody import Melody
from doinu.core.music.meter import Meter
from doinu.core.music.pitch import name_of
from tests.midi_files import key, meter, midi, played
from training.corpus_cache import tunes_of
from training.shares import share_of

Events = list[tuple[Fraction, object]]

_FIXED = {"stray-signatures-dropped", "signature-replaced", "upbeat-guessed"}
_OFFERED = {"stray-signatures-kept", "signature-doubted", "barlines-doubted"}


def true(song: Melody, at: Fraction = Fraction(0)) -> Events:
    meters = [meter(m.count, m.unit, time + at) for time, m in time_signatures(song)]
    return [*meters, key(name_of(song.key.signature), at)]


def defaults(at: Fraction) -> Events:
    return [meter(4, 4, at), key("C", at)]


def every_few_bars(song: Melody) -> Iterator[tuple[Fraction, Fraction]]:
    random = Random(len(song.notes))
    bars = list(pairwise(song.barlines))
    place = random.randint(1, 3)
    while place < len(bars):
        yield bars[place]
        place += random.randint(3, 5)


def with_strays(
    stray: Callable[[Melody, Fraction, Fraction], Events],
) -> Callable[[Melody], Events]:
    return lambda song: [
        *true(song),
        *(event for start, end in every_few_bars(song) for event in stray(song, start, end)),
    ]


FAULTS: dict[str, Callable[[Melody], Events]] = {
    "strays at the same tick": with_strays(lambda song, at, _: true(song, at) + defaults(at)),
    "strays never taken back": with_strays(lambda song, at, _: defaults(at)),
    "strays for one bar": with_strays(lambda song, at, end: defaults(at) + true(song, end)),
    "strays in mid-bar": with_strays(lambda song, at, end: defaults(at + 1) + true(song, end)),
    "only 4/4 and C major": lambda _: defaults(Fraction(0)),
}


def outcome(song: Melody, signatures: Events) -> tuple[bool, bool, bool, bool]:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "song.mid"
        path.write_bytes(midi(signatures, played(song)))
        reading = read_melody(path)
    read, codes = reading.melody, {warning.code for warning in reading.warnings}
    bars = [
        [line - m.onsets[0] for line in m.barlines if line < m.onsets[-1]] for m in (read, song)
    ]
    keys = {change.value.signature for change in read.keys}
    return (
        bool(codes & _FIXED),
        bool(codes & _OFFERED),
        bars[0] == bars[1],
        keys == {song.key.signature},
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--share", choices=("tuning", "scoring"), default="scoring")
    essen = share_of((s for s in tunes_of("essen") if s.is_european), parser.parse_args().share)
    songs = [song for song in essen if not any(m.value.is_free for m in song.meters)]
    steady = [song for song in songs if len(song.meters) == 1]
    changing = [song for song in songs if len({m.value for m in song.meters}) > 1]
    unusual = [song for song in steady if song.meter in (Meter(3, 4), Meter(6, 8), Meter(3, 8))]
    rows: list[tuple[str, list[Melody], Callable[[Melody], Events]]]
    rows = [("true, one metre", steady, true), ("true, changing metre", changing, true)]
    rows += [(name, unusual[:100], fault) for name, fault in FAULTS.items()]
    print(f"{'':26}{'songs':>6}{'fixed':>9}{'offered':>9}{'barlines':>9}{'key':>9}")
    for name, chosen, signatures in rows:
        shares = np.mean([outcome(song, signatures(song)) for song in chosen], axis=0)
        print(f"{name:26}{len(chosen):6}" + "".join(f"{share:9.1%}" for share in shares))


if __name__ == "__main__":
    main()
