"""The settings of analysis and generation in a project file.

The choices are spelled as on the command line, which is fixed too.
"""

from fractions import Fraction
from typing import Annotated, Self

from msgspec import Meta

from ..analysis.settings import AnalysisSettings, Covering
from ..formats.json_records import (
    LARGEST,
    Positive,
    Record,
    Whole,
    key_named,
    key_text,
    require,
)
from ..generation.settings import GenerationSettings, Method, Vary
from ..generation.thesis_settings import MelodicStructure, ThesisSettings

Threshold = Annotated[float, Meta(ge=0, le=LARGEST)]
Share = Annotated[float, Meta(ge=0, le=1)]
Midi = Annotated[int, Meta(ge=0, le=127)]
NGramOrder = Annotated[int, Meta(ge=1, le=5)]

_MELODIC = ("pitch", "int", "intpc", "5pc", "3pc")
MELODIC_NAMES = (*_MELODIC, *(f"{name}+d3pc" for name in _MELODIC))


def check_viewpoint(name: str, known: tuple[str, ...] = (*MELODIC_NAMES, "dur")) -> None:
    require(name in known, f"Expected a viewpoint among {', '.join(known)}")


class AnalysisRecord(Record, frozen=True):
    melodic_threshold: Threshold
    rhythmic_threshold: Threshold
    viewpoints: tuple[str, ...]
    min_length: Positive
    depth: Positive
    covering: Covering

    def __post_init__(self) -> None:
        for name in self.viewpoints:
            check_viewpoint(name)

    @classmethod
    def of(cls, settings: AnalysisSettings) -> Self:
        return cls(
            settings.melodic_threshold,
            settings.rhythmic_threshold,
            settings.viewpoints,
            settings.min_length,
            settings.max_depth,
            settings.covering,
        )

    def restored(self) -> AnalysisSettings:
        return AnalysisSettings(
            melodic_threshold=self.melodic_threshold,
            rhythmic_threshold=self.rhythmic_threshold,
            viewpoints=self.viewpoints,
            min_length=self.min_length,
            max_depth=self.depth,
            covering=self.covering,
        )


class ThesisRecord(Record, frozen=True):
    viewpoint: str
    order: NGramOrder
    rhythm_order: NGramOrder
    structure: MelodicStructure

    def __post_init__(self) -> None:
        check_viewpoint(self.viewpoint, _MELODIC)


class GenerationRecord(Record, frozen=True):
    vary: Vary
    method: Method
    distance: Share
    adventure: Share
    thesis: ThesisRecord
    style: str | None = None
    pitches: tuple[Midi, ...] | None = None
    durations: tuple[Fraction, ...] | None = None
    locked: tuple[Whole, ...] = ()
    selection: tuple[Whole, ...] | None = None
    range: tuple[Midi, Midi] | None = None
    largest_leap: Annotated[int, Meta(ge=1, le=127)] | None = None
    key: str | None = None

    def __post_init__(self) -> None:
        require(all(self.durations or ()), "Expected durations above 0")
        require(not self.range or self.range[0] <= self.range[1], "Expected a range from low up")
        is_name = self.style is None or (0 < len(self.style) < 4096 and "\0" not in self.style)
        require(is_name, "Expected a style's name or file")
        if self.key is not None:
            key_named(self.key)

    @classmethod
    def of(cls, settings: GenerationSettings) -> Self:
        thesis = settings.thesis
        return cls(
            settings.vary,
            settings.method,
            settings.distance,
            settings.adventure,
            ThesisRecord(thesis.viewpoint, thesis.order, thesis.rhythm_order, thesis.structure),
            settings.style,
            None if settings.pitches is None else tuple(sorted(settings.pitches)),
            None if settings.durations is None else tuple(sorted(settings.durations)),
            tuple(sorted(settings.locked)),
            None if settings.selection is None else tuple(sorted(settings.selection)),
            settings.singer_range,
            settings.largest_leap,
            key_text(settings.key) if settings.key else None,
        )

    def restored(self) -> GenerationSettings:
        thesis = self.thesis
        return GenerationSettings(
            vary=self.vary,
            method=self.method,
            style=self.style,
            pitches=None if self.pitches is None else frozenset(self.pitches),
            durations=None if self.durations is None else frozenset(self.durations),
            locked=frozenset(self.locked),
            selection=None if self.selection is None else frozenset(self.selection),
            distance=self.distance,
            adventure=self.adventure,
            singer_range=self.range,
            largest_leap=self.largest_leap,
            key=key_named(self.key) if self.key else None,
            thesis=ThesisSettings(
                thesis.viewpoint, thesis.order, thesis.rhythm_order, thesis.structure
            ),
        )
