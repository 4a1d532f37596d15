"""The two stages of a variation, rhythm and then pitch, each set up for the chosen method."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from ..analysis.structure import Structure
from ..analysis.viewpoints import DURATION, PITCH
from ..music.melody import Melody
from ..styles.style import Style
from .constraints import Line
from .form import if_solvable, rhythmic_echoes, solver_with_form, with_same_final
from .mending import broken_pins, with_mended_pitches
from .natural.pool import POOL, Pool, Source
from .natural.sources import pitch_source, rhythm_source
from .pitch_constraints import pitch_constraints
from .plan import Plan
from .realise import realise
from .rhythm_constraints import mended_durations, rhythm_constraints
from .settings import GenerationSettings, Method
from .solver import Solver
from .supply import Sampler, Supply
from .thesis.labels import with_thesis_structure
from .thesis.samplers import thesis_sampler
from .vocabulary import palette

POOL_FOR_ONE_RHYTHM = 10


class Brief(NamedTuple):
    template: Melody
    structure: Structure
    base: Melody  # what is varied: the template or an earlier variation, in the target key
    settings: GenerationSettings
    style: Style
    pulse: Callable[[], None]  # called often, so that the caller can cancel


class RhythmStage:
    def __init__(self, brief: Brief) -> None:
        template, structure, base, settings, _, pulse = brief
        if broken := broken_pins(base, structure, DURATION):
            durations = mended_durations(template, structure, settings, base, broken, pulse)
            base = realise(base, base.pitches, durations)
        self._brief = brief._replace(base=base)
        constraints = rhythm_constraints(template, structure, settings, base)
        self._per_quarter = constraints.ticks_per_quarter
        self.sampler: Sampler
        if settings.method is Method.NATURAL:
            solver = solver_with_form(constraints, base, structure)
            self.sampler = Pool(solver, self._source)
        else:
            solver = Solver(constraints)
            self.sampler = _by_the_thesis(solver, brief)
        self.supply = Supply(solver, is_mended=bool(broken))

    def durations(self, ticks: Line) -> tuple[Fraction, ...]:
        lengths = {each: Fraction(each, self._per_quarter) for each in set(ticks)}
        return tuple(lengths[each] for each in ticks)

    def _source(self, is_bare: bool) -> Source:
        template, structure, base, settings, style, pulse = self._brief
        solver = self.supply.solver
        if not is_bare and settings.selection is None:
            echoes = rhythmic_echoes(base, structure)
            narrower = rhythm_constraints(template, structure, settings, base, echoes)
            contrasts = solver.constraints.contrasts
            solver = if_solvable(replace(narrower, contrasts=contrasts)) or solver
        return rhythm_source(Plan(solver), base, style, settings, pulse)


class PitchStage:
    def __init__(self, brief: Brief) -> None:
        self._brief = brief
        constraints = pitch_constraints(brief.template, brief.structure, brief.settings, brief.base)
        if broken := broken_pins(brief.base, brief.structure, PITCH):
            constraints = with_mended_pitches(constraints, broken, brief.pulse)
        if brief.settings.method is Method.NATURAL:
            solver = solver_with_form(constraints, brief.base, brief.structure)
        else:
            solver = Solver(with_thesis_structure(constraints, brief.settings))
        self.supply = Supply(solver, is_mended=bool(broken))
        self._plan = cache(self._make_plan)
        self._samplers: dict[tuple[Fraction, ...], Sampler] = {}

    def sampler_for(self, durations: tuple[Fraction, ...]) -> Sampler:
        """Only the natural method listens to the rhythm."""
        brief, solver = self._brief, self.supply.solver
        is_natural = brief.settings.method is Method.NATURAL
        rhythm = durations if is_natural else ()
        if rhythm not in self._samplers:
            if is_natural:
                size = POOL if durations == brief.base.durations else POOL_FOR_ONE_RHYTHM
                self._samplers[rhythm] = Pool(solver, partial(self._source, durations), size)
            else:
                self._samplers[rhythm] = _by_the_thesis(solver, brief)
        return self._samplers[rhythm]

    def _make_plan(self, is_bare: bool) -> Plan:
        solver = self.supply.solver
        keeps_final = not is_bare and self._brief.settings.selection is None
        return Plan(with_same_final(solver) if keeps_final else solver)

    def _source(self, durations: tuple[Fraction, ...], is_bare: bool) -> Source:
        template, _, base, settings, style, pulse = self._brief
        frame = base if durations == base.durations else realise(base, base.pitches, durations)
        favoured = palette(template, settings) or frozenset(self.supply.solver.bonds.values)
        return pitch_source(self._plan(is_bare), frame, favoured, style, settings, pulse)


def _by_the_thesis(solver: Solver, brief: Brief) -> Sampler:
    return thesis_sampler(solver, brief.style.ngrams, brief.settings, brief.pulse)
