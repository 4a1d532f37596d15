"""Read MusicXML. Parts are read bar by bar, and then laid on the bars that they share."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, zip_longest
from typing import TypeVar
from xml.etree.ElementTree import Element

from ...messages import DoinuError, message
from ...music.choices import Choices
from ...music.limits import check_length, check_note_count
from ...music.omissions import Omission
from ...music.piece import Bar, Part, Piece, Tone
from ...music.timeline import Change
from ...music.unfolding import form_of_sections
from .movements import form_by_movement
from .musicxml_part import Measure, PartReader
from .values import chosen_tune, sign_in_bar
from .xml_document import root_of

T = TypeVar("T")


def count(data: bytes) -> int:
    return 1


def titles(data: bytes) -> list[str]:
    return [_title(root_of(data))]


def read(data: bytes, tune: int, choices: Choices) -> Piece:
    return piece_of(chosen_tune([root_of(data)], tune))


def piece_of(score: Element, *, empty_bars_rest: bool = True, order: Sequence[str] = ()) -> Piece:
    """`order` names the rehearsal marks of the sections as they are sung."""
    check_note_count(sum(1 for _ in score.iter("note")))
    names = {
        part.get("id"): " ".join(part.findtext("part-name", "").split())
        for part in score.iterfind("part-list/score-part")
    }
    readers = [(names.get(id_, ""), _read_part(measures)) for id_, measures in _parts(score)]
    columns = [
        [measure for measure in column if measure]
        for column in zip_longest(*(reader.measures for _, reader in readers))
    ]
    bars = _bars(columns, empty_bars_rest)
    measured = [(bar, m) for bar, column in zip(bars, columns, strict=True) for m in column]
    length = sum((bar.length for bar in bars), Fraction(0))
    check_length(bars=len(bars), quarters=length)
    signs = [sign_in_bar(sign, bar) for bar, measure in measured for sign in measure.signs]
    sections = _sections(_placed((bar, m.rehearsals) for bar, m in measured), order, length)
    return Piece(
        parts=tuple(_part(name, reader, bars) for name, reader in readers),
        bars=tuple(bar for bar in bars if bar.length),
        tempos=_placed((bar, measure.tempos) for bar, measure in measured),
        form=form_of_sections(sections, signs)
        if sections
        else form_by_movement(signs, bars, length),
        title=_title(score),
        credit=_credit(score),
    )


def _parts(score: Element) -> list[tuple[str | None, list[Element]]]:
    """Each part's id, and the elements that hold its bars."""
    if score.tag == "score-partwise":
        return [(part.get("id"), part.findall("measure")) for part in score.iterfind("part")]
    parts = defaultdict(list)
    for measure in score.iterfind("measure"):
        for part in measure.iterfind("part"):
            parts[part.get("id")].append(part)
            part.attrib.update((k, v) for k, v in measure.items() if k != "id")
    return list(parts.items())


def _read_part(measures: Sequence[Element]) -> PartReader:
    reader = PartReader()
    for number, measure in enumerate(measures, 1):
        try:
            reader.read_measure(measure)
        except (ValueError, ArithmeticError):
            raise DoinuError("bar-damaged", bar=measure.get("number", number)) from None
    return reader


def _bars(columns: Sequence[Sequence[Measure]], empty_bars_rest: bool) -> list[Bar]:
    meters = [next((m.meter for m in column if m.meter), None) for column in columns]
    lengths = [
        max(measure.length for measure in column)
        or (meter.bar_length if meter and empty_bars_rest else Fraction(0))
        for column, meter in zip(columns, meters, strict=True)
    ]
    starts = accumulate(lengths, initial=Fraction(0))
    numbers = (column[0].number for column in columns)
    return [Bar(*values) for values in zip(starts, lengths, meters, numbers, strict=False)]


def _part(name: str, reader: PartReader, bars: Sequence[Bar]) -> Part:
    measured = list(zip(bars, reader.measures, strict=False))
    tones = tuple(
        Tone(bar.start + tone.onset, tone.note, tone.voice, tone.staff, tone.tied)
        for bar, measure in measured
        for tone in sorted(measure.tones, key=lambda tone: tone.onset)
    )
    omitted = reader.omissions()
    return Part(
        name,
        tones,
        keys=_placed((bar, measure.keys) for bar, measure in measured),
        chords=_placed((bar, measure.chords) for bar, measure in measured),
        is_drums=Omission.UNPITCHED_NOTES in omitted and not any(t.note.pitch for t in tones),
        warnings=(message("microtones-rounded"),) * reader.has_microtones,
        omitted=omitted,
    )


def _placed(by_bar: Iterable[tuple[Bar, Sequence[Change[T]]]]) -> tuple[Change[T], ...]:
    placed = (replace(c, time=bar.start + c.time) for bar, changes in by_bar for c in changes)
    return tuple(sorted(placed, key=lambda change: change.time))


def _sections(
    marks: Sequence[Change[str]], order: Sequence[str], length: Fraction
) -> list[tuple[Fraction, Fraction]]:
    labels = {mark.time: mark.value for mark in marks if mark.time < length}
    ends = [*labels, length][1:]
    spans = {labels[start]: (start, end) for start, end in zip(labels, ends, strict=True)}
    if not spans or not spans.keys() <= set(order):
        return []
    # A section may be empty.
    return [(Fraction(0), min(labels)), *(spans[label] for label in order if label in spans)]


def _title(score: Element) -> str:
    paths = ("work/work-title", "movement-title", "credit[credit-type='title']/credit-words")
    # music21 gives an untitled score the name of its file.
    return _first_text(score, paths).removesuffix(".mxl")


def _credit(score: Element) -> str:
    paths = ("creator[@type='composer']", "creator", "source")
    return _first_text(score, (f"identification/{path}" for path in paths))


def _first_text(score: Element, paths: Iterable[str]) -> str:
    texts = (" ".join(score.findtext(path, "").split()) for path in paths)
    return next(filter(None, texts), "")
