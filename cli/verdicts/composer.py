"""The likeliest composers of the whole piece, or of the part or bars that were asked for."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...core.classification.composers.judge import Judge
from ...core.classification.composers.knowledge import learn, shipped_knowledge
from ...core.messages import message
from ...core.music.melody import Melody
from ...core.music.piece import Piece
from ...gui.user_folders import cache_folder
from ...gui.wording import word
from ..composer_options import add_method, examples_in, method_in
from ..console import ProgressLine

_SHOWN = 3  # composers, in plain text


def add_arguments(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("composer")
    group.add_argument(
        "--composers",
        type=Path,
        metavar="LABELS",
        help="learn from this labelled folder or CSV (default: eleven classical composers)",
    )
    add_method(group)


def verdict(piece: Piece | None, melody: Melody, options: Namespace) -> dict[str, Any]:
    method, progress = method_in(options), ProgressLine("Folds")
    if options.composers:
        knowledge = learn(examples_in(options.composers), cache_folder("composers"), progress)
    else:
        knowledge = shipped_knowledge()
    judge = Judge(knowledge, method, progress)
    is_whole = options.part is None and options.bars is None
    found = judge.verdict(piece if piece and is_whole else melody)
    return {
        "composer": found.composer,
        "unknown": found.doubt and word(found.doubt),
        "judged": "piece" if found.is_whole_piece else "melody",
        "note": word(found.subject),
        "probabilities": found.probabilities,
        "evidence": [word(each) for each in (*found.evidence, *found.suggestions)],
        "model": judge.trial.figures() | {"remarks": [word(each) for each in judge.trial.remarks]},
    }


def lines(verdict: dict[str, Any]) -> Iterator[str]:
    likeliest = list(verdict["probabilities"].items())[:_SHOWN]
    odds = ", ".join(f"{name} {share:.0%}" for name, share in likeliest)
    yield f"Composer: {odds or word(message('composers-unknown'))}"
    details = [verdict["unknown"]] if verdict["unknown"] else verdict["model"]["remarks"]
    yield from (f"  {each}" for each in (verdict["note"], *verdict["evidence"], *details))
