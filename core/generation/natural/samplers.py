"""The natural method, set up to fill given constraints.

A pool of lines costs little more than one, so a batch is drawn from a pool, best first.
"""

from collections.abc import Callable
from functools import partial
from random import Random

import numpy as np

from ...analysis.viewpoints import Ints
from ...music.melody import Melody
from ...styles.style import Style
from ..settings import GenerationSettings
from ..supply import Draw
from .character import Character, blemishes
from .particles import fill
from .pitch_view import PitchView
from .places import Places
from .plan import UNKNOWN, Plan
from .rhythm_view import RhythmView
from .steering import leanings, steered, temperature

POOL = 24
TAKEN_FROM_A_POOL = 9


class PoolSampler:
    def __init__(
        self, plan: Plan, make_pool: Callable[..., Ints], faults: Callable[[Ints], float]
    ) -> None:
        self._plan, self._make_pool, self._faults = plan, make_pool, faults
        self._pool: list[tuple[int, ...]] = []

    def __call__(self, random: Random) -> Draw:
        solver = self._plan.solver
        if not self._pool:
            lines = self._make_pool(random=np.random.default_rng(random.getrandbits(64)))
            ranked = dict.fromkeys(tuple(line.tolist()) for line in sorted(lines, key=self._faults))
            novel = [line for line in ranked if line != solver.constraints.reference]
            self._pool = (novel or list(ranked))[:TAKEN_FROM_A_POOL]
        line = self._pool.pop(0)
        if UNKNOWN in line or not solver.accepts(line):
            line = solver.first_solution(random, line)
        return Draw(line)


def pitch_sampler(
    plan: Plan,
    frame: Melody,
    palette: frozenset[int],
    style: Style,
    settings: GenerationSettings,
    pulse: Callable[[], None],
    count: int = POOL,
) -> PoolSampler:
    """`frame` gives the rhythm, keys and phrases, and `palette` the pitches to favour."""
    pitches, reference = np.array(sorted(palette)), plan.solver.constraints.reference
    model = np.array(reference) if reference else None
    character = None if model is None else steered(Character.of(model), settings)
    make_pool = partial(
        fill,
        plan,
        PitchView(Places(frame), plan, pitches, character),
        style.pitch,
        count=count,
        temperature=temperature(settings),
        leanings=leanings(plan, settings, pitches),
        pulse=pulse,
    )
    return PoolSampler(
        plan, make_pool, lambda line: 0 if model is None else blemishes(line, model, pitches)
    )


def rhythm_sampler(
    plan: Plan, frame: Melody, style: Style, settings: GenerationSettings, pulse: Callable[[], None]
) -> PoolSampler:
    make_pool = partial(
        fill,
        plan,
        RhythmView(Places(frame), plan, np.array(frame.pitches)),
        style.rhythm,
        count=POOL,
        temperature=temperature(settings),
        leanings=leanings(plan, settings),
        pulse=pulse,
    )
    return PoolSampler(plan, make_pool, lambda line: 0)
