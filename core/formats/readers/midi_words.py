"""Sung words in MIDI: lyric events, or the text events of a karaoke file."""

from dataclasses import dataclass
from itertools import pairwise

from ...music.note import Syllable
from .midi_events import Meta, Track

_LINE_BREAKS = tuple("\r\n/\\")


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


def _bare(text: str) -> str:
    return text.strip(" \t\r\n/\\-_")
