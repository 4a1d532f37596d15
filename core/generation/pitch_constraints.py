"""The constraints on a variation's pitches."""

from ..analysis.structure import Structure
from ..analysis.viewpoints import PITCH
from ..music.melody import Melody
from ..music.timeline import change_at
from .constraints import Constraints
from .settings import GenerationSettings
from .template_relations import relations_of
from .vocabulary import default_pitches


def pitch_constraints(
    template: Melody, structure: Structure, settings: GenerationSettings
) -> Constraints:
    return Constraints(
        "pitch",
        _allowed(template, settings),
        relations_of(template, structure, PITCH),
        reference=template.pitches,
    )


def _allowed(template: Melody, settings: GenerationSettings) -> tuple[frozenset[int], ...]:
    default = default_pitches(template)
    vocabulary = default if settings.pitches is None else settings.pitches
    keys = [change_at(template.keys, onset).value for onset in template.onsets]
    # Where the key changes, a passage takes no notes that only another key's passages brought in.
    native = {key: set(key.pitch_classes) for key in set(keys)}
    for key, pitch in zip(keys, template.pitches, strict=True):
        native[key].add(pitch % 12)
    by_key = {
        key: vocabulary - {pitch for pitch in default if pitch % 12 not in classes} or vocabulary
        for key, classes in native.items()
    }
    return tuple(by_key[key] for key in keys)
