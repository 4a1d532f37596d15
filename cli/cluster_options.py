"""What the commands on style clusters share."""

from pathlib import Path

from ..core.classification.clusters.reading import read_repertoire
from ..core.classification.clusters.repertoire import Repertoire
from ..gui.user_folders import cache_folder
from .console import ProgressLine
from .skipped import explaining_no_tunes, list_skipped


def repertoire_in(path: Path) -> Repertoire:
    with explaining_no_tunes():
        repertoire = read_repertoire(path, cache_folder("clusters"), ProgressLine("Reading"))
    list_skipped(repertoire.skipped)
    return repertoire
