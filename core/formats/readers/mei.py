"""Read MEI 3 to 5 in common notation. Each movement is a tune."""

from dataclasses import dataclass, replace
from functools import lru_cache
from xml.etree.ElementTree import Element

from ...messages import DoinuError
from ...music.choices import Choices
from ...music.limits import check_note_count
from ...music.omissions import Omission
from ...music.piece import Piece
from .mei_markup import make_plain, text_of
from .mei_score import piece_of
from .values import chosen_tune
from .xml_document import root_of

_TITLES = ("fileDesc/titleStmt/title", "workList/work/title", "workDesc/work/titleStmt/title")
_CREDITS = (".//composer", ".//persName[@role='composer']", ".//persName[@role='creator']")


@dataclass(frozen=True)
class _Tune:
    scores: list[Element]  # one, or one for each separate part
    title: str
    credit: str
    has_other_readings: bool


def count(data: bytes) -> int:
    return len(_tunes(data))


def titles(data: bytes) -> list[str]:
    return [tune.title for tune in _tunes(data)]


def read(data: bytes, tune: int, choices: Choices) -> Piece:
    chosen = chosen_tune(_tunes(data), tune)
    check_note_count(sum(1 for score in chosen.scores for _ in score.iter("note")))
    pieces = [piece_of(score) for score in chosen.scores]
    omitted = {Omission.OTHER_READINGS} if chosen.has_other_readings else set()
    parts = tuple(
        replace(part, name=part.name or score.get("label", ""), omitted=part.omitted | omitted)
        for score, piece in zip(chosen.scores, pieces, strict=True)
        for part in piece.parts
    )
    longest = max(pieces, key=lambda piece: piece.length)
    return replace(longest, parts=parts, title=chosen.title, credit=chosen.credit)


@lru_cache(maxsize=1)
def _tunes(data: bytes) -> list[_Tune]:
    root = root_of(data)
    tunes = [tune for document in list(root.iter("mei")) or [root] for tune in _tunes_in(document)]
    if not tunes:
        raise DoinuError("no-notes")
    return tunes


def _tunes_in(document: Element) -> list[_Tune]:
    title, credit = (_from_header(document, paths) for paths in (_TITLES, _CREDITS))
    music = document.find("music") if document.tag == "mei" else document
    if music is None:
        return []
    has_other_readings = make_plain(music)
    movements = [
        (movement.get("label", ""), scores)
        for movement in music.iter("mdiv")
        if (scores := movement.findall("score")[:1] or movement.findall("parts/part"))
    ]
    return [
        _Tune(
            scores,
            (label or f"{title} {number}".strip()) if len(movements) > 1 else title or label,
            credit,
            has_other_readings,
        )
        for number, (label, scores) in enumerate(movements, 1)
    ]


def _from_header(document: Element, paths: tuple[str, ...]) -> str:
    found = (each for path in paths for each in document.iterfind(f"meiHead/{path}"))
    # A title's own words come before those of its subtitle.
    texts = (" ".join((each.text or "").split()) or text_of(each) for each in found)
    return next(filter(None, texts), "")
