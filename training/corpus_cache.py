"""The corpora, read once and kept in .tools/corpora/. Delete that folder to read them again."""

import gc
import os
import pickle
from pathlib import Path
from typing import Literal

from doinu.core.styles.corpora import CorpusTune, chorale_melodies, essen_songs, irish_tunes

Corpus = Literal["essen", "irish", "chorales"]

CACHE = Path(__file__).resolve().parents[1] / ".tools" / "corpora"
READERS = {"essen": essen_songs, "irish": irish_tunes, "chorales": chorale_melodies}


def tunes_of(name: Corpus) -> list[CorpusTune]:
    path = CACHE / f"{name}.pickle"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        # Renamed when whole, so that an interrupted run leaves no half of a file.
        unfinished = path.with_suffix(f".{os.getpid()}")
        unfinished.write_bytes(pickle.dumps(READERS[name]()))
        unfinished.replace(path)
    # Millions of objects that stay: the collector would spend most of a run walking them.
    gc.disable()
    try:
        tunes: list[CorpusTune] = pickle.loads(path.read_bytes())
        gc.freeze()
    finally:
        gc.enable()
    return tunes
