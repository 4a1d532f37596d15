"""The natural method, set up to fill a plan with pitches or with durations."""

from collections.abc import Callable

import numpy as np

from ...analysis.viewpoints import Ints
from ...music.melody import Melody
from ...styles.accent import leaning
from ...styles.chooser import Floats
from ...styles.style import Style
from ..plan import Plan
from ..settings import GenerationSettings
from .blemishes import LONGEST_PLAIN_RUN, pitch_blemishes, rhythm_blemishes
from .character import Character
from .figures import Strangeness
from .particles import Filler
from .pitch_view import PitchView
from .places import Places
from .pool import Source
from .rhythm_view import RhythmView
from .seams import Roughness
from .steering import leanings, steered, straying, temperature

DRONING = 8  # nats against one more equal pitch, after as many as the template ever has


def pitch_source(
    plan: Plan,
    frame: Melody,
    palette: frozenset[int],
    style: Style,
    settings: GenerationSettings,
    pulse: Callable[[], None],
) -> Source:
    """`frame` gives the rhythm, keys and phrases, and `palette` the pitches to favour."""
    pitches, reference = np.array(sorted(palette)), plan.solver.constraints.reference
    model = np.array(reference) if reference else None
    character = None if model is None else steered(Character.of(model), settings)
    places = Places(frame)
    view = PitchView(places, plan, pitches, character if style.accent is None else None)
    fixed, roughness = leanings(plan, settings, pitches), Roughness(plan)
    longest_run = max(LONGEST_PLAIN_RUN, character.longest_run if character else 0)

    def lean(lines: Ints, slot: int) -> Floats:
        total: Floats = fixed[slot] - roughness(lines, slot)
        if style.accent is not None and slot >= 2:
            total = total + leaning(style.accent, lines, slot, plan.values)
        if slot >= longest_run:
            total -= DRONING * (lines[:, slot - longest_run : slot, None] == plan.values).all(
                axis=1
            )
        return total

    return Source(
        Filler(plan, view, style.pitch, temperature(plan, settings), lean, pulse),
        lambda lines: pitch_blemishes(lines, lines[0] if model is None else model, pitches, places),
    )


def rhythm_source(
    plan: Plan, frame: Melody, style: Style, settings: GenerationSettings, pulse: Callable[[], None]
) -> Source:
    places, fixed = Places(frame), leanings(plan, settings)
    view, strangeness = RhythmView(places, plan, np.array(frame.pitches)), Strangeness(plan, places)
    constraints = plan.solver.constraints

    def lean(lines: Ints, slot: int) -> Floats:
        total: Floats = fixed[slot] - strangeness(lines, slot)
        return total

    return Source(
        Filler(plan, view, style.rhythm, temperature(plan, settings), lean, pulse),
        lambda lines: (
            rhythm_blemishes(lines, constraints, places) + straying(lines, plan, settings)
        ),
    )
