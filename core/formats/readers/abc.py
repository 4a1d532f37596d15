"""Read ABC. Only the chosen tune is converted."""

import re
from dataclasses import replace

from ...messages import DoinuError, message
from ...music.choices import Choices
from ...music.limits import MOST_PASSES, check_length, check_passes
from ...music.omissions import Omission
from ...music.piece import Piece
from . import essen
from .abc_fields import field_value, is_music
from .abc_repeats import add_counts, add_implied_starts, with_plain_repeats
from .abc_text import undisguise, unescaped, with_chords_disguised, with_words_disguised
from .abc_tunes import MOST_CHARACTERS, AbcTune, tunes_in
from .abc_words import with_words_on_their_lines
from .musicxml import piece_of
from .values import chosen_tune

# Back quotes only space out a beam, and an invisible barline adds nothing to a visible one.
_NO_MEANING = re.compile(r"`|\[\|](?= *[:|])")
_MICROTONE = re.compile(r'"[^"]*"|%.*|([_^])(?=[\d/])(\d{0,4})(?:/(\d{0,4}))?(?=[A-Ga-g])')
_EXCLAIMED = re.compile(r'("[^"]*"|%.*|![^! |]+!)|!([A-Za-z. ]{0,20}[h-tw][A-Za-z. ]{0,20})!|!')
_LATE_TIE = re.compile(r"""(?<=[A-Ga-g,'\d/])([<>]+)-""")  # G>-G for G->G
_OCTAVE_MARKS = re.compile(r""""[^"]*"|%.*|(?<=[A-Ga-g])([,']*(?:,'|',)[,']*)""")


def count(data: bytes) -> int:
    return len(tunes_in(data))


def titles(data: bytes) -> list[str]:
    return [tune.field("T") for tune in tunes_in(data)]


def read(data: bytes, tune: int, choices: Choices) -> Piece:
    return piece_from(chosen_tune(tunes_in(data), tune))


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
    lines = essen.as_plain_abc(tune.lines) if is_essen else with_words_on_their_lines(tune.lines)
    counts_colons = bool(re.search(r"(?<!:)\|::+(?![|:])", music))
    score, skipped = converted("\n".join(_prepared(line, counts_colons) for line in lines))
    undisguise(score)
    add_implied_starts(score)
    add_counts(score)
    header = tune.lines[: next((n for n, line in enumerate(tune.lines) if line[:2] == "K:"), 0)]
    order = _order(field_value(header, "P") or "")
    labels = set(re.findall(r"(?m)(?:^|\[)P: *([A-Z])", "\n".join(tune.lines[len(header) :])))
    is_ordered = labels and labels == set(order)
    piece = piece_of(score, empty_bars_rest=False, order=order if is_ordered else "")
    warnings = [
        *[message("abc-skipped", symbols=skipped)] * bool(skipped),
        *[message("abc-notes-after-text")] * tune.has_notes_after,
        *[message("abc-order-ignored")] * bool(len(order) > 1 and not is_ordered),
        *[message("microtones-rounded")] * any(each[1] for each in _MICROTONE.finditer(music)),
    ]
    words = {Omission.LOOSE_WORDS} if field_value(tune.lines, "W") is not None else set()
    piece = replace(
        piece,
        parts=tuple(replace(part, omitted=part.omitted | words) for part in piece.parts),
        # The converter's numbers count upbeats and half bars.
        bars=tuple(replace(bar, number=None) for bar in piece.bars),
        title=tune.field("T"),
        credit=tune.field("C") or tune.field("S"),
        warnings=tuple(warnings),
    )
    return essen.with_open_mode(piece) if is_essen else piece


def _prepared(line: str, counts_colons: bool) -> str:
    if is_music(line):
        line = with_chords_disguised(_NO_MEANING.sub("", line).replace(":]", ":|]"))
        line = _EXCLAIMED.sub(_plainly_exclaimed, line)
        line = _MICROTONE.sub(_nearest_accidental, line)
        line = _LATE_TIE.sub(r"-\1", line)
        line = _OCTAVE_MARKS.sub(_net_octave_marks, line)
        line = with_plain_repeats(line, counts_colons=counts_colons)
        # Behind a spacer, a line that opens with `G:|` is not taken for a field.
        return f"y{line}" if re.match(r"[A-Z]:", line) else line
    if line.startswith(("w:", "+:", "V:")):
        return unescaped(line) if line.startswith("V:") else with_words_disguised(line)
    # Free text means nothing to the music, and brackets in it upset the converter.
    is_musical = re.match(r"[XKLMQPUI]:|%%(MIDI|propagate)", line)
    return line if is_musical and not re.match(r"I: *(score|staves)", line) else "%"


def _plainly_exclaimed(found: re.Match[str]) -> str:
    """Words between two ! are text, and any other ! is the old sign for a line break."""
    decoration, words = found.groups()
    return decoration or (f'"^{words}"' if words else " ")


def _net_octave_marks(found: re.Match[str]) -> str:
    if not found[1]:
        return found[0]
    octaves = found[1].count("'") - found[1].count(",")
    return "'" * octaves + "," * -octaves


def _nearest_accidental(found: re.Match[str]) -> str:
    sign, count, unit = found.groups()
    if not sign:
        return found[0]
    semitones = round(int(count or 1) / (1 if unit is None else int(unit or 2) or 1))
    return sign * min(semitones, 2) or "="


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
