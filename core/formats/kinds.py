"""What a file is, by its content: the name of its reader, or a refusal that names its kind."""

import re
from functools import lru_cache

from ..messages import DoinuError

_HEAD = 2**16  # bytes that may come before the first tag
_OTHER_KINDS = {
    "picture-file": rb"%PDF|%!PS|\x89PNG|\xff\xd8\xff|GIF8|II\*\0|MM\0\*|RIFF.{4}WEBP|.{4}ftyphei",
    "sound-file": rb"RIFF.{4}WAVE|FORM.{4}AIF|ID3|OggS|fLaC|\xff[\xfb\xf3\xf2]|.{4}ftyp",
    "word-file": rb"\xd0\xcf\x11\xe0|\{\\rtf",
    "archive-file": rb"\x1f\x8b|7z\xbc\xaf|Rar!|\xfd7zXZ|BZh\d1AY|.{257}ustar",
    "lfs-pointer": rb"version https://git-lfs|(\.\./)*(\.git|)/annex/objects/",
    "apple-companion": rb"\0\x05\x16\x07",
    "shortcut-file": rb"L\0\0\0\x01\x14\x02|\[InternetShortcut]|book\0\0\0\0mark",
    "midi-2-file": rb"SMF2CLIP",
    "file-blank": rb"\0+\Z",
}
_PROGRAMS = {
    "Sibelius": rb"\x0fSIBELIUS",
    "Finale": rb"ENIGMA |Finale\(",
    "Guitar Pro": rb".FICHIER GUITARE? PRO|BCF[SZ]",
    "Capella": rb"cap\d-v",
    "Encore": rb"SCO[W5]|ZBO[TP6]",
    "NoteWorthy Composer": rb"\[NWZ]|\[NoteWorthy|!NoteWorthy",
}
_PROGRAMS_BY_MEMBER = {
    "Finale": r"NotationMetadata\.xml|score\.dat",
    "Dorico": r".*\.dtn|scoreinfo\.xml",
    "Guitar Pro": r".*\.gpif",
}
_WORD_MEMBER = r"word/document\.xml|content\.xml|Index/Document\.iwa|xl/workbook\.xml"
_READERS_BY_ROOT = dict.fromkeys((b"mei", b"meiCorpus", b"music"), "mei")
_READERS_BY_ROOT |= dict.fromkeys((b"score-partwise", b"score-timewise"), "musicxml")
_READERS_BY_ROOT |= {b"museScore": "musescore"}
_HTML_TAGS = (b"html", b"head", b"body", b"div", b"p", b"pre", b"span", b"meta", b"script", b"br")
_KERN = re.compile(rb"(\A\W*?|[\r\n\t] *)\*\*kern")
_ABC = re.compile(rb"(\A\W*|[\r\n][ \t>\xc2\xa0]*)([Xx] ?: *\d|K:|%abc|T:.* K:)")
_LILYPOND = re.compile(rb'\\(version\s*"|relative\b|score\s*\{|new Staff)')
_ABC_IN_HTML = re.compile(rb"[>\r\n]\s*K:\s*[A-G]")


@lru_cache(maxsize=1)
def format_of(data: bytes) -> str:
    """The name of a module in `readers`."""
    for code, signature in _OTHER_KINDS.items():
        if re.match(signature, data, re.S):
            raise DoinuError(code)
    for program, signature in _PROGRAMS.items():
        if re.match(signature, data, re.S):
            raise DoinuError("other-program", program=program)
    if re.match(rb"MThd|RIFF.{4}RMID|\0.{127}MThd", data, re.S):  # the last has a MacBinary header
        return "midi"
    if data.startswith(b"PK"):
        return _zipped_format(data)
    # The signatures of text are ASCII, which UTF-16 only pads with zeros.
    text = data.replace(b"\0", b"")
    if re.match(rb"\W{0,99}?<[?!A-Za-z]", text.lstrip()) and (name := _marked_up_format(text)):
        return name
    if re.match(rb'\W{0,99}?\{\s*"|.{0,999}?"format": *"doinu-project"', text, re.S):
        return "project"
    if _KERN.search(text):
        return "kern"
    if _ABC.search(text):
        return "abc"
    if _LILYPOND.search(text):
        raise DoinuError("lilypond-file")
    if re.search(rb"(?m)^\*\*mens", text):
        raise DoinuError("mensural-notation")
    if _is_bare_abc(text):
        return "abc"
    raise DoinuError("file-cut-off" if b"MThd".startswith(data) else "unknown-format")


def _marked_up_format(text: bytes) -> str | None:
    head = re.sub(rb"<!--.*?(-->|\Z)", b"", text.lstrip()[:_HEAD], flags=re.S)
    first = re.search(rb"<(?:\w+:)?([A-Za-z][\w-]*)[\s>/]", head)
    if first is None:
        return "musicxml" if b"<?xml" in head or b"<score-" in head else None
    if first[1].lower() in _HTML_TAGS:
        if _ABC_IN_HTML.search(text):
            return "abc"
        raise DoinuError("web-page")
    if first[1] == b"svg":
        raise DoinuError("picture-file")
    if first[1] == b"opus":
        raise DoinuError("opus-file")
    if b"capella.de/CapXML" in head:
        raise DoinuError("other-program", program="Capella")
    return _READERS_BY_ROOT.get(first[1])


def _zipped_format(data: bytes) -> str:
    from .readers.archive import member_names, score_in

    names = member_names(data)
    if any(re.fullmatch(_WORD_MEMBER, name) for name in names):
        raise DoinuError("word-file")
    for program, member in _PROGRAMS_BY_MEMBER.items():
        if any(re.fullmatch(member, name) for name in names):
            raise DoinuError("other-program", program=program)
    name = _marked_up_format(score_in(data).replace(b"\0", b""))
    if name is None or name == "abc":
        raise DoinuError("archive-file")
    return name


def _is_bare_abc(text: bytes) -> bool:
    """Notes with no header, as they are quoted in a message."""
    from .readers.abc_tunes import has_bare_notes

    return not re.search(rb"[\x01-\x08\x0e-\x19]", text[:_HEAD]) and has_bare_notes(text[:_HEAD])
