"""Small polyphonic pieces in two made-up manners, for the tests of composer recognition."""

import random

_LETTERS = ["C", "^C", "D", "^D", "E", "F", "^F", "G", "^G", "A", "^A", "B"]
MANNERS = {
    "Stepper": ((-2, -1, 1, 2), ("1 1 1 1 1 1 1 1", "2 1 1 2 1 1")),
    "Leaper": ((-7, -5, -4, 4, 5, 7), ("3 1 3 1", "2 2 3 1")),
}


def _note(height, length):
    name = _LETTERS[height % 12].rjust(2, "=")
    return name + ("'" * (height // 12) or "," * -(height // 12)) + length


def duet(manner, seed, bars=16, shift=0):
    """As ABC."""
    chance, (moves, rhythms) = random.Random(f"{manner}{seed}"), MANNERS[manner]
    text = f"X:1\nT:{manner} {seed}\nM:4/4\nL:1/8\nK:C\n"
    for voice, centre in enumerate((14, -8), 1):
        height, line = centre, []
        for _ in range(bars):
            for length in (chance.choice(rhythms) if voice == 1 else "4 4").split():
                height += chance.choice([m for m in moves if abs(height + m - centre) < 9])
                line.append(_note(height + shift, length))
            line.append("|")
        text += f"V:{voice}\n{' '.join(line)}\n"
    return text


def collection(folder, count=4):
    """A subfolder for each manner."""
    for manner in MANNERS:
        (folder / manner).mkdir(parents=True)
        for seed in range(count):
            (folder / manner / f"{seed}.abc").write_text(duet(manner, seed, bars=8))
    return folder
