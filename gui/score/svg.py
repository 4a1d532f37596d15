"""Rewrites verovio's SVG into the subset that QtSvg draws.

QtSvg knows no nested <svg>, nested <tspan> or scoped CSS, and draws such a page blank.
"""

from collections.abc import Iterator

from lxml.etree import Element, SubElement, fromstring, tostring

from .setup import MUSIC_FONT, TEXT_FONT

OPTIONS = {
    "svgViewBox": True,
    "svgRemoveXlink": True,
    "svgFormatRaw": True,
    "mmOutput": True,  # states each stroke in place of a style sheet, which is slow to make
    "smuflTextFont": "none",
}
_NAMESPACE = "http://www.w3.org/2000/svg"
_TEXT_STYLES = {"tempo": {"font-weight": "bold"}, "mNum": {"font-style": "italic"}}
_PLACING = ("x", "y", "text-anchor")
_FONT_ATTRIBUTES = ("font-family", "font-size", "font-style", "font-weight")
_SYMBOL_SIZE = 0.75  # in tempos and chords, where verovio makes them as large as on the staff
_STAFF_LINE_OPACITY = "0.6"  # lighter than the notes, which then stand out


def head_id(note_id: str) -> str:
    """The element with a note's head alone, or with a rest."""
    return f"{note_id}-head"


def for_qt(svg: str) -> tuple[bytes, float]:
    """The page, and the height on it of the staff's top line."""
    outer = fromstring(svg.replace(f' xmlns="{_NAMESPACE}"', "", 1))
    (inner,) = outer.findall("svg")
    root = Element("svg", xmlns=_NAMESPACE, viewBox=inner.attrib["viewBox"])
    root.extend([*outer.findall("defs"), *inner])
    for group in root.xpath("//g[contains(@class, ' placeholder')]"):
        group.clear()
    staff_lines = root.xpath("//g[@class='staff']/path")
    for line in staff_lines:
        line.set("stroke-opacity", _STAFF_LINE_OPACITY)
    for group in root.xpath("//g[@class='notehead' or @class='rest' or @class='mRest']"):
        note = group.getparent() if group.get("class") == "notehead" else group
        group.set("id", head_id(note.attrib["id"]))
    for text in list(root.iter("text")):
        group = text.getparent()
        if any(text.itertext()):
            style = _TEXT_STYLES.get(group.get("class", "").split(" ")[0], {})
            _flatten(text, {"font-family": TEXT_FONT, **style})
        else:
            group.remove(text)
    staff_top = float(staff_lines[0].attrib["d"].split()[1])
    return tostring(root, encoding="utf-8"), staff_top


def in_solid_black(page: bytes) -> bytes:
    """For paper, where a grey line would be printed as dots."""
    return page.replace(f' stroke-opacity="{_STAFF_LINE_OPACITY}"'.encode(), b"")


def _flatten(text: Element, style: dict[str, str]) -> None:
    runs = list(_runs(text, style))
    for span in text.iter("tspan"):
        text.attrib.update({name: at for name, at in span.items() if name in _PLACING})
    del text[:]
    text.text = None
    text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    for words, font in runs:
        text.attrib.update(font)
        SubElement(text, "tspan", font).text = words


def _runs(element: Element, font: dict[str, str]) -> Iterator[tuple[str, dict[str, str]]]:
    font = font | {name: value for name, value in element.items() if name in _FONT_ATTRIBUTES}
    if element.text and font["font-family"] == MUSIC_FONT:
        yield element.text, _symbol_font(font)
    elif element.text:
        yield element.text, font | {"font-family": TEXT_FONT}
    for span in element.findall("tspan"):
        yield from _runs(span, font)


def _symbol_font(font: dict[str, str]) -> dict[str, str]:
    size = float(font["font-size"].removesuffix("px")) * _SYMBOL_SIZE
    return font | {"font-weight": "normal", "font-size": f"{size:.0f}px"}
