"""A piece's notes, without whatever a change of format or key would alter.

Parts, voices, spelling, bars and tempo are dropped, ties are joined, a doubled note counts once,
and pitches count from the first note. A passage counts only the first time that it is heard,
because some programs play repeat signs into their MIDI files and others don't.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ...music.line import with_ties_joined
from ...music.melody import Melody
from ...music.piece import Piece

Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]

TICKS = 96  # in a quarter note
KEYS = 256  # more than any range of pitches
_PASSAGE = 12  # moments that must recur for a passage to be a repeat
_ORNAMENTAL = TICKS // 8


@dataclass(frozen=True, eq=False)
class Texture:
    """Notes in order of onset and then of pitch. A moment is a time at which some are struck."""

    onsets: Ints
    ends: Ints
    pitches: Ints  # semitones, with the first note at half of KEYS

    @cached_property
    def times(self) -> Ints:
        """Of each moment."""
        return np.unique(self.onsets)

    @cached_property
    def moments(self) -> Ints:
        """Of each note."""
        return np.searchsorted(self.times, self.onsets)

    @cached_property
    def lowest(self) -> Ints:
        """Each moment's first note."""
        return np.searchsorted(self.onsets, self.times)

    @cached_property
    def highest(self) -> Ints:
        return np.searchsorted(self.onsets, self.times, side="right") - 1

    @cached_property
    def gaps(self) -> Ints:
        """From each moment to the next."""
        return np.diff(self.times, append=self.times[-1] + TICKS)

    @cached_property
    def releases(self) -> Ints:
        """The first moment at which each note no longer sounds."""
        return np.maximum(self.moments + 1, np.searchsorted(self.times, self.ends - _ORNAMENTAL))

    @cached_property
    def sounding(self) -> Flags:
        """Moments by pitches."""
        changes = np.zeros((len(self.times) + 1, KEYS), np.int16)
        np.add.at(changes, (self.moments, self.pitches), 1)
        np.add.at(changes, (self.releases, self.pitches), -1)
        return np.cumsum(changes[:-1], axis=0, dtype=np.int16) > 0

    @cached_property
    def previous(self) -> Ints:
        """The note before each in its voice, or -1: the nearest of those that stopped last."""
        order = np.lexsort((self.pitches, self.releases))
        releases, pitches = self.releases[order], self.pitches[order]
        last = np.searchsorted(releases, self.moments, side="right") - 1
        latest = releases[last]
        place = np.searchsorted(releases * KEYS + pitches, latest * KEYS + self.pitches)
        above = np.minimum(place, last)
        below = np.maximum(place - 1, np.searchsorted(releases, latest))
        is_nearer = abs(pitches[above] - self.pitches) <= abs(pitches[below] - self.pitches)
        return np.where(last < 0, -1, order[np.where(is_nearer, above, below)])

    @cached_property
    def is_new(self) -> Flags:
        """Whether each moment lies outside every passage that has been heard before."""
        is_new = np.ones(len(self.times), bool)
        if len(self.times) <= _PASSAGE:
            return is_new
        # Random weights give each chord, and then each passage, a number of its own.
        weights = np.random.default_rng(0).integers(2**62, size=KEYS + _PASSAGE)
        chords = np.add.reduceat(weights[self.pitches], self.lowest)
        passages = sliding_window_view(chords, _PASSAGE) @ weights[KEYS:]
        _, firsts, kinds = np.unique(passages, return_index=True, return_inverse=True)
        repeats = np.flatnonzero(firsts[kinds] + _PASSAGE <= np.arange(len(passages)))
        is_new[repeats[:, None] + np.arange(_PASSAGE)] = False
        return is_new

    @property
    def quarters(self) -> float:
        """The length of the music without its repeats and long silences."""
        return float(np.minimum(self.gaps, 4 * TICKS)[self.is_new].sum() / TICKS)

    @property
    def chord_share(self) -> float:
        """Of the moments, those at which several notes sound."""
        return float(np.mean(self.sounding[self.is_new].sum(axis=1) > 1))

    @property
    def chromatic_share(self) -> float:
        """Of the notes, those outside the diatonic scale that holds the most."""
        counts = np.bincount(self.pitches[self.is_new[self.moments]] % 12, minlength=12)
        scales = (np.arange(12)[:, None] + 7 * np.arange(7)) % 12
        return float(1 - counts[scales].sum(axis=1).max() / counts.sum())


def texture_of(music: Piece | Melody) -> Texture:
    """There must be at least one note."""
    return texture_from(notes_of(music))


def notes_of(music: Piece | Melody) -> NDArray[np.float64]:
    """Rows of onset and duration, in quarter notes, and MIDI number."""
    if isinstance(music, Melody):
        notes = list(zip(music.onsets, music.durations, music.pitches, strict=True))
    else:
        notes = [
            (tone.onset, tone.note.duration, tone.height)
            for part in music.parts
            for tone in with_ties_joined(part.sounds)
        ]
    return np.array(notes, float)


def texture_from(notes: NDArray[np.float64]) -> Texture:
    start = notes[:, 0] - notes[:, 0].min()
    onsets, ends = (np.rint(TICKS * time).astype(np.int64) for time in (start, start + notes[:, 1]))
    pitches = np.clip(notes[:, 2], 0, 127).astype(np.int64)
    order = np.lexsort((-ends, onsets, pitches))
    onsets, ends, pitches = onsets[order], ends[order], pitches[order]
    is_single = np.r_[True, (np.diff(pitches) != 0) | (np.diff(onsets) != 0)]
    onsets, ends, pitches = onsets[is_single], ends[is_single], pitches[is_single]
    kept = np.flatnonzero(~_is_shaken(onsets, ends, pitches))
    kept = kept[np.lexsort((pitches[kept], onsets[kept]))]
    return Texture(onsets[kept], ends[kept], pitches[kept] - pitches[kept[0]] + KEYS // 2)


def _is_shaken(onsets: Ints, ends: Ints, pitches: Ints) -> Flags:
    """The restruck notes of a trill or tremolo, which MIDI plays out. In order of pitch."""
    is_soon = (np.diff(pitches) == 0) & (np.diff(onsets) <= 2 * _ORNAMENTAL)
    return np.append(False, is_soon & (ends - onsets <= _ORNAMENTAL)[1:])
