"""The root element of a MusicXML file, plain or zipped. Nothing outside the file is ever read."""

import zlib
from io import BytesIO
from typing import cast
from xml.etree.ElementTree import Element
from zipfile import BadZipFile, ZipFile

from lxml import etree

from ...messages import DoinuError
from ...music.limits import MOST_MEGABYTES

_CONTAINER = "META-INF/container.xml"
_OTHER_ROOTS = {"museScore": "musescore-file"}


def root_of(data: bytes) -> Element:
    """With bare tags, whatever their namespace."""
    root = _parsed(_unzipped(data) if data.startswith(b"PK") else data)
    if root.tag.startswith("{"):
        for element in root.iter("*"):
            element.tag = element.tag.rpartition("}")[2]
    return root


def score_element(data: bytes) -> Element:
    root = root_of(data)
    if root.tag not in ("score-partwise", "score-timewise"):
        raise DoinuError(_OTHER_ROOTS.get(root.tag, "unknown-format"))
    return root


def _parsed(data: bytes) -> Element:
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return cast(Element, etree.fromstring(data.lstrip(), parser))
    except etree.XMLSyntaxError as error:
        if not data.rstrip(b"\0 \t\r\n").replace(b"\0", b"").endswith((b"wise>", b"mei>")):
            raise DoinuError("file-cut-off") from None
        raise DoinuError("xml-damaged", line=error.lineno, reason=error.msg) from None


def _unzipped(data: bytes) -> bytes:
    try:
        with ZipFile(BytesIO(data)) as archive:
            return _member(archive, _score_name(archive))
    # zipfile raises RuntimeError for a password or an unknown compression.
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise DoinuError("zip-damaged") from None


def _score_name(archive: ZipFile) -> str:
    names = archive.namelist()
    if any(name.endswith(".mscx") for name in names):
        raise DoinuError("musescore-file")
    listed = []
    if _CONTAINER in names:
        container = _parsed(_member(archive, _CONTAINER))
        listed = [file.get("full-path", "") for file in container.iterfind(".//{*}rootfile")]
    loose = [n for n in names if n.lower().endswith((".xml", ".musicxml")) and n != _CONTAINER]
    for name in listed + loose:
        if name in names:
            return name
    raise DoinuError("unknown-format")


def _member(archive: ZipFile, name: str) -> bytes:
    size = archive.getinfo(name).file_size
    if size > MOST_MEGABYTES * 2**20:
        raise DoinuError("file-too-big", limit=MOST_MEGABYTES)
    with archive.open(name) as member:
        return member.read(size)
