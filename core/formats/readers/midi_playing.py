"""The rhythm of a part that was played by hand, or that the user wants on a grid."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from fractions import Fraction

from ...messages import message
from ...music.choices import Grid
from .midi_beat import Beat
from .midi_events import Press
from .midi_releases import with_ends
from .midi_rhythm import Rhythm, rounded_onsets, without_crushed


def played_rhythm(presses: Sequence[Press], beat: Beat, grid: Grid | None) -> Rhythm:
    struck = {id(press) for chord in beat.chords for press in chord}
    meant = [press for press in presses if id(press) in struck]
    onsets = beat.onsets
    if grid:
        firsts = {press.start: chord[0].start for chord in beat.chords for press in chord}
        times = {press.start: beat.steady_time(firsts[press.start]) for press in meant}
        onsets = rounded_onsets(times, dict.fromkeys(grid.divisions, 0))
    kept = without_crushed(meant, onsets)
    warnings = [] if grid or beat.is_found else [message("rhythm-rounded")]
    warnings += [message("swing-straightened")] * (beat.timing.is_swung and not grid)
    warnings += [message("brushed-keys-dropped")] * (len(meant) < len(presses))
    warnings += [message("short-notes-dropped")] * (len(kept) < len(meant))
    notes = with_ends(kept, onsets, beat.played_time) if kept else []
    rhythm = Rhythm(notes, tuple(warnings))
    return _ends_on_grid(rhythm, grid) if grid else rhythm


def on_grid(rhythm: Rhythm, grid: Grid) -> Rhythm:
    """A rhythm that a program wrote, made coarser."""
    times = {onset: float(onset) for onset, _, _ in rhythm.notes}
    onsets = rounded_onsets(times, dict.fromkeys(grid.divisions, 0))
    # Of notes that now start together, those that sounded at that time stay.
    nearest = {onsets[t]: t for t in sorted(onsets, key=lambda t: -abs(t - onsets[t]))}
    notes = [
        (onsets[onset], onsets.get(end, end), pitch)
        for onset, end, pitch in rhythm.notes
        if onset == nearest[onsets[onset]] or onset < nearest[onsets[onset]] < end
    ]
    lost = [message("short-notes-dropped")] * (len(notes) < len(rhythm.notes))
    return _ends_on_grid(Rhythm(notes, tuple(lost) or rhythm.warnings), grid)


def as_played(presses: Sequence[Press], ticks: int) -> Rhythm:
    """No beat is sought and no gap is closed. Only a finger that lingers is lifted."""
    (division,) = Grid.AS_PLAYED.divisions

    def time_of(tick: int) -> Fraction:
        return Fraction(round(tick * division / ticks), division)

    starts = sorted({time_of(press.start) for press in presses})
    notes = []
    for press in presses:
        onset = time_of(press.start)
        end = max(time_of(press.end), onset + Fraction(1, division))
        place = bisect_right(starts, onset)
        following = starts[place : place + 1]
        lingers = following and 0 < end - following[0] < min(following[0] - onset, Fraction(1, 2))
        notes.append((onset, following[0] if lingers else end, press.pitch))
    return Rhythm(notes)


def _ends_on_grid(rhythm: Rhythm, grid: Grid) -> Rhythm:
    starts = sorted({onset for onset, _, _ in rhythm.notes})
    known = set(starts)
    notes = []
    for onset, end, pitch in rhythm.notes:
        if end <= onset or end not in known:
            steps = [Fraction(1, d) for d in grid.divisions if d % onset.denominator == 0]
            ends = (max(onset + step, round(end / step) * step) for step in steps)
            rounded = min(ends, key=lambda time: abs(time - end))
            ahead = max(bisect_right(starts, onset), bisect_left(starts, end))
            end = min([rounded, *starts[ahead : ahead + 1]])
        notes.append((onset, end, pitch))
    return Rhythm(notes, rhythm.warnings)
