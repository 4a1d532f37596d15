"""Rebuild the shipped clusters of music21's folk tunes: `python -m training.clusters`."""

from random import Random

from doinu.core.classification.clusters.distances import DISTANCES
from doinu.core.classification.clusters.matrices import Kind
from doinu.core.classification.clusters.repertoire import SHIPPED, Member, Repertoire

from .folk_tunes import FolkTune, folk_tunes, variant_groups

TUNES = 1000
FEWEST_NOTES = 32  # a shorter tune's matrix is mostly chance, and it would cluster as an outlier
MOST_OF_AN_ORIGIN = 250  # nearly half of the library is German


def sample(tunes: list[FolkTune]) -> list[FolkTune]:
    """One tune of a group of variants."""
    groups = dict(zip(variant_groups(tunes).tolist(), tunes, strict=True))
    chosen: list[FolkTune] = []
    for tune in Random(0).sample(list(groups.values()), len(groups)):
        origin = tune.classes["origin"]
        has_room = sum(each.classes["origin"] == origin for each in chosen) < MOST_OF_AN_ORIGIN
        if origin and has_room and len(tune.line.pitches) >= FEWEST_NOTES and not tune.is_chorale:
            chosen.append(tune)
        if len(chosen) == TUNES:
            break
    return chosen


def main() -> None:
    members = [
        Member.of(
            f"{listing.collection.folder.name}/{listing.file}",
            listing.number,
            listing.title,
            classes["origin"],
            line.pitches,
        )
        for listing, line, classes in sample(folk_tunes())
    ]
    repertoire = Repertoire(None, members)
    for distance in DISTANCES:
        for kind in Kind:
            tree = repertoire.tree(kind, distance)
            sizes = [stop - start for start, stop in tree.cut(tree.suggested_count())]
            print(f"{kind}, {distance}: {sorted(sizes, reverse=True)}", flush=True)
    repertoire.save(SHIPPED)


if __name__ == "__main__":
    main()
