"""Checks the pattern overlay of real tunes, at two widths, against what is really drawn.

Notes, ties and words are read afresh from each line's SVG, and ink from pixels, so the view's own
record of where its notes stand is never consulted.
"""

import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element, fromstring

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QTransform
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from benchmarks.tunes import benchmark_tunes
from doinu.core.analysis.analyse import analyse
from doinu.core.analysis.structure import Structure, walk
from doinu.core.music.melody import Melody
from doinu.gui.score.bands import Band
from doinu.gui.score.painting import label_font, label_of
from doinu.gui.score.sheet import Placed
from doinu.gui.score.view import ScoreView

WIDTHS = (640, 1300)
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_INKED = 200  # darker than this, on white


class Notehead(NamedTuple):
    note: int  # its index in the melody
    box: QRectF


class Page:
    """One line as its SVG has it, in the view's coordinates."""

    def __init__(self, placed: Placed) -> None:
        self.renderer = QSvgRenderer(placed.line.page)
        self.box = placed.line.page_box.translated(0, placed.y)
        self._root = fromstring(placed.line.page)
        factor = self.box.width() / self.renderer.viewBoxF().width()
        margin = _NUMBER.findall(self._groups("page-margin")[0].attrib["transform"])
        self._to_view = QTransform.fromTranslate(self.box.left(), self.box.top())
        self._to_view.scale(factor, factor).translate(*map(float, margin))

    def _groups(self, kind: str) -> list[Element]:
        return self._root.findall(f".//{{*}}g[@class='{kind}']")

    def noteheads(self) -> Iterator[tuple[QRectF, bool]]:
        """Each head but those of grace notes, and whether a tie leaves it."""
        heads = [
            self._to_view.mapRect(self.renderer.boundsOnElement(head.attrib["id"]))
            for head in self._groups("notehead")
            if "scale(0.72" in head[0].attrib["transform"]
        ]
        ties = [
            self._to_view.map(QPointF(*map(float, _NUMBER.findall(path.attrib["d"])[:2]))).x()
            for tie in self._groups("tie")
            for path in tie
        ]
        limits = [head.left() for head in heads[1:]] + [self.box.right()]
        for head, limit in zip(heads, limits, strict=False):
            yield head, any(head.left() <= start < limit for start in ties)

    def words(self) -> Iterator[QRectF]:
        for text in (text for syl in self._groups("syl") for text in syl.findall("{*}text")):
            font = QFont(text.attrib["font-family"])
            font.setPixelSize(int(text.attrib["font-size"].removesuffix("px")))
            box = QFontMetricsF(font).tightBoundingRect("".join(text.itertext()))
            at = QPointF(float(text.attrib["x"]), float(text.attrib["y"]))
            yield self._to_view.mapRect(box.translated(at))


def check(melody: Melody, structure: Structure, width: int) -> tuple[int, list[str]]:
    """How many bands were drawn, and the faults."""
    view = ScoreView()
    palette = view.palette()
    palette.setColor(palette.ColorRole.Base, QColor("white"))
    palette.setColor(palette.ColorRole.Text, QColor("black"))
    view.setPalette(palette)
    view.resize(width, 0)
    view.set_melody(melody)
    view.set_structure(structure)
    lines = view.lines()
    pages = [Page(placed) for placed, _ in lines]
    bands = [[_moved(band, placed.y) for band in on_line] for placed, on_line in lines]
    every_band = [band for on_line in bands for band in on_line]
    faults = [
        *_span_faults(melody, structure, pages, bands),
        *_nesting_faults(structure, every_band),
        *_label_faults(every_band, view.font().family()),
        *_pixel_faults(view.grab().toImage(), pages, every_band),
        *_word_faults(pages),
    ]
    return len(every_band), faults


def _moved(band: Band, y: float) -> Band:
    return band._replace(box=band.box.translated(0, y), label_row=band.label_row.translated(0, y))


def _span_faults(
    melody: Melody, structure: Structure, pages: Sequence[Page], bands: Sequence[Sequence[Band]]
) -> Iterator[str]:
    lines: list[list[Notehead]] = []
    count = 0
    for page in pages:
        lines.append([])
        for box, is_tied_on in page.noteheads():
            lines[-1].append(Notehead(count, box))
            count += not is_tied_on
    if count != len(melody.notes):
        yield "the score has other notes than the melody"
        return
    wanted = {
        (pattern.label, span)
        for pattern, _ in walk(structure.melodic + structure.rhythmic)
        for span in pattern.occurrences
    }
    for number, (heads, drawn) in enumerate(zip(lines, bands, strict=True)):
        earlier = max((head.note for line in lines[:number] for head in line), default=-1)
        later = min((head.note for line in lines[number + 1 :] for head in line), default=count)
        present = {(band.pattern.label, band.span) for band in drawn}
        if any(span[0] <= head.note < span[1] for _, span in wanted - present for head in heads):
            yield "a band is missing"
        for band in drawn:
            (start, stop), left, right = band.span, band.box.left(), band.box.right()
            for note, box in heads:
                if start <= note < stop and not (left <= box.left() and box.right() <= right):
                    yield "a band misses one of its notes"
                if not start <= note < stop and left < box.right() and box.left() < right:
                    yield "a band spans a neighbour"
            if (band.open_left, band.open_right) != (start <= earlier, later < stop):
                yield "a band is open at the wrong end"
            is_above = [band.box.bottom() < head.box.top() for head in heads]
            if any(above == (band.pattern.viewpoint == "dur") for above in is_above):
                yield "a band is on the wrong side of the staff"


