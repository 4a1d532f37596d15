"""The melody of a piece, as it is sung: one part's top line, or the skyline of them all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeVar

from ..messages import DoinuError, Message, message
from .barring import barred
from .choices import NO_CHOICES, SKYLINE, Choices, Skyline
from .divisions import with_divisions
from .excerpt import NumberedBar, along, numbered_bars, route_through, written_span
from .form import STRAIGHT_THROUGH, Form, Leg
from .guessing.phrases import with_guessed_phrases
from .keying import keyed
from .line import events_of, top_line, with_ties_joined
from .melody import DEFAULT_TEMPO, Melody
from .omissions import Omission, about_omissions
from .passes import leaves_out, sung_bars, sung_changes, sung_moments, sung_tones
from .piece import Piece, Tone, WrittenKey
from .timeline import Change, moved_timeline

T = TypeVar("T")

_NO_KEY = Change(Fraction(0), WrittenKey())
_NO_TEMPO = Change(Fraction(0), DEFAULT_TEMPO, guessed=True)


@dataclass(frozen=True)
class Reading:
    melody: Melody
    warnings: tuple[Message, ...]


def melody_of(piece: Piece, choices: Choices = NO_CHOICES) -> Reading:
    if choices.bars is None:
        return _whole(piece, choices)
    start, end = written_span(bars_of(piece, choices), *choices.bars)
    route = route_through(piece.form, start, end)
    if not route:
        piece, route = replace(piece, form=STRAIGHT_THROUGH), [Leg(start, start, end - start)]
    whole = _whole(piece, choices)
    return replace(whole, melody=along(whole.melody, piece, route))


def bars_of(piece: Piece, choices: Choices = NO_CHOICES) -> list[NumberedBar]:
    """The bars that a range is chosen from, in written order."""
    return numbered_bars(piece, as_written(piece, choices))


def as_written(piece: Piece, choices: Choices) -> Melody:
    """The likeliest part without its repeats. Its barlines number the bars of every part."""
    return _whole(replace(piece, form=STRAIGHT_THROUGH), replace(choices, part=None)).melody


def _whole(piece: Piece, choices: Choices) -> Reading:
    check_has_notes(piece)
    part = choices.part
    index = part if isinstance(part, int) else piece.likeliest_part
    _check_part(piece, index)
    leading, form = piece.parts[index], piece.form
    tones = _all_tones(piece) if part is SKYLINE else _sung(leading.upper_staff, form)
    line = top_line(tones)
    if not line:
        raise DoinuError("part-without-notes", part=index + 1)
    length = form.legs[-1].sung_end if form.legs else piece.length
    chords = leading.chords or next((other.chords for other in piece.parts if other.chords), ())
    events = events_of(
        line,
        [tone for tone in tones if tone.note.pitch is None],
        [chord for chord in sung_moments(chords, form) if chord.time < length],
        _sign_times(form),
        length,
    )
    melody = Melody(
        events,
        tempos=tuple(_in_force(piece.tempos, form, _NO_TEMPO, length)),
        form=form if form.signs else STRAIGHT_THROUGH,
        title=piece.title,
        credit=piece.credit,
    )
    bars = sung_bars(piece.bars, form)
    melody, about_meter = barred(melody, bars, piece, choices.signatures)
    if not piece.is_performance:
        melody = with_divisions(melody, bars, melody.end - length)
    keys = moved_timeline(_in_force(leading.keys, form, _NO_KEY, length), melody.end - length)
    melody, about_key = keyed(melody, keys, piece, choices.signatures)
    if not any(note.ends_phrase for note in melody.notes):
        melody = with_guessed_phrases(melody)
    return Reading(melody, (*piece.warnings, *_left_out(piece, part), *about_meter, *about_key))


def check_has_notes(piece: Piece) -> None:
    if not piece.pitched_parts:
        raise DoinuError("only-drums" if any(p.is_drums for p in piece.parts) else "no-notes")


def _check_part(piece: Piece, index: int) -> None:
    if not 0 <= index < len(piece.parts):
        raise DoinuError("no-such-part", part=index + 1, count=len(piece.parts))
    if index not in piece.pitched_parts:
        raise DoinuError("part-without-notes", part=index + 1)


def _sung(tones: Sequence[Tone], form: Form) -> list[Tone]:
    return with_ties_joined(sung_tones(tones, form))


def _all_tones(piece: Piece) -> list[Tone]:
    """Every pitched part together, with each voice under a number of its own."""
    voices: dict[tuple[int, int, int], int] = {}
    tones = []
    for index in piece.pitched_parts:
        for tone in _sung(piece.parts[index].tones, piece.form):
            voice = voices.setdefault((index, tone.staff, tone.voice), len(voices))
            tones.append(Tone(tone.onset, tone.note, voice, tone.staff, tone.tied))
    return sorted(tones, key=lambda tone: tone.onset)


def _in_force(
    changes: Sequence[Change[T]], form: Form, unstated: Change[T], length: Fraction
) -> list[Change[T]]:
    return [change for change in sung_changes(changes, form, unstated) if change.time < length]


def _sign_times(form: Form) -> list[Fraction]:
    """Where the singer passes a sign or jumps. No rest may reach across, or passes would differ."""
    passed = sung_moments([Change(sign.time, sign) for sign in form.signs], form)
    return [*(sign.time for sign in passed), *(leg.sung_start for leg in form.legs)]


def _left_out(piece: Piece, part: int | Skyline | None) -> list[Message]:
    if part is SKYLINE:
        everyone = [w for index in piece.pitched_parts for w in piece.parts[index].warnings]
        omitted = {kind for index in piece.pitched_parts for kind in piece.parts[index].omitted}
        return [
            *{warning.code: warning for warning in everyone}.values(),
            *about_omissions(omitted),
        ]
    index = piece.likeliest_part if part is None else part
    chosen = piece.parts[index]
    warnings, omitted = list(chosen.warnings), set(chosen.omitted)
    if len({tone.staff for tone in chosen.sounds}) > 1:
        omitted |= {Omission.LOWER_STAVES}
    if part is None and len(piece.pitched_parts) > 1:
        warnings.append(message("part-guessed", part=index + 1, count=len(piece.parts)))
    if leaves_out(piece.form, chosen.sounds):
        omitted |= {Omission.UNREACHED_BARS}
    if chosen.is_polyphonic:
        warnings.append(message("top-notes-taken"))
    return [*warnings, *about_omissions(omitted)]
