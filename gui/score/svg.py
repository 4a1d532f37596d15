"""Rewrites verovio's SVG into the subset that QtSvg draws.

QtSvg knows no nested <svg>, nested <tspan> or scoped CSS, and draws such a page blank.
"""

from collections.abc import Iterator

from lxml.etree import Element, SubElement, fromstring, tostring

from .setup import TEXT_FONT

OPTIONS = {
    "svgViewBox": True,
    "svgRemoveXlink": True,
    "svgFormatRaw": True,
    "smuflTextFont": "none",
}
_NAMESPACE = "http://www.w3.org/2000/svg"
_STROKED = {"ellipse", "path", "polygon", "polyline", "rect"}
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
    staff_top = 0.0
    for group in list(root.iter("g")):
        kind, *traits = group.get("class", "").split(" ")
        if "placeholder" in traits:
            group.clear()
        elif kind == "staff":
            for line in group.findall("path"):
                line.set("stroke-opacity", _STAFF_LINE_OPACITY)
                staff_top = staff_top or float(line.attrib["d"].split()[1])
        elif kind == "note":
            for head in group.findall("g[@class='notehead']"):
                head.set("id", head_id(group.attrib["id"]))
        elif kind in ("rest", "mRest"):
            group.set("id", head_id(group.attrib["id"]))
        for child in list(group):
            if child.tag in _STROKED:
                child.set("stroke", "black")
            elif child.tag == "text" and not any(child.itertext()):
                group.remove(child)
            elif child.tag == "text":
                _flatten(child, {"font-family": TEXT_FONT, **_TEXT_STYLES.get(kind, {})})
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
    if element.text:
        yield element.text, font if font["font-family"] == TEXT_FONT else _symbol_font(font)
    for span in element.findall("tspan"):
        yield from _runs(span, font)


def _symbol_font(font: dict[str, str]) -> dict[str, str]:
    size = float(font["font-size"].removesuffix("px")) * _SYMBOL_SIZE
    return font | {"font-weight": "normal", "font-size": f"{size:.0f}px"}
