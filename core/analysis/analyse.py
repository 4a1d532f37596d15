"""The analysis as a whole: a melody in, its two structures out."""

from collections.abc import Callable
from functools import lru_cache
from string import ascii_uppercase

from ..music.melody import Melody
from .covering import by_interest, by_length
from .lines import lines_of
from .nesting import nested_patterns
from .settings import AnalysisSettings, Covering
from .structure import Pattern, Structure
from .surface import Surface
from .viewpoints import DURATION, MELODIC, linked_viewpoints

_RHYTHM_LETTER = "R"
_MELODY_LETTERS = ascii_uppercase.replace(_RHYTHM_LETTER, "")
_SHORTEST_PATTERN = 2  # notes
_DEFAULTS = AnalysisSettings()


def analyse(melody: Melody, settings: AnalysisSettings = _DEFAULTS) -> Structure:
    """Recent work is cached, so a call that changes only a threshold is cheaper."""
    surface = Surface.of(melody)
    enabled = set(settings.viewpoints)
    melodic = tuple(sorted(enabled - {DURATION.name}, key=_looseness))
    rhythmic = tuple(enabled & {DURATION.name})
    limits = max(settings.min_length, _SHORTEST_PATTERN), settings.max_depth, settings.covering
    return Structure(
        _patterns(surface, melodic, _melodic_label, settings.melodic_threshold, *limits),
        _patterns(surface, rhythmic, _rhythmic_label, settings.rhythmic_threshold, *limits),
    )


@lru_cache(maxsize=16)
def _patterns(
    surface: Surface,
    names: tuple[str, ...],
    top_label: Callable[[int], str],
    threshold: float,
    min_length: int,
    max_depth: int,
    covering: Covering,
) -> tuple[Pattern, ...]:
    if not names or len(surface.pitches) < 2 * min_length:
        return ()
    return nested_patterns(
        lines_of(surface, names),
        top_label,
        threshold=threshold,
        min_length=min_length,
        max_depth=max_depth,
        ranking=by_length if covering == Covering.LENGTH else by_interest,
    )


def _looseness(name: str) -> tuple[int, int]:
    viewpoint, *links = linked_viewpoints(name)
    return MELODIC.index(viewpoint), -len(links)


def _melodic_label(index: int) -> str:
    """A to Z, then AA, AB and so on."""
    rounds, letter = divmod(index, len(_MELODY_LETTERS))
    return (_melodic_label(rounds - 1) if rounds else "") + _MELODY_LETTERS[letter]


def _rhythmic_label(index: int) -> str:
    return f"{_RHYTHM_LETTER}{index + 1}"
