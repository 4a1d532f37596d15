"""The tune beside a match, with the patterns that they share. Either can be played."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QDialog, QWidget

from ....core.analysis.labels import melodic_label
from ....core.analysis.structure import Pattern, Structure
from ....core.classification.families.tune import Tune
from ....core.classification.families.verdict import Known
from ....core.formats.reading import read_melody
from ....core.music.melody import Melody
from ....core.progress import Progress
from ...playback import Playback
from ...sentences import say
from ...widgets.controls import column, label, push_button, row
from ...widgets.notice import Notice
from ...workspace import Workspace
from .searcher import Answer
from .side import Side

JOB = "compare with a match"
LARGEST_AT_FIRST = QSize(1180, 640)


class _Pair(NamedTuple):
    match: Melody
    structures: Sequence[Structure] = ()  # on the query and on the match, once they are found


class Comparison(QDialog):
    def __init__(self, work: Workspace, step: Callable[[int], object], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Shared Patterns"))
        self._work = work
        # The window's own would move the cursor over its template.
        self._playback = Playback(self)
        self.query = self._sounding = Side(self.tr("Play this tune"), "1", self._toggle)
        self.match = Side(self.tr("Play the match"), "2", self._toggle)
        self._problem, self._summary = Notice("alarm"), label(wrap=True)
        self._nearer = push_button(self.tr("&Previous Match"), partial(step, -1))
        self._farther = push_button(self.tr("&Next Match"), partial(step, 1))
        sides = row(self.query, self.match)
        close = push_button(self.tr("Close"), self.reject)
        bottom = row(self._summary, self._nearer, self._farther, close)
        bottom.setStretch(0, 1)
        self.setLayout(column(self._problem, sides, bottom, margins=(12, 12)))
        for side in (self.query, self.match):
            sides.setStretchFactor(side, 1)
            work.zoom.watch(side.score.set_zoom, owner=self)
            side.score.note_clicked.connect(partial(self._play, side))
            side.score.pattern_clicked.connect(lambda _, *span, s=side: self._play(s, *span))
            side.score.pattern_hovered.connect(self._light)
        self._playback.playing_changed.connect(lambda on: self._sounding.show_playing(on))
        self._playback.note_reached.connect(lambda note: self._sounding.score.set_cursor(note))
        self._playback.failed.connect(lambda message: self._problem.tell(say(message)))
        work.playback.playing_changed.connect(self._give_way)
        work.closing.append(self.hide)
        self.resize(LARGEST_AT_FIRST.boundedTo(self.screen().availableSize() * 0.9))

    def compare(self, title: str, melody: Melody, answer: Answer, place: int) -> None:
        """With the match at that place in the answer."""
        matches = answer.verdict.matches
        known = matches[place].known
        self._playback.stop()
        self._problem.tell()
        self._summary.clear()
        self.query.title.setText(title)
        self.query.source.setText(melody.credit)
        self.query.show_music(melody, Structure())
        self.match.title.setText(known.title)
        self.match.source.setText(self._source_of(known))
        self.match.show_music(None, Structure())
        self._nearer.setEnabled(place > 0)
        self._farther.setEnabled(place + 1 < len(matches))
        self._work.jobs.start(
            JOB,
            self.tr("Reading the match…"),
            partial(_pair, answer, known),
            on_result=self._show,
            on_failure=self._problem.tell,
        )

    def hideEvent(self, event: QHideEvent) -> None:
        self._playback.stop()
        self._playback.close()  # some systems let only one process have a MIDI port

    def _source_of(self, known: Known) -> str:
        if known.collection is None:
            return f"{known.family} · {known.name}"
        terms = self.tr("for non-commercial use only") * known.collection.is_non_commercial
        return " · ".join(filter(None, [known.collection.name, terms, known.path.name]))

    def _show(self, pair: _Pair) -> None:
        assert self.query.melody
        if not pair.structures:
            self.match.show_music(pair.match, Structure())
            return
        self.query.show_music(self.query.melody, pair.structures[0])
        self.match.show_music(pair.match, pair.structures[1])
        text = self.tr("Shared patterns: {count}, on {covered} of this tune's {total} notes.")
        patterns = pair.structures[0].melodic
        covered, total = sum(each.length for each in patterns), len(self.query.melody.notes)
        self._summary.setText(text.format(count=len(patterns), covered=covered, total=total))

    def _light(self, name: str | None) -> None:
        for side in (self.query, self.match):
            side.score.set_highlight(name)

    def _toggle(self, side: Side) -> None:
        if self._playback.is_playing and side is self._sounding:
            self._playback.stop()
        else:
            self._play(side, 0)

    def _play(self, side: Side, start: int, stop: int | None = None) -> None:
        assert side.melody
        self._work.playback.stop()
        self._playback.stop()
        self._sounding, settings = side, self._work.playback.settings
        self._playback.change(port=settings.port, instrument=settings.instrument)
        self._playback.play(side.melody, start, stop)

    def _give_way(self, window_plays: bool) -> None:
        if window_plays:
            self._playback.stop()


def _pair(answer: Answer, known: Known, _: Progress) -> Iterator[_Pair]:
    from ....core.classification.families.shared import shared_patterns

    melody = read_melody(known.path, known.number).melody
    yield _Pair(melody)
    # The file may have changed since it was searched.
    known = known._replace(tune=Tune.of(melody))
    shared = shared_patterns(answer.query, known, answer.verdict, answer.method)
    structures = [
        Structure(
            tuple(
                Pattern(melodic_label(index), each.relation, each.interest, (span,))
                for index, (each, span) in enumerate(zip(shared, spans, strict=True))
            )
        )
        for spans in ([each.span for each in shared], [each.other_span for each in shared])
    ]
    yield _Pair(melody, structures)
