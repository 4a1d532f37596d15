"""What a composer does, counted: short runs of intervals, rhythms, chords and textures.

A view is one kind of run, such as three intervals in a voice. A trait is one run of a view, packed
into an integer: the view's number, and then up to four values of twelve bits.
"""

import numpy as np

from .texture import KEYS, TICKS, Ints, Texture

# A view's group, and its values from the earliest. Those of a voice are read along that voice, and
# the others along the moments. Each prime looks one note or moment further back.
VIEWS = tuple(
    (group, tuple(view.split()))
    for group, views in {
        "melody": (
            "step",
            "step' step",
            "step'' step' step",
            "step''' step'' step' step",
            "degree' degree",
            "degree'' degree' degree",
            "time step",
            "time' step' time step",
        ),
        "rhythm": (
            "time' time",
            "time''' time'' time' time",
            "gap'' gap' gap",
            "pace'' pace' pace",
        ),
        "outer-voices": (
            "top' top",
            "top'' top' top",
            "bass' bass",
            "bass'' bass' bass",
            "top bass",
        ),
        "harmony": (
            "chord",
            "chord' bass chord",
            "function",
            "function' function",
            "beat-function",
            "beat-chord",
        ),
        "texture": (
            "struck'' struck' struck",
            "struck held gap",
            "span held",
            "lowest-gap highest-gap",
            "shape",
            "height time",
        ),
    }.items()
    for view in views
)
GROUPS = tuple(dict.fromkeys(group for group, _ in VIEWS))

_OF_NOTES = {"step", "degree", "time", "height"}
_BITS, _PLACES = 12, 4
_ZERO = 64  # added to values that may be negative
_SIGNED = {"step", "top", "bass", "pace", "height"}
_WIDEST = 13  # semitones: all leaps beyond an octave are alike
_KEY_REACH = 12 * TICKS
# Krumhansl and Kessler's ratings of each degree, in major and in minor.
_PROFILES = np.array(
    [
        [6.35, 2.23, 3.48, 2.33, 4.38, 4.09, 2.52, 5.19, 2.39, 3.66, 2.29, 2.88],
        [6.33, 2.68, 3.52, 5.38, 2.60, 3.53, 2.54, 4.75, 3.98, 2.69, 3.34, 3.17],
    ]
)
_CLASS_BITS = 1 << np.arange(12)


def traits_of(texture: Texture) -> tuple[Ints, Ints]:
    """The piece's traits in ascending order, and how often each occurs."""
    values = _values(texture)
    found = []
    for number, (_, names) in enumerate(VIEWS):
        of_notes = names[0].rstrip("'") in _OF_NOTES
        before = texture.previous if of_notes else np.arange(len(texture.times)) - 1
        places = [np.flatnonzero(texture.is_new[texture.moments] if of_notes else texture.is_new)]
        for _ in range(names[0].count("'")):
            places.append(np.where(places[-1] < 0, -1, before[places[-1]]))
        codes = np.full(len(places[0]), number << _BITS * _PLACES)
        for place, name in enumerate(names):
            kind = name.rstrip("'")
            codes |= (values[kind][places[name.count("'")]] + _ZERO * (kind in _SIGNED)) << (
                _BITS * place
            )
        found.append(codes[places[-1] > 0])
    return np.unique(np.concatenate(found), return_counts=True)


def views_of(codes: Ints) -> Ints:
    return codes >> _BITS * _PLACES


def groups_of(codes: Ints) -> Ints:
    """Indexes into GROUPS."""
    return np.array([GROUPS.index(group) for group, _ in VIEWS])[views_of(codes)]


def unpacked(code: int) -> list[tuple[str, int]]:
    """Each value of a trait, with its kind."""
    kinds = (name.rstrip("'") for name in VIEWS[code >> _BITS * _PLACES][1])
    return [
        (kind, (code >> _BITS * place) % 2**_BITS - _ZERO * (kind in _SIGNED))
        for place, kind in enumerate(kinds)
    ]


def _values(texture: Texture) -> dict[str, Ints]:
    pitches, before, sounding = texture.pitches, texture.previous, texture.sounding
    bass, top = sounding.argmax(axis=1), KEYS - 1 - sounding[:, ::-1].argmax(axis=1)
    struck = np.zeros((len(texture.times), 12), np.int64)
    struck[texture.moments, pitches % 12] = 1
    tonics, is_minor = _local_keys(texture.times, struck)
    chords = np.stack([sounding[:, pitch::12].any(axis=1) for pitch in range(12)], 1) @ _CLASS_BITS
    beats = _within_a_beat(texture, struck @ _CLASS_BITS) | chords
    lowest, highest = texture.lowest, texture.highest
    counts = highest - lowest + 1
    above_bass = np.minimum(pitches - pitches[lowest][texture.moments], 47)
    return {
        "step": np.clip(pitches - pitches[before], -_WIDEST, _WIDEST),
        "degree": (pitches - tonics[texture.moments]) % 12 + 12 * is_minor[texture.moments],
        "time": _lengths(texture.onsets - texture.onsets[before]),
        "height": (pitches - int(np.median(pitches[texture.is_new[texture.moments]]))) // 4,
        "gap": _lengths(texture.gaps),
        "pace": np.clip(
            np.rint(2 * np.log2(texture.gaps / np.roll(texture.gaps, 1))), -6, 6
        ).astype(np.int64),
        "top": np.clip(np.diff(top, prepend=top[0]), -_WIDEST, _WIDEST),
        "bass": np.clip(np.diff(bass, prepend=bass[0]), -_WIDEST, _WIDEST),
        "chord": _above(chords, bass),
        "function": _above(chords, tonics),
        "beat-chord": _above(beats, bass),
        "beat-function": _above(beats, tonics),
        "struck": np.minimum(counts, 8),
        "held": np.clip(sounding.sum(axis=1) - counts, 0, 6),
        "span": (top - bass) // 4,
        "lowest-gap": np.minimum(pitches[np.minimum(lowest + 1, highest)] - pitches[lowest], 25),
        "highest-gap": np.minimum(pitches[highest] - pitches[np.maximum(highest - 1, lowest)], 25),
        "shape": np.add.reduceat(1 << above_bass, lowest) % 4093,
    }


def _lengths(ticks: Ints) -> Ints:
    return np.clip(ticks, 0, 4 * TICKS)


def _above(classes: Ints, roots: Ints) -> Ints:
    """Sets of pitch classes, a bit for each, turned so that the root is the lowest bit."""
    return ((classes | classes << 12) >> roots % 12) % 2**12


def _within_a_beat(texture: Texture, classes: Ints) -> Ints:
    """The pitch classes that are struck in the quarter note from each moment."""
    stops = np.searchsorted(texture.times, texture.times + TICKS)
    bounds = np.column_stack([np.arange(len(stops)), stops]).ravel()
    return np.bitwise_or.reduceat(np.r_[classes, 0], bounds)[::2]


def _local_keys(times: Ints, struck: Ints) -> tuple[Ints, Ints]:
    """The tonic around each moment, and whether the mode is minor."""
    so_far = np.vstack([np.zeros(12), np.cumsum(struck, axis=0)])
    starts, stops = (np.searchsorted(times, times + reach) for reach in (-_KEY_REACH, _KEY_REACH))
    profiles = (_PROFILES - _PROFILES.mean(1, keepdims=True)) / _PROFILES.std(1, keepdims=True)
    keys = np.array([np.roll(profile, tonic) for profile in profiles for tonic in range(12)])
    best = ((so_far[stops] - so_far[starts]) @ keys.T).argmax(axis=1)
    return best % 12, best // 12
