"""What the composer model refuses, and whether its verdicts survive another format or key.

`python -m benchmarks.composers refusals` needs abc2midi, and `... formats` needs MuseScore. A
piece of the model's own corpus is always judged by a model that learned nothing of its work.
"""

import argparse
import os
import random
import subprocess
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from doinu.core.classification.composers.description import Description, describe, description_of
from doinu.core.classification.composers.examples import Example, read_examples
from doinu.core.classification.composers.knowledge import model_of, shipped_knowledge
from doinu.core.classification.composers.model import Model
from doinu.core.classification.composers.texture import notes_of, texture_from
from doinu.core.classification.composers.trial import folds_of
from doinu.core.formats.readers.musescore import installed
from doinu.core.formats.reading import read_piece
from doinu.core.styles.corpora import corpus_folder
from training.composers import LABELS, LEARNED_CHORALES, PIECES, chorales
from training.corpus_cache import tunes_of

EXCERPTS = (2, 4, 8, 16, 32)  # bars
LONGEST_CONVERTED = 600  # quarter notes; music21 takes minutes over a whole quartet
STRANGERS = ("palestrina", "monteverdi", "trecento", "schoenberg", "webern", "joplin")
Converter = Callable[[Path, Path], Path]  # from a score and a scratch folder


def held_out(
    count: int, suffix: str = "", longest: float = np.inf
) -> Iterator[tuple[Example, Model]]:
    """A sample of the corpus, each piece with the model of its fold."""
    examples = read_examples(LABELS, PIECES)
    suitable = [
        at
        for at, piece in enumerate(examples.pieces)
        if piece.name.endswith(suffix) and piece.description.quarters <= longest
    ]
    sample = random.Random(0).sample(suitable, min(count, len(suitable)))
    for fold in folds_of(examples.labels, examples.works):
        model = model_of(examples, ~fold)
        yield from ((examples.pieces[at], model) for at in sample if fold[at])


def report(name: str, outcomes: Iterable[object]) -> None:
    truths = [bool(each) for each in outcomes]
    print(f"{name}: {sum(truths)} of {len(truths)}, {np.mean(truths):.1%}", flush=True)


def refusals(count: int) -> None:
    known = shipped_knowledge()
    doubt = known.model.doubt
    print("Called unlike anything known")
    report("held-out pieces", known.refused)
    for corpus in ("essen", "irish"):
        tunes = random.Random(0).sample(tunes_of(corpus), 10 * count)
        report(f"{corpus} tunes", (doubt(describe(tune.melody)) for tune in tunes))
    report("folk tunes with chords played", map(doubt, accompanied_tunes()))
    for name in STRANGERS:
        paths = sorted((corpus_folder() / name).rglob("*.*"))
        scores = [path for path in paths if path.suffix in (".krn", ".mxl", ".xml")][:20]
        report(name, (doubt(describe(read_piece(path))) for path in scores))
    learned = {each.work for each in chorales(LEARNED_CHORALES)}
    others = [each.description for each in chorales(slice(3, None, 4)) if each.work not in learned]
    report("other chorales", map(doubt, others))
    names = (known.trial.classes[known.model.probabilities(each).argmax()] for each in others)
    report("  and Bach is likeliest for", (name == "Bach" for name in names))
    excerpts(count)


def accompanied_tunes() -> Iterator[Description]:
    """abc2midi plays chord symbols as a bass and chords."""
    books = (corpus_folder() / name for name in ("nottingham-dataset", "miscFolk"))
    for book in sorted(path for folder in books for path in folder.glob("*.abc")):
        with TemporaryDirectory() as scratch:
            Path(scratch, "tune.abc").write_bytes(book.read_bytes())
            subprocess.run(["abc2midi", "tune.abc"], cwd=scratch, capture_output=True, check=False)
            pieces = map(read_piece, sorted(Path(scratch).glob("*.mid")))
            yield from (describe(piece) for piece in pieces if len(piece.pitched_parts) > 1)


def excerpts(count: int) -> None:
    refused: dict[int, list[object]] = {bars: [] for bars in EXCERPTS}
    right: dict[int, list[bool]] = {bars: [] for bars in EXCERPTS}
    classes, chance = shipped_knowledge().trial.classes, random.Random(0)
    for example, model in held_out(count):
        piece = read_piece(LABELS.parent / example.name)
        notes = notes_of(piece)
        for bars in (bars for bars in EXCERPTS if bars < len(piece.bars)):
            first = chance.randrange(len(piece.bars) - bars)
            start, end = (float(piece.bars[at].start) for at in (first, first + bars))
            if len(inside := notes[(start <= notes[:, 0]) & (notes[:, 0] < end)]):
                excerpt = description_of(texture_from(inside))
                refused[bars].append(doubt := model.doubt(excerpt))
                if not doubt:
                    right[bars].append(
                        classes[model.probabilities(excerpt).argmax()] == example.label
                    )
    for bars in EXCERPTS:
        report(f"{bars} bars of a held-out piece", refused[bars])
        if right[bars]:
            report("  right where it named a composer", right[bars])


def by_musescore(score: Path, folder: Path) -> Path:
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    command = [installed()[0], "-o", str(folder / "musescore.mid"), str(score)]
    subprocess.run(command, env=environment, capture_output=True, check=True)
    return folder / "musescore.mid"


def by_music21(score: Path, folder: Path) -> Path:
    from music21 import converter

    parsed: Any = converter.parse(score, forceSource=True)
    parsed.write("midi", folder / "music21.mid")
    return folder / "music21.mid"


def transposed(score: Path, folder: Path) -> Path:
    import verovio

    toolkit = verovio.toolkit()
    toolkit.setOptions({"transpose": "m3", "breaks": "none"})
    toolkit.loadFile(str(score))
    (folder / "transposed.mei").write_text(toolkit.getMEI(), encoding="utf-8")
    return folder / "transposed.mei"


CONVERTERS: dict[str, Converter] = {
    "musescore": by_musescore,
    "music21": by_music21,
    "transposed": transposed,
}


def formats(count: int, names: Sequence[str]) -> None:
    agreements: dict[str, list[bool]] = {name: [] for name in names}
    for example, model in held_out(count, ".mxl", LONGEST_CONVERTED):
        before = model.probabilities(example.description)
        for name in names:
            with TemporaryDirectory() as scratch:
                try:
                    file = CONVERTERS[name](LABELS.parent / example.name, Path(scratch))
                except Exception as error:  # the other program's fault
                    print(f"{name} cannot convert {example.name}: {error!r:.80}")
                    continue
                copy = describe(read_piece(file))
            after = model.probabilities(copy)
            verdicts = {
                -1 if model.doubt(piece) else shares.argmax()
                for piece, shares in ((example.description, before), (copy, after))
            }
            agreements[name].append(len(verdicts) == 1)
            if len(verdicts) > 1:
                print(
                    f"{name}: {example.name} differs, from {before.max():.0%} to {after.max():.0%}"
                )
    for name in names:
        report(f"same verdict, {name}", agreements[name])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", choices=("refusals", "formats"))
    parser.add_argument("--count", type=int, default=100, help="of pieces from the corpus")
    parser.add_argument("--converter", choices=CONVERTERS, action="append")
    options = parser.parse_args()
    if options.study == "refusals":
        refusals(options.count)
    else:
        formats(options.count, options.converter or list(CONVERTERS))
