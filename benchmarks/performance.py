"""How often played MIDI gets its written rhythm: `python -m benchmarks.performance`.

The performances are SIMULATED (see simulated_player.py), from music21's songs and dance tunes.
A note is right if it has its pitch, its duration and the rest after it; the last note's duration
is left out. Without a click, notes that are all twice or half as long count as right.
"""

from argparse import ArgumentParser
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from fractions import Fraction
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from doinu.core.formats.reading import read_melody
from doinu.core.music.melody import Melody
from doinu.core.music.meter import Meter
from doinu.core.music.note import Note
from training.corpus_cache import tunes_of
from training.shares import share_of

from .simulated_player import SEQUENCER, Player, recording

PLAYERS = {
    "exact": SEQUENCER,
    "exact, 95% gate": replace(SEQUENCER, held=(0.95, 0.95)),
    "exact, 80% gate": replace(SEQUENCER, held=(0.8, 0.8)),
    "click, 15 ms jitter": Player(),
    "click, 30 ms jitter": Player(jitter=0.03, lag=0.05),
    "click, legato": Player(held=(1, 1), overlap=0.08),
    "click, staccato": Player(held=(0.3, 0.55)),
    "click, swing": Player(swing=0.64),
    "click, chords, brushes, pedal": Player(chords=0.4, brushes=0.04, pedal=True),
    "no click, steady": Player(clicks=False, drift=0.04),
    "no click, drifting": Player(clicks=False, jitter=0.02, drift=0.12, breath=0.25),
    "no click, chords, brushes, pedal": Player(
        clicks=False, drift=0.08, breath=0.15, chords=0.4, brushes=0.04, pedal=True
    ),
}
_METERS = {Meter(n, 4) for n in (2, 3, 4)} | {Meter(n, 8) for n in (3, 6, 9)} | {Meter(2, 2)}
_MOST_EVENTS = 100


def playable(melodies: Sequence[Melody], count: int) -> list[Melody]:
    """The openings of tunes in one common metre."""
    steady = [m for m in melodies if len(m.meters) == 1 and m.meter in _METERS and m.notes[15:]]
    return [
        Melody(m.events[:_MOST_EVENTS], m.start, meters=m.meters)
        for m in Random(0).sample(steady, min(count, len(steady)))
    ]


def read_back(data: bytes) -> Melody:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "played.mid"
        path.write_bytes(data)
        return read_melody(path).melody


def _values(melody: Melody, scale: Fraction) -> list[tuple[int, Fraction, Fraction]]:
    def value(note: Note, rest: Fraction) -> tuple[Fraction, Fraction]:
        return note.duration * scale, (note.duration + rest) * scale

    values = map(value, melody.notes[:-1], melody.rests_after)
    return [(pitch, *pair) for pitch, pair in zip(melody.pitches, values, strict=False)]


def scores(true: Melody, read: Melody, clicks: bool) -> tuple[float, ...]:
    """The shares of right notes and of right gaps; whether all are right; and the barlines."""
    expected = _values(true, Fraction(1))
    results = []
    for scale in map(Fraction, (1,) if clicks else (1, 2, 0.5)):
        found = _values(read, scale)
        blocks = SequenceMatcher(None, true.pitches[:-1], read.pitches[:-1], False)
        pairs = [
            (expected[a + n], found[b + n])
            for a, b, size in blocks.get_matching_blocks()
            for n in range(size)
        ]
        notes = sum(ours == theirs for ours, theirs in pairs) / len(expected)
        gaps = sum(ours[2] == theirs[2] for ours, theirs in pairs) / len(expected)
        shorter, longer = sorted((true.meter.bar_length, read.meter.bar_length * scale))
        fit = longer % shorter == 0 and (true.onsets[0] - read.onsets[0] * scale) % shorter == 0
        results.append((notes, gaps, found == expected, gaps == 1, fit and gaps > 0.8))
    return max(results)


def report(tunes: Sequence[Melody], only: str = "") -> None:
    print(f"{'':34}{'notes':>8}{'gaps':>8}{'tunes':>8}{'by gaps':>8}{'barred':>8}")
    for name, player in PLAYERS.items():
        if only not in name:
            continue
        rows = [
            scores(tune, read_back(recording(tune, player, Random(seed))), player.clicks)
            for seed, tune in enumerate(tunes)
            if player.swing == 0.5 or _can_swing(tune)
        ]
        print(
            f"{name:34}" + "".join(f"{share:8.1%}" for share in np.mean(rows, axis=0)), flush=True
        )


def _can_swing(tune: Melody) -> bool:
    return tune.meter.unit < 8 and all(onset.denominator < 4 for onset in tune.onsets)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--share", choices=("tuning", "scoring"), default="scoring")
    parser.add_argument("--tunes", type=int, default=100, help="songs, and half as many dances")
    options = parser.parse_args()
    songs = share_of((song for song in tunes_of("essen") if song.is_european), options.share)
    dances = share_of(tunes_of("irish"), options.share)
    tunes = playable(songs, options.tunes) + playable(dances, options.tunes // 2)
    print(f"Simulated performances of {len(tunes)} tunes of the {options.share} share")
    report(tunes)


if __name__ == "__main__":
    main()
