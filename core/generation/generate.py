"""From a template and its structure to a batch of variations."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from random import Random

from ..analysis.structure import Structure
from ..analysis.viewpoints import DURATION, PITCH
from ..messages import DoinuError, Message, message
from ..music.melody import Melody
from ..progress import Progress, unwatched
from ..styles.style import load_style
from .appraisal import changed_notes, suited_style, surprise
from .constraints import Line
from .mending import broken_pins, labels_of
from .realise import realise
from .settings import GenerationSettings, Vary
from .stages import Brief, PitchStage, RhythmStage
from .supply import Draw, Sampler, Supply
from .target import retargeted
from .variation import Variation

UNCHANGED = Draw(())


def generate(
    template: Melody,
    structure: Structure,
    settings: GenerationSettings,
    *,
    count: int,
    seed: int,
    base: Melody | None = None,
    progress: Progress = unwatched,
) -> Iterator[Variation | Message]:
    """Distinct variations as they are made, then any notices.

    `base` is an earlier variation to start from, in place of the template. A smaller batch is the
    start of a larger one with the same seed.
    """
    if not template.notes:
        raise DoinuError("nothing-to-vary")
    settings = replace(settings, style=settings.style or suited_style(template))
    style, base = load_style(str(settings.style)), retargeted(base or template, settings)
    made: set[tuple[Line, Line]] = set()
    brief = Brief(template, structure, base, settings, style, lambda: progress(len(made), count))
    rhythms = None if settings.vary is Vary.MELODY else RhythmStage(brief)
    melodies = None if settings.vary is Vary.RHYTHM else PitchStage(brief)

    for number in range(1, count + 1):
        brief.pulse()
        pairs = _candidates(base, rhythms, melodies, Random(f"{seed}/{number}"))
        new = (
            p for p in pairs if p != (UNCHANGED, UNCHANGED) and (p[0].line, p[1].line) not in made
        )
        if (pair := next(new, None)) is None:
            break
        rhythm, pitches = pair
        made.add((rhythm.line, pitches.line))
        melody = realise(base, pitches.line or base.pitches, _durations(base, rhythms, rhythm))
        traces = {"duration": rhythm.trace, "pitch": pitches.trace}
        yield Variation(
            melody,
            seed,
            settings,
            number,
            changed_notes(template, melody),
            surprise(melody, style),
            {attribute: trace for attribute, trace in traces.items() if trace},
        )
    progress(count, count)

    if count and not made:
        raise _no_variation(settings, [each.supply for each in (melodies, rhythms) if each])
    if len(made) < count:
        yield message("fewer-variations", found=len(made), asked=count)
    if rhythms and not rhythms.supply.given:
        yield message("rhythm-kept")
    if melodies and not melodies.supply.given:
        yield message("melody-kept")
    for stage, exact, code in (
        (rhythms, DURATION, "pin-needs-new-rhythm"),
        (melodies, PITCH, "pin-needs-new-melody"),
    ):
        if stage is None and (broken := broken_pins(base, structure, exact)):
            yield message(code, labels=labels_of(broken))
    if melodies and settings.singer_range:
        low, high = settings.singer_range
        allowed = melodies.supply.solver.constraints.allowed
        if outside := sum(not low <= max(pitches) <= high for pitches in allowed):
            yield message("held-outside-range", count=outside)


def _candidates(
    base: Melody, rhythms: RhythmStage | None, melodies: PitchStage | None, random: Random
) -> Iterator[tuple[Draw, Draw]]:
    """Fresh lines where a stage still has some, or else those that it gave before."""

    def options(supply: Supply, sampler: Sampler) -> Sequence[Draw]:
        draw = supply.fresh(sampler, random)
        return [draw] if draw else random.sample(supply.given, len(supply.given)) or [UNCHANGED]

    timings = options(rhythms.supply, rhythms.sampler) if rhythms else [UNCHANGED]
    durations = _durations(base, rhythms, timings[0])
    tunes = options(melodies.supply, melodies.sampler_for(durations)) if melodies else [UNCHANGED]
    return product(timings, tunes)


def _durations(base: Melody, rhythms: RhythmStage | None, draw: Draw) -> tuple[Fraction, ...]:
    return rhythms.durations(draw.line) if rhythms and draw.line else base.durations


def _no_variation(settings: GenerationSettings, supplies: Sequence[Supply]) -> DoinuError:
    solver = supplies[0].solver
    if settings.locked or settings.selection is not None:
        return DoinuError("nothing-free")
    if len(solver.bonds.values) == 1:
        return DoinuError(f"one-{solver.constraints.attribute}-allowed")
    return DoinuError(f"no-other-{settings.vary}")
