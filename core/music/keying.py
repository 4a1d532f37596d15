"""A melody's keys, from what its file states and, for the rest, by guessing."""

from collections import defaultdict
from dataclasses import replace

from ..messages import Message, message
from .guessing.key import guess_key
from .key import Key, Mode
from .melody import Melody
from .note import Note
from .passes import without_restatements
from .piece import Piece, WrittenKey
from .spelling import spell_line
from .timeline import Change, Timeline, change_at, constant

_FEWEST_FOR_A_MODE = 16  # notes
_FEWEST_STRAY_NOTES = 4
_MODE_OFFSETS = {mode.value for mode in Mode}


def keyed(
    melody: Melody, written: Timeline[WrittenKey], piece: Piece, as_written: bool | None
) -> tuple[Melody, list[Message]]:
    is_performance = piece.is_performance
    signed = written[0].value
    rival = _rival(signed, melody) if len(written) == 1 else None
    is_careless = is_performance and not piece.has_exact_bars
    is_clear = rival and is_careless and _is_clear(signed, rival, melody)
    if rival and (as_written is False or (is_clear and as_written is None)):
        written = constant(WrittenKey())
    elif is_performance and len(written) == 1:
        written = constant(_with_likely_mode(signed, melody))
    passages = _passages(melody, written)
    is_trusted = not is_careless if as_written is None else as_written or piece.has_exact_bars
    keys = {stated: _key(stated, passage, is_trusted) for stated, passage in passages.items()}
    changes = [Change(change.time, *keys[change.value]) for change in written]
    melody = replace(melody, keys=tuple(without_restatements(changes)))
    opening = change_at(written, melody.onsets[0]).value
    key, guessed = keys[opening]
    code = "key-guessed" if opening == WrittenKey() else "mode-guessed"
    warnings = [message(code, key=str(key))] if guessed else []
    if len(written) == 1 and signed.signature not in (None, key.signature) and signed.tonic is None:
        rival = rival or key
    if rival:
        name = str(_named(signed, rival))
        if key.signature == signed.signature:
            warnings = [message("signature-doubted", written=name, guess=str(rival))]
        else:
            warnings = [message("signature-replaced", written=name, guess=str(key))]
    return _respelled(melody) if is_performance else melody, warnings


def _passages(melody: Melody, written: Timeline[WrittenKey]) -> dict[WrittenKey, Melody]:
    """The music under each written key. All of it gets one guess, so that passes stay equal."""
    if len(written) == 1:
        return {written[0].value: melody}
    events: dict[WrittenKey, list[Note]] = defaultdict(list)
    for time, event in zip(melody.event_times, melody.events, strict=False):
        events[change_at(written, time).value].append(event)
    return {c.value: replace(melody, events=tuple(events[c.value])) for c in written}


def _key(stated: WrittenKey, passage: Melody, is_trusted: bool) -> tuple[Key, bool]:
    """The key, and whether it is a guess."""
    signature, tonic = stated.signature, stated.tonic
    if signature is not None and tonic is not None:
        if tonic - signature in _MODE_OFFSETS:
            return Key(tonic, Mode(tonic - signature)), False
        signature = None
    if not passage.notes:
        return Key(tonic or signature or 0), True
    key = guess_key(passage, signature=signature, tonic=tonic)
    is_short = len(passage.notes) < _FEWEST_FOR_A_MODE  # too short to overrule a signature
    if signature not in (None, key.signature) and (is_trusted or is_short):
        key = _named(stated, key) if is_short else _nearest_under(stated, key, passage)
    return key, True


def _nearest_under(stated: WrittenKey, heard: Key, passage: Melody) -> Key:
    """On the tonic that is heard, if the signature lacks only a few of the accidentals."""
    offset = heard.tonic - (stated.signature or 0)
    if offset in _MODE_OFFSETS and not _rival(stated, passage):
        return Key(heard.tonic, Mode(offset))
    return _named(stated, heard)


def _named(stated: WrittenKey, heard: Key) -> Key:
    """The stated key. A bare signature is called major or minor as the notes sound."""
    signature = stated.signature or 0
    if stated.tonic is not None and stated.tonic - signature in _MODE_OFFSETS:
        return Key(stated.tonic, Mode(stated.tonic - signature))
    return Key.of_signature(signature, Mode.MINOR if heard.mode.has_minor_third else Mode.MAJOR)


def _rival(stated: WrittenKey, melody: Melody) -> Key | None:
    """A key that needs far fewer accidentals than the stated signature."""
    if stated.signature is None:
        return None
    strays = _strays(melody, Key(stated.signature))
    if strays < max(_FEWEST_STRAY_NOTES, len(melody.notes) / 16):
        return None
    guessed = guess_key(melody)
    return guessed if 4 * _strays(melody, guessed) <= strays else None


def _is_clear(stated: WrittenKey, rival: Key, melody: Melody) -> bool:
    """Sequencers write C major where nobody chose a key. Old scores leave out one accidental."""
    signature = stated.signature or 0
    is_unchosen = stated == WrittenKey(0, 0)
    are_many = _strays(melody, Key(signature)) >= len(melody.notes) / 12
    is_unused = _strays(melody, rival) == 0 and len(melody.notes) >= _FEWEST_FOR_A_MODE
    return (
        (are_many or is_unused)
        if is_unchosen
        else are_many and abs(rival.signature - signature) > 1
    )


def _with_likely_mode(stated: WrittenKey, melody: Melody) -> WrittenKey:
    """Sequencers call any signature major."""
    if stated.signature is None or stated.tonic != stated.signature:
        return stated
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
