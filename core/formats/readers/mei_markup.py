"""An MEI document made plain: one reading of each passage, and copies written out."""

from copy import deepcopy
from typing import Any
from xml.etree.ElementTree import Element

from lxml import etree

from ...messages import DoinuError
from ...music.limits import MOST_NOTES

ID = "{http://www.w3.org/XML/1998/namespace}id"

_ALTERNATIVES = ("app", "choice")
_PREFERRED = ("lem", "corr", "reg", "expan")
_WRAPPERS = (
    *_ALTERNATIVES,
    *_PREFERRED,
    *("rdg", "rdgGrp", "sic", "orig", "abbr", "subst", "add", "supplied", "unclear", "damage"),
    *("restore", "ref"),
)
_MOST_ELEMENTS = 4 * MOST_NOTES


def make_plain(music: Any) -> bool:
    """Change the tree in place. Returns whether it offered other readings."""
    has_other_readings = False
    for choice in list(music.iter(*_ALTERNATIVES)):
        chosen = next((child for child in choice if child.tag in _PREFERRED), None)
        for child in choice[1:] if chosen is None else list(choice):
            if child is not chosen:
                choice.remove(child)
                has_other_readings = True
    for deletion in music.iterfind(".//restore/del"):
        deletion.tag = "restore"
    etree.strip_elements(music, "del", "annot", "oStaff", "oLayer", with_tail=False)
    etree.strip_tags(music, *_WRAPPERS, "ossia")
    _write_out_copies(music)
    return has_other_readings


def target(reference: str | None) -> str:
    """The id that a reference names. One into another file names nothing here."""
    return (reference or "").strip().removeprefix("#")


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _write_out_copies(music: Any) -> None:
    copies = [copy for copy in music.xpath(".//*[@copyof or @sameas]") if _is_bare_copy(copy)]
    if not copies:
        return
    by_id = {element.get(ID): element for element in music.iter("*")}
    originals = {}
    for copy in copies:
        reference = target(copy.get("copyof") or copy.get("sameas"))
        if reference in by_id:
            originals[copy] = by_id[reference]
        elif copy.get("copyof"):
            raise DoinuError("mei-bad-copy", reference=reference[:40])
    order: dict[Any, int] = {}  # each element's size, and after all that it is made from

    def size(element: Any) -> int:
        if element not in order:
            original = originals.get(element)
            order[element] = 1 + sum(map(size, element)) if original is None else size(original)
        return order[element]

    try:
        if size(music) > _MOST_ELEMENTS:
            raise DoinuError("too-many-notes", limit=MOST_NOTES)
    except RecursionError:
        raise DoinuError("mei-bad-copy", reference=target(copies[0].get("copyof"))[:40]) from None
    for copy in order:
        if (original := originals.get(copy)) is not None:
            copy.attrib.update({k: v for k, v in original.items() if k not in copy.attrib})
            copy.extend(map(deepcopy, original))


def _is_bare_copy(element: Element) -> bool:
    is_complete = "sameas" in element.attrib and {"pname", "dur"} <= set(element.keys())
    return not len(element) and not is_complete
