"""Read Humdrum **kern. Each staff is a part, the highest first; kern writes sounding pitch."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from ...messages import DoinuError
from ...music.choices import Choices
from ...music.form import Sign, SignKind
from ...music.limits import check_length, check_note_count
from ...music.meter import FREE_METER, Meter
from ...music.note import Grace, Syllable
from ...music.omissions import Omission
from ...music.piece import Bar, Piece, Tone
from ...music.timeline import Change
from .kern_form import kern_form
from .kern_notes import KernNote, notes_in
from .kern_spines import Spine, Staff, rearranged, syllable_in
from .text import lines_of
from .values import by_verse, chosen_tune, is_tempo, meter_of

_METER = re.compile(r"\*M([\d+]{1,20})/(\d{1,3})")
_TEMPO = re.compile(r"\*MM(\d+(\.\d+)?)")
_PLAYING_MARKS = re.compile(r'[uvoO:"sHh]')  # bowing, harmonics, arpeggios, glissandi
_TERMINATORS = re.compile(r"\*-(\s+\*-)*")

_Lines = list[tuple[int, str]]  # each with its number


def count(data: bytes) -> int:
    return len(_tunes(data))


def titles(data: bytes) -> list[str]:
    return records(data, "OTL")


def records(data: bytes, code: str) -> list[str]:
    """Each tune's reference record of that kind."""
    return [_record(lines, code) for lines in _tunes(data)]


def read(data: bytes, tune: int, choices: Choices) -> Piece:
    lines = chosen_tune(_tunes(data), tune)
    music = [(number, line) for number, line in lines if not line.startswith("!")]
    if not music or not _TERMINATORS.fullmatch(music[-1][1]):
        raise DoinuError("file-cut-off")
    check_note_count(sum(line[0] not in "*=" for _, line in music))
    score = _Score(len(music[0][1].split()))
    if "\t" not in music[0][1] and " " in music[0][1]:  # an editor turned the tabs into spaces
        music = [(number, re.sub(" {2,}", "\t", line)) for number, line in music]
    for number, line in music:
        score.read_line(number, line)
    return replace(score.piece(), title=_record(lines, "OTL"), credit=_record(lines, "COM"))


@lru_cache(maxsize=1)
def _tunes(data: bytes) -> list[_Lines]:
    """Files may be joined end to end. Text outside the spines is no part of any."""
    tunes: list[_Lines] = []
    outside: _Lines = []
    is_open = False
    for number, line in enumerate(map(str.strip, lines_of(data)), 1):
        if line.startswith("**") and not is_open:
            tunes.append(outside)
            outside, is_open = [], True
        if line and (is_open or line.startswith("!")):
            (tunes[-1] if is_open else outside).append((number, line))
        is_open = is_open and not _TERMINATORS.fullmatch(line)
    return [*tunes[:-1], tunes[-1] + outside] if tunes else [outside]


def _record(lines: _Lines, code: str) -> str:
    """A reference record such as `!!!OTL@@DE: Heidenröslein`."""
    found = (line.partition(":")[2] for _, line in lines if line.startswith(f"!!!{code}"))
    return html.unescape(next(found, "").strip())


