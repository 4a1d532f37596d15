"""Finds the tunes in ABC text, whether it is a tidy book or was copied from mail or the web."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from . import essen
from .abc_fields import field_value, is_music
from .abc_text import unescaped
from .text import lines_of

MOST_CHARACTERS = 200_000  # in one tune

_TUNE_START = re.compile(r"X ?:(?![|:])")
_FILE_WIDE = re.compile(r"[LMU]:|%%propagate-accidentals")
_INVISIBLE = str.maketrans("\xa0\u202f\u2009", "   ", "\u200b\u200c\u200e\u2060\ufeff\xad")
# Word processors and web pages curl quotes and lengthen dashes.
_TYPEWRITER = str.maketrans(
    "\u201c\u201d\u201e\u2018\u2019\u2032\xb4\u2013\u2014\u2011", "\"\"\"''''---"
)
_HTML = re.compile(r"<(html|body|pre|div|p|br|span)\b[^<>|]{0,500}>", re.I)
_HIDDEN_TAG = re.compile(r"<(/?)(?:head|script|style|select)\b[^<>]*>", re.I)
_LINE_TAG = re.compile(r"</?(br|p|div|pre|li|tr|td|h\d|textarea|code)\b[^<>]*>[ \t]*\n?", re.I)
_TAG = re.compile(r"</?(html|body|span|a|b|i|em|strong|font|tt|ul|table|meta|img)\b[^<>|]*>", re.I)
_QUOTED_FIELD = re.compile(r">[> ]*[XTK]:")
_LOOSE_FIELD = re.compile(r"^([XTMLQKxtmlqk]) ?:(?![|:])")
_ONE_LINE = re.compile(r"([XT]:.*?) (K: ?\S+(?: (?i:m[aio]|dor|phr|lyd|loc|aeo|ion)[a-z]*)?)(.*)")
_NOT_NOTES = re.compile(r'"[^"]*"|![^!]*!|\+\w+\+|\[\w:[^][]*]|%.*')
_NOTE_SYMBOLS = re.compile(r"[A-Ga-gH-Zuvxyz\d\s,'^_=/<>()\[\]{}|:.~&\\$!`*-]*")


@dataclass(frozen=True)
class AbcTune:
    lines: tuple[str, ...]
    has_notes_after: bool = False  # behind the text that ended it

    def field(self, letter: str) -> str:
        text = unescaped(field_value(self.lines, letter) or "")
        mended = text.translate(essen.DOS_LETTERS)
        return mended if mended != text and essen.is_song(self.lines) else text


@lru_cache(maxsize=1)  # or reading a whole book would cut it up once for each tune
def tunes_in(data: bytes) -> Sequence[AbcTune]:
    lines = _tidied_lines(data)
    numbered = [n for n, line in enumerate(lines) if line[:1] == "X" and _TUNE_START.match(line)]
    shared = [line for line in lines[: numbered[0]] if _FILE_WIDE.match(line)] if numbered else []
    starts = numbered or [0, *_later_headers(lines)]
    return [
        _tune(shared, lines[start + bool(numbered) : stop])
        for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]


def _tidied_lines(data: bytes) -> list[str]:
    lines = lines_of(data)
    tagged = (line for line in lines if "<" in line and _HTML.search(line))
    if any(is_music(line) or line.endswith(">") for line in tagged):
        lines = _page_text("\n".join(lines)).splitlines()
    lines = [(line if line.isascii() else line.translate(_INVISIBLE)).strip() for line in lines]
    quoted = [line for line in lines if line[:1] == ">"]
    if any(map(_QUOTED_FIELD.match, quoted)) or len(quoted) == len(lines) - lines.count(""):
        lines = [line.lstrip("> ") for line in lines]
    if not any(line.startswith("K:") for line in lines):
        lines = [_LOOSE_FIELD.sub(lambda field: f"{field[1].upper()}:", line) for line in lines]
        lines = [piece.strip() for line in lines for piece in _unfolded(line)]
    return [line if line.isascii() and line[:3] != "```" else _straightened(line) for line in lines]


def _page_text(page: str) -> str:
    """ABC's own < and > are seldom escaped, so only well-known tags are taken out."""
    first, *rest = _HIDDEN_TAG.split(page)
    shown = first + "".join(
        text for closes, text in zip(rest[::2], rest[1::2], strict=True) if closes
    )
    return html.unescape(_TAG.sub("", _LINE_TAG.sub("\n", shown)))


