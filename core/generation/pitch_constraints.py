"""The constraints on a variation's pitches."""

from ..analysis.structure import Structure
from ..analysis.viewpoints import PITCH
from ..music.melody import Melody
from .constraints import Constraints
from .locks import held_slots, with_held
from .settings import GenerationSettings
from .template_relations import relations_of
from .vocabulary import default_pitches, pitch_vocabulary


def pitch_constraints(
    template: Melody, structure: Structure, settings: GenerationSettings, base: Melody | None = None
) -> Constraints:
    """`base` is the melody being varied, already in the target key; by default the template."""
    base = base or template
    relations = relations_of(template, structure, PITCH)
    allowed = _by_passage(base, pitch_vocabulary(template, settings))
    return Constraints(
        "pitch",
        with_held(allowed, base.pitches, held_slots(base, relations, settings), relations),
        relations,
        reference=base.pitches,
        largest_step=settings.largest_leap,
    )


def _by_passage(melody: Melody, vocabulary: frozenset[int]) -> list[frozenset[int]]:
    """Where the key changes, a passage takes no notes that only another key brought in."""
    if len(melody.keys) == 1:
        return [vocabulary] * len(melody.notes)
    keys = [melody.key_at(onset) for onset in melody.onsets]
    native = {key: set(key.pitch_classes) for key in set(keys)}
    for key, pitch in zip(keys, melody.pitches, strict=True):
        native[key].add(pitch % 12)
    default = default_pitches(melody)
    missing = {pitch % 12 for pitch in default} - {pitch % 12 for pitch in vocabulary}
    by_key = dict.fromkeys(native, vocabulary)
    for key, classes in native.items():
        # A vocabulary that leaves out much of this key's scale is meant for every passage.
        if len(missing & key.pitch_classes) <= 1:
            foreign = {pitch for pitch in default if pitch % 12 not in classes}
            by_key[key] = vocabulary - foreign or vocabulary
    return [by_key[key] for key in keys]
