"""Folders of tunes, for tests."""

from dataclasses import replace
from random import Random

from doinu.core.formats.writing import write_melody
from tests.tunes import tune

PENTATONIC = ("C4", "D4", "E4", "G4", "A4", "C5")
# The second phrase has the first one's shape, but other intervals.
SAME_CONTOUR = (
    "C4 E4 D4 G4 G4 F4 A4 G4 E4 F4 C4 D4 D4 B4 A4 F4, "
    "D4 G4 F4 A4 A4 G4 C5 B4 F4 G4 E4 F4 F4 A4 G4 D4"
)
NO_PATTERN = "C4 D4 F4:2 E4:1/2 B4"
DRONE = "G4 G4 G4 G4 A4 B4 B4 B4 B4 B4 A4 G4"


def leaping_song(seed):
    """AABA, in a manner that no shipped style has: it skips up the scale and falls back."""
    random = Random(seed)

    def phrase():
        place, notes = random.randrange(6), []
        for _ in range(7):
            place = (place + random.choice((2, 2, 3))) % 6
            notes.append(f"{PENTATONIC[place]}:1")
        return " ".join(notes) + " C4:1"

    first, second = phrase(), phrase()
    return tune(" ".join((first, first, second, first)), title=f"Song {seed}")


def save(path, melody, **fields):
    path.parent.mkdir(parents=True, exist_ok=True)
    write_melody(replace(tune(melody) if isinstance(melody, str) else melody, **fields), path)
    return path


def songs_in(folder, count):
    for number in range(count):
        save(folder / f"song-{number:03}.mid", leaping_song(number))
    return folder


def stepping_song(seed):
    random, place, notes = Random(seed), 3, []
    for _ in range(32):
        place += random.choice([step for step in (-1, 1) if 0 <= place + step < 7])
        notes.append("CDEFGAB"[place] + "4")
    return tune(" ".join(notes), title=f"Walk {seed}")


def two_manners(folder):
    """Six tunes in each of two subfolders."""
    for number in range(6):
        save(folder / "Leaps" / f"{number}.mid", leaping_song(number))
        save(folder / "Steps" / f"{number}.mid", stepping_song(number))
    return folder
