"""What the user can do to a structure. Each change gives the decisions to analyse with next.

Changing a discovered pattern in any way pins it.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, pairwise

from ..messages import DoinuError
from ..music.melody import Melody, Span
from .decisions import Decisions, Passage, Pin, Rejection
from .labels import colour_of, melodic_label, rhythmic_label
from .room import Passages
from .structure import SHORTEST_PATTERN, Pattern, Structure, is_rhythmic, walk
from .viewpoints import looseness

LONGEST_LABEL = 40  # characters


@dataclass(frozen=True)
class Revision:
    melody: Melody
    structure: Structure  # as analysed with the decisions
    decisions: Decisions

    @cached_property
    def patterns(self) -> dict[str, Pattern]:
        return self.structure.by_label()

    def pinned(self, label: str) -> Decisions:
        return _with(self.decisions, self._pin(label))

    def unpinned(self, label: str) -> Decisions:
        return replace(
            self.decisions, pins=tuple(p for p in self.decisions.pins if p.label != label)
        )

    def rejected(self, label: str) -> Decisions:
        pin = self._pin(label)
        rejection = Rejection(label, pin.viewpoint, pin.passages, pin.depth)
        return replace(self.unpinned(label), rejections=(*self.decisions.rejections, rejection))

    def restored(self, rejection: Rejection) -> Decisions:
        others = tuple(each for each in self.decisions.rejections if each != rejection)
        return replace(self.decisions, rejections=others)

    def renamed(self, label: str, name: str) -> Decisions:
        """It keeps its colour."""
        name = " ".join(name.split())
        if name == label:
            return self.decisions
        if not 0 < len(name) <= LONGEST_LABEL:
            raise DoinuError("label-length", most=LONGEST_LABEL)
        if name in self._labels:
            raise DoinuError("label-taken", label=name)
        pin = replace(self._pin(label), label=name, colour=colour_of(self.patterns[label]))
        return _with(self.unpinned(label), pin)

    def recoloured(self, label: str, colour: int) -> Decisions:
        return _with(self.decisions, replace(self._pin(label), colour=colour))

    def related_by(self, label: str, viewpoint: str) -> Decisions:
        """Discovered children that would keep it from being any looser are loosened with it."""
        pattern = self.patterns[label]
        self._check(label, viewpoint, pattern.occurrences)
        decisions = _with(self.decisions, replace(self._pin(label), viewpoint=viewpoint))
        if is_rhythmic(viewpoint) != is_rhythmic(pattern.viewpoint):
            depth = self._depth(label, viewpoint, pattern.occurrences)
            return _with(decisions, replace(self._pin(label), viewpoint=viewpoint, depth=depth))
        if looseness(viewpoint) > looseness(pattern.viewpoint):
            for child in self._descendants(label):
                if not child.pinned and looseness(child.viewpoint) < looseness(viewpoint):
                    pin = replace(self._pin(child.label), viewpoint=viewpoint)
                    decisions = _with(decisions, pin)
        return decisions

    def resized(self, label: str, start_by: int, stop_by: int) -> Decisions:
        """The ends of every occurrence move right by so many notes."""
        spans = self.patterns[label].occurrences
        return self._moved(label, [(start + start_by, stop + stop_by) for start, stop in spans])

    def without_occurrence(self, label: str, span: Span) -> Decisions:
        return self._moved(label, [s for s in self.patterns[label].occurrences if s != span])

    def with_occurrences(self, label: str, starts: Iterable[int]) -> Decisions:
        pattern = self.patterns[label]
        added = ((start, start + pattern.length) for start in starts)
        return self._moved(label, sorted([*pattern.occurrences, *added]))

    def declared(self, spans: Sequence[Span], viewpoint: str) -> Decisions:
        """A new pin, unless a pattern of that structure has the very same passages."""
        same = (
            pattern.label
            for pattern in self._family(viewpoint).by_label().values()
            if pattern.occurrences == tuple(spans)
        )
        if label := next(same, None):
            return self.related_by(label, viewpoint)
        namer = rhythmic_label if is_rhythmic(viewpoint) else melodic_label
        family = self._family(viewpoint)
        names = map(namer, count(len(family.melodic + family.rhythmic)))
        label = next(name for name in names if name not in self._labels)
        self._check(label, viewpoint, spans)
        depth = self._depth(label, viewpoint, spans)
        return _with(self.decisions, Pin(label, viewpoint, self._ids(spans), depth=depth))

    @cached_property
    def _labels(self) -> set[str]:
        decided: tuple[Pin | Rejection, ...] = (*self.decisions.pins, *self.decisions.rejections)
        return {*self.patterns, *(each.label for each in decided)}

    def _pin(self, label: str) -> Pin:
        pattern = self.patterns[label]
        if pattern.pinned:
            return next(pin for pin in self.decisions.pins if pin.label == label)
        depth = self._depth(label, pattern.viewpoint, pattern.occurrences)
        return Pin(label, pattern.viewpoint, self._ids(pattern.occurrences), pattern.colour, depth)

    def _moved(self, label: str, spans: Sequence[Span]) -> Decisions:
        pin = self._pin(label)
        self._check(label, pin.viewpoint, spans)
        depth = self._depth(label, pin.viewpoint, spans)
        return _with(self.decisions, replace(pin, passages=self._ids(spans), depth=depth))

    def _check(self, label: str, viewpoint: str, spans: Sequence[Span]) -> None:
        lengths = {stop - start for start, stop in spans}
        if len(spans) < 2:
            raise DoinuError("too-few-passages")
        if len(lengths) > 1:
            raise DoinuError("unequal-passages", shortest=min(lengths), longest=max(lengths))
        if min(lengths) < SHORTEST_PATTERN:
            raise DoinuError("passage-too-short", least=SHORTEST_PATTERN)
        if spans[0][0] < 0 or spans[-1][1] > len(self.melody.notes):
            raise DoinuError("passage-past-the-end", label=label)
        if any(stop > start for (_, stop), (start, _) in pairwise(spans)):
            raise DoinuError("passages-overlap", label=label)
        passages = Passages(tuple(start for start, _ in spans), min(lengths))
        for other in self._family(viewpoint).by_label().values():
            if other.pinned and other.label != label and _cross(passages, other.occurrences):
                raise DoinuError("pins-cross", label=other.label)

    def _depth(self, label: str, viewpoint: str, spans: Sequence[Span]) -> int:
        """How many levels of other patterns enclose any of the spans."""

        def levels(patterns: Iterable[Pattern]) -> int:
            enclosing = (
                pattern
                for pattern in patterns
                if pattern.label != label
                and any(a <= c and d <= b for a, b in pattern.occurrences for c, d in spans)
            )
            return max((1 + levels(pattern.children) for pattern in enclosing), default=0)

        family = self._family(viewpoint)
        return levels(family.melodic + family.rhythmic)

    def _family(self, viewpoint: str) -> Structure:
        unwanted = "melodic" if is_rhythmic(viewpoint) else "rhythmic"
        return replace(self.structure, **{unwanted: ()})

    def _descendants(self, label: str) -> Iterator[Pattern]:
        for pattern, _ in walk(self.structure.melodic):
            if pattern.label == label:
                yield from (child for child, _ in walk(pattern.children))

    def _ids(self, spans: Iterable[Span]) -> tuple[Passage, ...]:
        notes = self.melody.notes
        return tuple(tuple(note.id for note in notes[start:stop]) for start, stop in spans)


def _with(decisions: Decisions, pin: Pin) -> Decisions:
    """In place of the pin of that label, or else last."""
    pins = {each.label: each for each in (*decisions.pins, pin)}
    return replace(decisions, pins=tuple(pins.values()))


def _cross(passages: Passages, spans: Iterable[Span]) -> bool:
    """Whether any two overlap without one lying inside the other."""
    return any(
        (origin - start) * (origin + passages.length - stop) > 0
        for start, stop in spans
        for origin in passages.meeting(start, stop)
    )
