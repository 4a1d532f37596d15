"""The thesis's methods, set up to fill given constraints."""

from collections.abc import Callable

from ...analysis.viewpoints import DURATION, VIEWPOINTS
from ...styles.ngram import NGrams
from ..settings import GenerationSettings
from ..solver import Solver
from ..supply import Sampler
from .hill_climb import hill_climb
from .scoring import Scorer, WindowBits


def thesis_sampler(
    solver: Solver, ngrams: NGrams, settings: GenerationSettings, pulse: Callable[[], None]
) -> Sampler:
    is_pitch = solver.constraints.attribute == "pitch"
    viewpoint = VIEWPOINTS[settings.thesis.viewpoint] if is_pitch else DURATION
    window_bits = WindowBits(Scorer(solver, ngrams, viewpoint, settings.thesis.order))
    return lambda random: hill_climb(solver, window_bits, random, pulse)
