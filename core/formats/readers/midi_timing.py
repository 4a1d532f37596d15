"""The written rhythm of a MIDI tune's parts, and the written time of everything else in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from ...messages import Message, message
from ...music.choices import Choices, Grid
from ...music.guessing.rhythms import UNITS
from ...music.limits import check_length
from ...music.meter import Meter
from .midi_beat import Beat, Clock, Line
from .midi_events import Meta, Press, Track
from .midi_own import exact_rhythm, exact_time
from .midi_playing import as_played, on_grid, played_rhythm
from .midi_rhythm import Rhythm, nearest_time, placed_rhythm

SMPTE_TICKS = 480  # in a quarter note, once a file in seconds is put into quarters
MOST_PLAYED_NOTES = 30_000  # for the search, which takes about a millisecond a note
_FEWEST_PLACED = 8  # notes, in a part that proves there was a click


@dataclass(frozen=True)
class Rhythms:
    parts: list[Rhythm]
    time_of: Callable[[int], Fraction]  # of a tick
    found: Beat | None = None  # where it is not the file's
    warnings: tuple[Message, ...] = ()


def quarter_lengths(tracks: Sequence[Track]) -> list[tuple[int, float]]:
    """The ticks where the tempo changes, each with the seconds in a quarter note."""
    events = (event for track in tracks for event in track.metas[Meta.TEMPO] if event[1][2:])
    lengths = {tick: max(1, int.from_bytes(data[:3])) / 1e6 for tick, data in events}
    return sorted(lengths.items())


def in_quarters(tracks: Sequence[Track], ticks_a_second: float) -> list[Track]:
    """Tracks in SMPTE time, with their ticks counted by their tempos instead."""
    rates = [(tick, SMPTE_TICKS / length) for tick, length in quarter_lengths(tracks)]
    line = Line.of_rates({0: 2.0 * SMPTE_TICKS} | dict(rates), ticks_a_second)
    return [track.retimed(lambda tick: round(line(tick))) for track in tracks]


def own_rhythms(parts: Sequence[Sequence[Press]], ticks: int, grid: Grid | None) -> Rhythms:
    exact = [_coarser(exact_rhythm(presses, ticks), grid) for presses in parts]
    return Rhythms(exact, partial(exact_time, ticks=ticks))


def rhythms_of(
    parts: Sequence[Sequence[Press]],
    drums: Sequence[bool],
    clock: Clock,
    meter: Meter | None,
    choices: Choices,
) -> Rhythms:
    """`meter` is one that somebody chose, which helps to find a beat."""
    ticks, grid = clock.ticks, choices.grid
    file_time = partial(nearest_time, ticks=ticks)
    placed = [placed_rhythm(presses, ticks) for presses in parts]
    pitched = [presses for presses, is_drums in zip(parts, drums, strict=True) if not is_drums]
    played = sum(len(presses) for presses, rhythm in zip(parts, placed, strict=True) if not rhythm)
    if played > MOST_PLAYED_NOTES and grid is not Grid.AS_PLAYED:
        plain = (
            _coarser(rhythm, grid) if rhythm else _plainly_rounded(presses, ticks, grid)
            for presses, rhythm in zip(parts, placed, strict=True)
        )
        return Rhythms(list(plain), file_time)
    beat = None
    placed_notes = sum(len(rhythm.notes) for rhythm in placed if rhythm)
    if pitched and None in placed and placed_notes < _FEWEST_PLACED and grid is not Grid.AS_PLAYED:
        # Players with no click keep time with each other, so one beat serves them all.
        together = sorted((press for presses in pitched for press in presses), key=_start)
        beat = clock.likelier_beat(together, meter)
    found = beat if beat and beat.is_found and not choices.file_beat else None

    def rhythm_of(presses: Sequence[Press], rhythm: Rhythm | None, is_drums: bool) -> Rhythm:
        if found:
            return Rhythm([]) if is_drums else played_rhythm(presses, found, grid)
        if grid is Grid.AS_PLAYED or (is_drums and not rhythm):
            return as_played(presses, ticks)
        if rhythm:
            return _coarser(rhythm, grid)
        is_known = beat and not beat.is_found and len(pitched) == 1
        return played_rhythm(
            presses, beat if beat and is_known else clock.clicked_beat(presses), grid
        )

    rhythms = list(map(rhythm_of, parts, placed, drums))
    if found:
        check_length(quarters=int(found.timing.places[-1]) // UNITS)
        warning = message("beat-found", tempo=round(60 / found.timing.quarter))
        return Rhythms(rhythms, found.nearest_time, found, (warning,))
    ignored = (message("beat-ignored"),) if beat and beat.is_found else ()
    return Rhythms(rhythms, file_time, warnings=ignored)


def _plainly_rounded(presses: Sequence[Press], ticks: int, grid: Grid | None) -> Rhythm:
    rhythm = on_grid(as_played(presses, ticks), grid or Grid.SIXTEENTH_TRIPLETS)
    return Rhythm(rhythm.notes, (message("rhythm-rounded"), *rhythm.warnings))


def _coarser(rhythm: Rhythm, grid: Grid | None) -> Rhythm:
    return on_grid(rhythm, grid) if grid and grid is not Grid.AS_PLAYED else rhythm


def _start(press: Press) -> int:
    return press.start
