"""The thesis's methods, set up to fill given constraints."""

from collections.abc import Callable

from ...analysis.viewpoints import DURATION, VIEWPOINTS
from ...styles.ngram import NGrams
from ..settings import GenerationSettings, Method
from ..solver import Solver
from ..supply import Sampler
from .hill_climb import hill_climb
from .random_walk import RandomWalk
from .scoring import Scorer, WindowBits


def thesis_sampler(
    solver: Solver, ngrams: NGrams, settings: GenerationSettings, pulse: Callable[[], None]
) -> Sampler:
    thesis = settings.thesis
    if solver.constraints.attribute == "pitch":
        scorer = Scorer(solver, ngrams, VIEWPOINTS[thesis.viewpoint], thesis.order)
    else:
        scorer = Scorer(solver, ngrams, DURATION, thesis.rhythm_order)
    if settings.method == Method.RANDOM_WALK:
        return RandomWalk(solver, scorer, pulse)
    window_bits = WindowBits(scorer)
    return lambda random: hill_climb(solver, window_bits, random, pulse)
