"""The analysis as a whole: a melody in, its two structures out."""

from collections.abc import Callable
from functools import lru_cache, partial

from ..music.melody import Melody
from .covering import by_interest, by_length, cover
from .decisions import NO_DECISIONS, Decisions
from .labels import melodic_label, rhythmic_label
from .lines import lines_of
from .nesting import nested_patterns
from .placing import Guidance, guidance
from .settings import AnalysisSettings, Covering
from .structure import SHORTEST_PATTERN, Pattern, Structure
from .surface import Surface
from .tree import tree_of
from .viewpoints import DURATION, looseness

_DEFAULTS = AnalysisSettings()


def analyse(
    melody: Melody, settings: AnalysisSettings = _DEFAULTS, decisions: Decisions = NO_DECISIONS
) -> Structure:
    """Recent work is cached, so a call that changes only a threshold is cheaper."""
    surface = Surface.of(melody)
    enabled = set(settings.viewpoints)
    melodic = tuple(sorted(enabled - {DURATION.name}, key=looseness))
    rhythmic = tuple(enabled & {DURATION.name})
    limits = max(settings.min_length, SHORTEST_PATTERN), settings.max_depth, settings.covering
    on_melody, on_rhythm = (guidance(melody, surface, decisions, rhythmic=r) for r in (False, True))
    return Structure(
        _patterns(surface, melodic, melodic_label, on_melody, settings.melodic_threshold, *limits),
        _patterns(
            surface, rhythmic, rhythmic_label, on_rhythm, settings.rhythmic_threshold, *limits
        ),
        tuple(each.pattern for each in (*on_melody.rejections, *on_rhythm.rejections)),
    )


@lru_cache(maxsize=16)
def _patterns(
    surface: Surface,
    names: tuple[str, ...],
    top_label: Callable[[int], str],
    decided: Guidance,
    threshold: float,
    min_length: int,
    max_depth: int,
    covering: Covering,
) -> tuple[Pattern, ...]:
    patterns = [pin.pattern for pin in decided.pins]
    if names and len(surface.pitches) >= 2 * min_length:
        lines = lines_of(surface, names)
        ranking = by_length if covering == Covering.LENGTH else by_interest
        covers = partial(cover, lines, threshold=threshold, min_length=min_length, ranking=ranking)
        patterns = nested_patterns(lines, covers, decided, max(1, max_depth))
    return tree_of(patterns, top_label, decided.labels)
