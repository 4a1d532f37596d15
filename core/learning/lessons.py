"""A tune as the cases that the networks learn from.

With hints, a tune is taught as its own variation: under its own structure, the network must choose
each free note. That is the very task of generating, so sampling needs no correction.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analysis.analyse import analyse
from ..analysis.viewpoints import Ints
from ..generation.form import solver_with_form, with_same_final
from ..generation.natural.character import Character
from ..generation.natural.encoding import View
from ..generation.natural.pitch_view import PitchView
from ..generation.natural.places import Places
from ..generation.natural.rhythm_view import RhythmView
from ..generation.pitch_constraints import pitch_constraints
from ..generation.plan import UNKNOWN, Mask, Plan
from ..generation.rhythm_constraints import rhythm_constraints
from ..generation.settings import GenerationSettings
from ..music.melody import Melody

REACH = 12  # semitones either way, for a note without hints
MOST_PITCHES, MOST_DURATIONS = 2 * REACH + 1, 10
MOST_NOTES = 400  # so that one long piece cannot outweigh a collection


class Cases(NamedTuple):
    context: NDArray[np.int16]  # cases, features
    choices: NDArray[np.int16]  # cases, features, candidates
    allowed: Mask  # cases, candidates
    answers: Ints
    sizes: tuple[int, int]  # how many codes the context and the choices have


class Lesson(NamedTuple):
    pitch: tuple[Cases, ...]
    rhythm: tuple[Cases, ...]


def lesson_of(melody: Melody, *, with_hints: bool) -> Lesson:
    places, line = Places(melody), np.array([*melody.pitches, UNKNOWN])
    previous = np.append(line[0], line[:-2])
    # The first note's window must not give it away.
    previous[0] += len(line) % MOST_PITCHES - REACH
    candidates = previous[:, None] + np.arange(-REACH, REACH + 1)
    slots = np.arange(places.size)
    plain = _cases(PitchView(places), line, slots, candidates, candidates >= 0, MOST_PITCHES)
    if not with_hints or places.size > MOST_NOTES:
        return Lesson((plain,), ())
    random = np.random.default_rng(melody.pitches)
    structure = analyse(melody)
    pitch, rhythm = [plain], []
    if len(set(melody.pitches)) <= MOST_PITCHES:
        palette = np.unique(melody.pitches)
        settings = GenerationSettings(pitches=frozenset(melody.pitches))
        # Once as it is, and once as users may ask: with notes locked, or with no template.
        for locked in (0, random.choice([0.1, 0.3])):
            ids = frozenset(note.id for note in melody.notes if random.random() < locked)
            constraints = pitch_constraints(melody, structure, replace(settings, locked=ids))
            solver = solver_with_form(constraints, melody, structure)
            plan = Plan(solver if locked else with_same_final(solver))
            character = Character.of(line[:-1]) if not locked or random.random() < 0.6 else None
            view = PitchView(places, plan, palette, character)
            pitch += _planned_cases(plan, view, MOST_PITCHES)
    if len(set(melody.durations)) <= MOST_DURATIONS:
        constraints = rhythm_constraints(melody, structure, GenerationSettings())
        plan = Plan(solver_with_form(constraints, melody, structure))
        rhythm += _planned_cases(plan, RhythmView(places, plan, line[:-1]), MOST_DURATIONS)
    return Lesson(tuple(pitch), tuple(rhythm))


def _planned_cases(plan: Plan, view: View, width: int) -> list[Cases]:
    if not len(plan.free):
        return []
    line = np.append(plan.solver.constraints.reference or (), UNKNOWN)
    allowed = np.concatenate([plan.allowed(line[None], slot) for slot in plan.free.tolist()])
    return [_cases(view, line, plan.free, plan.values[None], allowed, width)]


def _cases(
    view: View, line: Ints, slots: Ints, candidates: Ints, allowed: Mask, width: int
) -> Cases:
    rows = slice(MOST_NOTES)
    candidates, allowed = candidates[rows], allowed[rows]
    context, choices = view.at(line[None], rows, candidates[None])
    is_answer = (candidates == line[slots[rows], None]) & allowed
    teaches = is_answer.any(axis=1) & (allowed.sum(axis=1) > 1)
    spare = (0, width - allowed.shape[1])
    return Cases(
        np.concatenate([view.fixed.codes[:, rows], context.codes[:, 0]])
        .T[teaches]
        .astype(np.int16),
        np.pad(
            choices.codes[:, 0, teaches].astype(np.int16).swapaxes(0, 1), ((0, 0), (0, 0), spare)
        ),
        np.pad(allowed[teaches], ((0, 0), spare)),
        is_answer[teaches].argmax(axis=1),
        (context.size, choices.size),
    )


def joined(parts: list[Cases]) -> Cases:
    context, choices, allowed, answers, sizes = zip(*parts, strict=True)
    return Cases(
        np.concatenate(context),
        np.concatenate(choices),
        np.concatenate(allowed),
        np.concatenate(answers),
        sizes[0],
    )
