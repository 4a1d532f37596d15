"""The whole job on real tunes: analyse, vary, write, read back and check each variation."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.checker import faults
from benchmarks.tunes import benchmark_tunes
from doinu.cli.notes import as_json
from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.measures import coverage
from doinu.core.formats.reading import read_melody
from doinu.core.formats.writing import write_melody
from doinu.core.generation.generate import generate
from doinu.core.generation.settings import GenerationSettings, Method, Vary
from doinu.core.generation.variation import Variation
from doinu.core.messages import DoinuError
from doinu.core.music.extraction import Reading
from doinu.core.music.melody import Melody
from doinu.core.parallel import in_parallel

VARIATIONS = 2


def run_job(name: str, template: Melody) -> tuple[float, Counter[str], list[str]]:
    structure = analyse(template)
    before, patterns = as_json(Reading(template, ())), asdict(structure)
    tally: Counter[str] = Counter()
    found = []
    with TemporaryDirectory() as folder:
        paths = [Path(folder) / name for name in ("variation.musicxml", "variation.mid")]
        for method in Method:
            for vary in Vary:
                settings = GenerationSettings(vary=vary, method=method)
                try:
                    batch = list(generate(template, structure, settings, count=VARIATIONS, seed=1))
                except DoinuError as error:
                    tally[f"{method}, {vary}: refused with {error.message.code}"] += 1
                    continue
                for variation in (each for each in batch if isinstance(each, Variation)):
                    tally[f"{method}, {vary}: variations checked"] += 1
                    for path in paths:
                        write_melody(variation.melody, path)
                        broken = faults(before, patterns, as_json(read_melody(path)), vary)
                        found += [f"{name}, {method}, {vary}, {path.suffix}: {f}" for f in broken]
    return coverage(template, structure.melodic), tally, found


def main() -> None:
    coverages, tallies, fault_lists = zip(*in_parallel(run_job, benchmark_tunes()), strict=True)
    print(f"{len(coverages)} tunes; melodic patterns cover {mean(coverages):.1%} of their notes")
    for what, count in sorted(sum(tallies, Counter[str]()).items()):
        print(f"{count:6}  {what}")
    found = [fault for each in fault_lists for fault in each]
    print(f"{len(found):6}  faults", *found, sep="\n")


if __name__ == "__main__":
    main()
