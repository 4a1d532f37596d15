"""The score inside a zip file. A member's name is only ever looked up in the archive."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from lzma import LZMAError
from zipfile import BadZipFile, ZipFile

from ...messages import DoinuError
from ...music.limits import MOST_MEGABYTES
from .xml_parsing import parsed

_CONTAINER = "META-INF/container.xml"
_SCORE_SUFFIXES = (".xml", ".musicxml", ".mscx", ".mei")
_NO_SCORE = re.compile(r"(.*/)?(META-INF/|__MACOSX/|Excerpts/|\.[^./])")


def member_names(data: bytes) -> list[str]:
    with _opened(data) as archive:
        return archive.namelist()


@lru_cache(maxsize=1)
def score_in(data: bytes) -> bytes:
    with _opened(data) as archive:
        return _member(archive, _score_name(archive))


@contextmanager
def _opened(data: bytes) -> Iterator[ZipFile]:
    try:
        with ZipFile(BytesIO(data)) as archive:
            yield archive
    # zipfile raises RuntimeError for an unknown compression.
    except (BadZipFile, zlib.error, LZMAError, EOFError, OSError, RuntimeError, ValueError):
        raise DoinuError("zip-damaged") from None


def _score_name(archive: ZipFile) -> str:
    names = archive.namelist()
    scores = [n for n in names if n.lower().endswith(_SCORE_SUFFIXES) and not _NO_SCORE.match(n)]
    if own := [name for name in scores if name.endswith(".mscx")]:
        scores = own  # MuseScore lists its style and chord names too
    elif _CONTAINER in names:
        files = parsed(_member(archive, _CONTAINER)).iterfind(".//{*}rootfile")
        scores = [name for file in files if (name := file.get("full-path")) in names][:1] or scores
    if len(scores) != 1:
        raise DoinuError("archive-file")
    return scores[0]


def _member(archive: ZipFile, name: str) -> bytes:
    info = archive.getinfo(name)
    if info.flag_bits & 1:
        raise DoinuError("zip-locked")
    if info.file_size > MOST_MEGABYTES * 2**20:
        raise DoinuError("file-too-big", limit=MOST_MEGABYTES)
    with archive.open(name) as member:
        return member.read(info.file_size)
