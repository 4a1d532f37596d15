"""ABC's text: its escapes, and the words and chord symbols that abc2xml would mangle."""

import html
import re
import unicodedata
from xml.etree.ElementTree import Element

from ..musicxml_note_writer import add_chord
from .chord_names import chord_named

_ACCENTS = dict(
    zip("`'^~\"cuvHo", "\u0300\u0301\u0302\u0303\u0308\u0327\u0306\u030c\u030b\u030a", strict=True)
)
_LIGATURES = {"ss": "ß", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "aa": "å", "AA": "Å"}
_LIGATURES |= {"/o": "ø", "/O": "Ø", "\\": "\\"}
_ESCAPE = re.compile(
    r"\\(\\|u[0-9a-fA-F]{4}|ss|ae|AE|oe|OE|aa|AA|/[oO]|[`'^~\"cuvHo][A-Za-z])|&\w+;"
)
# An escaped character passes through abc2xml as a private one, or it would be taken for syntax.
_DISGUISE = {code: 0xF0000 + code for code in range(128)}
_UNDISGUISE = {private: code for code, private in _DISGUISE.items()}
_CHORD = "\U000f0100"


def unescaped(text: str) -> str:
    r"""ABC may spell ñ as \~n, \u00f1 or &ntilde;."""
    return _ESCAPE.sub(_character, text)


def _character(match: re.Match[str]) -> str:
    code = match[1]
    if code is None:
        return html.unescape(match[0])
    if len(code) == 5:
        return html.unescape(f"&#x{code[1:]};")
    return _LIGATURES.get(code) or unicodedata.normalize("NFC", code[1] + _ACCENTS[code[0]])


def with_words_disguised(line: str) -> str:
    return _ESCAPE.sub(lambda match: _character(match).translate(_DISGUISE), line)


def with_chords_disguised(line: str) -> str:
    """As annotations, since abc2xml would make D7 of D7sus4, and D of D5."""
    return re.sub(
        r'"([^"]*)"',
        lambda quoted: f'"^{_CHORD}{quoted[1]}"' if chord_named(quoted[1]) else quoted[0],
        line,
    )


def undisguise(score: Element) -> None:
    for text in score.iterfind(".//lyric/text"):
        text.text = (text.text or "").translate(_UNDISGUISE)
    for measure in score.iter("measure"):
        children = list(measure)
        del measure[:]
        for child in children:
            words = child.findtext("direction-type/words", "")
            if words.startswith(_CHORD) and (chord := chord_named(words[1:])):
                add_chord(measure, chord, divisions=1)
            else:
                measure.append(child)
