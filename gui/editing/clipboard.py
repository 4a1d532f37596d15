"""Cut, copy and paste, by the system's clipboard, so that they work between windows too.

Other programs get MusicXML. It can't hold every fragment exactly, such as part of a triplet, so
Doinu's own JSON goes with it.
"""

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication, QKeySequence

from ...core.editing.clips import copied, pasted
from ...core.formats.writing import as_bytes
from ...core.messages import DoinuError
from ...core.music.extraction import check_has_notes, melody_of
from ...core.music.melody import Melody
from ..sentences import say
from ..widgets.actions import action
from ..workspace import Workspace
from .entry import NoteEntry, end_of_focus

OWN_TYPE = "application/x-doinu+json"
MUSICXML_TYPE = "application/vnd.recordare.musicxml+xml"
Keys = QKeySequence.StandardKey


class Clipboard(QObject):
    def __init__(self, work: Workspace, entry: NoteEntry) -> None:
        super().__init__(entry)
        self._document = document = work.document
        self._editor, self._entry = work.editor, entry
        self.cut = action(self, self.tr("Cu&t"), self._cut, Keys.Cut)
        self.copy = action(self, self.tr("&Copy"), self._copy, Keys.Copy)
        self.paste = action(self, self.tr("Past&e"), self._paste, Keys.Paste)
        for watched in (document.selection, document.selected_rests, document.caret):
            watched.watch(lambda _: self._enable())

    def _enable(self) -> None:
        is_on_template = bool(self._editor.places)
        self.cut.setEnabled(is_on_template)
        self.copy.setEnabled(is_on_template or self._document.selection.value is not None)
        self.paste.setEnabled(is_on_template or self._entry.is_on)

    def _copy(self) -> bool:
        from ...core.project.files import to_bytes
        from ...core.project.project import Project, SavedTemplate

        selection = self._document.selection.value
        tune = selection.tune if selection else self._editor.template
        ids = [tune.melody.events[place].id for place in self._document.selected_places(tune)]
        data = QMimeData()
        try:
            clip = copied(tune.melody, ids)
            data.setData(OWN_TYPE, to_bytes(Project(SavedTemplate(clip))))
            data.setData(MUSICXML_TYPE, as_bytes(clip, ".musicxml"))
        except DoinuError as error:
            self._editor.refuse(say(error.message))
            return False
        QGuiApplication.clipboard().setMimeData(data)
        return True

    def _cut(self) -> None:
        if self._copy():
            self._entry.delete()

    def _paste(self) -> None:
        time = self._editor.time
        assert time is not None
        self._editor.attempt(
            self.tr("Paste"), lambda melody: pasted(melody, time, _clip()), caret=end_of_focus
        )


def _clip() -> Melody:
    from ...core.formats.readers import musicxml
    from ...core.music.choices import NO_CHOICES
    from ...core.project.files import from_bytes

    data = QGuiApplication.clipboard().mimeData()
    if data and data.hasFormat(OWN_TYPE):
        return from_bytes(bytes(data.data(OWN_TYPE).data())).template.melody
    if data and data.hasFormat(MUSICXML_TYPE):
        piece = musicxml.read(bytes(data.data(MUSICXML_TYPE).data()), 1, NO_CHOICES)
        check_has_notes(piece)
        return melody_of(piece).melody
    raise DoinuError("nothing-to-paste")
