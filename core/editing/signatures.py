"""Key, metre, upbeat and tempo. Setting one never changes what the notes sound or last."""

from dataclasses import replace
from fractions import Fraction
from typing import TypeVar

from ..messages import DoinuError
from ..music.edits import delayed
from ..music.form import STRAIGHT_THROUGH
from ..music.key import Key
from ..music.melody import Melody
from ..music.meter import Meter
from ..music.note import NO_MARKS, Note
from ..music.passes import without_restatements
from ..music.spelling import spell
from ..music.timeline import Change, Timeline, change_at, constant
from .edit import Edit
from .pieces import rests
from .places import FREE_BAR, bar_start, legs_of, page_end, passes, to_barline
from .placing import settled
from .splicing import with_own_ids

T = TypeVar("T")
START = Fraction(0)


def empty_melody(
    key: Key, meter: Meter, tempo: float, upbeat: Fraction, bars: int, title: str
) -> Melody:
    """Its phrases are guessed as it fills, until the user marks one."""
    start = _start_for(meter, upbeat)
    lengths = [upbeat] * bool(upbeat) + [meter.bar_length or FREE_BAR] * bars
    events = tuple(Note(number, length) for number, length in enumerate(lengths))
    timelines = constant(key), constant(meter), constant(float(tempo))
    return Melody(events, start, *timelines, phrases_guessed=True, title=title)


def with_key(melody: Melody, key: Key, time: Fraction = START, *, throughout: bool = False) -> Edit:
    """Notes of the new scale take its names."""
    keys = _set(melody, melody.keys, key, time, throughout)

    def named(event: Note, onset: Fraction) -> Note:
        is_new = change_at(keys, onset).value != melody.key_at(onset)
        if is_new and event.pitch and event.pitch.midi % 12 in key.pitch_classes:
            return replace(event, pitch=spell(event.pitch.midi, key))
        return event

    events = tuple(map(named, melody.events, melody.event_times))
    return Edit(replace(melody, events=events, keys=tuple(without_restatements(keys))))


def with_tempo(
    melody: Melody, tempo: float, time: Fraction = START, *, throughout: bool = False
) -> Edit:
    tempos = _set(melody, melody.tempos, float(tempo), time, throughout)
    return Edit(replace(melody, tempos=tuple(without_restatements(tempos))))


def with_meter(
    melody: Melody, meter: Meter, time: Fraction = START, *, throughout: bool = False
) -> Edit:
    """The notes are barred anew. An upbeat keeps its length, less any whole bars."""
    meters = _set(melody, melody.meters, meter, time, throughout)
    changed = replace(melody, meters=meters)
    if changed.meter != melody.meter:
        upbeat = upbeat_of(melody) % meter.bar_length if meter.bar_length else START
        changed = delayed(changed, _start_for(meter, upbeat) - melody.start)
    return _rebarred(changed, melody)


def with_upbeat(melody: Melody, length: Fraction, *, throughout: bool = False) -> Edit:
    """`throughout` also mends the short bars before the first change of metre."""
    if throughout:
        changes = tuple(without_restatements(melody.meters))
        melody = replace(melody, meters=melody.meters if melody.meter.is_free else changes)
    return _rebarred(delayed(melody, _start_for(melody.meter, length) - melody.start), melody)


def upbeat_of(melody: Melody) -> Fraction:
    return -melody.start % melody.meter.bar_length if melody.meter.bar_length else START


def without_repeats(melody: Melody) -> Edit:
    """Written out, so that each pass can be edited alone."""
    return Edit(replace(melody, form=STRAIGHT_THROUGH))


def _start_for(meter: Meter, upbeat: Fraction) -> Fraction:
    if upbeat and not 0 < upbeat < meter.bar_length:
        raise DoinuError("upbeat-too-long")
    return meter.bar_length - upbeat if upbeat else START


def _set(
    melody: Melody, timeline: Timeline[T], value: T, time: Fraction, throughout: bool
) -> Timeline[T]:
    """From the bar of that time to the next change on the page, in every pass."""
    written = melody.form.written_time
    first = max(bar_start(melody, time), melody.start)
    old, start = change_at(timeline, first).value, written(first)
    legs = legs_of(melody)
    moments = (*(leg.sung_start for leg in legs), *(change.time for change in timeline[1:]))
    others = (written(at) for at in moments if change_at(timeline, at).value != old)
    end = page_end(melody)
    stop = end if throughout else min((at for at in others if at > start), default=end)
    spans = [span[:2] for span in passes(melody, start, stop)]
    edges = {edge for span in spans for edge in span if melody.start < edge < melody.end}
    changes: list[Change[T]] = []
    stated = {change.time for change in timeline}
    for at in sorted(stated | edges):
        was = change_at(timeline, at)
        if not any(first <= max(at, melody.start) < last for first, last in spans):
            changes.append(replace(was, time=at))
        # Where a metre was restated a short bar ends, which only that metre can want.
        elif not changes or changes[-1].value != value or (was.value == value and at in stated):
            changes.append(Change(at, value))
    return tuple(changes)


def _rebarred(melody: Melody, before: Melody) -> Edit:
    """The empty bars at the end, where the user has yet to write, are made whole again."""
    first_empty = melody.note_places[-1] + 1 if melody.notes else 0
    silence, time = melody.events[first_empty:], melody.event_times[first_empty]
    if melody.barlines == before.barlines and melody.start == before.start:
        return Edit(melody)
    meter, _ = melody.place_in_bar(melody.end)
    is_bare = all(event.marks == NO_MARKS for event in silence)
    if is_bare and not melody.form.legs and melody.end - time >= meter.bar_length > 0:
        end = melody.end + to_barline(melody, melody.end)
        events = [*melody.events[:first_empty], *rests(melody, time, end)]
        melody = replace(melody, events=with_own_ids(events, melody))
    return Edit(settled(melody))
