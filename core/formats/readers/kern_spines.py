"""Humdrum's columns, which split, join and end as a file goes on, and the staves that they fill."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import count

from ...music.key import Mode
from ...music.note import Grace, Syllable
from ...music.omissions import Omission
from ...music.piece import Part, Tone, WrittenKey
from ...music.pitch import fifths_of
from ...music.timeline import Change
from .values import mode_named

_WORDS = ("**text", "**silbe")
_OMITTED = dict.fromkeys(("**dynam", "**dyn"), Omission.DYNAMICS)
_OMITTED |= dict.fromkeys(("**harm", "**mxhm", "**jazz", "**fb", "**Bnum"), Omission.CHORD_SYMBOLS)
_KEY = re.compile(r"\*([A-Ga-g])([#-]?):(\w*)")
_SIGNATURE = re.compile(r"\*k\[(.*)]")
_VOICES = {"soprn": "Soprano", "alto": "Alto", "tenor": "Tenor", "bass": "Bass", "vox": "Voice"}


@dataclass
class Staff:
    name: str = ""
    tones: list[Tone] = field(default_factory=list)
    keys: dict[Fraction, WrittenKey] = field(default_factory=dict)
    verse_count: int = 0
    omitted: set[Omission] = field(default_factory=set)
    _named_at: Fraction | None = None

    def interpret(self, token: str, time: Fraction) -> None:
        if token.startswith('*I"'):
            self.name = token[3:].strip()
        elif token.startswith("*I") and token[2:3].islower():
            self.name = self.name or _VOICES.get(token[2:], token[2:])
        elif key := _KEY.fullmatch(token):
            # The signature may be older practice's, a flat short; the named key is the truth.
            tonic = fifths_of(key[1].upper(), key[2].count("#") - key[2].count("-"))
            mode = mode_named(key[3]) or (Mode.MAJOR if key[1].isupper() else Mode.MINOR)
            self.keys[time], self._named_at = WrittenKey(tonic - mode.value, tonic), time
        elif (signature := _SIGNATURE.fullmatch(token)) and self._named_at != time:
            sharps = signature[1].count("#") - signature[1].count("-")
            if not self.keys or self.keys[max(self.keys)].signature != sharps:
                self.keys[time] = WrittenKey(max(-7, min(7, sharps)))

    def part(self) -> Part:
        keys = tuple(Change(time, key) for time, key in self.keys.items())
        return Part(self.name, tuple(self.tones), keys, omitted=frozenset(self.omitted))


@dataclass
class Spine:
    """Holds notes, or a verse of the staff to its left, or (with no staff) nothing that we read."""

    staff: Staff | None = None
    verse: int | None = None
    voice: int = 1
    busy_until: Fraction = Fraction(0)
    graces: tuple[Grace, ...] = ()

    @property
    def has_notes(self) -> bool:
        return self.staff is not None and self.verse is None


def rearranged(spines: Sequence[Spine], tokens: Sequence[str], staves: list[Staff]) -> list[Spine]:
    """The spines after a line of interpretations. New staves are added to `staves`."""
    after: list[Spine] = []
    exchanged: list[int] = []
    for place, (spine, token) in enumerate(zip(spines, tokens, strict=True)):
        if token == "*v" and place and tokens[place - 1] == "*v":
            after[-1].busy_until = max(after[-1].busy_until, spine.busy_until)
        elif token.startswith("**"):
            after.append(_opened(token, after, staves))
        elif token != "*-":
            after.append(spine)
        if token == "*^":
            used = {other.voice for other in (*spines, *after) if other.staff is spine.staff}
            after.append(
                replace(spine, voice=next(v for v in count(1) if v not in used), graces=())
            )
        elif token == "*+":
            after.append(Spine())
        elif token == "*x":
            exchanged.append(len(after) - 1)
    for left, right in zip(exchanged[::2], exchanged[1::2], strict=False):
        after[left], after[right] = after[right], after[left]
    return after


def _opened(kind: str, to_the_left: Sequence[Spine], staves: list[Staff]) -> Spine:
    if kind == "**kern":
        staves.append(Staff())
        return Spine(staves[-1])
    staff = next((spine.staff for spine in reversed(to_the_left) if spine.has_notes), None)
    if staff and kind in _OMITTED:
        staff.omitted.add(_OMITTED[kind])
    if kind not in _WORDS or staff is None:
        return Spine()
    staff.verse_count += 1
    return Spine(staff, verse=staff.verse_count - 1)


def syllable_in(token: str) -> Syllable | None:
    text = token.strip("-_|{} ")
    if token == "." or not text:
        return None
    return Syllable(text, hyphen=token.endswith("-"), extender=token.endswith("_"))
