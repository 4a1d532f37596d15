"""The words under a note, with what hyphens and extender lines need to know."""

from collections.abc import Sequence

from ..music.note import Note, Syllable
from .written import Lyric


def syllables_at(events: Sequence[Note], place: int) -> tuple[Lyric, ...]:
    """The syllables that start on an event."""
    return tuple(
        Lyric(verse, syllable, _continues_word(events, place, verse))
        for verse, syllable in enumerate(events[place].lyrics)
        if syllable
    )


def extenders_ending(
    events: Sequence[Note], place: int, verses: int, *, tied: bool
) -> tuple[Lyric, ...]:
    """The extender lines that stop under an event's last notehead."""
    return tuple(
        Lyric(verse, None)
        for verse in range(verses)
        if not _is_melisma(events, place + 1, verse)
        and (tied or not _syllable(events[place], verse))
        and _is_extended(events, place, verse)
    )


def words_running_on(
    events: Sequence[Note], place: int, verses: int, is_inside_event: bool
) -> list[tuple[int, bool]]:
    """The verses whose hyphen (True) or extender line (False) goes on past a line break there."""
    running = []
    for verse in range(verses):
        later = (_syllable(events[at], verse) for at in range(place + 1, len(events)))
        if _continues_word(events, place + 1, verse) and any(later):
            running.append((verse, True))
        elif _is_extended(events, place, verse) and (
            is_inside_event or _is_melisma(events, place + 1, verse)
        ):
            running.append((verse, False))
    return running


def _is_melisma(events: Sequence[Note], place: int, verse: int) -> bool:
    return place < len(events) and bool(events[place].pitch) and not _syllable(events[place], verse)


def _syllable(note: Note, verse: int) -> Syllable | None:
    return note.lyrics[verse] if verse < len(note.lyrics) else None


def _continues_word(events: Sequence[Note], place: int, verse: int) -> bool:
    for earlier in range(place - 1, -1, -1):
        if syllable := _syllable(events[earlier], verse):
            return syllable.hyphen
    return False


def _is_extended(events: Sequence[Note], place: int, verse: int) -> bool:
    while place >= 0 and events[place].pitch:
        if syllable := _syllable(events[place], verse):
            return syllable.extender
        place -= 1
    return False
