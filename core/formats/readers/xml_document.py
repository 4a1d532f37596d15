"""The root element of an XML file, plain or zipped."""

from xml.etree.ElementTree import Element

from .xml_parsing import parsed


def root_of(data: bytes) -> Element:
    """With bare tags, whatever their namespace."""
    if data.startswith(b"PK"):
        from .archive import score_in  # zipfile is slow to load, and most files don't need it

        data = score_in(data)
    root = parsed(data)
    if root.tag.startswith("{"):
        for element in root.iter("*"):
            element.tag = element.tag.rpartition("}")[2]
    return root
