"""The actions on the structure, for the Patterns menu, context menus and buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QIcon, QPixmap
from PySide6.QtWidgets import QMenu, QWidget

from ...core.analysis.decisions import NO_DECISIONS, Decisions, Rejection
from ...core.analysis.labels import colour_of
from ...core.analysis.revising import Revision
from ...core.music.melody import Span
from ..score.colours import colour_names, is_dark, palette_colour
from ..score.kinds import RELATIONS, kind_name, relation_title
from ..widgets.actions import action, add_action
from ..workspace import Workspace
from .reviser import Chosen

SWATCH = 14  # pixels


class PatternActions(QObject):
    def __init__(self, work: Workspace, window: QWidget) -> None:
        super().__init__(window)
        self._document = document = work.document
        self._reviser, self._window = work.reviser, window
        self.pin = action(self, self.tr("&Pin"), self._toggle_pin, "Ctrl+I", icon_name="pin")
        self.pin.setToolTip(self.tr("A pinned pattern stays through new thresholds and edits"))
        reject = partial(self._reviser.revise, self.tr("Reject Pattern"), Revision.rejected)
        self.reject = action(self, self.tr("Re&ject"), reject, "Ctrl+Shift+R", icon_name="reject")
        self.reject.setToolTip(self.tr("Drop the chosen pattern, and do not propose it again"))
        self.rename = action(self, self.tr("Re&name…"), self._ask_for_name, "Shift+F2")
        self._add = action(
            self, self.tr("&Add Selection as an Occurrence"), self._add_selection, "Ctrl+Shift+J"
        )
        self._remove = action(self, "", self._remove_occurrence)
        self._next = action(self, self.tr("Choose Next &Occurrence"), self._choose_next, "Alt+O")
        self._of_pattern = [
            self.pin,
            self.reject,
            self.rename,
            self._menu(self.tr("&Relation"), self._fill_relations),
            self._menu(self.tr("&Colour"), self._fill_colours),
            self._ends_menu(),
            self._add,
            self._remove,
        ]
        self.relate = action(
            self, self.tr("Relate &Selected Passages…"), self._relate, "Ctrl+J", icon_name="relate"
        )
        self.relate.setIconText(self.tr("Relate…"))
        self.relate.setToolTip(self.tr("Make a pattern of passages. Ctrl and a drag adds one."))
        self._restore = self._menu(self.tr("Restore Rejec&ted"), self._fill_rejections)
        reset = partial(self._reviser.apply, self.tr("Reset Structure"), NO_DECISIONS)
        self._reset = action(self, self.tr("Reset Str&ucture"), reset)
        for watched in (self._reviser.chosen, document.selection):
            watched.watch(lambda _: self._enable())
        document.state.watch_part(lambda state: state.decisions, lambda _: self._enable())

    def add_to(self, menu: QMenu) -> None:
        menu.addActions([*self._of_pattern, self._next])
        menu.addSeparator()
        menu.addAction(self.relate)
        menu.addSeparator()
        menu.addActions([self._restore, self._reset])

    def add_for(self, menu: QMenu, label: str) -> None:
        self._reviser.choose(label)
        menu.addActions(self._of_pattern)

    @property
    def _chosen(self) -> Chosen:
        assert self._reviser.chosen.value
        return self._reviser.chosen.value

    def _menu(self, title: str, fill: Callable[[QMenu], None]) -> QAction:
        menu = QMenu(title, self._window)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(lambda: fill(menu))
        return menu.menuAction()

    def _ends_menu(self) -> QAction:
        self._ends = QMenu(self.tr("Move &Ends"), self._window)
        move = partial(self._reviser.revise, self.tr("Move Pattern's Ends"), Revision.resized)
        for text, keys, shifts in (
            (self.tr("&Start a Note Earlier"), "Alt+Shift+Left", (-1, 0)),
            (self.tr("Start a Note &Later"), "Alt+Shift+Right", (1, 0)),
            (self.tr("&End a Note Earlier"), "Alt+Left", (0, -1)),
            (self.tr("End a &Note Later"), "Alt+Right", (0, 1)),
        ):
            add_action(self._ends, text, partial(move, *shifts), keys)
        return self._ends.menuAction()

    def _add_option(
        self, menu: QMenu, text: str, step: str, change: Callable[..., Decisions], value: object
    ) -> QAction:
        option = add_action(menu, text, partial(self._reviser.revise, step, change, value))
        option.setCheckable(True)
        return option

    def _fill_relations(self, menu: QMenu) -> None:
        own, step = self._chosen.pattern.viewpoint, self.tr("Change Relation")
        for name in dict.fromkeys((*RELATIONS, own)):
            option = self._add_option(menu, relation_title(name), step, Revision.related_by, name)
            option.setChecked(name == own)

    def _fill_colours(self, menu: QMenu) -> None:
        own, step = colour_of(self._chosen.pattern), self.tr("Recolour Pattern")
        for place, name in enumerate(colour_names()):
            swatch = QPixmap(SWATCH, SWATCH)
            swatch.fill(palette_colour(place, is_dark(self._window.palette())))
            text = f"{name}\t✓" if place == own else name  # the swatch hides the menu's own tick
            option = self._add_option(menu, text, step, Revision.recoloured, place)
            option.setIcon(QIcon(swatch))
            option.setChecked(place == own)

    def _fill_rejections(self, menu: QMenu) -> None:
        text = self.tr("{label} · {kind}, {length} notes, {count} times")
        for each in self._document.state.value.decisions.rejections:
            entry = text.format(
                label=each.label.replace("&", "&&"),
                kind=kind_name(each.viewpoint),
                length=min(map(len, each.passages), default=0),
                count=len(each.passages),
            )
            add_action(menu, entry, partial(self._restore_one, each))

    def _restore_one(self, rejection: Rejection) -> None:
        self._reviser.apply(self.tr("Restore Pattern"), self._reviser.revision.restored(rejection))

    def _toggle_pin(self) -> None:
        if self._chosen.pattern.pinned:
            self._reviser.revise(self.tr("Unpin Pattern"), Revision.unpinned)
        else:
            self._reviser.revise(self.tr("Pin Pattern"), Revision.pinned)

    def _add_selection(self) -> None:
        starts = [start for start, _ in self._reviser.selected_passages]
        self._reviser.revise(self.tr("Add Occurrence"), Revision.with_occurrences, starts)

    def _remove_occurrence(self) -> None:
        step = self.tr("Remove Occurrence")
        self._reviser.revise(step, Revision.without_occurrence, self._chosen.span)

    def _choose_next(self) -> None:
        pattern, turn = self._chosen
        self._reviser.chosen.set(Chosen(pattern, (turn + 1) % len(pattern.occurrences)))
        self._reviser.sought.emit()

    def _ask_for_name(self) -> None:
        from .dialogs import RenameDialog

        RenameDialog(self._reviser, self._chosen.pattern.label, self._window).open()

    def _relate(self) -> None:
        from .dialogs import RelateDialog

        RelateDialog(self._document, self._reviser, self._window).open()

    def _enable(self) -> None:
        chosen, passages = self._reviser.chosen.value, self._reviser.selected_passages
        decisions = self._document.state.value.decisions
        for each in (*self._of_pattern, *self._ends.actions(), self._next):
            each.setEnabled(chosen is not None)
        self.pin.setText(self.tr("Un&pin") if chosen and chosen.pattern.pinned else self.tr("&Pin"))
        self._add.setEnabled(bool(chosen and passages))
        self._remove.setEnabled(bool(chosen and len(chosen.pattern.occurrences) > 2))
        self._remove.setText(self._removal(chosen.span if chosen else None))
        self.relate.setEnabled(any(stop - start > 1 for start, stop in passages))
        self._restore.setEnabled(bool(decisions.rejections))
        self._reset.setEnabled(decisions != NO_DECISIONS)

    def _removal(self, span: Span | None) -> str:
        if span is None:
            return self.tr("Re&move the Occurrence")
        text = self.tr("Re&move the Occurrence at Notes {first} to {last}")
        return text.format(first=span[0] + 1, last=span[1])
