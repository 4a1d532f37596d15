"""Which tunes a model learns from, and which are held out. Variants of a tune stay together."""

from collections.abc import Iterable
from typing import Literal
from zlib import crc32

from doinu.core.music.melody import Melody
from doinu.core.styles.corpora import CorpusTune

Share = Literal["training", "tuning", "scoring"]

_TENTHS: dict[int, Share] = {0: "scoring", 1: "tuning"}


def share_for(tune: CorpusTune) -> Share:
    """A tenth of the families is for scoring, a tenth for tuning and the rest for training."""
    return _TENTHS.get(crc32(tune.family.encode()) % 10, "training")


def share_of(tunes: Iterable[CorpusTune], share: Share) -> list[Melody]:
    return [tune.melody for tune in tunes if share_for(tune) == share]
