"""A melody's keys, from what its file states and, for the rest, by guessing."""

from collections import defaultdict
from dataclasses import replace

from ..messages import Message, message
from .guessing.key import guess_key
from .key import Key, Mode
from .melody import Melody
from .note import Note
from .passes import without_restatements
from .piece import WrittenKey
from .spelling import spell_line
from .timeline import Change, Timeline, change_at

_FEWEST_FOR_A_MODE = 16  # notes
_FEWEST_STRAY_NOTES = 4
_MODE_OFFSETS = {mode.value for mode in Mode}


def keyed(
    melody: Melody, written: Timeline[WrittenKey], *, is_performance: bool
) -> tuple[Melody, list[Message]]:
    if is_performance and len(written) == 1:
        written = (replace(written[0], value=_believable(written[0].value, melody)),)
    passages = _passages(melody, written)
    keys = {stated: _key(stated, passage) for stated, passage in passages.items()}
    changes = [Change(change.time, *keys[change.value]) for change in written]
    melody = replace(melody, keys=tuple(without_restatements(changes)))
    opening = change_at(written, melody.onsets[0]).value
    key, guessed = keys[opening]
    code = "key-guessed" if opening == WrittenKey() else "mode-guessed"
    warnings = [message(code, key=str(key))] if guessed else []
    return _respelled(melody) if is_performance else melody, warnings


def _passages(melody: Melody, written: Timeline[WrittenKey]) -> dict[WrittenKey, Melody]:
    """The music under each written key. All of it gets one guess, so that passes stay equal."""
    if len(written) == 1:
        return {written[0].value: melody}
    events: dict[WrittenKey, list[Note]] = defaultdict(list)
    for time, event in zip(melody.event_times, melody.events, strict=False):
        events[change_at(written, time).value].append(event)
    return {c.value: replace(melody, events=tuple(events[c.value])) for c in written}


def _key(stated: WrittenKey, passage: Melody) -> tuple[Key, bool]:
    """The key, and whether it is a guess."""
    signature, tonic = stated.signature, stated.tonic
    if signature is not None and tonic is not None:
        if tonic - signature in _MODE_OFFSETS:
            return Key(tonic, Mode(tonic - signature)), False
        signature = None
    if not passage.notes:
        return Key(tonic or signature or 0), True
    return guess_key(passage, signature=signature, tonic=tonic), True


def _believable(stated: WrittenKey, melody: Melody) -> WrittenKey:
    """Sequencers write C major where nobody chose a key, and call any signature major."""
    if stated.signature is None or stated.tonic != stated.signature:
        return stated
    if stated.signature == 0:
        strays = _strays(melody, Key())
        are_many = strays >= max(_FEWEST_STRAY_NOTES, len(melody.notes) / 12)
        if are_many and 4 * _strays(melody, guess_key(melody)) <= strays:
            return WrittenKey()
    final = melody.pitches[-1] % 12
    if final != Key(stated.tonic).tonic_pitch_class and len(melody.notes) >= _FEWEST_FOR_A_MODE:
        guessed = guess_key(melody, signature=stated.signature)
        if guessed.tonic_pitch_class == final:
            return WrittenKey(stated.signature)
    return stated


def _strays(melody: Melody, key: Key) -> int:
    scale = key.pitch_classes
    return sum(pitch % 12 not in scale for pitch in melody.pitches)


def _respelled(melody: Melody) -> Melody:
    pitches = spell_line(melody.pitches, [melody.key_at(time) for time in melody.onsets])
    events = list(melody.events)
    for place, pitch in zip(melody.note_places, pitches, strict=True):
        if events[place].pitch != pitch:
            events[place] = replace(events[place], pitch=pitch)
    return replace(melody, events=tuple(events))
