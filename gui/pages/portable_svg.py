"""Makes Qt's SVG fit for other programs, which have neither of our fonts."""

from collections.abc import Iterator

from lxml.etree import Element, XMLParser, fromstring, tostring
from PySide6.QtGui import QFont, QPainterPath

from ..score.setup import MUSIC_FONT, TEXT_FONT

_FAMILIES = f"'{TEXT_FONT}', 'Times New Roman', Times, serif"  # the first three have one metric
_FONT = ("font-family", "font-size", "font-weight", "font-style")
_CONTROLS = bytes(code for code in range(32) if chr(code) not in "\t\n\r")  # XML has none
_COMMANDS = {
    QPainterPath.ElementType.MoveToElement: "M",
    QPainterPath.ElementType.LineToElement: "L",
    QPainterPath.ElementType.CurveToElement: "C",
}


def portable(svg: bytes) -> bytes:
    root = fromstring(svg.translate(None, _CONTROLS), XMLParser(remove_blank_text=True))
    for text in list(root.iter("{*}text")):
        if text.get("font-family") == MUSIC_FONT:
            text.getparent().replace(text, _outline(text))
        else:
            text.set("font-family", _FAMILIES)
    # Qt opens a group at every change of state, and repeats the font in each.
    for group in reversed(list(root.iter("{*}g"))):
        if not len(group):
            group.getparent().remove(group)
        for name in _FONT:
            group.attrib.pop(name, None)
    contents: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return contents


def _outline(text: Element) -> Element:
    """Of the note in a tempo, or the accidental in a chord symbol."""
    font = QFont(MUSIC_FONT)
    font.setPixelSize(round(float(text.attrib["font-size"])))
    path = QPainterPath()
    path.addText(float(text.attrib["x"]), float(text.attrib["y"]), font, text.text)
    tag = text.tag.removesuffix("text") + "path"
    look = {"fill": text.attrib["fill"], "fill-rule": "nonzero", "stroke": "none"}
    return Element(tag, look, d=" ".join(_steps(path)))


def _steps(path: QPainterPath) -> Iterator[str]:
    for element in map(path.elementAt, range(path.elementCount())):
        yield f"{_COMMANDS.get(element.type, '')}{element.x:.1f},{element.y:.1f}"