def _is_within(inner: Band, outer: Band) -> bool:
    """By the structure alone."""
    is_descendant = any(one.label == inner.pattern.label for one, _ in walk(outer.pattern.children))
    return is_descendant and outer.span[0] <= inner.span[0] and inner.span[1] <= outer.span[1]


def _nesting_faults(structure: Structure, bands: Sequence[Band]) -> Iterator[str]:
    roots = structure.melodic + structure.rhythmic
    for band in bands:
        parents = (other for other in bands if band.pattern in other.pattern.children)
        if band.pattern not in roots and not any(
            _is_within(band, parent) and parent.box.adjusted(-0.01, 0, 0.01, 0).contains(band.box)
            for parent in parents
        ):
            yield "a band is outside its parent"
    for earlier, later in combinations(bands, 2):
        if earlier.box.intersects(later.box) and not _is_within(later, earlier):
            yield "unrelated bands overlap"


def _label_faults(bands: Sequence[Band], family: str) -> Iterator[str]:
    named = set()
    for index, band in enumerate(bands):
        if label := label_of(band, family):
            metrics = label_font(family, label.size, bold=True)[1]
            box = metrics.tightBoundingRect(label.name).translated(label.origin)
            if not band.box.contains(box):
                yield "a label sticks out of its band"
            if any(later.box.intersects(box) for later in bands[index + 1 :]):
                yield "a band covers a label"
            named.add((label.name, band.span))
    if any((band.pattern.label, band.span) not in named for band in bands):
        yield "an occurrence has no whole label"


def _grey(image: QImage) -> NDArray[np.uint8]:
    grey = image.convertToFormat(QImage.Format.Format_Grayscale8)
    rows = np.array(grey.constBits(), dtype=np.uint8).reshape(grey.height(), grey.bytesPerLine())
    return rows[:, : grey.width()]


def _blank(grey: NDArray[np.uint8]) -> NDArray[np.bool_]:
    """White, as are the pixels above and below: text may round its baseline either way."""
    white = np.equal(grey, 255)
    return np.logical_and(white, np.roll(white, 1, axis=0) & np.roll(white, -1, axis=0))


def _pixel_faults(shown: QImage, pages: Sequence[Page], bands: Sequence[Band]) -> Iterator[str]:
    bare = shown.copy()
    bare.fill(Qt.GlobalColor.white)
    with QPainter(bare) as painter:
        for page in pages:
            page.renderer.render(painter, page.box)
    ink, seen = _grey(bare), _grey(shown)
    banded = np.zeros(ink.shape, dtype=bool)
    for band in bands:
        box = band.box.toAlignedRect()
        area = np.s_[box.top() : box.bottom() + 1, box.left() : box.right() + 1]
        banded[area] = True
        if (ink[area] < 255).any():
            yield "a band covers notes, words or marks"
        if (seen[area] < 255).mean() < 0.7:
            yield "a band is not painted where it is said to be"
    if (_blank(ink) & (seen < _INKED) & ~banded).any():
        yield "something is painted outside the bands"
    if ((ink < _INKED // 2) & _blank(seen)).any():
        yield "part of the score is not shown"
    if (ink[:, [0, -1]] < _INKED).any():
        yield "the score runs off the edge"


def _word_faults(pages: Sequence[Page]) -> Iterator[str]:
    for page in pages:
        for word, following in pairwise(page.words()):
            if word.intersects(following):
                yield "words run into each other"


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    _application = QApplication([])
    tunes, bands, totals = benchmark_tunes(), 0, Counter[str]()
    for name, melody in tunes:
        structure = analyse(melody)
        for width in WIDTHS:
            drawn, faults = check(melody, structure, width)
            bands += drawn
            totals.update(faults)
            for fault in sorted(set(faults)):
                print(f"{name} at {width} pixels: {fault}")
    print(f"{len(tunes)} tunes at widths {WIDTHS}: {bands} bands, {totals.total()} faults")
    raise SystemExit(bool(totals))


if __name__ == "__main__":
    main()
