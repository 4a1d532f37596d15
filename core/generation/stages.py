"""The two stages of a variation, rhythm and then pitch, each set up for the chosen method."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from ..analysis.structure import Structure
from ..music.melody import Melody
from ..styles.style import Style
from .constraints import Line
from .form import solver_with_form
from .natural.plan import Plan
from .natural.samplers import POOL, pitch_sampler, rhythm_sampler
from .pitch_constraints import pitch_constraints
from .realise import realise
from .rhythm_constraints import rhythm_constraints
from .settings import GenerationSettings, Method
from .solver import Solver
from .supply import Sampler, Supply
from .thesis.labels import with_thesis_structure
from .thesis.samplers import thesis_sampler
from .vocabulary import palette

POOL_FOR_ONE_RHYTHM = 6


@dataclass(frozen=True)
class Brief:
    template: Melody
    structure: Structure
    base: Melody  # what is varied: the template or an earlier variation, in the target key
    settings: GenerationSettings
    style: Style
    pulse: Callable[[], None]  # called often, so that the caller can cancel


class RhythmStage:
    def __init__(self, brief: Brief) -> None:
        settings = brief.settings
        constraints = rhythm_constraints(brief.template, brief.structure, settings, brief.base)
        self._per_quarter = constraints.ticks_per_quarter
        self.sampler: Sampler
        if settings.method is Method.NATURAL:
            solver = solver_with_form(constraints, brief.base, brief.structure)
            self.sampler = rhythm_sampler(
                Plan(solver), brief.base, brief.style, settings, brief.pulse
            )
        else:
            solver = Solver(constraints)
            self.sampler = thesis_sampler(solver, brief.style.ngrams, settings, brief.pulse)
        self.supply = Supply(solver)

    def durations(self, ticks: Line) -> tuple[Fraction, ...]:
        lengths = {each: Fraction(each, self._per_quarter) for each in set(ticks)}
        return tuple(lengths[each] for each in ticks)


class PitchStage:
    def __init__(self, brief: Brief) -> None:
        base, settings = brief.base, brief.settings
        constraints = pitch_constraints(brief.template, brief.structure, settings, base)
        # The sampler for the pitches of a rhythm.
        self.sampler_for: Callable[[tuple[Fraction, ...]], Sampler]
        if settings.method is Method.NATURAL:
            solver = solver_with_form(constraints, base, brief.structure)
            plan = Plan(solver)
            favoured = palette(brief.template, settings) or frozenset(solver.bonds.values)

            @lru_cache(maxsize=1)
            def natural(durations: tuple[Fraction, ...]) -> Sampler:
                is_new = durations != base.durations
                frame = realise(base, base.pitches, durations) if is_new else base
                count = POOL_FOR_ONE_RHYTHM if is_new else POOL
                return pitch_sampler(
                    plan, frame, favoured, brief.style, settings, brief.pulse, count
                )

            self.sampler_for = natural
        else:
            solver = Solver(with_thesis_structure(constraints, settings))
            sampler = thesis_sampler(solver, brief.style.ngrams, settings, brief.pulse)
            self.sampler_for = lambda _: sampler
        self.supply = Supply(solver)
