"""The melodies that ship with Doinu."""

import json
from dataclasses import dataclass
from pathlib import Path

from ..resources import RESOURCES

FOLDER = RESOURCES / "examples"


@dataclass(frozen=True)
class Example:
    path: Path
    title: str
    credit: str


def examples() -> list[Example]:
    index = json.loads((FOLDER / "index.json").read_bytes())
    return [Example(FOLDER / entry["file"], entry["title"], entry["credit"]) for entry in index]
