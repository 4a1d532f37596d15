"""Read ABC. A file is cut into its tunes here, and only the chosen one is converted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ...messages import DoinuError, message
from ...music.choices import Choices
from ...music.limits import MOST_PASSES, check_length, check_passes
from ...music.piece import Piece
from . import essen
from .abc_fields import field_value, is_music
from .abc_text import undisguise, unescaped, with_chords_disguised, with_words_disguised
from .musicxml import piece_of
from .text import lines_of
from .values import chosen_tune

MOST_CHARACTERS = 200_000  # in one tune

_TUNE_START = re.compile(r"X ?:(?![|:])")
_FILE_WIDE = re.compile(r"[LMU]:|%%propagate-accidentals")
# Back quotes only space out a beam, and an invisible barline adds nothing to a visible one.
_NO_MEANING = re.compile(r"`|\[\|](?= *[:|])")


@dataclass(frozen=True)
class AbcTune:
    lines: tuple[str, ...]

    def field(self, letter: str) -> str:
        return unescaped(field_value(self.lines, letter) or "")


def count(data: bytes) -> int:
    return len(tunes_in(data))


def titles(data: bytes) -> list[str]:
    return [tune.field("T") for tune in tunes_in(data)]


def read(data: bytes, tune: int, choices: Choices) -> Piece:
    return piece_from(chosen_tune(tunes_in(data), tune))


@lru_cache(maxsize=1)  # or reading a whole book would cut it up once for each tune
def tunes_in(data: bytes) -> Sequence[AbcTune]:
    lines = [line.replace("\xa0", " ").strip() for line in lines_of(data)]
    starts = [place for place, line in enumerate(lines) if _TUNE_START.match(line)]
    if not starts:
        return [AbcTune(("X:1", *_without_prose(lines)))]
    shared = [line for line in lines[: starts[0]] if _FILE_WIDE.match(line)]
    return [
        AbcTune(("X:1", *shared, *_without_prose(lines[start + 1 : stop])))
        for start, stop in zip(starts, [*starts[1:], len(lines)], strict=True)
    ]


def _without_prose(lines: Sequence[str]) -> list[str]:
    """A blank line ends a tune, but tunes pasted from mail and the web have stray ones."""
    header_end = next((place for place, line in enumerate(lines) if line.startswith("K:")), -1)
    kept: list[str] = []
    after_blank = in_text = has_music = False
    for place, line in enumerate(lines):
        in_text = line.startswith("%%begin") or (in_text and not line.startswith("%%end"))
        if in_text or not line:
            after_blank |= has_music and not line
        elif not is_music(line):
            kept.append(line)
        elif place > header_end:
            if after_blank and not _looks_like_notes(line):
                break
            kept.append(line)
            after_blank, has_music = False, True
    return kept


def _looks_like_notes(line: str) -> bool:
    bare = re.sub(r'"[^"]*"|![^!]*!|\[\w:[^]]*]|%.*', "", line)
    return "|" in bare and not re.search(r"[h-tw]", bare)


def piece_from(tune: AbcTune) -> Piece:
    # Building the converter's grammar takes a tenth of a second, which listing tunes can save.
    from .abc_converter import converted

    if sum(map(len, tune.lines)) > MOST_CHARACTERS:
        raise DoinuError("abc-tune-too-long", limit=MOST_CHARACTERS)
    music = "\n".join(filter(is_music, tune.lines))
    if not music:
        raise DoinuError("no-notes")
    check_length(bars=sum(int(bars[:9]) for bars in re.findall(r"[XZ](\d+)", music)))
    is_essen = essen.is_song(tune.lines)
    lines = essen.as_plain_abc(tune.lines) if is_essen else tune.lines
    score, skipped = converted("\n".join(map(_prepared, lines)))
    undisguise(score)
    header = tune.lines[: next((n for n, line in enumerate(tune.lines) if line[:2] == "K:"), 0)]
    piece = piece_of(score, empty_bars_rest=False, order=_order(field_value(header, "P") or ""))
    if skipped:
        piece = replace(piece, warnings=(*piece.warnings, message("abc-skipped", symbols=skipped)))
    piece = replace(piece, title=tune.field("T"), credit=tune.field("C") or tune.field("S"))
    return essen.with_open_mode(piece) if is_essen else piece


def _prepared(line: str) -> str:
    if is_music(line):
        line = with_chords_disguised(_NO_MEANING.sub("", line).replace(":]", ":|]"))
        # Behind a spacer, a line that opens with `G:|` is not taken for a field.
        return f"y{line}" if re.match(r"[A-Z]:", line) else line
    if line.startswith(("w:", "+:", "V:")):
        return unescaped(line) if line.startswith("V:") else with_words_disguised(line)
    # Free text means nothing to the music, and brackets in it upset the converter.
    is_musical = re.match(r"[XKLMQPUI]:|%%(MIDI|propagate)", line)
    return line if is_musical and not re.match(r"I: *(score|staves)", line) else "%"


def _order(parts: str) -> str:
    """The sections that a header such as P:A(BC)2 asks for; none where it is only a remark."""
    parts = re.sub(r"[. ]", "", parts)
    if not re.fullmatch(r"[A-Z()\d]+", parts):
        return ""

    def repeated(match: re.Match[str]) -> str:
        sections, times = match[1] or match[3], int((match[2] or match[4] or "1")[:9])
        check_passes(times)
        return sections * times

    found = 1
    while found:
        parts, found = re.subn(r"\(([A-Z]+)\)(\d*)|([A-Z])(\d+)", repeated, parts)
        if len(parts) > MOST_PASSES:
            check_passes(max(map(parts.count, set(parts))))
    return parts
