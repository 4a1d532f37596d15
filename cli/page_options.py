"""The options for PDF, SVG and PNG, and the Qt that those need."""

import sys
from argparse import ArgumentParser, Namespace

from ..core.messages import DoinuError
from ..gui.pages.exporting import PAGE_SUFFIXES, PAPERS


def add_pages(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("pages (PDF, SVG and PNG)")
    group.add_argument(
        "--overlay", action="store_true", help="show the patterns in colour, with a legend"
    )
    group.add_argument(
        "--paper", type=str.capitalize, choices=PAPERS, help="(default: the locale's)"
    )


def check_pages(suffix: str, options: Namespace) -> None:
    if options.overlay and suffix not in PAGE_SUFFIXES:
        raise DoinuError("overlay-needs-pages", suffix=suffix)


def prepare_pages(suffix: str) -> None:
    """Starts Qt without a display, if that format needs it."""
    if suffix in PAGE_SUFFIXES:
        from PySide6.QtWidgets import QApplication

        # Windows needs no display anyway, and only its own platform finds its fonts.
        platform = [] if sys.platform == "win32" else ["-platform", "offscreen"]
        if not QApplication.instance():
            QApplication(["doinu", *platform])
