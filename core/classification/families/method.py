"""The choice of method. None stands for the default, which is alignment."""

import re
from dataclasses import dataclass
from itertools import combinations

from ...messages import DoinuError
from .tune import VIEWPOINTS

THESIS_BEST = ("intref+c3i(level)+phrpos", "intref+phrpos")
MOST_LINKED = 6  # their values must fit in one integer
MOST_MERGED = 36

_PAIRS = tuple(map("+".join, combinations(VIEWPOINTS, 2)))
SETS = {"saturated-linked": _PAIRS, "saturated": (*VIEWPOINTS, *_PAIRS)}
CONTOURS = {"c3(pitch)": "3pc", "c5(pitch,3)": "5pc", "c3(dur)": "d3pc"}  # in the analysis
# These need no quotes in a shell.
_ALIASES = {alias: name for name, alias in CONTOURS.items()} | {"level": "c3i(level)"}


@dataclass(frozen=True)
class Covering:
    viewpoints: tuple[str, ...] = THESIS_BEST  # merged; each may be linked, as "int+ioi"
    collinear: bool = True


def viewpoints_in(text: str) -> tuple[str, ...]:
    """`+` or `⊗` links, and `&` or a comma merges."""
    text = "".join(text.lower().split())
    if text in SETS:
        return SETS[text]
    merged = tuple(dict.fromkeys(map(_linked, re.split(r"&|,(?!3\))", text))))
    if len(merged) > MOST_MERGED or any(name.count("+") >= MOST_LINKED for name in merged):
        raise DoinuError("family-viewpoints-too-many", linked=MOST_LINKED, merged=MOST_MERGED)
    return merged


def _linked(text: str) -> str:
    parts = dict.fromkeys(_ALIASES.get(part, part) for part in re.split("[+⊗]", text))
    for part in parts:
        if part not in VIEWPOINTS:
            raise DoinuError("family-viewpoint-unknown", name=part, known=", ".join(VIEWPOINTS))
    return "+".join(parts)
