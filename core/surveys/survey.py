"""How well patterns explain a collection, with and without contours.

After Goienetxea (2019), tables 2.2 and 2.3.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from statistics import fmean

from ..analysis.analyse import analyse
from ..analysis.measures import compression, coverage
from ..analysis.settings import AnalysisSettings
from ..analysis.structure import Structure
from ..analysis.viewpoints import (
    DURATION,
    FIVE_POINT_CONTOUR,
    THREE_POINT_CONTOUR,
    linked_viewpoints,
)
from ..formats.folders import Contents, Found, read_folder
from ..music.choices import SKYLINE, Skyline
from ..music.melody import Melody
from ..progress import Progress, unwatched


@dataclass(frozen=True)
class Fit:
    """How well a melodic structure explains a tune."""

    coverage: float
    compression: float  # bits a note


@dataclass(frozen=True)
class TuneSurvey:
    melody: Melody
    structure: Structure  # under the settings as given
    with_contours: Fit
    without_contours: Fit
    rhythmic_coverage: float

    @property
    def uses_contours(self) -> bool:
        """At the top level, which alone counts in coverage and compression."""
        return any(_is_contour(pattern.viewpoint) for pattern in self.structure.melodic)


Survey = Contents[TuneSurvey]


@dataclass(frozen=True)
class Means:
    """A row of the thesis's tables."""

    only_contour_tunes: bool  # those whose structure uses a contour, rather than all
    with_contours: bool
    tunes: int
    coverage: float
    compression: float
    uncovered: int  # tunes without a melodic pattern


def survey_folder(
    folder: Path,
    settings: AnalysisSettings,
    progress: Progress = unwatched,
    part: int | Skyline = SKYLINE,
) -> Survey:
    return read_folder(folder, partial(_survey_tune, settings), progress, part)


def summary(survey: Survey) -> list[Means]:
    """Two rows for all the tunes, and two for those that use contours if any do."""
    everything = list(survey.tunes.values())
    groups = {False: everything, True: [tune for tune in everything if tune.uses_contours]}
    return [
        _means(tunes, only_contour_tunes, with_contours)
        for only_contour_tunes, tunes in groups.items()
        for with_contours in (False, True)
        if tunes
    ]


def _means(tunes: Sequence[TuneSurvey], only_contour_tunes: bool, with_contours: bool) -> Means:
    fits = [tune.with_contours if with_contours else tune.without_contours for tune in tunes]
    return Means(
        only_contour_tunes,
        with_contours,
        len(fits),
        fmean(fit.coverage for fit in fits),
        fmean(fit.compression for fit in fits),
        sum(not fit.coverage for fit in fits),
    )


def _survey_tune(settings: AnalysisSettings, found: Found) -> TuneSurvey:
    melody = found.melody
    structure = analyse(melody, settings)
    exact = (n for n in settings.viewpoints if n != DURATION.name and not _is_contour(n))
    plain = analyse(melody, replace(settings, viewpoints=tuple(exact), max_depth=1))
    rhythmic = coverage(melody, structure.rhythmic)
    return TuneSurvey(melody, structure, _fit(melody, structure), _fit(melody, plain), rhythmic)


def _fit(melody: Melody, structure: Structure) -> Fit:
    return Fit(coverage(melody, structure.melodic), compression(melody, structure))


def _is_contour(viewpoint: str) -> bool:
    return linked_viewpoints(viewpoint)[0] in (FIVE_POINT_CONTOUR, THREE_POINT_CONTOUR)
