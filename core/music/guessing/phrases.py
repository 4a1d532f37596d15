"""Where a melody's phrases end."""

from dataclasses import replace

from ..melody import Melody


def with_guessed_phrases(melody: Melody) -> Melody:
    """The melody with a phrase end at each rest and fermata."""
    events = list(melody.events)
    for place, rest in zip(melody.note_places, melody.rests_after, strict=True):
        ends = rest > 0 or events[place].marks.fermata or place == melody.note_places[-1]
        events[place] = replace(events[place], ends_phrase=ends)
    return replace(melody, events=tuple(events), phrases_guessed=True)
