"""Learning a style from a folder: how long a large one takes, and what a small one teaches."""

import json
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.collection import write_collection
from benchmarks.tunes import MTC_ANN
from doinu.core.formats.reading import read_melody
from doinu.core.generation.appraisal import pitch_bits
from doinu.core.styles.style import load_style
from training.corpus_cache import tunes_of

FEW = 20
DRAWS = 3


def train(folder: Path, out: Path) -> str:
    """Runs the command as a user does, and returns the style that it started from."""
    command = [str(Path(sys.executable).with_name("doinu")), "style", "train", str(folder)]
    began = time.perf_counter()
    ran = subprocess.run([*command, "--out", str(out), "--json"], capture_output=True, check=True)
    seconds, report = time.perf_counter() - began, json.loads(ran.stdout)
    print(
        f"{seconds:5.1f} s: {report['tunes']} tunes, {len(report['skipped'])} skipped; on "
        f"{report['held_out']} held out, {report['bits']:.2f} bits a note against "
        f"{report['start_bits']:.2f} for {report['start']}"
    )
    return str(report["start"])


def time_a_collection(count: int, scratch: Path) -> None:
    # The shipped style knows these songs, so only the time means anything.
    print(f"{count} MIDI files made from Essen's songs")
    write_collection([tune.melody for tune in tunes_of("essen")], count, scratch / "collection")
    train(scratch / "collection", scratch / "collection.style")


def score_dutch_songs(scratch: Path) -> None:
    files = sorted((MTC_ANN / "midi").glob("*.mid"))
    if not files:
        raise SystemExit(f"This needs the MIDI files of MTC-ANN in {MTC_ANN / 'midi'}.")
    print(f"The {len(files)} MIDI files of MTC-ANN")
    train(MTC_ANN / "midi", scratch / "dutch.style")
    melodies = {file: read_melody(file).melody for file in files}
    for draw in range(DRAWS):
        print(f"{FEW} of them, draw {draw + 1}")
        folder, out = scratch / f"draw {draw}", scratch / f"{draw}.style"
        folder.mkdir()
        drawn = Random(draw).sample(files, FEW)
        for file in drawn:
            shutil.copy(file, folder)
        start = train(folder, out)
        # So few held-out tunes say little; the rest of the collection says more.
        rest = [melody for file, melody in melodies.items() if file not in drawn]
        bits, start_bits = (pitch_bits(rest, load_style(style)) for style in (str(out), start))
        print(f"{'':9}on the other {len(rest)}, {bits:.2f} against {start_bits:.2f}")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=2400, help="in the large folder; 0 for none")
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if options.files:
            time_a_collection(options.files, Path(scratch))
        score_dutch_songs(Path(scratch))


if __name__ == "__main__":
    main()
