"""XML as a tree. No entity, DTD or include is ever followed."""

import re
from typing import cast
from xml.etree.ElementTree import Element

from lxml import etree

from ...messages import DoinuError
from ...music.limits import check_note_count

_LAST_TAG = re.compile(rb"</(\w+:)?(score-\w+wise|mei|meiCorpus|museScore|container)\s*>")


def parsed(data: bytes) -> Element:
    check_note_count(max(map(data.count, (b"<note ", b"<note>", b"<Note>"))))
    # A file that was converted keeps its old declaration, which UTF-16 would not spell so.
    was_converted = re.match(rb"\W*<\?xml[^>]*utf-16", data[:200], re.I)
    parser = etree.XMLParser(
        encoding="utf-8" if was_converted else None,
        resolve_entities=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        if not _LAST_TAG.search(data[-4096:].replace(b"\0", b"")):
            raise DoinuError("file-cut-off") from None
        raise DoinuError("xml-damaged", line=error.lineno, reason=error.msg) from None
    etree.strip_elements(root, etree.Entity, with_tail=False)
    return cast(Element, root)
