"""Tune families: the speed of a study and of a search, and the warning about near copies.

The library is indexed in .tools/library the first time, which takes minutes.
"""

import time
from argparse import ArgumentParser
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.tunes import DANCE_BOOKS, MTC_ANN, pieces_in_random_order
from doinu.core.analysis.analyse import analyse
from doinu.core.classification.families.collection import LabelledTunes
from doinu.core.classification.families.copies import NEARLY, copied_share, with_remark
from doinu.core.classification.families.evaluation import evaluate
from doinu.core.classification.families.library_search import LibrarySearch
from doinu.core.classification.families.method import Covering
from doinu.core.classification.families.ranking import Ranker
from doinu.core.classification.families.tune import Tune
from doinu.core.classification.families.verdict import Known, Verdict
from doinu.core.generation.generate import generate
from doinu.core.generation.settings import GenerationSettings
from doinu.core.generation.variation import Variation
from doinu.core.library.library import Library
from doinu.core.library.sources import OwnFolders
from doinu.core.music.extraction import melody_of
from doinu.core.music.melody import Melody
from training.folk_tunes import INDEX

SONGS, DANCES, VARIATIONS = 40, 20, 4  # the last is for each template
CHANGED = (0.05, 0.1, 0.2)  # shares of a copy's notes
THRESHOLDS = (0.7, 0.75, 0.8, NEARLY, 0.9)


def library_in(folder: Path) -> Library:
    return Library(folder, OwnFolders(folder / "no-folders"))


def templates() -> list[Melody]:
    draws = (SONGS, ["essenFolksong/*.abc"]), (DANCES, DANCE_BOOKS)
    return [
        melody_of(piece).melody
        for count, files in draws
        for _, piece in islice(pieces_in_random_order(files), count)
    ]


def timed(name: str, *calls: Callable[[], object]) -> None:
    walls, cpus = [], []
    for call in calls:
        wall, cpu = time.perf_counter(), time.process_time()
        call()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    worst = f", at worst {max(walls):.3f} s (CPU {max(cpus):.3f} s)" * (len(calls) > 1)
    print(f"{name:48}{median(walls):6.3f} s (CPU {median(cpus):.3f} s){worst}", flush=True)


def best(search: LibrarySearch, query: Tune, method: Covering | None = None) -> Verdict:
    return deque(search.verdicts(query, method), maxlen=1)[0]


def speed(search: LibrarySearch, melodies: Sequence[Melody]) -> None:
    def ask(melody: Melody, method: Covering | None = None) -> None:
        query = Tune.of(melody)
        with_remark(best(search, query, method), query)

    with TemporaryDirectory() as folder:
        fresh = LibrarySearch(library_in(Path(folder)))
        answers = fresh.verdicts(Tune.of(melodies[0]))
        timed("No index: first answer", partial(next, answers))
        timed("No index: last answer, after that", partial(list, answers))
    timed("Loading the index, and the first query", partial(ask, melodies[0]))
    count = best(search, Tune.of(melodies[0]), Covering()).searched
    members = LabelledTunes(MTC_ANN / "labels.csv").members
    tunes, labels = [each.tune for each in members], [each.family for each in members]
    for name, method in (("default", None), ("covering", Covering())):
        timed(f"One query, {count} tunes, {name}", *(partial(ask, m, method) for m in melodies))
        study = partial(lambda method: evaluate(Ranker(tunes, labels, method), labels), method)
        timed(f"All {len(tunes)} queries after reading, {name}", study)


def most_copied(query: Tune, nearest: Sequence[Known]) -> float:
    return max(copied_share(query, known.tune, min(THRESHOLDS)) for known in nearest)


def copies(search: LibrarySearch, melodies: Sequence[Melody]) -> None:
    random = np.random.default_rng(0)
    strangers, warnings = [], []
    copied: dict[float, list[float]] = {share: [] for share in CHANGED}
    for melody in melodies:
        template = Tune.of(melody)
        made = generate(melody, analyse(melody), GenerationSettings(), count=VARIATIONS, seed=0)
        for query in (Tune.of(each.melody) for each in made if isinstance(each, Variation)):
            verdict = best(search, query)
            warnings.append(with_remark(verdict, query, template).is_warning)
            others = [k for k, _ in verdict.matches if not copied_share(template, k.tune, NEARLY)]
            strangers.append(most_copied(query, others))
        for share, found in copied.items():
            notes = random.choice(len(template), round(share * len(template)), replace=False)
            pitches = template.pitches + 3
            pitches[notes] += random.choice([-4, -2, -1, 1, 2, 3], len(notes))
            query = replace(template, pitches=pitches)
            found.append(most_copied(query, [known for known, _ in best(search, query).matches]))
    print(f"Warnings: {sum(warnings)} of {len(warnings)} variations")
    print(f"{'Share that reaches':48}", *(f"{each:5.2f}" for each in THRESHOLDS))
    rows = {f"Copies with {share:.0%} of their notes changed": copied[share] for share in CHANGED}
    for name, shares in {"Variations, in a tune not their template": strangers, **rows}.items():
        print(f"{name:48}", *(f"{np.mean(np.array(shares) >= each):5.0%}" for each in THRESHOLDS))


def main() -> None:
    parts = {"speed": speed, "copies": copies}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--index", type=Path, default=INDEX, help="the folder of the index")
    options = parser.parse_args()
    library, melodies = library_in(options.index), templates()
    deque(library.update(), maxlen=0)
    for name, part in parts.items():
        if options.only in (None, name):
            part(LibrarySearch(library), melodies)


if __name__ == "__main__":
    main()
