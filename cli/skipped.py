"""Telling which files of a folder were left out, and why."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ..core.formats.folders import NoTunes, Skipped
from .console import complain


def list_skipped(skipped: Iterable[Skipped]) -> None:
    for each in skipped:
        complain(each.notice)


@contextmanager
def explaining_no_tunes() -> Iterator[None]:
    try:
        yield
    except NoTunes as error:
        list_skipped(error.skipped)
        raise
