"""The menu bar, and the actions that it shares with the tool bars."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QMenuBar, QWidget

from .examples import examples
from .icons import icon
from .panels.template import TemplatePanel
from .theme import Look, Theme
from .transport import Transport
from .widgets.actions import add_action
from .workspace import Workspace
from .zoom import LEVELS, NORMAL

Keys = QKeySequence.StandardKey


class Menus(QMenuBar):
    def __init__(
        self, work: Workspace, theme: Theme, transport: Transport, window: QWidget
    ) -> None:
        super().__init__(window)
        self._work = work
        self._file = self.addMenu(self.tr("&File"))
        self._fill_file(self._file)
        self._edit = self.addMenu(self.tr("&Edit"))
        self._fill_edit(self._edit)
        self._notes = self.addMenu(self.tr("&Notes"))
        self._patterns = self.addMenu(self.tr("Pa&tterns"))
        self._fill_view(self.addMenu(self.tr("&View")), theme)
        play = self.addMenu(self.tr("&Play"))
        play.addActions([transport.play_action, transport.stop_action])
        play.addSeparator()
        play.addActions([transport.loop_action, transport.count_in_action])
        self._variations = self.addMenu(self.tr("V&ariations"))
        self._fill_variations(self._variations)
        library = self.addMenu(self.tr("E&xamples"))
        for example in examples():
            title = example.title.replace("&", "&&")
            add_action(library, title, partial(work.opener.open_example, example))
        help_ = self.addMenu(self.tr("&Help"))
        add_action(help_, self.tr("&Keyboard Shortcuts"), self._show_shortcuts, "F1", "Ctrl+/")
        about = add_action(help_, self.tr("&About Doinu"), self._show_about)
        about.setMenuRole(QAction.MenuRole.AboutRole)

    def add_editing(self, card: TemplatePanel) -> None:
        from .editing.assembly import Editing
        from .structure.handles import BandHandles

        clipboard = Editing(self._work, card, self._notes).clipboard
        self._edit.addSeparator()
        self._work.note_actions.clipboard = [clipboard.cut, clipboard.copy, clipboard.paste]
        self._edit.addActions(self._work.note_actions.clipboard)
        self._work.pattern_actions.add_to(self._patterns)
        BandHandles(self._work, card.score)

    def add_steering(self) -> None:
        """The entries that the first score need not wait for."""
        from .projects.file_menu import FileEntries
        from .take_actions import TakeActions

        FileEntries(self._work, self.window(), self._file, self.open, self.save)
        self._edit.addSeparator()
        self._work.note_actions.add_to(self._edit)
        self._variations.addSeparator()
        TakeActions(self._work, self._variations)
        self._variations.addSeparator()
        self._variations.addAction(self.plots)

    def _fill_file(self, menu: QMenu) -> None:
        add_action(menu, self.tr("&New…"), lambda: self._work.editor.ask_for_new(), Keys.New)
        self.open = add_action(menu, self.tr("&Open…"), self._work.opener.ask, Keys.Open)
        self.open.setIcon(icon("open"))
        browse = self.tr("&Browse the Library…")
        self.browse = add_action(menu, browse, lambda: self._work.library.browse(), "Ctrl+B")
        self.browse.setIcon(icon("library"))
        self.browse.setIconText(self.tr("Library"))
        paste, score = self.tr("Pas&te ABC…"), self.tr("Choose from the &Full Score…")
        add_action(menu, paste, lambda: self._work.importer.ask_for_text(), "Ctrl+Shift+V")
        full = add_action(
            menu, score, lambda: self._work.importer.show_full_score(), "Ctrl+Shift+F"
        )
        watch = self._work.document.state.watch_part
        watch(lambda state: bool(state.template and state.template.source), full.setEnabled)
        self.save = add_action(
            menu, self.tr("&Save"), lambda: self._work.projects.save(), Keys.Save
        )
        self.save.setIcon(icon("save"))
        self.save.setToolTip(self.tr("Save the project: the template, its patterns and variations"))
        self._work.document.current.watch_part(bool, self.save.setEnabled)
        menu.addSeparator()
        self._add_exports(menu)
        menu.addSeparator()
        add_action(menu, self.tr("&Learn a Style from a Folder…"), self._ask_to_learn)
        add_action(menu, self.tr("Anal&yse a Folder…"), self._ask_to_survey)

    def _add_exports(self, menu: QMenu) -> None:
        saver = self._work.saver
        for action in (
            add_action(menu, self.tr("&Export…"), saver.ask_for_current, "Ctrl+Shift+E"),
            add_action(menu, self.tr("&Print…"), saver.print_current, Keys.Print),
        ):
            self._work.document.current.watch_part(bool, action.setEnabled)

    def _fill_edit(self, menu: QMenu) -> None:
        history = self._work.document.history
        self.undo = history.createUndoAction(self, self.tr("&Undo"))
        self.redo = history.createRedoAction(self, self.tr("&Redo"))
        for action, name, keys in ((self.undo, "undo", Keys.Undo), (self.redo, "redo", Keys.Redo)):
            action.setIcon(icon(name))
            action.setShortcuts(keys)
            menu.addAction(action)

    def _fill_view(self, menu: QMenu, theme: Theme) -> None:
        zoom = self._work.zoom
        self.zoom_in = add_action(
            menu, self.tr("Zoom &In"), partial(zoom.step, 1), Keys.ZoomIn, "Ctrl+="
        )
        self.zoom_out = add_action(menu, self.tr("Zoom &Out"), partial(zoom.step, -1), Keys.ZoomOut)
        self.zoom_in.setIcon(icon("zoom-in"))
        self.zoom_out.setIcon(icon("zoom-out"))
        zoom.watch_part(lambda level: level < LEVELS[-1], self.zoom_in.setEnabled)
        zoom.watch_part(lambda level: level > LEVELS[0], self.zoom_out.setEnabled)
        add_action(menu, self.tr("&Normal Size"), partial(zoom.set, NORMAL), "Ctrl+0")
        menu.addSeparator()
        self.classify = QAction(self.tr("&Classify"), self, checkable=True)
        self.classify.setToolTip(self.tr("Find the tune's family, style and composer"))
        self.classify.setShortcut("Ctrl+Shift+C")
        menu.addAction(self.classify)
        menu.addSeparator()
        looks = {
            Look.SYSTEM: self.tr("&System Theme"),
            Look.LIGHT: self.tr("&Light Theme"),
            Look.DARK: self.tr("&Dark Theme"),
        }
        group = QActionGroup(self)
        for look, text in looks.items():
            action = group.addAction(add_action(menu, text, partial(theme.choose, look)))
            action.setCheckable(True)
            action.setChecked(look is theme.look)

    def _fill_variations(self, menu: QMenu) -> None:
        work = self._work
        self.generate = add_action(menu, self.tr("&Generate"), work.generator.start, "Ctrl+G")
        self.generate.setIcon(icon("generate"))
        self.generate.setToolTip(self.tr("Generate a batch of variations"))
        cancel = add_action(menu, self.tr("&Cancel"), work.jobs.cancel_all, Keys.Cancel)
        cancel.setEnabled(False)
        work.jobs.changed.connect(lambda: cancel.setEnabled(bool(work.jobs.running)))
        menu.addSeparator()
        step = work.document.step_current
        watch = work.document.state.watch_part
        for action in (
            add_action(menu, self.tr("Choose &Next"), partial(step, 1), "Ctrl+Down"),
            add_action(menu, self.tr("Choose &Previous"), partial(step, -1), "Ctrl+Up"),
        ):
            watch(lambda state: bool(state.takes), action.setEnabled)
        self.plots = QAction(icon("contours"), self.tr("Show P&lots"), self, checkable=True)
        self.plots.setIconText(self.tr("Plots"))
        self.plots.setToolTip(self.tr("Show both contours, and the surprise of each note"))
        self.plots.setShortcut("Ctrl+Shift+P")
        watch(lambda state: bool(state.takes), self.plots.setEnabled)
        watch(lambda state: state.template is not None, self.generate.setEnabled)

    def _ask_to_learn(self) -> None:
        from .dialogs.learning import LearningDialog

        LearningDialog(self._work, self.window()).open()

    def _ask_to_survey(self) -> None:
        from .dialogs.survey import SurveyDialog

        SurveyDialog(self._work, self.window()).open()

    def _show_shortcuts(self) -> None:
        from .shortcuts.dialog import ShortcutsDialog

        window = self._work.library.parent()  # asking builds the library, whose keys are listed too
        assert isinstance(window, QMainWindow)
        ShortcutsDialog(window).open()

    def _show_about(self) -> None:
        from .about import show_about  # the package's metadata is slow to load

        show_about(self.window())
