from itertools import pairwise
from random import Random

import pytest

from tests.random_edits import check_valid, random_edit, starting_melodies


def short_bars(melody):
    bars = pairwise(melody.barlines)
    return sum(end - start < melody.place_in_bar(start)[0].bar_length for start, end in bars)


@pytest.mark.parametrize("seed", range(12))
def test_any_sequence_of_edits_keeps_bars_valid(seed):
    random, melody = Random(seed), starting_melodies()[seed % 4]
    for _ in range(25):
        edit = random_edit(melody, random)
        check_valid(edit.melody)
        assert set(edit.focus) <= {event.id for event in edit.melody.events}
        if edit.recipe:  # an edit of the notes, and not of the metre
            assert short_bars(edit.melody) <= short_bars(melody)
        melody = edit.melody
