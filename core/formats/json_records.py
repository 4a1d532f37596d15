"""The small values of Doinu's JSON, as records that msgspec checks.

Records mirror the file, not the program's classes, so that those can change and old files still
open. A record refuses what makes no sense by raising ValueError, and msgspec adds the place.
"""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, Self, TypeVar

import msgspec
from msgspec import Meta, Struct, field

from ..messages import DoinuError, Message
from ..music.key import Key, Mode
from ..music.limits import MOST_QUARTERS
from ..music.pitch import Pitch, fifths_of, name_of

T = TypeVar("T")

LARGEST = 2**31 - 1  # what a control of the window can hold
Whole = Annotated[int, Meta(ge=0, le=LARGEST)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST)]
Real = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]

_TIME = re.compile(r"[0-9]{1,40}(/[1-9][0-9]{0,39})?")
_NAME = re.compile(r"([A-G])(#{0,5}|b{1,5})")
_PITCH = re.compile(r"(.+?)(-[12]|[0-9]|10)")
_MODES = {
    "lydian": Mode.LYDIAN,
    "major": Mode.MAJOR,
    "mixolydian": Mode.MIXOLYDIAN,
    "dorian": Mode.DORIAN,
    "minor": Mode.MINOR,
    "phrygian": Mode.PHRYGIAN,
    "locrian": Mode.LOCRIAN,
}
MOST_ACCIDENTALS = 21  # in a key signature


class Record(Struct, forbid_unknown_fields=True, omit_defaults=True, frozen=True):
    """An unknown field is refused: a misspelt "pitch" would otherwise turn a note into a rest."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise ValueError(fault)


def as_plain(record: object) -> Any:
    """Dicts, sequences, strings and numbers, which `json` can write."""
    return msgspec.to_builtins(record, enc_hook=str)


def checked(plain: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(plain, kind, dec_hook=_time)
    except (msgspec.ValidationError, UnicodeError) as error:
        fault = str(error).replace("`$.", "`").replace(" - at ", ", at ")
        raise DoinuError("project-damaged", fault=fault[:300]) from None
    except RecursionError:
        raise DoinuError("project-too-deep") from None


def _time(_: type, value: object) -> Fraction:
    """Fraction is the one type in the records that msgspec doesn't know."""
    require(type(value) in (str, int), 'Expected a time in quarter notes, such as "3/2"')
    return _time_written(str(value))


@lru_cache(maxsize=1024)
def _time_written(text: str) -> Fraction:
    require(_TIME.fullmatch(text), 'Expected a time from 0 up, such as "3/2"')
    require(Fraction(text) <= MOST_QUARTERS, f"Expected at most {MOST_QUARTERS} quarter notes")
    return Fraction(text)


def named(table: Mapping[str, T], name: str) -> T:
    require(name in table, f"Expected one of {', '.join(table)}")
    return table[name]


def name_in(table: Mapping[str, T], value: T) -> str:
    return next(name for name, each in table.items() if each == value)


def fifths_named(name: str) -> int:
    return fifths_of(*_letter_and_alter(name))


@lru_cache(maxsize=1024)
def pitch_named(name: str) -> Pitch:
    if not (match := _PITCH.fullmatch(name)):
        raise ValueError('Expected a pitch such as "F#4"')
    pitch = Pitch.written(*_letter_and_alter(match[1]), int(match[2]))
    require(0 <= pitch.midi <= 127, "Expected a pitch from C-1 to G9")
    return pitch


def _letter_and_alter(name: str) -> tuple[str, int]:
    if not (match := _NAME.fullmatch(name)):
        raise ValueError('Expected a note name such as "F#" or "Bb"')
    return match[1], match[2].count("#") - match[2].count("b")


def key_text(key: Key) -> str:
    return f"{name_of(key.tonic)} {name_in(_MODES, key.mode)}"


def key_named(text: str) -> Key:
    tonic, _, mode = text.partition(" ")
    key = Key(fifths_named(tonic), named(_MODES, mode))
    require(abs(key.signature) <= MOST_ACCIDENTALS, "Expected a key that can be written")
    return key


class MessageRecord(Record, frozen=True):
    code: str
    values: "dict[str, str | int | float | bool | MessageRecord | None]" = field(
        default_factory=dict
    )

    @classmethod
    def of(cls, message: Message) -> Self:
        def stored(value: object) -> "str | int | float | MessageRecord | None":
            if isinstance(value, Message):
                return cls.of(value)
            return value if value is None or isinstance(value, int | float) else str(value)

        return cls(message.code, {name: stored(value) for name, value in message.values.items()})

    def restored(self) -> Message:
        values = {
            name: value.restored() if isinstance(value, MessageRecord) else value
            for name, value in self.values.items()
        }
        return Message(self.code, values)