def _unfolded(line: str) -> list[str]:
    """A web page may run a whole tune into one line."""
    tune = _ONE_LINE.fullmatch(line)
    return [*re.split(r" (?=[A-Z]:)", tune[1]), tune[2], tune[3]] if tune else [line]


def _straightened(line: str) -> str:
    if line.startswith("```"):  # the fence of a chat message or a forum
        return ""
    return line.translate(_TYPEWRITER) if is_music(line) else line


def _later_headers(lines: Sequence[str]) -> list[int]:
    """With no X: fields, a new tune starts at a title that follows a gap and has its own key."""
    starts: list[int] = []
    title, has_key = None, False
    for place, line in enumerate(lines):
        if line.startswith("T:") and has_key and title is None and not lines[place - 1]:
            title = place
        elif line.startswith("K:"):
            starts += [] if title is None else [title]
            title, has_key = None, True
        elif line and is_music(line):
            title = None
    return starts


def _tune(shared: Sequence[str], lines: Sequence[str]) -> AbcTune:
    """A blank line ends a tune, but tunes pasted from mail and the web have stray ones."""
    if sum(map(len, lines)) > MOST_CHARACTERS:  # it will be refused, so don't sift it
        return AbcTune(tuple(lines))
    header_end = next((place for place, line in enumerate(lines) if line.startswith("K:")), -1)
    kept = ["X:1", *shared]
    after_blank = in_text = has_music = False
    for place, line in enumerate(lines):
        in_text = line.startswith("%%begin") or (in_text and not line.startswith("%%end"))
        if in_text or not line:
            after_blank |= has_music and not line
        elif not is_music(line):
            kept.append(line)
        elif place < header_end:
            continue
        elif after_blank and not looks_like_notes(line):
            later = (each for each in lines[place:] if "|" in each and is_music(each))
            return AbcTune(tuple(kept), any(map(looks_like_notes, later)))
        elif not _is_prose(line) and (has_music or header_end >= 0 or looks_like_notes(line)):
            kept.append(line)
            after_blank, has_music = False, True
    return AbcTune(tuple(kept))


def has_bare_notes(data: bytes) -> bool:
    """Whether text with no header is plainly ABC, and not a table or a chart of chords."""
    lines = [line for line in _tidied_lines(data) if line]
    return any(
        looks_like_notes(line)
        and ("|" in line or len(lines) == 1)
        and len(re.findall(r"[A-Ga-g](?=[,']*[A-Ga-g2-468/]| [A-Ga-g])", line)) > 1
        for line in lines
    )


def looks_like_notes(line: str) -> bool:
    bare = _NOT_NOTES.sub("", line)
    if "|" in bare:
        return bool(re.search(r"[A-Ga-gzZ]", bare)) and not re.search(r"[h-tw]", bare)
    # Without a barline, notes must stand out from a name or a date.
    has_notes = re.search(r"[A-Ga-g][,']*[\d/]|[A-G] ?[A-G] ?[A-G]|[a-g]{4} [a-g]{4}", bare)
    return bool(has_notes and _NOTE_SYMBOLS.fullmatch(bare))


def _is_prose(line: str) -> bool:
    """A greeting or a remark, whose letters would otherwise be taken for notes."""
    bare = _NOT_NOTES.sub("", line)
    # One such letter among notes may be a decoration that the tune defines.
    fewest = 3 if re.search(r"[\\({\[^_=/]|[A-Ga-g]\d", bare) else 1
    words = re.findall(r"[h-tw](?=[a-z])|(?<=[a-z])[h-tw]|(?<=^[A-Z])[h-tw]\b", bare)
    return "|" not in bare and len(words) >= fewest
