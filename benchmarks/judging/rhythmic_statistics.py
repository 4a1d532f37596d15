"""What the random forest knows of a tune's rhythm, and of how it goes with the pitches."""

import numpy as np

from .melodic_statistics import TONIC_TRIAD
from .tune import (
    Statistics,
    Tune,
    agreement,
    correlation,
    entropy,
    grams,
    longest_run,
    mean,
    self_similarity,
    variety,
)

_BEAT = 2  # the weakest metric level that is a beat


def rhythmic_statistics(tune: Tune) -> Statistics:
    return _values(tune) | _placing(tune) | _repetition(tune)


def _values(tune: Tune) -> Statistics:
    durations = tune.durations
    logs = np.log2(durations / np.median(durations))
    changes = np.diff(logs)
    distinct, uses = np.unique(durations, return_counts=True)
    shortest = durations == durations.min()
    return {
        "distinct durations": len(distinct),
        "durations used once": np.sum(uses == 1),
        "commonest duration": uses.max() / len(tune),
        "entropy of durations": entropy(durations),
        "spread of durations": float(logs.std()),
        "longest duration": logs.max(),
        "shortest duration": logs.min(),
        "dotted notes": mean(np.log2(durations / 3) % 1 == 0),
        "equal neighbours": mean(changes == 0),
        "contrast of neighbours": mean(np.abs(changes)),
        "sharpest contrast": np.abs(changes).max(),
        "long then a third as long": mean(np.isclose(changes, -np.log2(3))),
        "lone shortest notes": mean(shortest[1:-1] & ~shortest[2:] & ~shortest[:-2]),
        "longest run of one duration": longest_run(durations),
        "first duration": logs[0],
        "last duration": logs[-1],
        "last duration but one": logs[-2],
        "length of phrase ends": mean(logs[tune.ends]),
        "shortest phrase end": logs[tune.ends].min(),
        "spread of phrase ends": float(logs[tune.ends].std()),
        "length of phrase starts": mean(logs[tune.starts]),
        "spread of phrase starts": float(logs[tune.starts].std()),
        "phrases that end on their longest": mean(
            [durations[phrase][-1] == durations[phrase].max() for phrase in tune.phrases]
        ),
        "slowing": correlation(np.arange(len(tune)), logs),
    }


def _placing(tune: Tune) -> Statistics:
    durations, levels = tune.durations, tune.levels
    long = durations > np.median(durations)
    notes_in_bars = [len(bar) for bar in tune.by_bar(levels)]
    return {f"onsets at level {level}": mean(levels == level) for level in range(5)} | {
        "held across a barline": mean(tune.held_over),
        "off the beat at both ends": mean((levels > _BEAT) & (tune.end_levels > _BEAT)),
        "long notes off the beat": mean(long & (levels > _BEAT)),
        "syncopations": mean((levels[:-1] > levels[1:]) & (durations[:-1] > durations[1:])),
        "short on the beat, then long": mean(
            (levels[:-1] <= _BEAT) & (levels[1:] > _BEAT) & (durations[:-1] < durations[1:])
        ),
        "short on the downbeat, then long": mean(
            (durations[:-1] < durations[1:])[levels[:-1] == 0]
        ),
        "length with metric weight": correlation(np.log2(durations), -levels),
        "phrase ends on the downbeat": mean(levels[tune.ends] == 0),
        "phrase ends off the beat": mean(levels[tune.ends] > _BEAT),
        "level of the last note": levels[-1],
        "places of phrase ends": len(set(tune.positions[tune.ends])) / len(tune.ends),
        "distinct places in the bar": len(set(tune.positions)),
        "spread of notes a bar": float(np.std(notes_in_bars)),
        "fullest bar": max(notes_in_bars) / mean(notes_in_bars),
    }


def _repetition(tune: Tune) -> Statistics:
    durations = tune.durations
    bars = tune.by_bar(tune.positions)
    numbered = np.array([bars.index(bar) for bar in bars])
    phrases = [tuple(durations[phrase].tolist()) for phrase in tune.phrases]
    placed = list(zip(tune.positions, durations, strict=True))
    return {
        **{f"variety of {n} durations": variety(grams(durations, n)) for n in (2, 3, 4, 6)},
        **{f"rhythm back after {lag} bars": agreement(numbered, lag) for lag in (1, 2, 4)},
        "variety of bars' rhythms": variety(bars),
        "entropy of bars' rhythms": entropy(bars),
        "choice of duration at a place": entropy(placed) - entropy(tune.positions),
        "variety of phrases' rhythms": variety(phrases),
        "variety of opening rhythms": variety([phrase[:3] for phrase in phrases]),
        "variety of closing rhythms": variety([phrase[-3:] for phrase in phrases]),
        "self-similarity of durations": self_similarity(durations),
    }


def joint_statistics(tune: Tune) -> Statistics:
    """These change whether the pitches vary or the rhythm."""
    durations, levels, sizes = tune.durations, tune.levels, np.abs(tune.intervals)
    stable, peaks = np.isin(tune.degrees, TONIC_TRIAD), tune.pitches == tune.pitches.max()
    usual = np.median(durations)
    short, weak = durations[:-1] < usual, levels[:-1] > _BEAT
    crossing = np.diff(tune.bars) > 0
    rhythms, pitches = grams(durations, 3), grams(tune.pitches, 3)
    both = list(zip(rhythms, pitches, strict=True))
    bars = list(zip(tune.by_bar(durations), tune.by_bar(tune.pitches), strict=True))
    downbeats = tune.pitches[levels == 0]
    return {
        "tonic triad on downbeats": mean(stable[levels == 0]),
        "tonic triad off the beat": mean(stable[levels > _BEAT]),
        "tonic triad on long notes": mean(stable[durations > usual]),
        "height with length": correlation(tune.pitches, np.log2(durations)),
        "interval with the length before": correlation(sizes, np.log2(durations[:-1])),
        "interval with the length after": correlation(sizes, np.log2(durations[1:])),
        "leaps from short notes": mean(tune.leaps[short]),
        "unisons from short notes": mean(sizes[short] == 0),
        "leaps from off the beat": mean(tune.leaps[weak]),
        "unisons onto weak places": mean(sizes[levels[1:] > levels[:-1]] == 0),
        "leaps over a barline": mean(tune.leaps[crossing]),
        "unisons over a barline": mean(sizes[crossing] == 0),
        "metric level of peaks": mean(levels[peaks]),
        "length of peaks": mean(durations[peaks]) / usual,
        "downbeats like the one before": agreement(downbeats, 1),
        "interval between downbeats": mean(np.abs(np.diff(downbeats))),
        "figures that keep their rhythm": variety(pitches) / variety(list(both)),
        "rhythms that keep their figure": variety(rhythms) / variety(list(both)),
        "variety of bars": variety(list(bars)),
    }
