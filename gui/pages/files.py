"""Asks where an export goes, and writes it as a job."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from ...core.formats.keeping import is_same_file, unused_path
from ...core.formats.writing import SOUND_SUFFIX
from ...core.progress import Progress
from ..document import Document
from ..jobs import Jobs
from ..names import tune_title
from ..playback import Playback
from ..state import State, Take, Tune
from ..tasks.folders import last_folder, remember_folder
from ..tasks.saving import file_stem
from ..widgets.question import ask_before
from .contents import Contents, Extent
from .dialogs import ExportDialog, chosen_paper
from .exporting import BOOKLET_SUFFIX, EXPORT_SUFFIXES, PAGE_SUFFIXES, Export


class FileExports(QObject):
    done = Signal(str)  # a sentence that says where

    def __init__(self, document: Document, jobs: Jobs, playback: Playback, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._jobs, self._playback = document, jobs, playback
        self._window = window

    def ask(self, tune: Tune) -> None:
        dialog = ExportDialog(self._document.state.value, tune, self._window)
        dialog.chosen.connect(self._ask_where)
        dialog.open()

    def _ask_where(self, contents: Contents, suffix: str, format_name: str) -> None:
        dialog = QFileDialog(self._window, self.tr("Export"), str(last_folder()))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if contents.extent is Extent.KEPT_AS_FILES:
            dialog.setWindowTitle(self.tr("Export to a Folder"))
            dialog.setFileMode(QFileDialog.FileMode.Directory)
            dialog.setOption(QFileDialog.Option.ShowDirsOnly)
            dialog.fileSelected.connect(lambda name: self._fill(Path(name), contents, suffix))
        else:
            stem = _stem(contents.state, contents.tunes[0])
            if contents.extent is Extent.BOOKLET:
                stem = file_stem(self.tr("{title} booklet").format(title=stem))
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setNameFilter(f"{format_name} (*{suffix})")
            dialog.selectFile(stem + suffix)
            dialog.fileSelected.connect(lambda name: self._check(Path(name), contents, suffix))
        dialog.open()

    def _check(self, chosen: Path, contents: Contents, suffix: str) -> None:
        """A suffix that was typed outranks the format that was chosen."""
        known = [BOOKLET_SUFFIX] if contents.extent is Extent.BOOKLET else EXPORT_SUFFIXES
        path = chosen if chosen.suffix.lower() in known else chosen.with_name(chosen.name + suffix)
        write = partial(self._write, path, contents)
        if _is_source(path, contents):
            question = self.tr(
                "{file} is the file that this melody was read from. Replacing it loses any other "
                "tunes and parts in it, and whatever Doinu left out. Replace it?"
            )
        elif path != chosen and _exists(path):  # the dialog asked only about the name as typed
            question = self.tr("{file} already exists. Replace it?")
        else:
            write()
            return
        ask_before(self._window, question.format(file=path.name), self.tr("Replace"), write)

    def _write(self, path: Path, contents: Contents) -> None:
        export = self._export()

        def work(progress: Progress) -> Iterator[Path]:
            export._replace(scores=contents.scores()).write(path, progress)
            yield path

        sentence = self.tr("Exported {file}").format(file=path)
        self._jobs.start(
            self._jobs.vacant("export"),
            self.tr("Exporting…"),
            work,
            on_result=lambda path: self._note(path, contents.tunes, sentence),
            on_failure=self._document.problem.set,
        )

    def _fill(self, folder: Path, contents: Contents, suffix: str) -> None:
        export, tunes = self._export(), contents.tunes
        sentence = self.tr("Exported {done} of {count} to {folder}")

        def work(progress: Progress) -> Iterator[tuple[Path, list[Tune], str]]:
            for done, tune in enumerate(tunes):
                path = unused_path(folder / (_stem(contents.state, tune) + suffix))
                one = export._replace(scores=[contents.score_of(tune)])
                one.write(path, partial(_overall, progress, done, len(tunes)))
                yield path, [tune], sentence.format(done=done + 1, count=len(tunes), folder=folder)

        self._jobs.start(
            self._jobs.vacant("export"),
            self.tr("Exporting…"),
            work,
            on_result=lambda result: self._note(*result),
            on_failure=self._document.problem.set,
        )

    def _export(self) -> Export:
        return Export((), chosen_paper(), self._playback.settings)

    def _note(self, path: Path, tunes: list[Tune], sentence: str) -> None:
        remember_folder(path)
        self._document.problem.set("")
        if path.suffix.lower() not in (*PAGE_SUFFIXES, SOUND_SUFFIX):  # those can't be read again
            self._document.saved.set(self._document.saved.value.union(tunes))
        self.done.emit(sentence)


def _overall(progress: Progress, done: int, count: int, *_: int) -> None:
    progress(done, count)


def _stem(state: State, tune: Tune) -> str:
    if isinstance(tune, Take) and not state.names.get(tune):
        return f"{file_stem(tune.template.title)}-{tune.number}"
    return file_stem(tune_title(state, tune))


def _exists(path: Path) -> bool:
    return unused_path(path) != path


def _is_source(path: Path, contents: Contents) -> bool:
    templates = [contents.state.template, *(take.template for take in contents.state.takes)]
    origins = (each.source.path for each in templates if each and each.source)
    sources = {origin for origin in origins if isinstance(origin, Path)}
    return any(is_same_file(path, source) for source in sources)
