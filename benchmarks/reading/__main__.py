"""Read and engrave every public file and folk tune: `python -m benchmarks.reading`.

Pitches are compared with abc2midi's and with MTC-ANN's features (Meertens Institute). Results are
kept in .tools/reading.jsonl, so a run goes on where the last stopped. Delete it to start afresh.
"""

import json
import random
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from .inputs import FOLDERS, Tune, tunes_of
from .oracles import AGREES
from .trial import CRASHED, HUNG, READ, REFUSED, Result, Worker

CACHE = Path(__file__).resolve().parents[2] / ".tools" / "reading.jsonl"

_WITHOUT_PITCHES = ("no-notes", "only-drums")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="*", help=f"of {', '.join(FOLDERS)}")
    parser.add_argument("--sample", type=int, help="so many tunes of each collection")
    parser.add_argument("--again", action="store_true", help="retry whatever is not clean")
    parser.add_argument("--no-engraving", action="store_true")
    parser.add_argument("--list", action="store_true", help="name whatever is not clean")
    options = parser.parse_args()
    engraving = not options.no_engraving
    known, results, worker = _cached(), {}, None
    for collection in options.collections or FOLDERS:
        tunes = list(tunes_of(collection))
        for tune in random.Random(1).sample(tunes, min(len(tunes), options.sample or len(tunes))):
            result = known.get(tune)
            lacks_score = result and result.outcome == READ and engraving > result.is_engraved
            if not result or lacks_score or (options.again and not _is_clean(result)):
                worker = worker if worker and worker.is_alive else Worker()
                result = worker.result_of(tune, engraving=engraving)
                with CACHE.open("a", encoding="utf-8") as cache:
                    cache.write(json.dumps([tune, result]) + "\n")
            results[tune] = result
    _report(results)
    for tune, result in sorted(results.items()) if options.list else ():
        if not _is_clean(result):
            print(*tune, result.outcome, result.reason or result.verdict, sep="\t")


def _cached() -> dict[Tune, Result]:
    CACHE.parent.mkdir(exist_ok=True)
    lines = CACHE.read_text(encoding="utf-8").splitlines() if CACHE.exists() else []
    return {Tune(*tune): Result(*result) for tune, result in map(json.loads, lines)}


def _is_clean(result: Result) -> bool:
    return result.outcome == READ and result.verdict in (None, AGREES)


def _report(results: Mapping[Tune, Result]) -> None:
    outcomes = (READ, REFUSED, CRASHED, HUNG)
    print(f"{'':20}", *(f"{name:>9}" for name in (*outcomes, "engraved", "compared", AGREES)))
    for name in (*dict.fromkeys(tune.collection for tune in results), "all"):
        own = [result for tune, result in results.items() if name in (tune.collection, "all")]
        counts = [sum(result.outcome == outcome for result in own) for outcome in outcomes]
        verdicts = [result.verdict for result in own if result.verdict]
        counts += sum(each.is_engraved for each in own), len(verdicts), verdicts.count(AGREES)
        print(f"{name:20}", *(f"{count:9}" for count in counts))
    pitched = [each for each in results.values() if not each.reason.startswith(_WITHOUT_PITCHES)]
    print(f"\nRead, of those with pitches: {sum(r.outcome == READ for r in pitched)} of", end=" ")
    print(len(pitched))
    refusals = (r.reason.partition(":")[0] for r in results.values() if r.outcome == REFUSED)
    for heading, names in (
        ("Refusals", Counter(refusals)),
        ("Pitches", Counter(result.verdict for result in results.values() if result.verdict)),
    ):
        print(f"\n{heading}")
        for name, count in names.most_common():
            print(f"  {name:34}{count:6}{count / names.total():8.2%}")


if __name__ == "__main__":
    main()
