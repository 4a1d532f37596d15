"""Whether variations keep their relations, form, locks and vocabularies, by the checker."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from random import Random

from benchmarks.checker import Json, collapses, faults, moved_locks
from doinu.cli.notes import as_json
from doinu.core.generation.settings import GenerationSettings, Vary
from doinu.core.generation.variation import Variation
from doinu.core.music.extraction import Reading
from doinu.core.music.melody import Melody

from .sets import Template
from .trial import Outcome

Check = Callable[[Template, Variation], list[str]]
_LOCKED_SHARE = 0.2


def with_random_locks(
    melody: Melody, settings: GenerationSettings, seed: int
) -> GenerationSettings:
    notes = Random(seed).sample(melody.notes, round(_LOCKED_SHARE * len(melody.notes)))
    return replace(settings, vary=list(Vary)[seed % 3], locked=frozenset(note.id for note in notes))


def with_edited_vocabulary(
    melody: Melody, settings: GenerationSettings, seed: int
) -> GenerationSettings:
    """One pitch or duration of the template's is taken away, and a new one added."""
    random = Random(seed)
    if seed % 2:
        durations = {*melody.durations, min(melody.durations) / 2}
        commonest = Counter(melody.durations).most_common(1)[0][0]
        durations.remove(random.choice(sorted(durations - {commonest})))
        return replace(settings, vary=Vary.RHYTHM, durations=frozenset(durations))
    pitches = _scale(melody, max(melody.pitches) + 2) - {random.choice(melody.pitches)}
    return replace(settings, vary=Vary.MELODY, pitches=frozenset(pitches))


def broken_rules(template: Template, variation: Variation) -> list[str]:
    melody, settings = template.melody, variation.settings
    before, after = _json(melody), _json(variation.melody)
    locked = [index for index, note in enumerate(melody.notes) if note.id in settings.locked]
    found = faults(
        before,
        asdict(template.structure),
        after,
        settings.vary,
        pitches=settings.pitches or _scale(melody, max(melody.pitches)),
        durations=set(map(float, settings.durations or melody.durations)),
    )
    return found + moved_locks(before, after, locked)


def broken_form(template: Template, variation: Variation) -> list[str]:
    melody = template.melody
    structure = asdict(template.structure)
    return collapses(_json(melody), structure, _json(variation.melody), melody.phrases)


def kept(outcomes: Iterable[Outcome], check: Check) -> str:
    found = [
        check(batch.template, variation)
        for outcome in outcomes
        for batch in outcome.batches
        for variation in batch.variations
    ]
    kinds = Counter(kind for some in found for kind in {fault.split()[0] for fault in some})
    return with_counts(f"{found.count([])} of {len(found)}", kinds)


def with_counts(figure: str, counts: Counter[str]) -> str:
    listed = ", ".join(f"{name} {count}" for name, count in counts.most_common())
    return f"{figure} ({listed})" if counts else figure


def _scale(melody: Melody, highest: int) -> set[int]:
    classes = {each for change in melody.keys for each in change.value.pitch_classes}
    compass = range(min(melody.pitches), highest + 1)
    return {*melody.pitches, *(pitch for pitch in compass if pitch % 12 in classes)}


def _json(melody: Melody) -> Json:
    return as_json(Reading(melody, ()))
