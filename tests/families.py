"""Tune families made for tests: each is a random song and copies with a few notes changed."""

from random import Random

from doinu.core.classification.families.tune import Tune
from tests.folders import save
from tests.tunes import tune

SCALE = ("G3", "A3", "B3", "C4", "D4", "E4", "F4", "G4", "A4", "B4", "C5", "D5", "E5")
BARS = (("1",) * 4, ("3/2", "1/2", "1", "1"), ("1/2", "1/2", "1", "2"))


def song(family, variant=0, changes=3):
    random, other = Random(family), Random(f"{family}/{variant}")
    lengths = [length for _ in range(8) for length in random.choice(BARS)]
    places = [6]
    for _ in lengths[1:]:
        places.append(min(11, max(1, places[-1] + random.choice((-3, -2, -1, -1, 0, 1, 1, 2, 3)))))
    for note in other.sample(range(len(places)), changes * bool(variant)):
        places[note] += other.choice((-1, 1))
    text = " ".join(f"{SCALE[p]}:{length}" for p, length in zip(places, lengths, strict=True))
    return tune(text, title=f"Song {family}.{variant}")


def tunes_and_labels(families, size):
    songs = [(family, variant) for family in range(families) for variant in range(1, size + 1)]
    return [Tune.of(song(*each)) for each in songs], [f"family {family}" for family, _ in songs]


def labelled_folder(folder, names=("Ane", "Beñat", "<b>C</b>"), size=3):
    """With a table, since a label can be any text."""
    rows = ["file,label"]
    for family, name in enumerate(names):
        for variant in range(1, size + 1):
            save(folder / f"{family}-{variant}.musicxml", song(family, variant))
            rows.append(f"{family}-{variant}.musicxml,{name}")
    (folder / "labels.csv").write_text("\n".join(rows), encoding="utf-8")
    return folder
