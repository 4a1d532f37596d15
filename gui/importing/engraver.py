"""Engraves a full score, a line at a time, in a worker process.

verovio holds the GIL while it works, and aborts its process on what it cannot draw.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

from lxml.etree import fromstring

from ...core.formats.musicxml_score_writer import system_musicxml
from ...core.messages import DoinuError
from ...core.music.choices import Choices
from ...core.music.piece import Piece
from ...core.notation.staves import FullScore
from ...core.parallel import worker_pool
from ...core.progress import Cancelled
from ..score import svg
from ..score.setup import bare_toolkit

T = TypeVar("T")
Span = tuple[float, float]

UNITS = 180  # of verovio's SVG in a staff space; its options count in tens of them
_MARGIN = 2  # staff spaces, on every side
_OPTIONS = {
    **svg.OPTIONS,
    **{f"pageMargin{side}": _MARGIN * UNITS // 10 for side in ("Top", "Bottom", "Left", "Right")},
    "inputFrom": "musicxml",
    "breaks": "line",
    "header": "none",
    "footer": "none",
    "adjustPageHeight": True,
    "pageHeight": 60000,
    "minLastJustification": 0,
    "lyricVerseCollapse": True,
    "spacingStaff": 8,
    "staffLineWidth": 0.25,
    "stemWidth": 0.24,
}
# Estimates in staff spaces, a little above what verovio needs.
_OPENING, _BAR, _ONSET, _LETTER, _QUARTER = 16, 2.5, 2.7, 1.3, 1.0

_score: FullScore  # in the worker


class Plan(NamedTuple):
    parts: list[int]  # of each staff
    numbers: list[int]  # of each bar
    widths: list[float]  # that each bar needs, in staff spaces

    def lines(self, width: float) -> list[range]:
        lines, first, used = [], 0, 0.0
        for index, needed in enumerate(self.widths):
            if index > first and _OPENING + used + needed > width:
                lines.append(range(first, index))
                first, used = index, 0
            used += needed
        return [*lines, range(first, len(self.widths))]


class Page(NamedTuple):
    """One line of music. Lengths are in staff spaces."""

    svg: bytes
    staves: list[Span]  # the top and the bottom of each
    bars: list[Span]  # the left and the right


class Engraver:
    """Its methods wait for the worker, so they belong in a job."""

    def __init__(self, piece: Piece, choices: Choices) -> None:
        self._music = piece, choices
        self._pool: Any = worker_pool(1)
        self._plan: Plan | None = None
        self._is_closed = False

    def plan(self) -> Plan:
        if self._plan is None:
            self._plan = self._call(_laid_out, *self._music)
        return self._plan

    def page(self, bars: range, width: float) -> Page:
        self.plan()
        return self._call(_engraved, bars, width)

    def close(self) -> None:
        self._is_closed = True
        self._pool.shutdown(wait=False, kill_workers=True)

    def _call(self, function: Callable[..., T], *arguments: object) -> T:
        try:
            result: T = self._pool.submit(function, *arguments).result()
        except (BrokenExecutor, CancelledError, RuntimeError) as error:
            if self._is_closed:
                raise Cancelled from None
            if not isinstance(error, BrokenExecutor):
                raise
            self._pool, self._plan = worker_pool(1), None  # for the other lines
            raise DoinuError("line-not-engraved") from None
        return result


def _laid_out(piece: Piece, choices: Choices) -> Plan:
    global _score
    _score = FullScore(piece, choices)
    return Plan([staff.part for staff in _score.staves], _score.numbers, list(_widths(_score)))


def _widths(score: FullScore) -> Iterator[float]:
    needs: dict[float, float] = {}  # by onset
    for melody in (voice.notation.melody for staff in score.staves for voice in staff.voices):
        for onset, note in zip(map(float, melody.event_times), melody.events, strict=False):
            letters = max((len(sung.text) for sung in note.lyrics if sung), default=0)
            need = max(_ONSET * (1 + len(note.marks.graces) / 2), _LETTER * (letters + 1))
            needs[onset] = max(need, needs.get(onset, 0))
    onsets = sorted(needs, reverse=True)
    for start, end in pairwise(score.edges):
        width = _BAR + _QUARTER * float(end - start)
        while onsets and onsets[-1] < end:
            width += needs[onsets.pop()]
        yield width


@cache
def _toolkit() -> Any:
    return bare_toolkit()


def _engraved(bars: range, width: float) -> Page:
    engraver = _toolkit()
    is_last = bars.stop == len(_score.numbers)
    options = {"pageWidth": int(width * UNITS / 10), "minLastJustification": 0.6 * is_last}
    engraver.setOptions(_OPTIONS | options)
    engraver.loadData(system_musicxml(_score, bars))
    page, _ = svg.for_qt(engraver.renderToSVG(1))
    measures = [
        [_corners(staff) for staff in measure.iterfind("{*}g[@class='staff']")]
        for measure in fromstring(page).iterfind(".//{*}g[@class='measure']")
    ]
    return Page(
        page,
        [(top, bottom) for _, top, _, bottom in measures[0]],
        [(staves[0][0], staves[0][2]) for staves in measures],
    )


def _corners(staff: Any) -> list[float]:
    """Left, top, right and bottom, from its lines: each is a path `Mx y Lx y`."""
    lines = [line.get("d").replace("M", "").replace("L", "") for line in staff.iterfind("{*}path")]
    corners = (*lines[0].split()[:2], *lines[-1].split()[2:])
    return [float(value) / UNITS + _MARGIN for value in corners]
