"""The rhythm that a musician would write for key presses.

Onsets snap to one subdivision in each quarter note, the simplest that fits them. A note that was
let go early, as sequencers and players do, lasts until the next unless the gap is a real rest.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, pairwise
from math import ceil
from statistics import median

from .midi_events import Press

_EXACT_DIVISIONS = (1, 2, 4, 3, 8, 6, 16, 12, 5, 7, 10, 9, 32, 24)
_FINEST_RUN = 64  # places in a quarter note
_COINCIDENCE = 1e-5  # the odds below which notes did not meet a grid by chance
# The mean error, in quarter notes, that a finer division must save to be worth writing.
_LOOSE_DIVISIONS = {1: 0.0, 2: 0.01, 4: 0.03, 3: 0.04, 6: 0.065, 8: 0.075}
_CLASH_COST = 0.15  # of writing two successive notes as a chord
_CHORD_SPREAD = 0.08  # quarter notes
_LONGEST_SLIP = 0.4  # quarter notes: a longer gap is a rest


@dataclass(frozen=True)
class Rhythm:
    notes: list[tuple[Fraction, Fraction, int]]  # onset, end and pitch
    was_loose: bool
    has_lost_notes: bool


def written_rhythm(presses: Sequence[Press], ticks: int) -> Rhythm:
    """For one part's presses, in order of their starts."""
    is_exact = _share_on_grid([press.start for press in presses], ticks) >= 0.7
    onsets, was_loose = _onsets(presses, ticks, is_exact)
    kept = _without_crushed(presses, onsets)
    times = sorted({onsets[press.start] for press in kept})
    shares = sorted(_held_shares(kept)) or [1.0]
    gate = max(0.5, shares[3 * len(shares) // 4])  # of a note that no rest follows
    on_grid = _share_on_grid([press.end for press in kept], ticks) >= 0.8
    is_detached = len(shares) > 2 and shares[-1] < 1 and median(shares) > 0.7
    # Ends that are all on the grid are meant, unless every note is cut by the same small share.
    ends_are_exact = not was_loose and (median(shares) > 0.995 or (on_grid and not is_detached))
    starts = set(times)
    notes = []
    for press in kept:
        onset = onsets[press.start]
        end = onsets.get(press.end) or (_exact(press.end, ticks) if ends_are_exact else None)
        is_odd_gap = end is not None and end not in starts and (end - onset).numerator > 8
        if end is None or end <= onset or (is_odd_gap and (end - onset).denominator > 4):
            end = _likely_end(onset, (press.end - press.start) / ticks / gate, times)
        notes.append((onset, end, press.pitch))
    return Rhythm(notes, was_loose, len(kept) < len(presses))


def nearest_time(tick: int, ticks: int) -> Fraction:
    """For a tempo, signature or syllable."""
    return _exact(tick, ticks) or Fraction(round(4 * tick / ticks), 4)


def _lies_on(tick: int, division: int, ticks: int) -> bool:
    """Within the tick that a sequencer may have rounded away."""
    remainder = tick * division % ticks
    return min(remainder, ticks - remainder) < (division if ticks % division else 1)


def _share_on_grid(times: Sequence[int], ticks: int) -> float:
    return sum(_lies_on(t, 8, ticks) or _lies_on(t, 6, ticks) for t in times) / len(times)


def _exact_division(times: Sequence[int], ticks: int) -> int | None:
    fitting = (d for d in _EXACT_DIVISIONS if all(_lies_on(t, d, ticks) for t in times))
    return next((division for division in fitting if 2 * division <= max(ticks, 48)), None)


def _run_division(beat: Sequence[int], ticks: int) -> int | None:
    """A grid, however rare, that too many of a beat's onsets lie on for it to be chance."""
    if any(_FINEST_RUN * (later - tick) < 2 * ticks for tick, later in pairwise(beat)):
        return None  # a spread chord
    odd = sum(not _share_on_grid([tick], ticks) for tick in beat)
    for division in range(5, min(_FINEST_RUN, ticks) + 1):
        chance = division / ticks * (2 if ticks % division else 1)
        if chance**odd < _COINCIDENCE and all(_lies_on(tick, division, ticks) for tick in beat):
            return division
    return None


def _snapped(tick: float, division: int, ticks: int) -> Fraction:
    return Fraction(round(tick * division / ticks), division)


@lru_cache(maxsize=8192)  # the files of a collection use the same few ticks
def _exact(tick: int, ticks: int) -> Fraction | None:
    division = _exact_division([tick], ticks)
    return _snapped(tick, division, ticks) if division else None


def _onsets(
    presses: Sequence[Press], ticks: int, is_exact: bool
) -> tuple[dict[int, Fraction], bool]:
    """The written time of each tick that starts a note, and whether they were played loosely."""
    starts = list(dict.fromkeys(press.start for press in presses))
    ends = {press.end for press in presses}
    onsets: dict[int, Fraction] = {}
    loose: list[int] = []
    for _, group in groupby(starts, key=lambda tick: tick // ticks):
        beat = list(group)
        # A note that starts just as another ends was placed by a program, in whatever tuplet.
        is_placed = is_exact or all(tick in ends or tick % ticks == 0 for tick in beat)
        exact = [_exact(tick, ticks) for tick in beat] if is_placed else [None]
        is_plain = all(time is not None and time.denominator <= 12 for time in exact)
        if is_plain or (is_placed and _exact_division(beat, ticks)):
            onsets.update(
                (t, time) for t, time in zip(beat, exact, strict=True) if time is not None
            )
        elif division := _run_division(beat, ticks):
            onsets.update((tick, _snapped(tick, division, ticks)) for tick in beat)
        else:
            loose += beat
    spread = _CHORD_SPREAD * ticks
    for _, group in groupby(loose, key=lambda tick: (tick + spread) // ticks):
        chords = _chords(list(group), spread)
        played = [median(chord) for chord in chords]
        division = min(_LOOSE_DIVISIONS, key=lambda division: _cost(played, division, ticks))
        for chord, time in zip(chords, played, strict=True):
            onsets.update(dict.fromkeys(chord, _snapped(time, division, ticks)))
    return onsets, 4 * len(loose) > len(starts)


def _chords(starts: Sequence[int], spread: float) -> list[list[int]]:
    chords: list[list[int]] = []
    for tick in starts:
        if chords and tick - chords[-1][0] <= spread:
            chords[-1].append(tick)
        else:
            chords.append([tick])
    return chords


def _cost(played: Sequence[float], division: int, ticks: int) -> float:
    places = [tick * division / ticks for tick in played]
    error = sum(abs(place - round(place)) for place in places) / division / len(places)
    clashes = len(places) - len({round(place) for place in places})
    return error + _LOOSE_DIVISIONS[division] + _CLASH_COST * clashes


def _without_crushed(presses: Sequence[Press], onsets: dict[int, Fraction]) -> list[Press]:
    """Grace notes are over before the note that they now share an onset with has started."""
    last_start = {onset: tick for tick, onset in sorted(onsets.items())}
    return [
        press
        for press in presses
        if press.start == (last := last_start[onsets[press.start]]) or press.end > last + 1
    ]


def _held_shares(presses: Sequence[Press]) -> list[float]:
    """How much of the time until the next note each is held for."""
    return [
        min(1.0, (press.end - press.start) / (later.start - press.start))
        for press, later in pairwise(presses)
        if later.start > press.start
    ]


def _likely_end(onset: Fraction, length: float, onsets: Sequence[Fraction]) -> Fraction:
    """The onset of a later note where one is near; otherwise the end of a plain length."""
    aim = onset + length
    place = bisect_left(onsets, aim)
    later = [time for time in onsets[max(0, place - 1) : place + 1] if time > onset]
    if later:
        nearest = min(later, key=lambda time: abs(time - aim))
        span = nearest - onset
        if abs(nearest - aim) <= max(min(0.35 * span, _LONGEST_SLIP), 0.2, 0.1 * span):
            return nearest
    if onsets[-1] == onset and length > 2.25:  # players cut a long last note short
        return Fraction(ceil(aim - 0.25))
    step = Fraction(1, onset.denominator if onset.denominator % 2 else 4)
    if onset.denominator % 3 or length > 0.9:
        is_whole = length > 0.7 and abs(length - round(length)) < 0.3
        step = Fraction(1, 1 if is_whole else 2 if length > 0.35 else 4)
    end = onset + max(1, round(length / step + 0.1)) * step
    # Never so long as to hide the next note, which the player had not yet reached.
    return min([end, *(time for time in later if time >= aim)])
