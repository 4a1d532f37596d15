"""Builds XML out of any text."""

import re
from xml.etree.ElementTree import Element, SubElement

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def add(parent: Element, tag: str, text: object = None, /, **attributes: object) -> Element:
    """Append a child, without attributes that are None. Underscores in names stand for hyphens."""
    child = SubElement(parent, tag)
    for name, value in attributes.items():
        if value is not None:
            child.set(name.replace("_", "-"), _NOT_XML.sub("", str(value)))
    if text is not None:
        child.text = _NOT_XML.sub("", str(text))
    return child


def decimal(number: float) -> str:
    """With no exponent, which the schemas forbid, and no needless zeros."""
    return f"{number:.6f}".rstrip("0").rstrip(".")
