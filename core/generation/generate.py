"""From a template and its structure to a batch of variations."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from random import Random

from ..analysis.structure import Structure
from ..messages import DoinuError, Message, message
from ..music.melody import Melody
from ..progress import Progress, unwatched
from ..styles.ngram import NGrams
from ..styles.style import default_ngrams
from .constraints import Constraints, Line
from .pitch_constraints import pitch_constraints
from .realise import realise
from .rhythm_constraints import rhythm_constraints
from .settings import GenerationSettings, Vary
from .solver import Solver
from .supply import Supply
from .thesis.samplers import thesis_sampler
from .variation import Variation


def generate(
    template: Melody,
    structure: Structure,
    settings: GenerationSettings,
    *,
    count: int,
    seed: int,
    progress: Progress = unwatched,
) -> Iterator[Variation | Message]:
    """Distinct variations as they are made, then any notices.

    A smaller batch is the start of a larger one with the same seed.
    """
    if not template.notes:
        raise DoinuError("nothing-to-vary")
    style = default_ngrams()
    made: set[tuple[Line | None, ...]] = set()

    def pulse() -> None:
        progress(len(made), count)

    rhythms = melodies = None
    per_quarter = 1
    if settings.vary is not Vary.MELODY:
        constraints = rhythm_constraints(template, structure, settings)
        rhythms, per_quarter = (
            _supply(constraints, style, settings, pulse),
            constraints.ticks_per_quarter,
        )
    if settings.vary is not Vary.RHYTHM:
        melodies = _supply(pitch_constraints(template, structure, settings), style, settings, pulse)

    for number in range(1, count + 1):
        pulse()
        lines = _next_lines((rhythms, melodies), made, Random(f"{seed}/{number}"))
        if lines is None:
            break
        made.add(lines)
        ticks, pitches = lines
        durations = [Fraction(each, per_quarter) for each in ticks] if ticks else template.durations
        melody = realise(template, pitches or template.pitches, durations)
        yield Variation(melody, seed, settings, number)
    progress(count, count)

    if count and not made:
        supply = melodies or rhythms
        if supply and len(supply.solver.bonds.values) == 1:
            raise DoinuError(f"one-{supply.solver.constraints.attribute}-allowed")
        raise DoinuError(f"no-other-{settings.vary}")
    if len(made) < count:
        yield message("fewer-variations", found=len(made), asked=count)
    if rhythms and not rhythms.given:
        yield message("rhythm-kept")
    if melodies and not melodies.given:
        yield message("melody-kept")


def _supply(
    constraints: Constraints,
    ngrams: NGrams,
    settings: GenerationSettings,
    pulse: Callable[[], None],
) -> Supply:
    solver = Solver(constraints)
    return Supply(solver, thesis_sampler(solver, ngrams, settings, pulse))


def _next_lines(
    supplies: Sequence[Supply | None], made: set[tuple[Line | None, ...]], random: Random
) -> tuple[Line | None, ...] | None:
    """A new combination of lines, one from each supply; None stands for the template's."""
    options: list[Sequence[Line | None]] = []
    for supply in supplies:
        if supply and (draw := supply.fresh(random)):
            options.append([draw.line])
        elif supply and supply.given:
            options.append([each.line for each in supply.given])
        else:
            options.append([None])
    return next((lines for lines in product(*options) if any(lines) and lines not in made), None)
