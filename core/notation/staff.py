"""Pitches on the staff: the clef, and the accidentals that have to be shown."""

from collections import Counter

from ..music.key import Key
from ..music.melody import Melody
from ..music.pitch import Pitch
from .written import Clef

_STEPS_WITHOUT_LEDGER = 5  # from the middle line
# In steps beyond the staff, a note: how much a clef must save to be worth leaving the treble.
_RELUCTANCE = {Clef.TREBLE: 0.0, Clef.TENOR: 1.5, Clef.BASS: 1.7}


def clef_for(melody: Melody) -> Clef:
    pitches = Counter(event.pitch for event in melody.events if event.pitch)

    def awkwardness(clef: Clef) -> float:
        beyond = sum(
            count * max(0, abs(pitch.staff_step - clef.value) - _STEPS_WITHOUT_LEDGER)
            for pitch, count in pitches.items()
        )
        return beyond + _RELUCTANCE[clef] * pitches.total()

    return min(Clef, key=awkwardness)


class Accidentals:
    """Follows the accidentals in force through one bar."""

    def __init__(self, *, restate: bool) -> None:
        # A free bar can run over several lines, so its accidentals last only for repeated notes.
        self._restate = restate
        self._in_force: dict[int, int | None] = {}
        self._key: Key | None = None
        self._previous: Pitch | None = None

    def shows(self, pitch: Pitch, key: Key, *, tied: bool = False) -> bool:
        if key != self._key:
            self._key, self._in_force = key, {}
        step, foreign = pitch.staff_step, pitch.fifths not in key.scale
        if tied:
            if foreign and step not in self._in_force:
                self._in_force[step] = None  # held over the barline: whatever follows needs a sign
            return False
        needed = self._in_force[step] != pitch.alter if step in self._in_force else foreign
        restated = self._restate and foreign and pitch != self._previous
        self._in_force[step], self._previous = pitch.alter, pitch
        return needed or restated
