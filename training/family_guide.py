"""Sketch music21's folk tunes and chorales, so that they can be searched before any indexing."""

from doinu.core.classification.families.guide import save_guide
from doinu.core.classification.families.sketches import sketches_of
from doinu.core.classification.families.tune import Tune

from .folk_tunes import folk_tunes


def main() -> None:
    tunes = folk_tunes()
    sketches = sketches_of(Tune.of_line(tune.line, tonic=0) for tune in tunes)
    save_guide([(tune.listing.path, tune.listing.number) for tune in tunes], sketches)


if __name__ == "__main__":
    main()
