"""The time and cross-entropy of the thesis's methods: `python -m benchmarks.thesis`."""

from argparse import ArgumentParser
from statistics import mean
from time import process_time

from benchmarks.judging.sets import Template, training_tunes, tune_set
from benchmarks.naturalness import print_row
from doinu.core.generation.generate import generate
from doinu.core.generation.settings import GenerationSettings, Method, Vary
from doinu.core.generation.thesis_settings import MelodicStructure, ThesisSettings
from doinu.core.generation.variation import Variation
from doinu.core.messages import DoinuError
from doinu.core.styles.ngram import NGrams

CASES = {
    **{str(each): (Vary.MELODY, ThesisSettings(structure=each)) for each in MelodicStructure},
    "rhythm": (Vary.RHYTHM, ThesisSettings()),
}
COLLECTION = 2_400  # tunes, as in the Bertso Doinutegia


def search(template: Template, settings: GenerationSettings) -> tuple[float, int, float] | None:
    """The milliseconds, tries and final bits a note of one variation, if the template has any."""
    began = process_time()
    try:
        variation = next(generate(template.melody, template.structure, settings, count=1, seed=0))
    except DoinuError:
        return None
    assert isinstance(variation, Variation)
    (trace,) = variation.convergence.values()
    return 1000 * (process_time() - began), *trace[-1]


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.thesis", description=__doc__)
    parser.add_argument("--templates", type=int, default=100, metavar="N")
    templates = tune_set("essen", "scoring", parser.parse_args().templates).templates
    heads = "Method", "Case", "Templates", "Bits a note", "Tries", "Mean ms", "Most ms"
    print_row(heads)
    print_row("---" for _ in heads)
    for method in (Method.HILL_CLIMB, Method.RANDOM_WALK):
        for name, (vary, thesis) in CASES.items():
            settings = GenerationSettings(vary, method, "european-song", thesis=thesis)
            found = list(filter(None, (search(each, settings) for each in templates)))
            times, tries, bits = zip(*found, strict=True)
            counts = (f"{each:,.0f}" for each in (mean(tries), mean(times), max(times)))
            print_row((f"`{method}`", name, str(len(found)), f"{mean(bits):.2f}", *counts))
    tunes = training_tunes()[:COLLECTION]
    began = process_time()
    NGrams.learn(tunes)
    notes = sum(len(each.notes) for each in tunes)
    print(f"\nLearned {len(tunes):,} tunes of {notes:,} notes in {process_time() - began:.2f} s")


if __name__ == "__main__":
    main()
