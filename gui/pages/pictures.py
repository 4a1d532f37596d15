"""Pages as a PDF, SVG or PNG file. The last two show all the pages in one picture."""

from collections.abc import Sequence
from math import ceil, sqrt

from PySide6.QtCore import QBuffer, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPageLayout, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from ...core.messages import DoinuError
from ...core.progress import Progress
from .booklet import Booklet
from .exporting import Score
from .paper import UNITS_AN_INCH, paper_layout, whole_page, within_margins
from .portable_svg import portable

PAGES_A_COLUMN = 8  # more would pass the 32,767 pixels that many programs can draw
FINEST_DPI, COARSEST_DPI = 300, 72
MOST_PIXELS = 60_000_000  # programs refuse much larger pictures
_PDF_DPI = 1200
_INCHES_A_METRE = 1 / 0.0254


def picture_bytes(
    scores: Sequence[Score], suffix: str, paper: str | None, progress: Progress
) -> bytes:
    layout = paper_layout(paper)
    booklet = Booklet(scores, layout, progress)
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    write = {".pdf": _write_pdf, ".svg": _write_svg, ".png": _write_png}[suffix]
    write(booklet, layout, file, progress)
    contents = bytes(file.data().data())
    return portable(contents) if suffix == ".svg" else contents


def _write_pdf(booklet: Booklet, layout: QPageLayout, file: QBuffer, progress: Progress) -> None:
    writer = QPdfWriter(file)
    writer.setPageLayout(layout)
    writer.setResolution(_PDF_DPI)
    writer.setTitle(booklet.title)
    writer.setCreator("Doinu")
    booklet.print_on(writer, range(len(booklet.pages)), progress)


def _write_svg(booklet: Booklet, layout: QPageLayout, file: QBuffer, progress: Progress) -> None:
    size = _spread_size(booklet, layout)
    generator = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(file)
    generator.setResolution(UNITS_AN_INCH)
    generator.setSize(size.toSize())
    generator.setViewBox(QRectF(QPointF(), size))
    generator.setTitle(booklet.title)
    with QPainter(generator) as painter:
        _paint_spread(painter, booklet, layout, progress)


def _write_png(booklet: Booklet, layout: QPageLayout, file: QBuffer, progress: Progress) -> None:
    inches = _spread_size(booklet, layout) / UNITS_AN_INCH
    dpi = min(FINEST_DPI, int(sqrt(MOST_PIXELS / (inches.width() * inches.height()))))
    if dpi < COARSEST_DPI:
        raise DoinuError("too-long-for-png", pages=len(booklet.pages))
    # With an alpha channel, text gets no coloured fringes meant for one kind of screen.
    image = QImage((inches * dpi).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        painter.scale(dpi / UNITS_AN_INCH, dpi / UNITS_AN_INCH)
        _paint_spread(painter, booklet, layout, progress)
    image.convertTo(QImage.Format.Format_RGB32)
    image.setDotsPerMeterX(round(dpi * _INCHES_A_METRE))
    image.setDotsPerMeterY(round(dpi * _INCHES_A_METRE))
    image.save(file, "PNG")  # type: ignore[call-overload]  # the stubs ask for bytes, which fail


def _rows(booklet: Booklet) -> int:
    count = len(booklet.pages)
    return ceil(count / ceil(count / PAGES_A_COLUMN))


def _spread_size(booklet: Booklet, layout: QPageLayout) -> QSizeF:
    page, rows = whole_page(layout), _rows(booklet)
    columns = ceil(len(booklet.pages) / rows)
    return QSizeF(columns * page.width(), ceil(rows * page.height() - booklet.unused_height))


def _paint_spread(
    painter: QPainter, booklet: Booklet, layout: QPageLayout, progress: Progress
) -> None:
    painter.fillRect(QRectF(QPointF(), _spread_size(booklet, layout)), QColor("white"))
    page, corner = whole_page(layout), within_margins(layout).topLeft()
    for index in range(len(booklet.pages)):
        progress(index, len(booklet.pages))
        column, row = divmod(index, _rows(booklet))
        painter.save()
        painter.translate(corner + QPointF(column * page.width(), row * page.height()))
        booklet.paint_page(painter, index)
        painter.restore()
