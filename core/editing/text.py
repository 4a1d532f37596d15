"""The title, the words and the phrase ends."""

from collections.abc import Collection
from dataclasses import replace
from unicodedata import category, normalize

from ..messages import DoinuError
from ..music.melody import Melody
from ..music.note import Syllable
from .edit import Edit
from .places import in_every_pass, places_of


def with_title(melody: Melody, title: str) -> Edit:
    return Edit(replace(melody, title=_one_line(title)))


def with_syllable(melody: Melody, event_id: int, verse: int, syllable: Syllable | None) -> Edit:
    """Only there, since each pass of a repeat has its own words. `verse` counts from 0."""
    (place,) = places_of(melody, [event_id])
    events, text = list(melody.events), _one_line(syllable.text) if syllable else ""
    if text and not events[place].pitch:
        raise DoinuError("words-on-rest")
    lyrics = [*events[place].lyrics, *[None] * (verse + 1)]
    lyrics[verse] = replace(syllable, text=text) if syllable and text else None
    while lyrics and lyrics[-1] is None:
        lyrics.pop()
    events[place] = replace(events[place], lyrics=tuple(lyrics))
    return Edit(replace(melody, events=tuple(events)), (event_id,))


def with_phrase_end_toggled(melody: Melody, ids: Collection[int]) -> Edit:
    """On the last of these events, or the note before a rest. Guessed ends become the user's."""
    chosen = max(places_of(melody, ids), default=-1)
    note = next((event for event in melody.events[: chosen + 1][::-1] if event.pitch), None)
    if note is None:
        raise DoinuError("no-note-to-end-phrase")
    # The latest note of a tune that is being written is always guessed to end a phrase.
    ends = not note.ends_phrase or (melody.phrases_guessed and note is melody.notes[-1])
    events = list(melody.events)
    for place in in_every_pass(melody, [note.id]):
        events[place] = replace(events[place], ends_phrase=ends)
    return Edit(replace(melody, events=tuple(events), phrases_guessed=False), tuple(ids))


def _one_line(text: str) -> str:
    """As pasted text may not be. XML has no way to write a control character."""
    printable = "".join(" " if category(char) in ("Cc", "Cs") else char for char in text)
    return normalize("NFC", " ".join(printable.split()))
