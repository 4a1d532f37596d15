"""Rebuilds resources/models/background.json: `python -m training.background`."""

import json
from collections import Counter
from collections.abc import Sequence

from doinu.core.analysis.background import TABLES
from doinu.core.analysis.surface import TICKS_PER_QUARTER, Surface
from doinu.core.music.melody import Melody
from doinu.resources import RESOURCES

from .corpus_cache import tunes_of

TARGET = RESOURCES / "models" / "background.json"
SOURCE = "The Essen Folksong Collection (Helmut Schaffrath), as music21 installs it"


def background_of(melodies: Sequence[Melody]) -> dict[str, object]:
    surfaces = [Surface.of(melody) for melody in melodies]
    counts = {}
    for table in TABLES:
        counted = Counter(value for surface in surfaces for value in surface.values(table))
        counts[table] = [[*value, count] for value, count in sorted(counted.items())]
    return {
        "version": 1,
        "source": SOURCE,
        "tunes": len(melodies),
        "ticks_per_quarter": TICKS_PER_QUARTER,
        "counts": counts,
    }


def main() -> None:
    melodies = [song.melody for song in tunes_of("essen")]
    TARGET.write_text(json.dumps(background_of(melodies)) + "\n", encoding="utf-8")
    print(f"Counted {len(melodies)} tunes into {TARGET}")


if __name__ == "__main__":
    main()
