r"""Titles and words in ABC, where they must stay text.

Most of what could be taken for syntax is written as \uXXXX, since abc2xml takes the standard's \%
for a comment, and \\ at a line's end for a continuation. The signs that align words get a
backslash instead, since abcm2ps decodes \uXXXX before it looks for them.
"""

import re
from collections.abc import Iterator, Sequence

from ..music.note import Syllable
from ..notation.written import WrittenNote

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# A comment, an escape, an entity, a change of font, or a field inside the line.
_ANYWHERE = r"%|&(?=#?\w+;)|\$(?=[\d$])|\[(?=[A-Za-z]:)"
_IN_FIELD = re.compile(rf"{_ANYWHERE}|\\|\*$|^[|:]")
_IN_QUOTES = re.compile(rf'{_ANYWHERE}|[\\";]')
_IN_WORDS = re.compile(rf"{_ANYWHERE}|(?<=~)[A-Za-z]")  # \~n would be ñ
_ALIGNING = re.compile(r"[-_*~|\\]")


def field_text(text: str) -> str:
    return _escaped(text, _IN_FIELD)


def quoted(text: str) -> str:
    return f'"{_escaped(text, _IN_QUOTES)}"'


def _escaped(text: str, syntax: re.Pattern[str]) -> str:
    one_line = _UNPRINTABLE.sub("", " ".join(text.split()))
    return syntax.sub(lambda found: f"\\u{ord(found[0]):04x}", one_line)


def _syllable_text(text: str) -> str:
    return _escaped(_ALIGNING.sub(r"\\\g<0>", text), _IN_WORDS).replace(" ", "~")


class Words:
    """Gives the w: fields of one line of music after another."""

    def __init__(self, verses: int) -> None:
        self._held: list[Syllable | None] = [None] * verses

    def under(self, notes: Sequence[WrittenNote]) -> list[str]:
        """At least one field, since words are matched to all the notes since the last w:."""
        texts = ["".join(self._tokens(notes, verse)) for verse in range(len(self._held))]
        while len(texts) > 1 and not texts[-1].strip("* "):
            texts.pop()
        # The closing stars stay, or abcm2ps finds too few words.
        return ["w:" + re.sub(r"\\\\$", r"\\u005c", text.strip()) for text in texts if text]

    def _tokens(self, notes: Sequence[WrittenNote], verse: int) -> Iterator[str]:
        """One for each notehead, tied or not."""
        token = ""
        for note in notes:
            held = self._held[verse]
            sung = next((lyric.syllable for lyric in note.lyrics if lyric.verse == verse), None)
            if note.pitch is None:
                self._held[verse] = None
                continue
            if sung and (text := _syllable_text(sung.text)):
                self._held[verse] = sung
                token = text + ("-" if sung.hyphen else " ")
            elif held and held.extender:
                token = "_ "
            else:
                token = "-" if token.endswith("-") else "* "
            yield token
