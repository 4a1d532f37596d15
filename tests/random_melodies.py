"""Seeded melodies with awkward rhythms, for the tests of writing and engraving."""

from fractions import Fraction
from random import Random

from doinu.core.music.key import Key
from doinu.core.music.melody import Melody
from doinu.core.music.meter import FREE_METER, Meter
from doinu.core.music.note import Note
from doinu.core.music.spelling import spell
from doinu.core.music.timeline import constant

METERS = (Meter(), Meter(3, 4), Meter(6, 8), Meter(5, 8), Meter(7, 8), Meter(3, 2), Meter(3, 8))
USUAL = ("1", "1/2", "1/4", "3/4", "3/2", "5/2", "7", "1/8", "1/3 1/3 1/3", "2/3 1/3", "4/3 2/3")
ODD = ("1/3", "2/5", "3/7", "5/6", "1/97", "1/4096", "123457/99991")


def random_melody(seed, cells=USUAL, length=25):
    random = Random(seed)
    meter = random.choice((*METERS, FREE_METER))
    key = Key(random.randint(-5, 5))
    durations = [Fraction(d) for _ in range(length) for d in random.choice(cells).split()]
    events = tuple(
        Note(i, duration, None if i % 7 == 5 else spell(random.randint(57, 81), key))
        for i, duration in enumerate(durations)
    )
    start = Fraction(0 if meter.is_free else random.randint(0, 2), 2)
    return Melody(events, start, keys=constant(key), meters=constant(meter))
