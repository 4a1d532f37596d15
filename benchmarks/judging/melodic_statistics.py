"""What the random forest knows of a tune's pitches."""

from itertools import combinations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from .tune import (
    LARGEST_STEP,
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

TONIC_TRIAD = (0, 3, 4, 7)
_DEGREES = {"1": (0,), "2": (1, 2), "3": (3, 4), "4": (5, 6), "5": (7,), "6": (8, 9), "7": (10, 11)}
_SIZES = {
    "unisons": (0,),
    "semitones": (1,),
    "whole tones": (2,),
    "thirds": (3, 4),
    "fourths": (5,),
    "tritones": (6,),
    "fifths": (7,),
    "sixths": (8, 9),
    "sevenths": (10, 11),
    "octaves": (12,),
}


def melodic_statistics(tune: Tune) -> Statistics:
    return _intervals(tune) | _motion(tune) | _compass(tune) | _phrases(tune) | _repetition(tune)


def _intervals(tune: Tune) -> Statistics:
    intervals, sizes = tune.intervals, np.abs(tune.intervals)
    return {name: mean(np.isin(sizes, some)) for name, some in _SIZES.items()} | {
        "leaps": mean(tune.leaps),
        "mean interval": mean(sizes),
        "spread of intervals": float(sizes.std()),
        "largest rise": intervals.max(),
        "largest fall": -intervals.min(),
        "distinct intervals": len(set(intervals)),
        "entropy of intervals": entropy(intervals),
        "rising leaps": mean(intervals[tune.leaps] > 0),
        "falling steps": mean(intervals[(sizes > 0) & ~tune.leaps] < 0),
        "leaps to or from outside the scale": mean(
            tune.leaps & ~(tune.in_scale[1:] & tune.in_scale[:-1])
        ),
    }


def _motion(tune: Tune) -> Statistics:
    before, after = tune.intervals[:-1], tune.intervals[1:]
    moves = tune.intervals[tune.intervals != 0]
    turns = moves[1:] * moves[:-1] < 0
    corners = np.cumsum(moves)[:-1][turns]
    returns = (before == -after) & (before != 0)
    stable = np.isin(tune.degrees, TONIC_TRIAD)
    ranges = np.ptp(sliding_window_view(tune.pitches, min(8, len(tune))), axis=1)
    wide, stepwise = np.abs(before) > 4, (before != 0) & ~tune.leaps[:-1]
    return {
        "turns": mean(turns),
        "returns to the last pitch but one": mean(returns),
        "see-saws": mean(returns[1:] & returns[:-1]),
        "longest see-saw": longest_run(returns),
        "longest run of one pitch": longest_run(tune.intervals == 0) + 1,
        "three equal pitches": mean((before == 0) & (after == 0)),
        "longest run in one direction": longest_run(np.sign(moves)),
        "wide leaps that turn back": mean((before * after)[wide] < 0),
        "wide leaps left by step": mean(np.abs(after[wide]) <= LARGEST_STEP),
        "steps that go on": mean(((before * after > 0) & ~tune.leaps[1:])[stepwise]),
        "leaps in a row": mean(tune.leaps[1:] & tune.leaps[:-1]),
        "leaps in a row in one direction": mean(
            tune.leaps[1:] & tune.leaps[:-1] & (before * after > 0)
        ),
        "tritones and sevenths outlined": mean(np.isin(np.abs(np.diff(corners)), (6, 10, 11))),
        "leading notes that rise": mean(tune.intervals[tune.degrees[:-1] == 11] == 1),
        "leaps within the tonic triad": mean((stable[1:] & stable[:-1])[tune.leaps]),
        "narrowest eight notes": ranges.min(),
        "range of eight notes": mean(ranges),
    }


def _compass(tune: Tune) -> Statistics:
    pitches, count = tune.pitches, len(tune)
    top, bottom, span = pitches.max(), pitches.min(), max(1, np.ptp(pitches))
    time = np.linspace(0, 1, count)
    distinct, uses = np.unique(pitches, return_counts=True)
    degrees = {f"degree {name}": mean(np.isin(tune.degrees, d)) for name, d in _DEGREES.items()}
    quarters = {
        f"height of quarter {number}": mean(part) - mean(pitches)
        for number, part in enumerate(np.array_split(pitches, 4), 1)
    }
    return {
        **degrees,
        **quarters,
        "notes off the scale": mean(~tune.in_scale),
        "range": span,
        "spread of pitches": float(pitches.std()),
        "mean height in the range": (mean(pitches) - bottom) / span,
        "distinct pitches": len(distinct),
        "distinct pitch classes": len(set(tune.degrees)),
        "distinct pitches for the range": len(distinct) / span,
        "pitches used once": np.sum(uses == 1),
        "commonest pitch": uses.max() / count,
        "entropy of pitches": entropy(pitches),
        "first peak's place": time[pitches.argmax()],
        "peaks' mean place": mean(time[pitches == top]),
        "peaks": mean(pitches == top),
        "phrases with the peak": mean([top in pitches[phrase] for phrase in tune.phrases]),
        "first trough's place": time[pitches.argmin()],
        "troughs": mean(pitches == bottom),
        "drift": correlation(time, pitches),
        "arch": correlation(-np.abs(time - 0.5), pitches),
    }


def _phrases(tune: Tune) -> Statistics:
    pitches, degrees, inner = tune.pitches, tune.degrees, tune.ends[:-1]
    phrases = [pitches[phrase] for phrase in tune.phrases]
    arrivals = tune.intervals[tune.ends[tune.ends > 0] - 1]
    return {
        "first degree": degrees[0],
        "first interval": tune.intervals[0],
        "starts in the tonic triad": float(degrees[0] in TONIC_TRIAD),
        "ends on the tonic": float(degrees[-1] == 0),
        "last degree but one": degrees[-2],
        "last interval": tune.intervals[-1],
        "last interval but one": tune.intervals[-2],
        "final's height": pitches[-1] - mean(pitches),
        "final less first pitch": pitches[-1] - pitches[0],
        "inner cadences on the tonic": mean(degrees[inner] == 0),
        "inner cadences on degree 2 or 5": mean(np.isin(degrees[inner], (2, 7))),
        "inner cadences on degree 4, 6 or 7": mean(np.isin(degrees[inner], (5, 6, 8, 9, 10, 11))),
        "distinct cadences": len(set(pitches[tune.ends])) / len(phrases),
        "cadences like the one before": agreement(pitches[tune.ends], 1),
        "cadences that fall": mean(arrivals < 0),
        "cadences by leap": mean(np.abs(arrivals) > LARGEST_STEP),
        "interval between phrases": mean(np.abs(tune.intervals[inner])),
        "phrases that start in the tonic triad": mean(np.isin(degrees[tune.starts], TONIC_TRIAD)),
        "range of a phrase": mean([np.ptp(phrase) for phrase in phrases]),
        "narrowest phrase": min(np.ptp(phrase) for phrase in phrases),
        "arch of a phrase": mean([p.mean() - (p[0] + p[-1]) / 2 for p in phrases]),
        "fall of a phrase": mean(pitches[tune.starts] - pitches[tune.ends]),
        "fall of the last phrase": phrases[-1].max() - pitches[-1],
        "spread of phrase heights": float(np.std([phrase.mean() for phrase in phrases])),
    }


def _repetition(tune: Tune) -> Statistics:
    pitches, intervals = tune.pitches, tune.intervals
    phrases = [tuple(pitches[phrase].tolist()) for phrase in tune.phrases]
    likeness = [mean(np.equal(a, b)) for a, b in combinations(phrases, 2) if len(a) == len(b)]
    return {
        **{f"variety of {n} pitches": variety(grams(pitches, n)) for n in (2, 3, 4, 6)},
        **{f"variety of {n} intervals": variety(grams(intervals, n)) for n in (2, 3, 5)},
        **{f"pitch back after {lag}": agreement(pitches, lag) for lag in (2, 3, 4)},
        "variety of 5 directions": variety(grams(np.sign(intervals), 5)),
        "correlation of neighbours": correlation(pitches[1:], pitches[:-1]),
        "correlation four notes apart": correlation(pitches[4:], pitches[:-4]),
        "self-similarity of pitches": self_similarity(pitches),
        "self-similarity of directions": self_similarity(np.sign(intervals)),
        "variety of bars' pitches": variety(tune.by_bar(pitches)),
        "variety of phrases": variety(phrases),
        "variety of phrase openings": variety([phrase[:3] for phrase in phrases]),
        "variety of phrase endings": variety([phrase[-3:] for phrase in phrases]),
        "likeness of phrases of equal length": mean(likeness),
    }
