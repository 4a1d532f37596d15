"""What the user chose to export or print, as scores."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from ...core.analysis.analyse import analyse
from ...core.analysis.structure import Structure
from ..names import tune_title
from ..state import State, Take, Tune
from .exporting import Score


class Extent(Enum):
    ONE = auto()
    KEPT_AS_FILES = auto()
    BOOKLET = auto()


class Contents(NamedTuple):
    """It holds a state, so later edits don't reach a job that is under way."""

    state: State
    tune: Tune
    extent: Extent
    with_overlay: bool

    @property
    def tunes(self) -> list[Tune]:
        if self.extent is Extent.ONE:
            return [self.tune]
        state = self.state
        opening = [state.template] if state.template and self.extent is Extent.BOOKLET else []
        return [*opening, *sorted(state.kept, key=lambda take: take.number)]

    def score_of(self, tune: Tune) -> Score:
        """May analyse, so it belongs in a job."""
        melody = replace(tune.melody, title=tune_title(self.state, tune))
        return Score(melody, self._structure_of(tune) if self.with_overlay else None)

    def scores(self) -> list[Score]:
        return [self.score_of(tune) for tune in self.tunes]

    def _structure_of(self, tune: Tune) -> Structure:
        if isinstance(tune, Take):
            return tune.structure
        return analyse(tune.melody, self.state.analysis, self.state.decisions)
