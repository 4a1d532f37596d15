"""Note-level labels as a melodic structure (Goienetxea 2019, section 2.3.2)."""

from dataclasses import replace

from ...analysis.viewpoints import PITCH, THREE_POINT_CONTOUR
from ...messages import DoinuError, message
from ..constraints import Constraints, Contrast, Line, Relation
from ..settings import GenerationSettings
from ..thesis_settings import MelodicStructure

X = None  # the label that matches any note


def note_labels(pitches: Line, *, reduced: bool) -> list[int | None]:
    """A number for each different pitch. Reduction keeps the ends and where the contour changes."""
    contour = THREE_POINT_CONTOUR.sequence(pitches).tolist()
    numbers: dict[int, int] = {}
    return [
        X if reduced and before == after else numbers.setdefault(pitch, len(numbers))
        for pitch, before, after in zip(
            pitches, ["start", *contour], [*contour, "end"], strict=False
        )
    ]


def with_thesis_structure(constraints: Constraints, settings: GenerationSettings) -> Constraints:
    """Pitch constraints, with labels in place of the unpinned patterns if the settings ask."""
    structure = settings.thesis.structure
    if structure == MelodicStructure.PATTERNS or not constraints.reference:
        return constraints
    labels = note_labels(
        constraints.reference, reduced=structure == MelodicStructure.REDUCED_LABELS
    )
    slots_of: dict[int, list[int]] = {}
    for slot, label in enumerate(labels):
        if label is not X:
            slots_of.setdefault(label, []).append(slot)
    # The solver would need a long search to learn this.
    pitches = frozenset().union(*set(constraints.allowed))
    if 0 < len(pitches) < len(slots_of):
        raise DoinuError("too-few-pitches-for-labels", labels=len(slots_of), pitches=len(pitches))
    origin = message("note-labels")
    kept = (
        each for each in constraints.relations if each.is_pinned or each.origin.code == "repeat"
    )
    alike = (Relation(PITCH, tuple(slots), 1, origin) for slots in slots_of.values())
    different = Contrast(tuple(slots[0] for slots in slots_of.values()), 1, origin)
    return replace(constraints, relations=(*kept, *alike), contrasts=(different,), shifts=())
