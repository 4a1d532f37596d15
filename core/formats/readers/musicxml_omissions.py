"""The elements of MusicXML that a melody has no place for."""

from xml.etree.ElementTree import Element

from ...music.omissions import Omission

_PLAYING_MARKS = (
    "technical arpeggiate non-arpeggiate glissando slide pedal spiccato detached-legato scoop plop "
    "doit falloff stress unstress soft-accent delayed-turn delayed-inverted-turn vertical-turn "
    "shake schleifer haydn other-ornament other-articulation"
)
_OMITTED = dict.fromkeys(_PLAYING_MARKS.split(), Omission.PLAYING_MARKS) | {
    "dynamics": Omission.DYNAMICS,
    "wedge": Omission.DYNAMICS,
    "cue": Omission.CUE_NOTES,
    "tremolo": Omission.TREMOLOS,
    "figured-bass": Omission.CHORD_SYMBOLS,
}


def omissions_in(measure: Element) -> set[Omission]:
    return {_OMITTED[element.tag] for element in measure.iter() if element.tag in _OMITTED}
