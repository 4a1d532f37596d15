"""The rhythm of notes that a program placed.

Onsets keep their exact times. The few that lie on no grid, such as ornaments, take the simplest
subdivision of their quarter note. A note that was let go early lasts until the next, unless the
gap is a real rest.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import groupby, pairwise
from math import ceil
from statistics import median
from typing import TypeVar

from ...messages import Message, message
from .midi_events import Notes, Press
from .midi_releases import with_ends

T = TypeVar("T")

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
    notes: Notes
    warnings: tuple[Message, ...] = ()


def placed_rhythm(presses: Sequence[Press], ticks: int) -> Rhythm | None:
    """For one part's presses, in order of their starts. None if they were played by hand."""
    # With few ticks, many notes meet a grid by chance.
    is_exact = _share_on_grid([press.start for press in presses], ticks) >= 0.55 + 7 / ticks
    onsets = None if _is_swung(presses, ticks) else _onsets(presses, ticks, is_exact)
    if onsets is None:
        return None
    kept = without_crushed(presses, onsets)
    lost = (message("short-notes-dropped"),) * (len(kept) < len(presses))
    times = sorted({onsets[press.start] for press in kept})
    shares = sorted(_held_shares(kept)) or [1.0]
    usual = median(shares)
    on_grid = _share_on_grid([press.end for press in kept], ticks) >= 0.8
    unevenness = median(abs(share - usual) for share in shares)
    if not on_grid and _ends_were_played(kept):
        return Rhythm(with_ends(kept, onsets, lambda tick: tick / ticks), lost)
    lengths = {press.end - press.start for press in kept}
    is_gated = unevenness < 0.01 and len(shares) > 7 and len(lengths) > 2
    is_detached = len(shares) > 2 and shares[-1] < 1 and (usual > 0.7 or is_gated)
    # How much of a note sounds, where no rest follows it.
    gate = max(0.25 if is_gated else 0.5, shares[3 * len(shares) // 4])
    # Ends that are all on the grid are meant, unless every note is cut by the same share.
    ends_are_exact = usual > 0.995 or (on_grid and not is_detached)
    starts = set(times)
    notes = []
    for press in kept:
        onset = onsets[press.start]
        end = onsets.get(press.end) or (_exact(press.end, ticks) if ends_are_exact else None)
        is_odd_gap = end is not None and end not in starts and (end - onset).numerator > 8
        if end is None or end <= onset or (is_odd_gap and (end - onset).denominator > 4):
            length = (press.end - press.start) / gate
            written = _plain_length(length, ticks) if is_gated and gate < 0.99 else None
            end = onset + written if written else _likely_end(onset, length / ticks, times)
        notes.append((onset, end, press.pitch))
    return Rhythm(notes, lost)


def _plain_length(length: float, ticks: int) -> Fraction | None:
    """The note value that a length in ticks is, within their rounding."""
    values = (_snapped(length, division, ticks) for division in (2, 4, 3, 8, 6))
    return next((v for v in values if abs(v * ticks - length) < min(2, ticks / 64)), None)


def _ends_were_played(presses: Sequence[Press]) -> bool:
    """Quantising moves only the starts. A program gives notes of one value one length."""
    lengths = Counter(press.end - press.start for press in presses)
    repeated = sum(count for _, count in lengths.most_common(8) if count > 2)
    return len(presses) > 7 and 2 * repeated < len(presses)


def _is_swung(presses: Sequence[Press], ticks: int) -> bool:
    """A sequencer's swing puts every second eighth equally late, where no note value falls."""
    late = Counter(press.start % ticks for press in presses if press.start % ticks)
    return any(
        count > max(3, 0.7 * late.total())
        and 0.52 < place / ticks < 0.73
        and not _lies_on(place, 3, ticks)
        for place, count in late.most_common(1)
    )


def rounded_onsets(times: Mapping[T, float], costs: Mapping[int, float]) -> dict[T, Fraction]:
    """Times in order, in quarter notes. Each quarter takes the division that costs least."""
    onsets: dict[T, Fraction] = {}
    for _, group in groupby(times, key=lambda key: (times[key] + _CHORD_SPREAD) // 1):
        beat = {key: max(0.0, times[key]) for key in group}
        played = set(beat.values())
        division = min(costs, key=lambda division: _cost(played, division) + costs[division])
        # A note midway between two places goes to the earlier.
        onsets |= {k: Fraction(ceil(time * division - 0.501), division) for k, time in beat.items()}
    return onsets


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


def _onsets(presses: Sequence[Press], ticks: int, is_exact: bool) -> dict[int, Fraction] | None:
    """The written time of each tick that starts a note, or None if many lie on no grid."""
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
    if 4 * len(loose) > len(starts) and not is_exact:
        return None
    chords = _chords(loose, _CHORD_SPREAD * ticks)
    played = {tick: median(chord) / ticks for chord in chords for tick in chord}
    return onsets | rounded_onsets(played, _LOOSE_DIVISIONS)


def _chords(starts: Sequence[int], spread: float) -> list[list[int]]:
    chords: list[list[int]] = []
    for tick in starts:
        if chords and tick - chords[-1][0] <= spread:
            chords[-1].append(tick)
        else:
            chords.append([tick])
    return chords


def _cost(played: Collection[float], division: int) -> float:
    places = [time * division for time in played]
    error = sum(abs(place - round(place)) for place in places) / division / len(places)
    clashes = len(places) - len({round(place) for place in places})
    return error + _CLASH_COST * clashes


def without_crushed(presses: Sequence[Press], onsets: dict[int, Fraction]) -> list[Press]:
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
