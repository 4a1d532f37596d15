"""The default analysis against the JKU patterns: `python -m benchmarks.discovery FOLDER`."""

import csv
from argparse import ArgumentParser
from collections import defaultdict
from fractions import Fraction
from pathlib import Path
from statistics import mean
from time import process_time

import numpy as np
from mir_eval.pattern import three_layer_FPR

from benchmarks.naturalness import print_row
from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.structure import is_rhythmic
from doinu.core.formats.reading import read_melody
from doinu.core.music.melody import Melody
from doinu.core.music.note import Note
from doinu.core.music.pitch import LETTERS, Pitch, fifths_of, pitch_class_of
from doinu.core.music.timeline import constant

Points = list[tuple[float, float]]  # onset and MIDI number
_MIDDLE_C = 60  # as a morphetic pitch, which counts staff positions


def points_in(path: Path) -> Points:
    rows = np.loadtxt(path, delimiter=",", usecols=(0, 1), ndmin=2).round(2)
    return [(onset, pitch) for onset, pitch in rows.tolist()]


def melody_in(path: Path) -> Melody:
    """The notes that were annotated. Their table has no key or metre, so the score gives those."""
    score = read_melody(next((path.parent.parent / "kern").glob("*.krn"))).melody
    rows = np.loadtxt(path, delimiter=",").tolist()
    onsets = [_exact(row[0]) for row in rows]
    ends = [*onsets[1:], onsets[-1] + _exact(rows[-1][3])]
    events: list[Note] = []
    for (_, midi, step, length, _), onset, end in zip(rows, onsets, ends, strict=True):
        natural = fifths_of(LETTERS[int(step - _MIDDLE_C) % 7])
        spellings = (natural + 7 * alter for alter in range(-2, 3))
        fifths = next(each for each in spellings if pitch_class_of(each) == midi % 12)
        duration = min(_exact(length), end - onset)
        events.append(Note(len(events), duration, Pitch(int(midi), fifths)))
        if rest := end - onset - duration:
            events.append(Note(len(events), rest))
    start = onsets[0] % score.meter.bar_length
    return Melody(tuple(events), start, constant(score.key), constant(score.meter))


def _exact(quarters: float) -> Fraction:
    return Fraction(quarters).limit_denominator(96)


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.discovery", description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="with labels.csv")
    folder = parser.parse_args().folder
    annotated: dict[str, dict[str, list[Points]]] = defaultdict(lambda: defaultdict(list))
    for row in csv.DictReader((folder / "labels.csv").read_text().splitlines()):
        annotated[row["piece_csv"]][row["label"]].append(points_in(folder / row["file"]))
    heads = "Piece", "Notes", "Melodic patterns", "Three-layer F1", "Precision", "Recall", "CPU s"
    print_row(heads)
    print_row("---" for _ in heads)
    figures = []
    for name, truth in annotated.items():
        melody, points = melody_in(folder / name), points_in(folder / name)
        began = process_time()
        structure = analyse(melody)
        seconds = process_time() - began
        found = [
            [points[start:stop] for start, stop in pattern.occurrences]
            for pattern in structure.by_label().values()
            if not is_rhythmic(pattern.viewpoint)
        ]
        figures.append((*three_layer_FPR(list(truth.values()), found), seconds))
        counts = Path(name).parts[1], str(len(points)), str(len(found))
        print_row((*counts, *(f"{each:.3f}" for each in figures[-1])))
    print_row(("Mean", "", "", *(f"{mean(each):.3f}" for each in zip(*figures, strict=True))))


if __name__ == "__main__":
    main()
