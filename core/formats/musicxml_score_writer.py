"""One line of a full score as MusicXML, for the engraver."""

from fractions import Fraction
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from ..notation.staves import FullScore, Staff, WrittenVoice
from ..notation.written import WrittenNote
from .musicxml_note_writer import add_note
from .musicxml_writer import PartWriter
from .xml_elements import add


def system_musicxml(score: FullScore, bars: range) -> str:
    """Each staff is a part without a name."""
    root = Element("score-partwise", version="4.0")
    listing = add(root, "part-list")
    add(add(listing, "part-group", type="start", number=1), "group-symbol", "bracket")
    for number, staff in enumerate(score.staves, 1):
        add(add(listing, "score-part", id=f"P{number}"), "part-name", print_object="no")
        _add_staff(root, staff, bars)
        root[-1].set("id", f"P{number}")
    add(listing, "part-group", type="stop", number=1)
    return tostring(root, encoding="unicode")


def _add_staff(root: Element, staff: Staff, indexes: range) -> None:
    bars = [staff.bar(index) for index in indexes]
    everything = [voice.bar for voices in bars for voice in voices]
    writer = PartWriter(root, staff.clef, everything, _duration)
    for voices in bars:
        elements = writer.add_bar(voices[0].bar)
        measure = root[-1][-1]
        measure.set("implicit", "yes")  # which hides its number: the view numbers every bar
        _add_chords(measure, elements, voices[0], writer.divisions)
        closing = measure.findall("barline[@location='right']")
        for number, (before, voice) in enumerate(pairwise(voices), 2):
            back = sum(map(_duration, before.bar.notes)) * writer.divisions
            add(add(measure, "backup"), "duration", int(back))
            _add_voice(measure, voice, number, writer.divisions)
        measure[:] = [*(child for child in measure if child not in closing), *closing]
    _keep_whole_slurs(root[-1])
    if indexes.start and staff.bar(indexes.start - 1)[0].bar.meter == bars[0][0].bar.meter:
        next(root[-1].iter("time")).set("print-object", "no")


def _keep_whole_slurs(part: Element) -> None:
    """The engraver would join one that leaves the line to a note in another voice."""
    opened: dict[str, tuple[Element, Element]] = {}
    for note in part.iter("note"):
        voice = note.findtext("voice", "")
        for notations in note.findall("notations"):
            for slur in notations.findall("slur"):
                slur.set("number", voice)
                if slur.get("type") == "start":
                    opened[voice] = notations, slur
                elif opened.pop(voice, None) is None:
                    notations.remove(slur)
    for notations, slur in opened.values():
        notations.remove(slur)


def _add_voice(measure: Element, voice: WrittenVoice, number: int, divisions: int) -> None:
    first, bar = len(measure), voice.bar
    elements = [add_note(measure, n, bar.meter, _duration(n), divisions) for n in bar.notes]
    _add_chords(measure, elements, voice, divisions)
    for element in measure[first:]:
        for stated in element.iter("voice"):
            stated.text = str(number)
        if element.find("rest") is not None:
            element.set("print-object", "no")


def _add_chords(measure: Element, tops: list[Element], voice: WrittenVoice, divisions: int) -> None:
    for top, below in zip(tops, voice.below, strict=True):
        for note in below:
            element = add_note(
                Element("measure"), note, voice.bar.meter, _duration(note), divisions
            )
            element.insert(0, Element("chord"))
            for notations in element.findall("notations"):
                notations[:] = notations.findall("tied")  # the top note has the tuplet's bracket
            measure.insert(list(measure).index(top) + 1, element)


def _duration(note: WrittenNote) -> Fraction:
    return note.figure.apparent_duration
