"""Sizes of paper. Pages are laid out in units of their own, whatever they are painted on."""

import os

from PySide6.QtCore import QLocale, QMarginsF, QRectF
from PySide6.QtGui import QPageLayout, QPageSize

UNITS_AN_INCH = 120
SPACE = 8  # between staff lines: a staff is 6.8 mm high
_MARGINS = QMarginsF(15, 15, 15, 12)  # mm
# Where CLDR gives Letter as the usual size.
_LETTER_TERRITORIES = "BZ CA CL CO CR GT MX NI PA PH PR SV US VE"


def usual_paper() -> str:
    named = os.environ.get("LC_ALL") or os.environ.get("LC_PAPER")
    territory = (QLocale(named) if named else QLocale.system()).territory()
    return "Letter" if QLocale.territoryToCode(territory) in _LETTER_TERRITORIES.split() else "A4"


def paper_layout(paper: str | None = None) -> QPageLayout:
    size = QPageSize(QPageSize.PageSizeId[paper or usual_paper()])
    return QPageLayout(
        size, QPageLayout.Orientation.Portrait, _MARGINS, QPageLayout.Unit.Millimeter
    )


def whole_page(layout: QPageLayout) -> QRectF:
    return QRectF(layout.fullRectPixels(UNITS_AN_INCH))


def within_margins(layout: QPageLayout) -> QRectF:
    return QRectF(layout.paintRectPixels(UNITS_AN_INCH))
