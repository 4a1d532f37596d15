"""Which notes a w: field belongs to, where the lines of music above have no words."""

import re
from collections.abc import Sequence

from .abc_fields import is_music

_NOT_SUNG = re.compile(r'"[^"]*"|![^!]*!|\[\w:[^][]*]|\{[^}]*}|%.*')
_NOTE = re.compile(r"\[[^][|]*]|[A-Ga-g]")
_SYLLABLE = re.compile(r"(?:\\.|[^-_*|\s])+|[_*]")


def with_words_on_their_lines(lines: Sequence[str]) -> Sequence[str]:
    """Words that fit the line above them belong to it, as under a refrain after an introduction.

    Longer ones were put off, and start at the first note that has none.
    """
    music = [place for place, line in enumerate(lines) if is_music(line)]
    marked, notes = [], 0
    for place, stop in zip(music, [*music[1:], len(lines)], strict=True):
        line = _NOT_SUNG.sub("", lines[place]).rstrip()
        notes += len(_NOTE.findall(line))
        verses = [field[2:] for field in lines[place:stop] if field.startswith(("w:", "+:"))]
        if any(len(_SYLLABLE.findall(verse)) > notes for verse in verses):
            return lines
        if not verses and line.endswith(("|", ":", "]")):
            marked.append(place)
        if verses or not line.endswith("\\"):
            notes = 0
    last_words = max((n for n, line in enumerate(lines) if line.startswith("w:")), default=0)
    wordless = {place for place in marked if place < last_words}
    return [each for n, line in enumerate(lines) for each in (line, "w:*")[: 1 + (n in wordless)]]
