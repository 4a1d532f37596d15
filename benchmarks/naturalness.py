"""Whether variations pass for real tunes: `python -m benchmarks.naturalness`.

Prints a Markdown table for each set of held-out templates. The judges count only if they get 90%
on hill climbing's melodies, and about 50% on real against real.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from benchmarks.judging.judges import giveaways
from benchmarks.judging.rows import GROUPS
from benchmarks.judging.sets import SETS, TuneSet, tune_set
from benchmarks.judging.trial import Trial
from doinu.core.generation.settings import Method, Vary


def parse_options() -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks.naturalness", description=__doc__)
    add = parser.add_argument
    add("--set", dest="sets", nargs="+", choices=SETS, default=SETS[:1])
    add("--share", choices=("scoring", "tuning"), default="scoring", help="develop on tuning")
    add("--templates", type=int, default=600, metavar="N", help="at most so many of each set")
    add("--methods", nargs="+", choices=list(map(str, Method)), default=["natural", "hill-climb"])
    add("--rows", nargs="+", choices=GROUPS, default=list(GROUPS))
    add("--explain", action="store_true", help="list the statistics that give variations away")
    return parser.parse_args()


def print_row(cells: Iterable[str]) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def report(tunes: TuneSet, options: Namespace) -> None:
    trials = [Trial(tunes, Method(method)) for method in options.methods]
    print(f"### {tunes.title}: {len(tunes.templates)} templates, for {options.share}\n")
    heads = ["", "Real tunes", *(f"`{method}`" for method in options.methods), "Target"]
    print_row(heads)
    print_row("---" for _ in heads)
    for group in options.rows:
        for row in GROUPS[group](tunes, trials):
            print_row((row.label, row.real, *row.methods, row.target))
    print()
    for trial in trials if options.explain else ():
        for vary in Vary:
            outcome = trial.varying(vary)
            print(f"#### What gives `{trial.settings.method}` away, {vary}\n")
            print(*giveaways(outcome.real, outcome.varied, vary), "", sep="\n")


def main() -> None:
    options = parse_options()
    for name in options.sets:
        report(tune_set(name, options.share, options.templates), options)


if __name__ == "__main__":
    main()
