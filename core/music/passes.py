"""Written things moved onto the sung clock, once for every pass over them."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import TypeVar

from .form import Form, Leg, SignKind
from .limits import check_length, check_note_count
from .note import Note, Syllable
from .piece import Bar, Tone
from .timeline import Change

T = TypeVar("T")


def sung_tones(tones: Sequence[Tone], form: Form) -> Sequence[Tone]:
    """Each pass has its own verse: of P passes, pass p sings written verses p, p + P, ..."""
    if not form.legs:
        return tones
    onsets = [tone.onset for tone in tones]
    stretches = [
        (leg, start, bisect_left(onsets, start), bisect_left(onsets, end))
        for leg, start, end in _stretches(form)
    ]
    check_note_count(sum(stop - first for _, _, first, stop in stretches))
    pass_counts = Counter(start for _, start, _, _ in stretches)
    passes_sung: Counter[Fraction] = Counter()
    endings = {sign.time for sign in form.signs if sign.kind is SignKind.START_ENDING}
    sung: list[Tone] = []
    for leg, start, first, stop in stretches:
        written = tones[first:stop]
        verses = _verses(written, passes_sung[start], pass_counts[start], start in endings)
        passes_sung[start] += 1
        shift, end = leg.sung_start - leg.written_start, leg.written_end
        for tone in written:
            note = _singing(tone.note, verses) if tone.note.lyrics else tone.note
            if tone.end > end:
                note = replace(note, duration=end - tone.onset)
            sung.append(Tone(tone.onset + shift, note, tone.voice, tone.staff, tone.tied))
    return sung


def _stretches(form: Form) -> Iterator[tuple[Leg, Fraction, Fraction]]:
    """The legs, cut wherever any leg starts or ends, so that each cut has one number of passes."""
    cuts = sorted({time for leg in form.legs for time in (leg.written_start, leg.written_end)})
    for leg in form.legs:
        within = cuts[bisect_left(cuts, leg.written_start) : bisect_right(cuts, leg.written_end)]
        for start, end in pairwise(within):
            yield leg, start, end


def leaves_out(form: Form, tones: Sequence[Tone]) -> bool:
    """Whether the route misses any of the tones, as where music follows a da capo al fine."""
    onsets = [tone.onset for tone in tones] if form.legs else []
    reached = {(start, end) for _, start, end in _stretches(form)}
    return sum(bisect_left(onsets, b) - bisect_left(onsets, a) for a, b in reached) < len(onsets)


def _verses(tones: Sequence[Tone], sung_before: int, passes: int, is_ending: bool) -> range:
    written = {verse for tone in tones for verse, sung in enumerate(tone.note.lyrics) if sung}
    if not written:
        return range(0)
    # The words of a second ending often stand on the second line, with none above them.
    lines = range(min(written) if is_ending else 0, max(written) + 1)
    return lines[sung_before % len(lines) :: passes]


def _singing(note: Note, verses: range) -> Note:
    lyrics: list[Syllable | None] = [note.lyrics[v] for v in verses if v < len(note.lyrics)]
    while lyrics and lyrics[-1] is None:
        lyrics.pop()
    return replace(note, lyrics=tuple(lyrics))


def sung_bars(bars: Sequence[Bar], form: Form) -> Sequence[Bar]:
    if not form.legs:
        return bars
    starts = [bar.start for bar in bars]
    sung: list[Bar] = []
    for leg in form.legs:
        first = bisect_right(starts, leg.written_start) - 1
        for bar in bars[first : bisect_left(starts, leg.written_end)]:
            start = max(bar.start, leg.written_start)
            length = min(bar.start + bar.length, leg.written_end) - start
            sung.append(Bar(start + leg.sung_start - leg.written_start, length, bar.meter))
        check_length(bars=len(sung))
    return sung


def sung_moments(moments: Sequence[Change[T]], form: Form) -> list[Change[T]]:
    """Things that happen at one time, such as chord symbols."""
    if not form.legs:
        return list(moments)
    times = [moment.time for moment in moments]
    return [
        replace(moment, time=moment.time + leg.sung_start - leg.written_start)
        for leg in form.legs
        for moment in moments[
            bisect_left(times, leg.written_start) : bisect_left(times, leg.written_end)
        ]
    ]


def sung_changes(changes: Sequence[Change[T]], form: Form, unstated: Change[T]) -> list[Change[T]]:
    """Values that stay in force, such as keys: a jump brings back the one written there."""
    written = {change.time: change for change in (unstated, *changes)}
    in_force = unstated
    for time in sorted({*written, *(leg.written_start for leg in form.legs)}):
        in_force = written[time] = replace(written.get(time, in_force), time=time)
    sung = sung_moments([written[time] for time in sorted(written)], form)
    return without_restatements(sung)


def without_restatements(changes: Sequence[Change[T]]) -> list[Change[T]]:
    return [*changes[:1], *(new for old, new in pairwise(changes) if new.value != old.value)]
