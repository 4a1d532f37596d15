"""Where a melody's phrases end."""

from dataclasses import replace

import numpy as np

from ..melody import Melody
from .boundaries import Boundaries
from .network import Floats, shipped_arrays
from .phrase_marks import first_passes, with_marks

LENGTH_PRIOR = "phrase-lengths"
LONGEST_PHRASE = 48  # notes


def with_guessed_phrases(melody: Melody) -> Melody:
    """The melody with its likeliest phrase ends in place of any that it had."""
    events = list(melody.events)
    for place, ends in zip(melody.note_places, _phrase_ends(melody), strict=True):
        if events[place].ends_phrase != ends:
            events[place] = replace(events[place], ends_phrase=ends)
    return replace(melody, events=tuple(events), phrases_guessed=True)


def _phrase_ends(melody: Melody) -> list[bool]:
    if not melody.notes:
        return []
    firsts = first_passes(melody)
    odds = with_marks(Boundaries(melody).log_odds(), melody, firsts)
    chosen = best_ends(odds, shipped_arrays(LENGTH_PRIOR)["scores"])
    ends = np.zeros(len(firsts), bool)
    ends[chosen] = True
    ends[firsts[-1]] = True
    # Passes may still differ near a jump. The first one decides.
    return [bool(end) for end in ends[firsts]]


def best_ends(odds: Floats, length_scores: Floats) -> list[int]:
    """The phrase ends with the highest sum of log odds and scores for lengths of 1, 2... notes."""
    count, longest = len(odds), len(length_scores)
    totals = np.full(longest + count, -np.inf)  # the best up to each note, after some padding
    totals[longest - 1] = 0
    longest_first = length_scores[::-1].astype(float)
    lengths = []
    for note in range(count):
        options = totals[note : note + longest] + longest_first
        best = int(options.argmax())
        totals[note + longest] = options[best] + odds[note]
        lengths.append(longest - best)
    ends, note = [], count - 1
    while note >= 0:
        ends.append(note)
        note -= lengths[note]
    return ends[::-1]
