"""What the template and every variation have in common: a score that can be played and saved."""

from PySide6.QtCore import QPoint, QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame

from ...core.analysis.structure import Pattern, Structure
from ..icons import icon
from ..score.selectable import SelectableScore
from ..state import Selection, Tune
from ..widgets.controls import (
    icon_button,
    rename,
    row,
    scroll_area_around,
    styled,
    text_button,
)
from ..workspace import Workspace

CURSOR_MARGIN = 12  # pixels kept in view above and below the line that is playing


class TuneCard(QFrame):
    """Subclasses lay out `score`, `buttons` and `unlock_button`."""

    def __init__(self, work: Workspace, name: str, *, is_editable: bool = False) -> None:
        super().__init__()
        self._work = work
        self._document = document = work.document
        self._performer = work.performer
        self._name = name
        self._tune: Tune | None = None
        self._structure = Structure()
        self._is_outlined = False
        styled(self, "card").setAccessibleName(name)
        self.score = SelectableScore(is_editable=is_editable)
        self.score.selected.connect(self._select)
        self.score.menu_requested.connect(self._pop_up)
        self.score.pattern_hovered.connect(self._point_at)
        self.score.pattern_clicked.connect(lambda _, start, stop: self._play(start, stop))
        self.score.note_clicked.connect(self._hear)
        self.score.play_requested.connect(self._play)
        self.score.cursor_moved.connect(self._scroll_to)
        self.play_button = icon_button(
            "play", "", lambda: work.performer.toggle(self._tune) if self._tune else None
        )
        self.save_button = icon_button(
            "save",
            self.tr("Export {tune}…").format(tune=name),
            lambda: work.saver.ask(self._tune) if self._tune else None,
        )
        self.unlock_button = text_button(
            "lock",
            self.tr("Unlock all"),
            self.tr("Variations leave locked notes as they are. Click to unlock them all."),
            lambda: work.keeper.unlock_all(self._tune) if self._tune else None,
        )
        self.unlock_button.hide()
        self.buttons = row(self.play_button, self.save_button, spacing=2)
        work.zoom.watch(self.score.set_zoom, owner=self)
        work.performer.playing.watch_part(self._is_mine, self._show_playing, owner=self)
        document.highlight.watch(self._show_highlight, owner=self)
        document.cursor.watch_part(self._my_note, self.score.set_cursor, owner=self)
        document.current.watch(self._outline_if_current, owner=self)
        document.state.watch_part(lambda s: bool(s.takes), self._outline_if_current, owner=self)
        document.selection.watch_part(self._my_selection, self._show_selection, owner=self)
        document.state.watch_part(lambda state: state.locks, self._show_locks, owner=self)
        document.state.watch_part(lambda state: state.template, self._show_changes, owner=self)
        document.compared.watch(self._show_changes, owner=self)

    def show_tune(self, tune: Tune | None) -> None:
        self._tune = tune
        self.show_structure(None)
        self.score.set_melody(tune.melody if tune else None)
        self._outline_if_current(None)
        self._show_locks(None)
        self._show_changes(None)

    def show_structure(self, structure: Structure | None) -> None:
        self._structure = structure or Structure()
        self.score.set_structure(structure)

    def unlock_text(self, count: int) -> str:
        return self.tr("Unlock all ({count})").format(count=count)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._tune:
            self._document.current.set(self._tune)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._is_outlined:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(self.palette().accent(), 1.5))
                painter.drawRoundedRect(
                    QRectF(self.rect()).adjusted(0.75, 0.75, -0.75, -0.75), 9, 9
                )

    def _is_mine(self, tune: Tune | None) -> bool:
        return tune is not None and tune is self._tune

    def _my_note(self, cursor: tuple[Tune, int] | None) -> int | None:
        return cursor[1] if cursor and self._is_mine(cursor[0]) else None

    def _my_selection(self, selection: Selection | None) -> frozenset[int]:
        return selection.notes if selection and self._is_mine(selection.tune) else frozenset()

    def _show_selection(self, notes: frozenset[int]) -> None:
        self.score.mark(selected=notes)

    def _select(self, places: frozenset[int]) -> None:
        if self._tune:
            self._document.select_places(self._tune, places)

    def _show_locks(self, _: object) -> None:
        if self._tune:
            locked = self._document.state.value.locked_notes(self._tune)
            self.score.mark(locked=locked)
            self.unlock_button.setText(self.unlock_text(len(locked)))
            self.unlock_button.setVisible(bool(locked))

    def _show_changes(self, _: object) -> None:
        state, take = self._document.state.value, self._document.compared.value
        changed: tuple[int, ...] = ()
        if take and take in state.takes and self._is_mine(take):
            changed = state.changes_in(take)
        elif take and take in state.takes and self._is_mine(state.template):
            changed = state.changes_from(take)
        self.score.mark(changed=frozenset(changed))

    def _pop_up(self, at: QPoint, label: str | None, place: int | None) -> None:
        if self._tune:
            selected = self.score.selected_places
            if label is None:
                self._select(selected if place is None or place in selected else frozenset({place}))
            pattern = self._structure.by_label().get(label or "")
            self._work.note_actions.pop_up(self, at, self._tune, pattern)

    def _outline_if_current(self, _: object) -> None:
        has_rivals = bool(self._document.state.value.takes)
        outlined = has_rivals and self._is_mine(self._document.current.value)
        if outlined != self._is_outlined:
            self._is_outlined = outlined
            self.update()

    def _show_playing(self, playing: bool) -> None:
        self.play_button.setIcon(icon("stop" if playing else "play"))
        text = self.tr("Stop {tune}") if playing else self.tr("Play {tune}")
        rename(self.play_button, text.format(tune=self._name))

    def _point_at(self, label: str | None) -> None:
        self._document.highlight.set(self._structure.by_label().get(label or ""))

    def _show_highlight(self, pattern: Pattern | None) -> None:
        # A variation made under other settings may use the label for another pattern.
        is_here = pattern and self._structure.by_label().get(pattern.label) == pattern
        self.score.set_highlight(pattern.label if pattern and is_here else None)

    def _hear(self, note: int) -> None:
        self._play(note)

    def _play(self, start: int, stop: int | None = None) -> None:
        if self._tune:
            self._performer.play(self._tune, start, stop)

    def _scroll_to(self, cursor: QRectF) -> None:
        if (area := scroll_area_around(self.score)) and (content := area.widget()):
            centre = self.score.mapTo(content, cursor.center().toPoint())
            area.ensureVisible(centre.x(), centre.y(), 0, int(cursor.height() / 2) + CURSOR_MARGIN)
