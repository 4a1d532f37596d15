"""Rebuilds the shipped styles: `python -m training.styles [NAME ...]`.

Each learns from its corpus's training share alone, so the rest can score it. The European style is
trained from nothing, and the others start from it.
"""

import sys
from functools import partial

from doinu.core.learning.fit import Recipe, fit, untrained
from doinu.core.learning.lessons import joined, lesson_of
from doinu.core.parallel import in_parallel
from doinu.core.styles.library import SHIPPED_STYLES, shipped_path
from doinu.core.styles.ngram import NGrams
from doinu.core.styles.style import Style, load_style
from training.corpus_cache import Corpus, tunes_of
from training.shares import share_of

FIRST = SHIPPED_STYLES[0]
PITCH_WIDTH, RHYTHM_WIDTH = 192, 96
# The corpus, and how the pitch and the rhythm networks learn it.
RECIPES: dict[str, tuple[Corpus, Recipe, Recipe]] = {
    "european-song": (
        "essen",
        Recipe(4500, 1024, 4e-3, 0.5, 0.2),
        Recipe(4000, 256, 4e-3, 0.4, 0.2),
    ),
    "irish-dance": (
        "irish",
        Recipe(2500, 1024, 3e-3, 0.5, 0.2),
        Recipe(2000, 256, 3e-3, 0.4, 0.2),
    ),
    "chorale": ("chorales", Recipe(300, 256, 5e-4), Recipe(80, 256, 5e-4)),
}


def rebuild(name: str) -> None:
    corpus, pitch_recipe, rhythm_recipe = RECIPES[name]
    tunes = [tune for tune in tunes_of(corpus) if corpus != "essen" or tune.is_european]
    melodies = share_of(tunes, "training")
    lessons = list(in_parallel(partial(lesson_of, with_hints=True), [(each,) for each in melodies]))
    pitch = joined([cases for each in lessons for cases in each.pitch])
    rhythm = joined([cases for each in lessons for cases in each.rhythm])
    if name == FIRST:
        starts = untrained(pitch, PITCH_WIDTH), untrained(rhythm, RHYTHM_WIDTH)
    else:
        starts = load_style(FIRST).pitch, load_style(FIRST).rhythm
    networks = fit(starts[0], pitch, pitch_recipe), fit(starts[1], rhythm, rhythm_recipe)
    Style(name, len(melodies), *networks, NGrams.learn(melodies)).save(shipped_path(name))
    print(f"{name}: {len(melodies)} tunes")


if __name__ == "__main__":
    for chosen in sys.argv[1:] or SHIPPED_STYLES:
        rebuild(chosen)
