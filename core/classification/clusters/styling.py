"""A style for the generator, learned from the tunes of one cluster."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from ...formats.reading import read_melody
from ...learning.adapt import Adapted, adapt
from ...learning.lessons import Lesson, lesson_of
from ...messages import DoinuError
from ...music.melody import Melody
from ...parallel import in_parallel
from ...progress import Progress, unwatched
from .repertoire import Repertoire

MOST_TAUGHT = 120  # tunes; each must be read and analysed while the user waits


def cluster_style(
    name: str, repertoire: Repertoire, members: Sequence[int], progress: Progress = unwatched
) -> Adapted:
    chosen = sorted(Random(0).sample(sorted(members), min(len(members), MOST_TAUGHT)))
    tunes = (repertoire.members[each] for each in chosen)
    calls = [(repertoire.folder / tune.file, tune.number) for tune in tunes]
    read = list(filter(None, in_parallel(_studied, calls, progress)))
    return adapt(name, [melody for melody, _ in read], [lesson for _, lesson in read], progress)


def _studied(path: Path, number: int) -> tuple[Melody, Lesson] | None:
    try:
        melody = read_melody(path, number).melody
    except DoinuError:  # gone or changed since it was clustered
        return None
    return melody, lesson_of(melody, with_hints=True)
