"""The chosen tune, engraved and played. It is read on a thread, once the choice has settled."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QCoreApplication, QRectF, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFrame

from ...core.formats.reading import is_project, list_tunes, read_melody, read_piece
from ...core.library.catalogue import Listing
from ...core.music.extraction import melody_of
from ..icons import icon
from ..jobs import Jobs
from ..playback import Playback
from ..score.view import ScoreView
from ..sentences import say
from ..state import Source, Template
from ..widgets.actions import action, action_button
from ..widgets.controls import column, row, scrolling, styled
from ..widgets.elided import ElidedLabel
from ..widgets.notice import Notice
from ..workspace import Workspace

JOB = "preview"
SETTLING = 60  # ms; longer than a held arrow key takes to repeat


def template_of(tune: Listing) -> Template:
    if is_project(tune.path):
        reading = read_melody(tune.path)
        return Template(reading.melody, reading.warnings, source_name=tune.path.name)
    piece, collection = read_piece(tune.path, tune.number), tune.collection
    if collection.is_non_commercial:
        terms = QCoreApplication.translate("library", "{collection}, for non-commercial use only")
        piece = replace(piece, credit=terms.format(collection=collection.name))
    elif collection.is_built_in:
        piece = replace(piece, credit=piece.credit or collection.name)
    # Another tune of a built-in book is to be chosen here, where it gets its credit.
    others = () if collection.is_built_in else tuple(list_tunes(tune.path))
    reading = melody_of(piece)
    credit = piece.credit
    if collection.is_built_in and collection.name not in credit:
        credit = f"{credit} · {collection.name}"
    source = Source(tune.path, others, tune.number, piece)
    return Template(reading.melody, reading.warnings, source, credit)


class Preview(QFrame):
    def __init__(self, work: Workspace) -> None:
        super().__init__()
        self._work = work
        self._jobs = Jobs(self)
        # The window's own would move the cursor over its template.
        self._playback = Playback(self)
        self._tune: Listing | None = None
        self.template: Template | None = None
        self._waiting: list[Callable[[Template], object]] = []
        self._settled = QTimer(self, singleShot=True, interval=SETTLING)
        self._settled.timeout.connect(self._read)
        self.play = action(self, self.tr("Play"), self._toggle, "Space", icon_name="play")
        self._title = ElidedLabel("heading")
        self._credit = ElidedLabel("small")
        self._problem = Notice("alarm")
        self.score = ScoreView()
        self.score.note_clicked.connect(self._play_from)
        self.score.cursor_moved.connect(self._scroll_to)
        self._area = scrolling(self.score)
        self._area.setAccessibleName(self.tr("Preview"))
        self._button = action_button(self.play)
        top = row(column(self._title, self._credit, spacing=0), self._button, margins=(6, 0))
        top.setStretch(0, 1)
        styled(self, "card").setLayout(column(top, self._problem, self._area, margins=(6, 8)))
        work.zoom.watch(self.score.set_zoom, owner=self)
        work.playback.playing_changed.connect(self._give_way)
        self._playback.playing_changed.connect(self._show_playing)
        self._playback.note_reached.connect(self.score.set_cursor)
        self._playback.failed.connect(lambda message: self._problem.tell(say(message)))

    def follow(self, tune: Listing | None) -> None:
        """If one tune is playing, the next one does."""
        plays_on = self._playback.is_playing or self._play_tune in self._waiting
        self.silence()
        self._jobs.cancel(JOB)
        self._tune, self.template = tune, None
        self._waiting = [self._play_tune] if plays_on and tune else []
        self._problem.tell()
        self._title.setText(tune.title if tune else self.tr("Choose a tune to see and hear it."))
        self._credit.setText("")
        self.score.set_melody(None)
        self.play.setEnabled(tune is not None)
        self._settled.start()

    def when_read(self, use: Callable[[Template], object]) -> None:
        if self.template:
            use(self.template)
        elif use not in self._waiting:
            self._waiting.append(use)
            if JOB not in self._jobs.running:
                self._read()

    def silence(self) -> None:
        self._waiting.clear()
        self._playback.stop()

    def shut_down(self) -> None:
        self._jobs.close()

    def hideEvent(self, event: QHideEvent) -> None:
        self.silence()
        self._playback.close()  # some systems let only one process have a MIDI port

    def _read(self) -> None:
        self._settled.stop()
        if tune := self._tune:
            self._jobs.start(
                JOB, "", lambda _: [template_of(tune)], on_result=self._show, on_failure=self._fail
            )

    def _show(self, template: Template) -> None:
        assert self._tune
        self.template = template
        place = self._tune.file if self._tune.collection.is_built_in else str(self._tune.path)
        self._credit.setText(" · ".join(filter(None, [template.credit, self._tune.origin, place])))
        self._problem.tell()
        self.score.set_melody(template.melody)
        self._area.verticalScrollBar().setValue(0)
        waiting, self._waiting = self._waiting, []
        for use in waiting:
            use(template)

    def _fail(self, sentence: str) -> None:
        self._waiting.clear()
        self._problem.tell(sentence)

    def _toggle(self) -> None:
        if self._playback.is_playing:
            self.silence()
        else:
            self.when_read(self._play_tune)

    def _play_tune(self, _: Template) -> None:
        self._play_from(0)

    def _play_from(self, note: int) -> None:
        assert self.template
        self._work.playback.stop()
        settings = self._work.playback.settings
        self._playback.change(port=settings.port, instrument=settings.instrument)
        self._playback.play(self.template.melody, note)

    def _give_way(self, window_plays: bool) -> None:
        if window_plays:
            self.silence()

    def _show_playing(self, playing: bool) -> None:
        self.play.setIcon(icon("stop" if playing else "play"))
        self.play.setText(self.tr("Stop") if playing else self.tr("Play"))
        self._button.setAccessibleName(self.play.text())

    def _scroll_to(self, cursor: QRectF) -> None:
        centre = cursor.center().toPoint()
        self._area.ensureVisible(centre.x(), centre.y(), 0, int(cursor.height() / 2))
