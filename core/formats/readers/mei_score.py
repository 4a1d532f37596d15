"""One MEI score, or one of its separate parts: sections, endings and bars."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from fractions import Fraction
from itertools import groupby
from xml.etree.ElementTree import Element

from ...messages import DoinuError, message
from ...music.form import Sign, SignKind
from ...music.limits import check_length
from ...music.omissions import Omission
from ...music.piece import Bar, Part, Piece
from ...music.timeline import Change
from ...music.unfolding import Stretch, form_of_route
from .mei_controls import Controls, tempo_of
from .mei_layer import REPEATS, Layer, Sheet
from .mei_markup import ID, target
from .mei_staff import Staff, label_of
from .movements import form_by_movement
from .values import bar_number, passes_named


def piece_of(score: Element) -> Piece:
    reader = _Score()
    try:
        return reader.piece(reader.read_section(score))
    except (ValueError, ArithmeticError, KeyError):
        raise DoinuError("bar-damaged", bar=reader.bar_name) from None


class _Score:
    def __init__(self) -> None:
        self.bar_name = "1"
        self._sheet = Sheet()
        self._time = Fraction(0)
        self._staves: dict[str, Staff] = {}
        self._for_all: list[Element] = []  # definitions, kept for staves that appear later
        self._keyboards: dict[str, tuple[str, str]] = {}  # a staff's top staff, and their name
        self._layers: dict[tuple[str, int], Layer] = {}
        self._controls: list[tuple[Element, int, str]] = []
        self._tempos: list[Change[float]] = []
        self._routes: dict[str, list[Stretch]] = {}
        self._is_expanded = False

    def read_section(self, section: Element) -> list[Stretch]:
        """Returns the route through it that its expansion lists, or else straight through."""
        start = self._time
        route: list[Stretch] = []
        for tag, group in groupby(section, key=lambda element: element.tag):
            elements = list(group)
            # Music without bars has its staves straight in the section.
            for element in [_as_measure(elements)] if tag == "staff" else elements:
                route += self._read(element)
        if section.tag == "ending":
            passes = passes_named(section.get("label", "")) or passes_named(section.get("n", ""))
            self._sheet.signs.append(Sign(start, SignKind.START_ENDING, passes))
            self._sheet.signs.append(Sign(self._time, SignKind.END_ENDING))
        expansion = section.find("expansion")
        listed = [] if expansion is None else list(map(target, expansion.get("plist", "").split()))
        if listed and self._routes.keys() >= set(listed):
            check_length(bars=sum(len(self._routes[id_]) for id_ in listed))
            route = [stretch for id_ in listed for stretch in self._routes[id_]]
            self._is_expanded = True
        self._routes[section.get(ID, "")] = route
        return route

    def _read(self, element: Element) -> list[Stretch]:
        start = self._time
        match element.tag:
            case "section" | "ending":
                return self.read_section(element)
            case "scoreDef" | "staffDef":
                self._define(element)
            case "measure":
                self._read_measure(element)
        return [(start, self._time)] if self._time > start else []

    def _staff(self, number: str) -> Staff:
        if number not in self._staves:
            staff = self._staves[number] = Staff()
            for definition in self._for_all:
                staff.define(definition, Fraction(0))
        return self._staves[number]

    def _define(self, definition: Element) -> None:
        if definition.tag == "scoreDef":
            self._for_all.append(definition)
            for staff in self._staves.values():
                staff.define(definition, self._time)
            if rate := tempo_of(definition, Staff()):
                self._tempos.append(Change(self._time, rate))
        for staff_definition in definition.iter("staffDef"):
            self._staff(staff_definition.get("n", "1")).define(staff_definition, self._time)
        for group in definition.iter("staffGrp"):
            numbers = [each.get("n", "1") for each in group.iterfind("staffDef")]
            symbols = {each.get("symbol") for each in (group, *group.iterfind("grpSym"))}
            is_named = any(self._staves[number].name for number in numbers)
            if ("brace" in symbols and not is_named) or len(group.findall(".//staffDef")) == 1:
                self._keyboards |= dict.fromkeys(
                    numbers, (next(iter(numbers), ""), label_of(group))
                )

    def _read_measure(self, measure: Element) -> None:
        sheet, start = self._sheet, self._time
        self.bar_name = measure.get("n") or str(len(sheet.bars) + 1)
        for span in measure.iter("tupletSpan"):
            first = span.get("startid") or span.get("plist", "").partition(" ")[0]
            sheet.tuplets[target(first)] = span
        sheet.tuplets.pop("", None)
        for definition in measure.iter("staffDef"):
            self._define(definition)
        layers = list(self._read_layers(measure))
        meter = next((staff.meter for staff in self._staves.values() if staff.meter), None)
        length = max((layer.filled for layer in layers), default=Fraction(0))
        length = length or (meter.bar_length if meter else Fraction(0))
        if not length:
            return
        for layer in layers:
            for rest in layer.bar_rests:
                rest.duration = length
        self._controls += ((control, len(sheet.bars), self.bar_name) for control in measure)
        number = bar_number(measure.get("n"))
        for more in range(max((layer.bar_count for layer in layers), default=1)):
            counted = None if number is None else number + more
            sheet.bars.append(Bar(self._time, length, meter, counted))
            self._time += length
        check_length(bars=len(sheet.bars), quarters=self._time)
        for side, time in (("left", start), ("right", self._time)):
            sheet.signs += (Sign(time, kind) for kind in REPEATS.get(measure.get(side, ""), ()))

    def _read_layers(self, measure: Element) -> Iterator[Layer]:
        for place, element in enumerate(measure.iterfind("staff"), 1):
            number = element.get("n", str(place))
            staff = self._staff(number)
            staff.start_bar()
            for position, written in enumerate(element.iterfind("layer"), 1):
                voice = bar_number(written.get("n")) or position
                if (number, voice) not in self._layers:
                    self._layers[number, voice] = Layer(self._sheet, staff, voice)
                self._layers[number, voice].read(written, self._time)
                yield self._layers[number, voice]

    def piece(self, route: Sequence[Stretch]) -> Piece:
        controls = Controls(self._sheet, self._staves)
        for control, bar, name in self._controls if self._staves else ():
            self.bar_name = name
            if control.tag != "staff":
                controls.apply(control, bar)
        groups: dict[tuple[str, str], list[Staff]] = {}
        for number, staff in self._staves.items():
            groups.setdefault(self._keyboards.get(number, (number, "")), []).append(staff)
        if self._staves and all(staff.is_tablature for staff in self._staves.values()):
            raise DoinuError("mei-tablature")
        signs, length = self._sheet.signs, self._time
        form = form_by_movement(signs, self._sheet.bars, length)
        if self._is_expanded and (listed := form_of_route(route, length, signs)).legs:
            form = listed
        return Piece(
            parts=tuple(_part(name, staves) for (_, name), staves in groups.items()),
            bars=tuple(self._sheet.bars),
            tempos=tuple(sorted(self._tempos + controls.tempos, key=lambda change: change.time)),
            form=form,
        )


def _as_measure(staves: Sequence[Element]) -> Element:
    measure = staves[0].makeelement("measure", {})
    measure.extend(map(deepcopy, staves))
    return measure


def _part(name: str, staves: Sequence[Staff]) -> Part:
    tones = [tone for number, staff in enumerate(staves, 1) for tone in staff.tones(number)]
    chords = (chord for staff in staves for chord in staff.chords)
    omitted = frozenset[Omission]().union(*(staff.omitted for staff in staves))
    return Part(
        staves[0].name or name,
        tuple(sorted(tones, key=lambda tone: tone.onset)),
        keys=tuple(Change(time, key) for time, key in sorted(staves[0].keys.items())),
        chords=tuple(sorted(chords, key=lambda change: change.time)),
        is_drums=Omission.UNPITCHED_NOTES in omitted and not any(t.note.pitch for t in tones),
        warnings=(message("microtones-rounded"),) * any(s.has_microtones for s in staves),
        omitted=omitted,
    )
