"""Rebuilds resources/models/rhythms.npz: `python -m training.rhythms`."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate
from random import Random

import numpy as np

from doinu.core.music.guessing import rhythms
from doinu.core.music.guessing.network import save_arrays
from doinu.core.music.guessing.uneven import ZORTZIKO
from doinu.core.music.melody import Melody
from doinu.core.music.meter import Meter

from .corpus_cache import tunes_of
from .shares import share_of

_COUNTED_AS = {Meter(2, 2): Meter(4, 4), Meter(3, 8): Meter(6, 8), Meter(12, 8): Meter(6, 8)}
_OPENING_NOTES = 64  # so that long dances don't outweigh songs
# The corpora have almost no 5/8, so made-up tunes of the zortziko's bars stand in. In sixteenths.
_ZORTZIKO_BARS = ((2, 3, 1, 3, 1), (2, 3, 1, 3, 1), (2, 4, 4), (2, 4, 3, 1), (2, 3, 1, 4))
_ZORTZIKO_ENDS = ((6, 3, 1), (6, 4), (2, 4, 3, 1), (2, 8), (10,))
_ZORTZIKO_TUNES = 100


def _places(melody: Melody) -> tuple[Meter, list[int]] | None:
    meter = _COUNTED_AS.get(melody.meter, melody.meter)
    if meter not in rhythms.METERS or melody.meters[0].guessed:
        return None
    until = melody.meters[1].time if len(melody.meters) > 1 else melody.end
    onsets = [onset for onset in melody.onsets[:_OPENING_NOTES] if onset < until]
    return (meter, [round(onset * rhythms.UNITS) for onset in onsets]) if onsets else None


def _zortzikos() -> Iterator[tuple[Meter, list[int]]]:
    random = Random(0)
    for _ in range(_ZORTZIKO_TUNES):
        bars = [random.choice(_ZORTZIKO_BARS if n % 2 else _ZORTZIKO_ENDS) for n in range(12)]
        sixteenths = list(accumulate((length for bar in bars for length in bar), initial=0))
        times = sixteenths[next(n for n, time in enumerate(sixteenths) if time >= 6) :]
        yield ZORTZIKO, [int(Fraction(time, 4) * rhythms.UNITS) for time in times]


def main() -> None:
    melodies = share_of((*tunes_of("essen"), *tunes_of("irish")), "training")
    tunes = [*filter(None, map(_places, melodies)), *_zortzikos()]
    counts = np.zeros(rhythms.SHAPE, np.float32)
    openings = np.zeros(len(counts), np.float32)
    for meter, places in tunes:
        counts += rhythms.counts_in(meter, places)
        openings += rhythms.counts_in(meter, places[:2]).sum(axis=(1, 2))
    # Roots, since the counts outgrow the half-size floats that models are stored in.
    save_arrays(rhythms.MODEL, {"roots": np.sqrt(counts), "openings": openings})
    print(f"Counted {len(tunes)} tunes")


if __name__ == "__main__":
    main()
