"""The nearest tunes and families."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...core.classification.families.method import Covering
from ...core.classification.families.tune import MOST_NOTES, Tune
from ...core.classification.families.verdict import Verdict
from ...core.messages import message
from ...core.music.melody import Melody
from ...core.music.piece import Piece
from ...gui.wording import word
from ..console import ProgressLine
from ..family_options import add_method, method_as_json, method_in
from ..skipped import list_skipped

_PRINTED = 5  # families, and tunes


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--families",
        type=Path,
        metavar="LABELS",
        help="your tune families, as a CSV or as subfolders (default: search the library)",
    )
    add_method(parser, "--family-method")


def verdict(piece: Piece | None, melody: Melody, options: Namespace) -> dict[str, Any]:
    from ...core.classification.families.copies import with_remark
    from ...core.classification.families.shared import shared_patterns

    query, method = Tune.of(melody), method_in(options)
    found = with_remark(_search(query, method, options.families), query)
    list_skipped(found.skipped)
    remarks = [found.remark] if found.remark else []
    if len(melody.notes) > MOST_NOTES:
        remarks.append(message("family-opening", limit=MOST_NOTES))
    return {
        "label": found.family,
        "families": [
            {"label": label, "similarity" if method else "share": round(value, 4)}
            for label, value in found.families.items()
        ],
        "tunes": [
            {
                "title": known.title,
                "label": known.family or None,
                "collection": known.collection and known.collection.name,
                "file": known.name or str(known.path),
                "tune": known.number,
                "similarity": round(similarity, 4),
                "patterns": [
                    {"viewpoint": each.viewpoint, "notes": each.span, "its_notes": each.other_span}
                    for each in shared_patterns(query, known, found, method)
                ],
            }
            for known, similarity in found.matches
        ],
        "searched": found.searched,
        "remarks": list(map(word, remarks)),
        **method_as_json(method),
    }


def lines(verdict: dict[str, Any]) -> Iterator[str]:
    style = ".0%" if verdict["method"] == "alignment" else ".0f"
    if verdict["label"]:
        yield f"Tune family: {verdict['label']}"
    for family in verdict["families"][:_PRINTED]:
        yield f"  {family.get('share', family.get('similarity')):4{style}}  {family['label']}"
    yield f"Nearest of {verdict['searched']} tunes:"
    for tune in verdict["tunes"][:_PRINTED]:
        source = tune["label"] or tune["collection"]
        yield f"  {max(0, tune['similarity']):4{style}}  {tune['title']} ({source})"
    yield from verdict["remarks"]


def _search(query: Tune, method: Covering | None, labels: Path | None) -> Verdict:
    from ...core.classification.families.collection import LabelledTunes
    from ...core.classification.families.library_search import LibrarySearch
    from ...gui.library.indexer import users_library
    from ...gui.user_folders import cache_folder

    if labels:
        collection = LabelledTunes(labels, cache_folder("families"), ProgressLine("Reading"))
        return collection.verdict(query, method, ProgressLine("Comparing"))
    *_, last = LibrarySearch(users_library()).verdicts(query, method, ProgressLine("Searching"))
    return last
