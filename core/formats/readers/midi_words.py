"""Sung words in MIDI: lyric events, or the text events of a karaoke file."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from ...music.note import Syllable
from ...music.piece import Part, Tone
from .midi_events import Meta, Track

_LINE_BREAKS = tuple("\r\n/\\")
_SYLLABLE_REACH = Fraction(1, 2)  # how far from its note a syllable may stand


@dataclass(frozen=True)
class Sung:
    tick: int
    syllable: Syllable
    ends_line: bool


def words_in(track: Track, is_karaoke: bool, encoding: str) -> list[Sung]:
    events = track.metas[Meta.LYRIC] or (track.metas[Meta.TEXT] if is_karaoke else [])
    texts: list[tuple[int, str]] = []
    for tick, data in events:
        text = data.decode(encoding, errors="replace").replace("\0", "")
        if text.startswith(("@", "%")):  # karaoke's headers and chords
            continue
        if _bare(text):
            texts.append((tick, text))
        elif texts:  # a space, hyphen or line break that stands alone
            texts[-1] = texts[-1][0], texts[-1][1] + text
    # Karaoke puts spaces between words. Other files do that, or put hyphens within them, or both.
    spaced = not track.metas[Meta.LYRIC] or any(text != text.strip(" ") for _, text in texts)
    sung = []
    for (tick, text), (_, following) in pairwise([*texts, (0, " ")]):
        ends_line = text.endswith(_LINE_BREAKS) or following.startswith(_LINE_BREAKS)
        runs_on = spaced and not (ends_line or text.endswith(" ") or following.startswith(" "))
        hyphen = runs_on or text.rstrip().endswith("-")
        sung.append(Sung(tick, Syllable(_bare(text), hyphen), ends_line))
    return sung


def own_words_in(track: Track) -> list[Sung]:
    """Doinu ends each syllable with a space or a hyphen. The rest is text, never a sign."""
    texts = ((tick, data.decode(errors="replace")) for tick, data in track.metas[Meta.LYRIC])
    return [
        Sung(tick, Syllable(text.removesuffix("-").strip(), text.endswith("-")), ends_line=False)
        for tick, text in texts
        if text.removesuffix("-").strip()
    ]


def _bare(text: str) -> str:
    return text.strip(" \t\r\n/\\-_")


def agreement(part: Part, times: Sequence[Fraction]) -> float:
    onsets = {tone.onset for tone in part.tones}
    return len(onsets.intersection(times)) / (len(part.tones) + 3 * len(times))


def singing(part: Part, words: Sequence[Sung], times: Sequence[Fraction]) -> Part:
    tones = list(part.tones)
    onsets = [tone.onset for tone in tones]
    sung: dict[int, Sung] = {}
    for word, time in zip(words, times, strict=True):
        after = bisect_left(onsets, time)
        near = (bisect_left(onsets, onset) for onset in onsets[max(0, after - 1) : after + 1])
        place = min(near, key=lambda place: abs(onsets[place] - time))
        if abs(onsets[place] - time) <= _SYLLABLE_REACH:
            sung.setdefault(place, word)
    for (place, word), following in zip(sung.items(), [*sung, len(tones)][1:], strict=True):
        tones[place] = replace(
            tones[place], note=replace(tones[place].note, lyrics=(word.syllable,))
        )
        if word.ends_line:
            last = _end_of_melisma(tones, place, following)
            tones[last] = replace(tones[last], note=replace(tones[last].note, ends_phrase=True))
    return replace(part, tones=tuple(tones))


def _end_of_melisma(tones: Sequence[Tone], place: int, stop: int) -> int:
    while place + 1 < stop and tones[place + 1].onset <= tones[place].end:
        place += 1
    return place