class _Score:
    def __init__(self, spine_count: int) -> None:
        self.spines = [Spine() for _ in range(spine_count)]
        self.staves: list[Staff] = []
        self.time = self.bar_start = Fraction(0)
        self.meter: Meter | None = None
        self.bar_meter: Meter | None = None
        self.bars: list[Bar] = []
        self.tempos: list[Change[float]] = []
        self.repeats: list[Sign] = []
        self.labels: dict[Fraction, str] = {}
        self.order: list[str] = []
        self.note_count = 0

    def read_line(self, number: int, line: str) -> None:
        tokens = [token.strip() for token in re.split(r"\t+", line)]
        if len(tokens) != len(self.spines):
            expected = len(self.spines)
            raise DoinuError("kern-damaged", line=number, found=len(tokens), expected=expected)
        if line.startswith("*"):
            self._interpret(tokens)
        elif line.startswith("="):
            self._barline(tokens[0])
        else:
            self._sound(number, tokens)

    def piece(self) -> Piece:
        self._barline("")
        check_length(bars=len(self.bars), quarters=self.time)
        return Piece(
            parts=tuple(staff.part() for staff in reversed(self.staves)),
            bars=tuple(self.bars),
            tempos=tuple(self.tempos),
            form=kern_form(self.repeats, self.labels, self.order, self.time),
        )

    def _interpret(self, tokens: Sequence[str]) -> None:
        for spine, token in zip(self.spines, tokens, strict=True):
            if spine.staff and spine.has_notes:
                spine.staff.interpret(token, self.time)
                self._interpret_for_all(token)
            if spine.staff and spine.graces and token in ("*-", "*v"):
                spine.staff.omitted.add(Omission.GRACE_NOTES)
        if all(token == "*-" for token in tokens):
            self.time = max(self.time, *(spine.busy_until for spine in self.spines))
        self.spines = rearranged(self.spines, tokens, self.staves)

    def _interpret_for_all(self, token: str) -> None:
        if signature := _METER.fullmatch(token):
            groups = [int(count) for count in signature[1].split("+") if count]
            self.meter = meter_of(groups, int(signature[2])) or self.meter
        elif token == "*MX":
            self.meter = FREE_METER
        elif (tempo := _TEMPO.fullmatch(token)) and is_tempo(float(tempo[1])):
            self.tempos.append(Change(self.time, float(tempo[1])))
        elif token.startswith("*>["):
            self.order = [label.strip() for label in token[3:].rstrip("]").split(",")]
        elif token.startswith("*>") and "[" not in token:
            self.labels[self.time] = token[2:]
        if self.time == self.bar_start:
            self.bar_meter = self.meter

    def _barline(self, token: str) -> None:
        if self.time > self.bar_start:
            self.bars.append(Bar(self.bar_start, self.time - self.bar_start, self.bar_meter))
        self.bar_start, self.bar_meter = self.time, self.meter
        if re.search(r":[|!]", token):
            self.repeats.append(Sign(self.time, SignKind.END_REPEAT))
        if re.search(r"[|!]:", token):
            self.repeats.append(Sign(self.time, SignKind.START_REPEAT))

    def _sound(self, number: int, tokens: Sequence[str]) -> None:
        """A line lasts until the first of the sounding notes ends."""
        takes_time = False
        for spine, token in zip(self.spines, tokens, strict=True):
            if token != "." and spine.staff and spine.has_notes:
                try:
                    notes = notes_in(token)
                except ValueError:
                    raise DoinuError("kern-bad-note", line=number, token=token[:30]) from None
                if _PLAYING_MARKS.search(token):
                    spine.staff.omitted.add(Omission.PLAYING_MARKS)
                takes_time |= self._add(spine, spine.staff, notes, tokens)
        check_note_count(self.note_count)
        if takes_time:
            self.time = min(s.busy_until for s in self.spines if s.busy_until > self.time)

    def _add(
        self, spine: Spine, staff: Staff, notes: Sequence[KernNote], tokens: Sequence[str]
    ) -> bool:
        """Whether the token takes time."""
        first = notes[0] if notes else None
        if first and first.is_grace and first.note.pitch:
            length = first.note.duration or Fraction(1, 2)
            spine.graces += (Grace(first.note.pitch, length, first.is_slashed),)
            staff.omitted |= {Omission.GRACE_NOTES} if len(notes) > 1 else set()
        if not first or first.is_grace:
            return False
        # A rest with no length fills its bar.
        length = first.note.duration or (self.meter.bar_length if self.meter else Fraction(0))
        if not length:
            return False
        spine.busy_until = self.time + length
        lyrics = self._lyrics(staff, tokens) if staff.verse_count else ()
        for written in notes:
            note = written.note
            if note.pitch and (lyrics or spine.graces):
                note = replace(note, lyrics=lyrics, marks=replace(note.marks, graces=spine.graces))
                spine.graces = ()
            if note.duration:
                staff.tones.append(Tone(self.time, note, spine.voice, tied=written.tied))
        self.note_count += len(notes)
        return True

    def _lyrics(self, staff: Staff, tokens: Sequence[str]) -> tuple[Syllable | None, ...]:
        sung = {
            spine.verse: syllable
            for spine, token in zip(self.spines, tokens, strict=True)
            if spine.staff is staff and spine.verse is not None and (syllable := syllable_in(token))
        }
        return by_verse(sung)
