"""Rebuilds the shipped model of composers: `python -m training.composers [LABELS.csv]`.

It learns from every piece, and stores what its ten folds showed for the Composer tab to quote.
"""

import sys
from pathlib import Path

from doinu.cli.console import ProgressLine
from doinu.core.classification.composers.description import describe
from doinu.core.classification.composers.examples import Example, Examples, read_examples
from doinu.core.classification.composers.knowledge import SHIPPED, learn
from doinu.core.formats.reading import read_piece
from doinu.core.styles.corpora import corpus_folder
from training.corpus_cache import CACHE

LABELS = Path(__file__).resolve().parents[2] / "shared" / "data" / "composers" / "labels.csv"
PIECES = CACHE / "composers"
LEARNED_CHORALES = slice(None, None, 20)


def chorales(which: slice) -> list[Example]:
    """From music21. The table's Bach has hardly any, and they would pass for Brahms or Handel."""
    paths = sorted((corpus_folder() / "bach").glob("bwv*.mxl"))[which]
    return [
        Example(path.name, "Bach", path.stem.partition(".")[0], describe(read_piece(path)))
        for path in paths
    ]


def rebuild(labels: Path) -> None:
    examples = read_examples(labels, PIECES, ProgressLine("Reading"))
    if examples.skipped:
        sys.exit(f"cannot read {examples.skipped[0].entry.file}")
    knowledge = learn(
        Examples([*examples.pieces, *chorales(LEARNED_CHORALES)]), progress=ProgressLine("Folds")
    )
    knowledge.save(SHIPPED)
    trial = knowledge.trial
    print(f"{len(trial.labels)} pieces: {trial.accuracy:.1%} ({trial.balanced_accuracy:.1%})")


if __name__ == "__main__":
    rebuild(Path(sys.argv[1]) if sys.argv[1:] else LABELS)
