"""The inner loop of alignment, compiled."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from ...analysis.viewpoints import Ints

Floats = NDArray[np.float32]
Codes = NDArray[np.uint8]

_NEVER = np.float32(-1e9)


@njit(cache=True, nogil=True, fastmath=True)
def align(
    profile: Floats,
    pitch_profile: Floats,
    own_gaps: Floats,
    opening: np.float32,
    codes: Codes,
    pitch_rows: Ints,
    gaps: Floats,
    spans: Ints,
    shifts: Ints,
    grids: Floats,
    scores: Floats,
) -> None:
    """Gotoh's global alignment of one query with many tunes, each at several shifts of pitch.

    A profile's row scores one kind of note against each of the query's. `grids` is room to work
    in, and is left with the last alignment: its best scores, and those that skip a tune's note.
    """
    length = len(own_gaps)
    best, skipping, pairing = grids[0], grids[1], grids[2]
    best[0, 0] = 0
    skipped = -opening
    for i in range(length):
        skipped -= own_gaps[i]
        best[0, i + 1] = skipped
        skipping[0, i] = _NEVER
    for tune in range(len(spans)):
        first, count = spans[tune, 0], spans[tune, 1] - spans[tune, 0]
        skipped = -opening
        for j in range(count):
            skipped -= gaps[first + j]
            best[j + 1, 0] = skipped
            pairs = pairing[j]
            for i in range(length):
                pairs[i] = 0
            for feature in range(codes.shape[1]):
                row = profile[codes[first + j, feature]]
                for i in range(length):
                    pairs[i] += row[i]
        for attempt in range(shifts.shape[1]):
            for j in range(count):
                pitches = pitch_profile[pitch_rows[first + j] + shifts[tune, attempt]]
                gap, pairs = gaps[first + j], pairing[j]
                above, here = best[j], best[j + 1]
                skips_above, skips = skipping[j], skipping[j + 1]
                for i in range(length):
                    skip = max(skips_above[i], above[i + 1] - opening) - gap
                    skips[i] = skip
                    here[i + 1] = max(skip, above[i] + pairs[i] + pitches[i])
                running = here[0] - opening
                for i in range(length):
                    running -= own_gaps[i]
                    reached = here[i + 1]
                    here[i + 1] = max(reached, running)
                    running = max(running, reached - opening)
            scores[tune, attempt] = best[count, length]
