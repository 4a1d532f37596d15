"""Sends scores to a printer, directly or through a preview."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QPageLayout
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrintPreviewDialog
from PySide6.QtWidgets import QDialog, QWidget

from ...core.messages import DoinuError
from ...core.progress import Cancelled, Progress, unwatched
from ..document import Document
from ..jobs import Jobs
from ..names import tune_title
from ..sentences import say
from ..state import Tune
from ..tasks.saving import file_stem
from .booklet import Booklet
from .contents import Contents
from .dialogs import PrintDialog, chosen_paper
from .exporting import Score
from .paper import paper_layout

_PREVIEW_SHARE = 0.9  # of the window


class Printing(QObject):
    done = Signal(str)

    def __init__(self, document: Document, jobs: Jobs, window: QWidget) -> None:
        super().__init__(window)
        self._document, self._jobs, self._window = document, jobs, window

    def ask(self, tune: Tune) -> None:
        dialog = PrintDialog(self._document.state.value, tune, self._window)
        dialog.to_print.connect(self._ask_for_printer)
        dialog.to_preview.connect(self._prepare_preview)
        dialog.open()

    def _ask_for_printer(self, contents: Contents) -> None:
        printer = _printer(contents)

        def work(progress: Progress) -> Iterator[str]:
            _print(Booklet(contents.scores(), printer.pageLayout(), progress), printer, progress)
            yield sentence

        sentence = self.tr("Printed {title}").format(title=printer.docName())
        dialog = QPrintDialog(printer, self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(
            lambda: self._jobs.start(
                self._jobs.vacant("print"),
                self.tr("Printing…"),
                work,
                on_result=self.done.emit,
                on_failure=self._document.problem.set,
            )
        )
        QDialog.open(dialog)  # PySide hides this form behind another

    def _prepare_preview(self, contents: Contents) -> None:
        printer = _printer(contents)
        layout = printer.pageLayout()

        def work(progress: Progress) -> Iterator[tuple[list[Score], Booklet]]:
            scores = contents.scores()
            yield scores, Booklet(scores, layout, progress)

        self._jobs.start(
            "preview",
            self.tr("Laying out the pages…"),
            work,
            on_result=lambda result: self._preview(printer, layout, *result),
            on_failure=self._document.problem.set,
        )

    def _preview(
        self, printer: QPrinter, layout: QPageLayout, scores: Sequence[Score], booklet: Booklet
    ) -> None:
        def paint() -> None:
            """Qt wants the pages before this returns."""
            nonlocal layout, booklet
            try:
                if printer.pageLayout() != layout:
                    booklet, layout = Booklet(scores, printer.pageLayout()), printer.pageLayout()
                _print(booklet, printer)
            except DoinuError as error:
                self._document.problem.set(say(error.message))

        dialog = QPrintPreviewDialog(printer, self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.paintRequested.connect(paint)
        dialog.resize(self._window.size() * _PREVIEW_SHARE)
        dialog.open()


def _printer(contents: Contents) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    layout = paper_layout(chosen_paper())
    if not printer.printerName():  # a real printer knows its own paper
        printer.setPageSize(layout.pageSize())
    printer.setPageMargins(layout.margins(), layout.units())
    printer.setDocName(file_stem(tune_title(contents.state, contents.tunes[0])))
    printer.setCreator("Doinu")
    return printer


def _print(booklet: Booklet, printer: QPrinter, progress: Progress = unwatched) -> None:
    """Qt leaves the range and the order to us, and the copies too where the system won't."""
    ranges, count = printer.pageRanges(), len(booklet.pages)
    pages = [index for index in range(count) if ranges.isEmpty() or ranges.contains(index + 1)]
    if not pages:
        raise DoinuError("no-such-pages", count=count)
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    pages = pages * copies if printer.collateCopies() else [p for p in pages for _ in range(copies)]

    def abort_if_cancelled(done: int, total: int) -> None:
        try:
            progress(done, total)
        except Cancelled:
            printer.abort()
            raise

    booklet.print_on(printer, pages, abort_if_cancelled)
